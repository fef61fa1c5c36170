//! The games. Each one's rules are written here and nowhere else.

pub(crate) mod bits;
mod board;
mod board_game;
mod grid;
mod rules;
pub(crate) mod ultimate;
pub(crate) mod words;

pub use board::Board;
pub use board_game::BoardGame;
pub(crate) use board_game::Mechanics;
pub use grid::{Grid, GridError};
pub(crate) use rules::{Rules, with_game};
pub use ultimate::{Tiebreak, Ultimate};
pub use words::{Rounds, WordMove, Words, WordsError};

#[cfg(test)]
mod tests;
