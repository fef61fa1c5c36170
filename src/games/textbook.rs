//! What many students' bots know of a board game, and so is no sign of copying.

use crate::rules::{Board, BoardGame, Cell, Seat};

/// How good an open position is for a seat.
pub(crate) type Evaluation<'a> = Box<dyn Fn(&Board, Seat) -> i16 + 'a>;

/// Variations of one way to judge the last positions of a search. By default only wins count.
pub(crate) struct Evaluations<'a> {
    pub each: Vec<Evaluation<'a>>,
    /// How many moves deep a bot can search with one.
    pub deepest: u8,
    /// Of one call, in nodes.
    pub cost: u64,
}

impl Default for Evaluations<'_> {
    fn default() -> Self {
        Evaluations { each: vec![Box::new(|_, _| 0)], deepest: 12, cost: 0 }
    }
}

/// The common knowledge that is particular to one game.
pub(crate) trait Textbook: BoardGame {
    /// What bots count about a legal move with no search. Each move gives as many numbers.
    fn features(&self, _board: &Board, _cell: Cell) -> Vec<i16> {
        Vec::new()
    }

    fn evaluations(&self) -> Vec<Evaluations<'_>> {
        vec![Evaluations::default()]
    }
}
