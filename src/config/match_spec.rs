//! A match as it was asked for, before its parts are checked against each other.

use std::path::{Path, PathBuf};

use super::options::{self, GAME, GAMES, OPENING, OPENINGS, PIECES, RESEED, SEED};
use super::player_spec::PlayerSpec;
use crate::rules::variant::{BLOCKED, EXACT, MISERE, WRAP};
use crate::rules::{OptionSpec, Settings};
use crate::support::{Inputs, Located, Problem};
use crate::tournament::Format;

/// Layers of settings, and the players of a match file. Each value is valid by itself.
#[derive(Clone, Debug, Default)]
pub(crate) struct MatchSpec {
    pub settings: Settings,
    pub(super) roster: Option<Located<Vec<PlayerSpec>>>,
    /// Players that are rated, and not ranked.
    pub(super) references: Option<Located<Vec<PlayerSpec>>>,
    /// With a gauntlet's fixed opponents.
    pub(super) format: Option<Located<(Format, Vec<PlayerSpec>)>>,
}

impl MatchSpec {
    /// With these settings in place of its own. If they choose another game, its game's options go,
    /// and its opening too.
    #[must_use]
    pub fn with(self, settings: Settings) -> MatchSpec {
        let game = options::game_of(&self.settings).spec;
        let is_same_game = settings.choice(&GAME).is_none_or(|name| name == game.name);
        let of_game = [options::of_games(), vec![&OPENING, &OPENINGS]].concat();
        let has_opening = settings.get(&OPENING).is_some();
        let own = self.settings.filter(|option| {
            (is_same_game || !option.is_among(&of_game))
                && !(has_opening && option.name == OPENINGS.name)
        });
        MatchSpec { settings: settings.over(own), ..self }
    }

    /// With these settings wherever it has none.
    #[must_use]
    pub fn with_defaults(self, defaults: Settings) -> MatchSpec {
        MatchSpec { settings: self.settings.over(defaults), ..self }
    }

    #[must_use]
    pub fn without(self, options: &[&OptionSpec]) -> MatchSpec {
        MatchSpec { settings: self.settings.filter(|option| !option.is_among(options)), ..self }
    }
}

/// What a command's flags put over a match file.
#[derive(Clone, Default)]
pub(crate) struct Overrides {
    /// The match file that lends its rules, limits and opening.
    pub rules_file: Option<PathBuf>,
    /// The rules file of a command that is given no other file.
    pub folder_rules: Option<PathBuf>,
    pub settings: Settings,
}

impl Overrides {
    /// Whether they say what is to be played, beyond a limit, a seed or a word list.
    pub fn name_a_game(&self) -> bool {
        let is_rule = |it: &OptionSpec| {
            it.is_among(&[&GAME, &PIECES, &MISERE, &EXACT, &WRAP, &BLOCKED])
                || it.is_common && it.is_among(&options::of_games())
        };
        self.rules_file.is_some()
            || self.folder_rules.is_some()
            || self.settings.iter().any(|setting| is_rule(setting.option))
    }

    /// The match of a command that has no match file of its own.
    pub fn spec(&self, inputs: &mut Inputs) -> Result<MatchSpec, Problem> {
        let base = match (self.borrowed_rules(inputs)?, &self.folder_rules) {
            (None, Some(path)) => MatchSpec::read_rules(path, inputs)?,
            (borrowed_rules, _) => borrowed_rules.unwrap_or_default(),
        };
        Ok(base.with(self.settings.clone()))
    }

    /// The match of a command that runs `file`.
    pub fn spec_of(&self, file: &Path, inputs: &mut Inputs) -> Result<MatchSpec, Problem> {
        let mut own = MatchSpec::read(file, inputs)?;
        if let Some(borrowed_rules) = self.borrowed_rules(inputs)? {
            own.settings = own
                .settings
                .filter(|it| it.is_among(&[&GAMES, &SEED, &RESEED]))
                .over(borrowed_rules.settings);
        }
        Ok(own.with(self.settings.clone()))
    }

    fn borrowed_rules(&self, inputs: &mut Inputs) -> Result<Option<MatchSpec>, Problem> {
        let read = |file| {
            let borrowed_rules = MatchSpec::read(file, inputs)?.without(&[&GAMES, &SEED, &RESEED]);
            Ok(MatchSpec { references: None, ..borrowed_rules })
        };
        self.rules_file.as_deref().map(read).transpose()
    }
}
