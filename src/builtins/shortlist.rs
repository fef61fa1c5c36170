//! Strategies that narrow the moves down to a few, and leave the rest to chance.

use super::motive::Motive;
use crate::arbiter::{Fault, Player, Turn};
use crate::games::Board;
use crate::rules::Cell;
use crate::search::Searchable;

/// A strategy whose shortlist depends on the position alone.
pub(super) trait Strategy<G> {
    /// Replaces `moves` with those that it rates best on an open board, and says why they are.
    fn shortlist(&mut self, game: &G, board: &Board, moves: &mut Vec<Cell>) -> Motive;
}

/// Plays any move of a strategy's shortlist, each equally likely.
pub(super) struct Picker<S> {
    strategy: S,
    moves: Vec<Cell>,
}

impl<S> Picker<S> {
    pub fn new(strategy: S) -> Picker<S> {
        Picker { strategy, moves: Vec::new() }
    }
}

impl<G: Searchable, S: Strategy<G>> Player<G> for Picker<S> {
    fn choose(&mut self, turn: &mut Turn<'_, G>) -> Result<Cell, Fault> {
        let motive = self.strategy.shortlist(turn.game, turn.state, &mut self.moves);
        let cell = turn.rng.pick(&self.moves).copied().unwrap_or_default();
        turn.explain(|| motive.describe(cell));
        Ok(cell)
    }
}

/// Keeps the moves that pass `test`, if any does, and tells whether any did.
pub(super) fn narrow(moves: &mut Vec<Cell>, test: impl Fn(Cell) -> bool) -> bool {
    let found = moves.iter().any(|&cell| test(cell));
    if found {
        moves.retain(|&cell| test(cell));
    }
    found
}

/// Keeps the moves with the highest score.
pub(super) fn keep_best<T: Ord>(moves: &mut Vec<Cell>, score: impl Fn(Cell) -> T) {
    let best = moves.iter().map(|&cell| score(cell)).max();
    moves.retain(|&cell| Some(score(cell)) == best);
}
