//! What `ttt serve` was given.

use std::path::{Path, PathBuf};

use super::choices::ADAPTIVE;
use crate::config::{HUMAN, Overrides, Plan, bot_files};
use crate::support::{Inputs, Problem};

pub(crate) struct Launch {
    /// A player or a match file.
    pub file: Option<PathBuf>,
    pub overrides: Overrides,
}

impl Launch {
    /// Whether the page goes straight to its game.
    pub(super) fn names_a_game(&self) -> bool {
        self.file.is_some() || self.overrides.name_a_game()
    }

    /// The match file's game, or else a person's under the flags, against the bot if one was given.
    /// Every file is read afresh, but for a word list that `inputs` has already.
    pub fn plan(&self, inputs: &mut Inputs) -> Result<Plan, Problem> {
        let rival = match &self.file {
            Some(bot) if is_player(bot) => bot.to_string_lossy(),
            Some(file) => return self.overrides.spec_of(file, inputs)?.plan(inputs),
            None => ADAPTIVE.into(),
        };
        let spec = self.overrides.spec(inputs)?;
        let bare = spec.plan_for_tool(&[], inputs)?;
        let mut among = |seats| {
            let players = (0..seats).map(|seat| if seat == 0 { HUMAN } else { &rival }.into());
            spec.plan_among(&players.collect::<Vec<_>>(), inputs)
        };
        // A game that can be played alone is, unless a bot or pieces ask for more seats.
        let alone = self.file.is_none().then(|| among(1).ok());
        alone.flatten().map_or_else(|| among(bare.rules().seats()), Ok)
    }
}

/// A script, a folder, or a bare name with any options. A match file's name less its ending is none.
fn is_player(given: &Path) -> bool {
    let typed = given.to_string_lossy();
    let is_name = !typed.contains('.') && !given.exists() && !given.with_extension("ron").exists();
    bot_files::is_lua(given) || given.is_dir() || typed.contains(".lua:") || is_name
}
