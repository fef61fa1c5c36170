//! Catches a bot in the act of changing one of the cells that `game` shares.
//!
//! The bot plays inside a script that watches it, so that ordinary games pay nothing for this.

use super::SHARED_CELLS;
use crate::arbiter::{Fault, Reason};
use crate::bots::lua::LuaBot;
use crate::bots::{Program, SourceFiles};
use crate::rules::OptionValue;
use crate::support::text;

const WATCHER: &str = include_str!("shared_cells.lua");
/// The option in which the watcher gets the bot's entry script.
const SOURCE_OPTION: &str = "watched source";
/// What sets the watcher's error apart from any of the bot's own.
const TAG: &str = "[changed cell] ";

/// A program that plays as `bot` does, and forfeits as soon as that has changed a cell.
pub(super) fn auditor(bot: &LuaBot) -> Program {
    let (mut script, mut options) = (SourceFiles::clone(&bot.script), bot.options.clone());
    let source = script.files.insert(SourceFiles::ENTRY.into(), WATCHER.into()).unwrap_or_default();
    options.insert(SOURCE_OPTION.into(), OptionValue::Text(source));
    Program::from_source(script, options)
}

impl Program {
    /// The warning that a forfeit of this auditor calls for.
    pub fn audit_warning(&self, forfeit: &Fault) -> Option<Fault> {
        let (_, change) = forfeit.message().split_once(TAG)?;
        let title = text::one_line(&self.source()?.title, 100);
        let message =
            format!("{title}: it changed the {change}, which stays wrong for the rest of the game");
        Some(Fault::new(Reason::Error, message).advise(SHARED_CELLS))
    }
}
