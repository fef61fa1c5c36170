//! Who may be put in a seat. The page can name nobody else, so it can load no other file.

use serde::Serialize;

use crate::builtins::{CATALOG, WordPlayer};
use crate::players::Entrant;
use crate::setup::{EXAMPLES, HUMAN, local_scripts};

/// The built-in whose level follows a person's results.
pub(super) const ADAPTIVE: &str = "adaptive";

/// Each level of difficulty, and who plays it on a grid, in Ultimate and in words.
const DIFFICULTIES: [(&str, [&str; 3]); 5] = [
    ("Adaptive", [ADAPTIVE; 3]),
    ("Easy", ["adaptive:level=1", "random", "random"]),
    ("Medium", ["blocker", "strategist", "adaptive:level=3"]),
    ("Hard", ["adaptive:level=7", "mcts:playouts=2000", "adaptive:level=6"]),
    ("Expert", ["minimax", "mcts", "strategist"]),
];
const GAMES: [&str; 3] = ["grid", "ultimate", "words"];

/// One line of the list for a seat.
#[derive(Serialize)]
pub(super) struct Choice {
    pub id: String,
    pub title: String,
    group: &'static str,
    about: &'static str,
    /// The games in which it is offered.
    pub games: &'static [&'static str],
    #[serde(skip)]
    pub source: Source,
}

pub(super) enum Source {
    /// A player as the command line takes it.
    Player(String),
    /// A level of difficulty, which is shown under its own title.
    Difficulty(&'static str),
    /// The entrant that `ttt serve` was given, whose name is the choice's title.
    Launch,
}

/// `listed` is the roster of the launch. The players' folder is read afresh.
pub(super) fn choices(listed: &[Entrant]) -> Vec<Choice> {
    let choice = |group, kind: &str, title: &str, source| Choice {
        id: format!("{kind}{title}"),
        title: title.into(),
        group,
        about: "",
        games: &GAMES,
        source,
    };
    let named = |name: &str| Source::Player(name.into());
    let mut all =
        vec![Choice { title: "A person".into(), ..choice("People", "", HUMAN, named(HUMAN)) }];
    for (title, players) in DIFFICULTIES {
        all.extend(GAMES.chunks(1).zip(players).map(|(games, player)| Choice {
            games,
            about: if player == ADAPTIVE {
                "plays better after you win, and worse after you lose"
            } else {
                ""
            },
            ..choice("Difficulty", "difficulty/", title, Source::Difficulty(player))
        }));
    }
    all.extend(CATALOG.iter().map(|listing| {
        let plays_words = WordPlayer::of(&(listing.make)(&[])).is_some();
        Choice {
            about: listing.about,
            games: if plays_words { &GAMES } else { &GAMES[..2] },
            ..choice("Built-in players", "", listing.name, named(listing.name))
        }
    }));
    let scripts = listed.iter().filter(|entrant| entrant.bot().is_some());
    all.extend(scripts.map(|it| choice("Given to ttt serve", "given/", &it.name, Source::Launch)));

    let local = local_scripts();
    let examples = EXAMPLES.iter().filter(|(name, _)| local.iter().all(|(own, _)| own != name));
    for (name, path) in &local {
        all.push(choice("Scripts in players/", "script/", name, named(&path.to_string_lossy())));
    }
    all.extend(examples.map(|(name, _)| Choice {
        games: if name.starts_with("word_") { &GAMES[2..] } else { &GAMES[..2] },
        ..choice("Example scripts", "script/", name, named(name))
    }));
    all
}
