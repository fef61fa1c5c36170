//! The word game: each seat finds what words it can on the same grid of letters.

mod alphabet;
mod dealing;
mod entries;
mod game;
mod list;
mod puzzle;
mod rounds;
mod setup;
mod solver;
mod spelling;
mod trie;
mod word_move;

pub(crate) use entries::Skipped;
pub use game::Words;
pub(crate) use list::WordList;
pub(crate) use puzzle::{GridWord, Puzzle};
pub use rounds::Rounds;
pub use setup::WordsError;
pub(crate) use setup::WordsSetup;
pub use word_move::WordMove;

/// The fewest letters in a word.
const MIN_LETTERS: usize = 2;
/// The most letters in a word.
const MAX_LETTERS: usize = 32;

#[cfg(test)]
mod list_tests;
#[cfg(test)]
mod solver_tests;
#[cfg(test)]
mod tests;
