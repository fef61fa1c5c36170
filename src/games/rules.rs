//! The rules of any one game, for the layers that are not generic.

use serde::{Deserialize, Serialize};

use super::words::WordsSetup;
use super::{BoardGame, Grid, Tiebreak, Ultimate, Words};
use crate::rules::Game;

/// The rules of any one game. [`with_game!`] is the way back to generic code.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Description", into = "Description")]
pub(crate) enum Rules {
    Grid(Grid),
    Ultimate(Ultimate),
    Words(Words),
}

/// The form in which rules are sent and stored.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Description {
    Grid { width: usize, height: usize, in_a_row: usize, seats: usize },
    Ultimate { tiebreak: Tiebreak },
    Words(WordsSetup),
}

impl From<Rules> for Description {
    fn from(rules: Rules) -> Description {
        match rules {
            Rules::Grid(grid) => Description::Grid {
                width: grid.width(),
                height: grid.height(),
                in_a_row: grid.in_a_row(),
                seats: grid.seats(),
            },
            Rules::Ultimate(ultimate) => Description::Ultimate { tiebreak: ultimate.tiebreak() },
            Rules::Words(words) => Description::Words(words.setup().clone()),
        }
    }
}

impl TryFrom<Description> for Rules {
    type Error = Box<dyn std::error::Error>;

    fn try_from(description: Description) -> Result<Rules, Self::Error> {
        Ok(match description {
            Description::Grid { width, height, in_a_row, seats } => {
                Rules::Grid(Grid::new(width, height, in_a_row, seats)?)
            }
            Description::Ultimate { tiebreak } => Rules::Ultimate(Ultimate::new(tiebreak)),
            Description::Words(setup) => Rules::Words(Words::from_setup(setup)?),
        })
    }
}

/// Evaluates `$body` with `$game` bound to the game that `$rules` holds.
macro_rules! with_game {
    ($rules:expr, $game:ident => $body:expr) => {
        match $rules {
            $crate::games::Rules::Grid($game) => $body,
            #[allow(clippy::clone_on_copy, reason = "the same body serves games that are not Copy")]
            $crate::games::Rules::Ultimate($game) => $body,
            $crate::games::Rules::Words($game) => $body,
        }
    };
}
pub(crate) use with_game;

impl Rules {
    pub fn seats(&self) -> usize {
        with_game!(self, game => game.seats())
    }

    /// Whether games start from different positions, by their deal.
    pub fn deals_boards(&self) -> bool {
        matches!(self, Rules::Words(words) if words.setup().letters.is_none())
    }

    /// Whether each seat plays a round of its own, unseen by the others.
    pub fn has_rounds(&self) -> bool {
        with_game!(self, game => game.stop().is_some())
    }
}

impl std::fmt::Display for Rules {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Rules::Grid(grid) => {
                write!(f, "{}x{} grid, {} in a row", grid.width(), grid.height(), grid.in_a_row())
            }
            Rules::Ultimate(ultimate) => f.write_str(match ultimate.tiebreak() {
                Tiebreak::Draw => "Ultimate, a draw if there is no line",
                Tiebreak::MostBoards => "Ultimate, most boards if there is no line",
            }),
            Rules::Words(words) => {
                let list = crate::text::counted(words.list().len(), "word");
                write!(
                    f,
                    "words on a {}x{} grid, from a list of {list}",
                    words.width(),
                    words.height()
                )
            }
        }
    }
}
