//! The player that sees one move ahead.

use super::motive::Motive;
use super::shortlist::{Strategy, narrow};
use crate::games::{Board, BoardGame};
use crate::rules::Cell;

/// Takes a win, else blocks one, else plays at random.
pub(super) struct Blocker;

impl<G: BoardGame> Strategy<G> for Blocker {
    fn shortlist(&mut self, game: &G, board: &Board, moves: &mut Vec<Cell>) -> Motive {
        game.moves_into(board, moves);
        win_or_block(game, board, moves).unwrap_or(Motive::Chance)
    }
}

/// Keeps the moves that win, else those that block the threat that would be carried out first.
/// With neither, `moves` stays as it is.
pub(super) fn win_or_block(
    game: &impl BoardGame,
    board: &Board,
    moves: &mut Vec<Cell>,
) -> Option<Motive> {
    let me = board.mover();
    let mut keep_wins_of = |seat| narrow(moves, |cell| game.wins(board, cell, seat));
    if keep_wins_of(me) {
        Some(Motive::Win)
    } else {
        board.rivals(me).any(keep_wins_of).then_some(Motive::Block)
    }
}
