//! What `ttt serve` was given.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::choices::ADAPTIVE;
use crate::setup::word_list::ListFile;
use crate::setup::{HUMAN, Plan, Problem, RuleFlags, bot_files};

pub(crate) struct Launch {
    /// A player or a match file.
    pub file: Option<PathBuf>,
    pub flags: RuleFlags,
}

impl Launch {
    /// Whether the page goes straight to its game.
    pub(super) fn names_a_game(&self) -> bool {
        self.file.is_some() || self.flags.name_a_game()
    }

    /// The match file's game, or else a person's under the flags, against the bot if one was given.
    /// Every file is read afresh.
    pub fn plan(&self) -> Result<Plan, Problem> {
        self.plan_with(None)
    }

    /// The same, but with this word list, if any, in place of one that was given.
    pub(super) fn plan_with(&self, list: Option<&Arc<ListFile>>) -> Result<Plan, Problem> {
        let rival = match &self.file {
            Some(bot) if is_player(bot) => bot.to_string_lossy(),
            Some(file) => return self.flags.draft_over(file)?.with_word_list(list).plan(),
            None => ADAPTIVE.into(),
        };
        let bare = self.flags.draft()?.with_word_list(list).plan_for_tool(&[])?;
        let (rules, list) = (&bare.terms.rules, bare.context.word_list.as_ref());
        let among = |seats| {
            let players = (0..seats).map(|seat| if seat == 0 { HUMAN } else { &rival }.into());
            self.flags.draft()?.with_word_list(list).plan_among(&players.collect::<Vec<_>>())
        };
        // Words are played alone, unless a bot or pieces ask for more seats.
        let alone = (rules.has_rounds() && self.file.is_none()).then(|| among(1).ok());
        alone.flatten().map_or_else(|| among(rules.seats()), Ok)
    }
}

/// A script, a folder, or a bare name with any options. A match file's name less its ending is none.
fn is_player(given: &Path) -> bool {
    let typed = given.to_string_lossy();
    let is_name = !typed.contains('.') && !given.exists() && !given.with_extension("ron").exists();
    bot_files::is_lua(given) || given.is_dir() || typed.contains(".lua:") || is_name
}
