//! The word game: each seat finds what words it can on the same grid of letters.

mod alphabet;
mod codes;
mod dealing;
mod embedding;
mod game;
mod list;
pub(crate) mod list_file;
mod lua;
mod players;
mod puzzle;
pub(crate) mod reading;
mod rounds;
mod setup;
mod solver;
mod spec;
mod spelling;
mod stored;
mod trie;
mod word_move;

pub use game::Words;
pub(crate) use list::{LetterStats, WordList};
pub(crate) use puzzle::{GridWord, Puzzle};
pub use rounds::Rounds;
pub use setup::WordsError;
pub(crate) use setup::WordsSetup;
pub(crate) use spec::WORD_LIST;
pub use word_move::WordMove;

/// The fewest letters in a word. A letter is what one tile shows.
const MIN_LETTERS: usize = 2;
/// The most letters in a word.
const MAX_LETTERS: usize = 32;

#[cfg(test)]
mod list_tests;
#[cfg(test)]
mod solver_tests;
#[cfg(test)]
mod tests;
