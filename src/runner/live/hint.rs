//! Advice for a person who is to move.

use serde::Serialize;

use crate::builtins;
use crate::games::{Board, Rounds, Words};
use crate::lua::Scripted;
use crate::players::Playable;
use crate::rules::{Cell, Game, Status};
use crate::search::Searchable;

/// Advice for the seat to move.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Hint {
    /// The cell to play, or the tile at which a word starts.
    pub cell: Cell,
    /// One sentence.
    pub advice: String,
}

/// A game in which a person can be given hints.
pub(super) trait Coached: Playable {
    fn hint(&self, state: &Self::State) -> Option<Hint>;
}

impl<G: Searchable + Scripted<State = Box<Board>>> Coached for G {
    fn hint(&self, board: &Box<Board>) -> Option<Hint> {
        let (cell, reason) = builtins::hint(self, board)?;
        Some(Hint { cell, advice: format!("Try {cell}: {reason}.") })
    }
}

impl Coached for Words {
    /// Half of the best word left, so that there is still something to find.
    fn hint(&self, rounds: &Rounds) -> Option<Hint> {
        let Status::Turn(seat) = self.status(rounds) else { return None };
        let word = rounds.missing(seat).max_by_key(|word| word.score)?;
        let (cell, letters) = (word.path().next()?, word.path().len());
        let start: String = word.text.chars().take(letters.div_ceil(2)).collect();
        let advice = format!("A word of {letters} letters starts with \"{start}\", at {cell}.");
        Some(Hint { cell, advice })
    }
}
