//! Who may be put in a seat. The page can name nobody else, so it can load no other file.

use serde::Serialize;

use crate::bots::builtin::{CATALOG, Listing};
use crate::config::{GameForm, HUMAN, Plan, local_scripts};
use crate::games::Registered;

/// The built-in whose level follows a person's results.
const ADAPTIVE: &str = "adaptive";

/// The titles of a game's difficulties.
const DIFFICULTIES: [&str; 4] = ["Easy", "Medium", "Hard", "Expert"];

/// What the start page offers for one game.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct GameChoices {
    #[serde(flatten)]
    form: GameForm,
    pub players: Vec<PlayerChoice>,
}

/// One item of a seat's drop-down list.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PlayerChoice {
    pub id: String,
    pub title: String,
    group: &'static str,
    about: &'static str,
    #[serde(skip)]
    pub source: Source,
}

pub(super) enum Source {
    /// A player as the command line takes it.
    Player(String),
    /// A level of difficulty, which is shown under its own title.
    Difficulty(&'static str),
    /// The entrant that `ttt serve` was given, whose name is the choice's title.
    Given,
}

fn builtins(game: &Registered) -> impl Iterator<Item = &'static Listing> {
    CATALOG.iter().filter(|it| (game.has_builtin)(&(it.make)(&[])))
}

/// `adaptive` if it plays the game, or else the game's Medium.
pub(super) fn default_opponent(game: &Registered) -> &'static str {
    if builtins(game).any(|it| it.name == ADAPTIVE) { ADAPTIVE } else { game.spec.difficulties[1] }
}

impl GameChoices {
    /// `given` is the plan that `ttt serve` started with. The players' folder is read at each call.
    pub fn new(game: &Registered, given: &Plan) -> GameChoices {
        let mut players = Vec::new();
        let mut add = |group, prefix, title: &str, about, source| {
            let id = format!("{prefix}{title}");
            let title = if id == HUMAN { "A person" } else { title }.into();
            players.push(PlayerChoice { id, title, group, about, source });
        };
        add("People", "", HUMAN, "", Source::Player(HUMAN.into()));
        if default_opponent(game) == ADAPTIVE {
            let about = "plays better after you win, and worse after you lose";
            add("Difficulty", "difficulty/", "Adaptive", about, Source::Player(ADAPTIVE.into()));
        }
        for (title, player) in DIFFICULTIES.into_iter().zip(game.spec.difficulties) {
            add("Difficulty", "difficulty/", title, "", Source::Difficulty(player));
        }
        for it in builtins(game) {
            add("Built-in players", "", it.name, it.about, Source::Player(it.name.into()));
        }
        for script in given.lineup.entrants.iter().filter(|it| it.is_users_program()) {
            add("Given to ttt serve", "given/", &script.name, "", Source::Given);
        }
        let local = local_scripts();
        for (name, path) in &local {
            let source = Source::Player(path.to_string_lossy().into());
            add("Scripts in players/", "script/", name, "", source);
        }
        for &name in game.spec.examples.iter().filter(|it| local.iter().all(|(own, _)| own != *it))
        {
            add("Example scripts", "script/", name, "", Source::Player(name.into()));
        }
        GameChoices { form: GameForm::of(game.spec), players }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bots::builtin::Builtin;

    #[test]
    fn a_game_that_adaptive_cannot_play_has_another_default_opponent() {
        let grid = Registered::named(Some("grid"));
        let has_builtin = |it: &Builtin| !matches!(it, Builtin::Adaptive { .. });
        assert_eq!(default_opponent(grid), "adaptive");
        assert_eq!(default_opponent(&Registered { has_builtin, ..*grid }), "blocker");
    }
}
