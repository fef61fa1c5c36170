//! Strategies that narrow the moves down to a few, and leave the rest to chance.

use super::MoveReason;
use crate::arbiter::{Fault, Player, Turn};
use crate::rules::{Board, Cell};
use crate::search::Searchable;

/// A strategy whose shortlist depends on the position alone.
pub(crate) trait Strategy<G> {
    /// Replaces `moves` with those that it rates best on an open board, and says why they are.
    fn shortlist(&mut self, game: &G, board: &Board, moves: &mut Vec<Cell>) -> MoveReason;
}

/// Plays any move of a strategy's shortlist, each equally likely.
pub(crate) struct Picker<S> {
    strategy: S,
    moves: Vec<Cell>,
}

impl<S> Picker<S> {
    pub fn new(strategy: S) -> Picker<S> {
        Picker { strategy, moves: Vec::new() }
    }
}

impl<G: Searchable, S: Strategy<G>> Player<G> for Picker<S> {
    #[inline(never)]
    fn choose(&mut self, turn: &mut Turn<'_, G>) -> Result<Cell, Fault> {
        let reason = self.strategy.shortlist(turn.game, turn.state, &mut self.moves);
        let cell = turn.rng.pick(&self.moves).copied().unwrap_or_default();
        turn.explain(|| reason.describe());
        Ok(cell)
    }
}

/// Keeps the moves that pass `test`, if any does, and tells whether any did.
pub(crate) fn narrow(moves: &mut Vec<Cell>, test: impl Fn(Cell) -> bool) -> bool {
    let found = moves.iter().any(|&cell| test(cell));
    if found {
        moves.retain(|&cell| test(cell));
    }
    found
}

/// Keeps the moves with the highest score.
pub(crate) fn keep_best<T: Ord>(moves: &mut Vec<Cell>, score: impl Fn(Cell) -> T) {
    let best = moves.iter().map(|&cell| score(cell)).max();
    moves.retain(|&cell| Some(score(cell)) == best);
}
