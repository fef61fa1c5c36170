//! Catches a bot in the act of changing one of the cells that `game` shares.
//!
//! The bot plays inside a script that watches it, so that ordinary games pay nothing for this.

use std::sync::Arc;

use super::trial::Trial;
use crate::arbiter::{Fault, Reason};
use crate::lua::{self, Bot, Script};
use crate::players::{Brain, Entrant};
use crate::rules::OptionValue;
use crate::text;

const WATCHER: &str = include_str!("shared_cells.lua");
/// The option in which the watcher gets the bot's entry script, and the start of what it reports.
const SOURCE_OPTION: &str = "watched source";
const FINDING: &str = "it changed the ";

/// An entrant that plays as `bot` does, and forfeits as soon as that has changed a cell.
pub(super) fn watched(bot: &Bot) -> Entrant {
    let (mut script, mut options) = (Script::clone(&bot.script), bot.options.clone());
    let source = script.files.insert(Script::ENTRY.into(), WATCHER.into()).unwrap_or_default();
    options.insert(SOURCE_OPTION.into(), OptionValue::Text(source));
    let brain = Brain::Script(Arc::new(Bot { script: script.into(), options }));
    Entrant::new("", brain)
}

/// The warning that a game of the [`watched`] bot calls for.
pub(super) fn finding(bot: &Bot, trial: &Trial) -> Option<Fault> {
    let (_, change) = trial.forfeit()?.fault.message().split_once(FINDING)?;
    let title = text::one_line(&bot.script.title, 100);
    let message = format!("{title}: {FINDING}{change}, which stays wrong for the rest of the game");
    Some(Fault::new(Reason::Error, message).advise(lua::SHARED_CELLS))
}
