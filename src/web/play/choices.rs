//! Who may be put in a seat. The page can name nobody else, so it can load no other file.

use serde::Serialize;

use crate::bots::builtin::CATALOG;
use crate::config::{EXAMPLES, HUMAN, local_scripts};
use crate::executor::Entrant;
use crate::games::{GAME_NAMES, GAMES, Registered};

/// The built-in whose level follows a person's results.
pub(super) const ADAPTIVE: &str = "adaptive";

/// The titles of a game's difficulties.
const DIFFICULTIES: [&str; 4] = ["Easy", "Medium", "Hard", "Expert"];

/// One item of a seat's drop-down list.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PlayerChoice {
    pub id: String,
    pub title: String,
    group: &'static str,
    about: &'static str,
    /// The games in which it is offered.
    pub games: Vec<&'static str>,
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

/// `listed` is the roster that `ttt serve` was given. The players' folder is read at each call.
pub(super) fn choices(listed: &[Entrant]) -> Vec<PlayerChoice> {
    let choice = |group, kind: &str, title: &str, source| PlayerChoice {
        id: format!("{kind}{title}"),
        title: title.into(),
        group,
        about: "",
        games: GAME_NAMES.into(),
        source,
    };
    let named = |name: &str| Source::Player(name.into());
    let mut all = vec![PlayerChoice {
        title: "A person".into(),
        ..choice("People", "", HUMAN, named(HUMAN))
    }];
    let games_where = |test: &dyn Fn(&Registered) -> bool| {
        GAMES.iter().filter(|game| test(game)).map(|game| game.spec.name).collect()
    };
    let difficulty =
        |title, player| choice("Difficulty", "difficulty/", title, Source::Difficulty(player));
    let about = "plays better after you win, and worse after you lose";
    all.push(PlayerChoice { about, ..difficulty("Adaptive", ADAPTIVE) });
    for (level, title) in DIFFICULTIES.into_iter().enumerate() {
        all.extend(GAMES.iter().map(|game| PlayerChoice {
            games: vec![game.spec.name],
            ..difficulty(title, game.spec.difficulties[level])
        }));
    }
    all.extend(CATALOG.iter().map(|listing| PlayerChoice {
        about: listing.about,
        games: games_where(&|game| (game.has_builtin)(&(listing.make)(&[]))),
        ..choice("Built-in players", "", listing.name, named(listing.name))
    }));
    let scripts = listed.iter().filter(|entrant| entrant.is_metered());
    all.extend(scripts.map(|it| choice("Given to ttt serve", "given/", &it.name, Source::Given)));

    let local = local_scripts();
    let examples = EXAMPLES.iter().filter(|(name, _)| local.iter().all(|(own, _)| own != name));
    for (name, path) in &local {
        all.push(choice("Scripts in players/", "script/", name, named(&path.to_string_lossy())));
    }
    all.extend(examples.map(|(name, _)| PlayerChoice {
        games: games_where(&|game| game.spec.examples.contains(name)),
        ..choice("Example scripts", "script/", name, named(name))
    }));
    all
}
