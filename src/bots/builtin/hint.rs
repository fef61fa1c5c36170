//! Advice for a human.

use super::minimax::Minimax;
use super::shortlist::Strategy;
use crate::rules::{Board, Cell};
use crate::search::Searchable;

/// Few enough that the human does not wait.
const NODES: u64 = 200_000;

/// A good move for the seat to move and the reason for it, or `None` once the game is over. It
/// draws no random numbers, so asking does not change the game.
pub(crate) fn hint<G: Searchable>(game: &G, board: &Board) -> Option<(Cell, String)> {
    board.turn()?;
    let mut moves = Vec::new();
    let reason = Minimax::new(None, Some(NODES)).shortlist(game, board, &mut moves);
    moves.first().map(|&cell| (cell, reason.advice()))
}
