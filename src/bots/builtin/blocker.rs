//! The player that sees one move ahead.

use super::shortlist::Strategy;
use super::{Heuristics, MoveReason, narrow};
use crate::rules::{Board, BoardGame, Cell};

/// Takes a win, else blocks one, else plays at random. Under misère rules it stays in if it can.
pub(crate) struct Blocker;

impl<G: Heuristics> Strategy<G> for Blocker {
    fn shortlist(&mut self, game: &G, board: &Board, moves: &mut Vec<Cell>) -> MoveReason {
        game.moves_into(board, moves);
        let urgent = win_or_block(game, board, moves).or_else(|| game.urgent_moves(board, moves));
        urgent.unwrap_or(MoveReason::Chance)
    }
}

/// Keeps the moves that win, else those that block the threat that would be carried out first.
/// Under misère rules there is nothing to block, and it drops the moves that lose instead.
pub(crate) fn win_or_block(
    game: &impl BoardGame,
    board: &Board,
    moves: &mut Vec<Cell>,
) -> Option<MoveReason> {
    let me = board.mover();
    let count = moves.len();
    let mut keep_wins_of = |seat| narrow(moves, |cell| game.wins(board, cell, seat));
    if keep_wins_of(me) {
        Some(MoveReason::Win)
    } else if game.variant().misere {
        narrow(moves, |cell| !game.loses(board, cell, me));
        (moves.len() < count).then_some(MoveReason::StayIn)
    } else {
        board.rivals(me).any(keep_wins_of).then_some(MoveReason::Block)
    }
}
