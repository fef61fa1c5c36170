//! The games. Each has a folder with its rules, its options, its Lua API and its strategies.

mod grid;
mod registry;
pub(crate) mod textbook;
mod ultimate;
pub(crate) mod words;

pub use grid::{Grid, GridError};
pub(crate) use registry::{Registered, starters};
pub use ultimate::{Tiebreak, Ultimate, UltimateError};
pub use words::{Rounds, WordMove, Words, WordsError};

pub use crate::rules::board::Board;
pub use crate::rules::board_game::BoardGame;
pub use crate::rules::variant::Variant;

registry::games! { boards: Grid, Ultimate; others: Words }

#[cfg(test)]
mod search_tests;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod variant_tests;
