//! The arguments of `ttt serve` that choose a game.

use std::path::{Path, PathBuf};

use super::choices::default_opponent;
use crate::bots::external::Protocol;
use crate::config::{HUMAN, MatchSpec, Overrides, Plan, bot_files, options};
use crate::games::words::{WORD_LIST, list_file};
use crate::support::{Inputs, Problem, Trust};

pub(crate) struct ServeArgs {
    /// A player or a match file.
    pub file: Option<PathBuf>,
    pub overrides: Overrides,
    /// For the players of `file`. The page itself can name no program.
    pub trust: Trust,
    pub shows_dialogue: bool,
}

impl ServeArgs {
    /// What [`ServeArgs::plan`] is to read with.
    pub fn inputs(&self) -> Inputs {
        Inputs::trusting(self.trust, self.shows_dialogue)
    }

    /// Whether the page goes straight to its game.
    pub(super) fn names_a_game(&self) -> bool {
        self.file.is_some() || self.overrides.name_a_game()
    }

    /// The match file's game, or else a person's under the flags, against the bot if one was given.
    /// Every file is read again, except a word list that `inputs` already has.
    pub fn plan(&self, inputs: &mut Inputs) -> Result<Plan, Problem> {
        let mut spec = self.spec(inputs)?;
        // `--word-list` is also for the start page's games, so this one need not use it.
        if self.overrides.settings.get(&WORD_LIST).is_some()
            && !WORD_LIST.is_among(options::game_of(&spec.settings).spec.options)
        {
            list_file::read(&spec.settings, inputs)?;
            spec = spec.without(&[&WORD_LIST]);
        }
        let opponent = match &self.file {
            Some(bot) if is_player(bot) => bot.to_string_lossy(),
            Some(_) => return spec.plan(inputs),
            None => default_opponent(options::game_of(&spec.settings)).into(),
        };
        let bare = spec.plan_for_tool(&[], inputs)?;
        let mut among = |seats| {
            let players = (0..seats).map(|seat| if seat == 0 { HUMAN } else { &opponent }.into());
            spec.plan_among(&players.collect::<Vec<_>>(), inputs)
        };
        // A game that can be played alone is, unless a bot or pieces ask for more seats.
        let alone = self.file.is_none().then(|| among(1).ok());
        alone.flatten().map_or_else(|| among(bare.rules().seats()), Ok)
    }

    /// The path of the word list, as the flags or the match file now give it.
    pub(super) fn word_list(&self) -> Result<Option<String>, Problem> {
        Ok(self.spec(&mut Inputs::default())?.settings.file(&WORD_LIST))
    }

    fn spec(&self, inputs: &mut Inputs) -> Result<MatchSpec, Problem> {
        match self.file.as_deref().filter(|file| !is_player(file)) {
            Some(file) => self.overrides.spec_of(file, inputs),
            None => self.overrides.spec(inputs),
        }
    }
}

/// A script, a folder, or a bare name with any options, but not a match file without its extension.
fn is_player(given: &Path) -> bool {
    let typed = given.to_string_lossy();
    let is_name = !typed.contains('.') && !given.exists() && !given.with_extension("ron").exists();
    let has_protocol =
        typed.split_once(':').is_some_and(|(name, _)| Protocol::named(name).is_some());
    has_protocol && !given.exists()
        || bot_files::is_lua(given)
        || given.is_dir()
        || typed.contains(".lua:")
        || is_name
}
