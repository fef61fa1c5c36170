//! The protocols: their names, how they write a cell, and the rules that they can express.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::rules::{Cell, Describe, GameSpec};
use crate::search::Searchable;

/// How a manager and a program talk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Protocol {
    Gomocup,
    CodinGame,
}

/// Why a program cannot play under some rules.
pub(crate) struct Unsupported {
    pub why: String,
    pub fix: String,
}

impl Protocol {
    pub const ALL: [Protocol; 2] = [Protocol::Gomocup, Protocol::CodinGame];
    /// The run that wins at Gomocup.
    pub const FIVE: usize = 5;

    pub fn named(name: &str) -> Option<Protocol> {
        Protocol::ALL.into_iter().find(|protocol| protocol.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Protocol::Gomocup => "gomocup",
            Protocol::CodinGame => "codingame",
        }
    }

    /// The time for a move, unless one is given.
    pub fn default_ms(self) -> u64 {
        match self {
            Protocol::Gomocup => 1000,
            Protocol::CodinGame => 100,
        }
    }

    /// A process has this much more time for its first move, in which it may still be setting up.
    pub(super) fn first_move_extra(self) -> Duration {
        // A Gomocup engine allocates its tables once it is told its memory, which is after `START`.
        Duration::from_secs(if self == Protocol::Gomocup { 10 } else { 1 })
    }

    /// Gomocup has the column first, and CodinGame the row. Both count from 0.
    pub fn write_cell(self, cell: Cell) -> String {
        match self {
            Protocol::Gomocup => format!("{},{}", cell.col(), cell.row()),
            Protocol::CodinGame => format!("{} {}", cell.row(), cell.col()),
        }
    }

    /// The cell at the start of `text`, and what follows its separator.
    pub fn read_cell(self, text: &str) -> Option<(Cell, &str)> {
        let is_separator = |c: char| match self {
            Protocol::Gomocup => c == ',',
            Protocol::CodinGame => c.is_whitespace(),
        };
        let (first, rest) = text.trim().split_once(is_separator)?;
        let (second, rest) =
            rest.trim_start().split_once(is_separator).unwrap_or((rest.trim_start(), ""));
        let (first, second) = (first.trim().parse().ok()?, second.trim().parse().ok()?);
        let cell = match self {
            Protocol::Gomocup => Cell::new(second, first),
            Protocol::CodinGame => Cell::new(first, second),
        };
        Some((cell, rest.trim()))
    }

    /// Whether it can express the game under any rules.
    pub fn has_game(self, game: &GameSpec) -> bool {
        match self {
            Protocol::Gomocup => game.name == "grid",
            Protocol::CodinGame => !game.hides_moves,
        }
    }

    /// For a game that it cannot express at all.
    pub fn unsupported_game(self, game: &GameSpec) -> Unsupported {
        let fix = match self {
            Protocol::Gomocup => "play it on a grid, as with --size 15 --in-a-row 5",
            Protocol::CodinGame => "play it on a board, as with --game ultimate",
        };
        Unsupported {
            why: format!("its protocol cannot express {}", game.subject),
            fix: fix.into(),
        }
    }

    /// `None` if it can express these rules.
    pub fn unsupported<G: Searchable + Describe>(self, game: &G) -> Option<Unsupported> {
        let is_gomocup = self == Protocol::Gomocup;
        if !self.has_game(G::SPEC) {
            return Some(self.unsupported_game(G::SPEC));
        }
        // CodinGame's list of legal moves covers gravity and blocked cells.
        let variant = game.variant();
        let variants = [
            (variant.misere, "misere"),
            (variant.wrap, "wrap"),
            (variant.exact && !is_gomocup, "exact"),
            (variant.gravity && is_gomocup, "gravity"),
            (!game.blocked().is_empty() && is_gomocup, "blocked"),
        ];
        let (what, fix) = match variants.into_iter().find(|(is_refused, _)| *is_refused) {
            _ if game.seats() != 2 => {
                (format!("{} seats", game.seats()), "seat two players".into())
            }
            Some((_, name)) => (format!("the variant `{name}`"), format!("leave {name} out")),
            None if is_gomocup && game.run_length() != Protocol::FIVE => (
                format!("{} in a row", game.run_length()),
                "play five in a row, as with --size 15 --in-a-row 5".into(),
            ),
            None => return None,
        };
        Some(Unsupported { why: format!("its protocol cannot express {what}"), fix })
    }
}

#[cfg(test)]
mod tests {
    use super::Protocol::*;
    use super::*;

    #[test]
    fn gomocup_has_the_column_first_and_codingame_the_row() {
        let cell: Cell = "c1".parse().unwrap();
        assert_eq!([Gomocup, CodinGame].map(|it| it.write_cell(cell)), ["2,0", "0 2"]);
        assert_eq!(Gomocup.read_cell(" 2 , 0 ,1"), Some((cell, "1")));
        assert_eq!(CodinGame.read_cell("0  2 good luck"), Some((cell, "good luck")));
        for text in ["", "2", "-1 -1", "2 300", "2 x", "2,0"] {
            assert_eq!(CodinGame.read_cell(text), None, "{text}");
        }
    }
}
