//! The player that sees one move ahead.

use super::motive::Motive;
use super::shortlist::{Strategy, narrow};
use crate::games::ultimate::{Boards, has_line, locate};
use crate::games::{Board, BoardGame};
use crate::rules::{Cell, Seat};
use crate::search::{Kind, Searchable};

/// Takes a win, else blocks one, else plays at random. In Ultimate the small boards count too.
pub(super) struct Blocker;

impl<G: Searchable> Strategy<G> for Blocker {
    fn shortlist(&mut self, game: &G, board: &Board, moves: &mut Vec<Cell>) -> Motive {
        game.moves_into(board, moves);
        let urgent = win_or_block(game, board, moves).or_else(|| match game.kind() {
            Kind::Grid(_) => None,
            Kind::Ultimate(_) => win_or_save_a_board(board, moves),
        });
        urgent.unwrap_or(Motive::Chance)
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

/// The same for the small boards of Ultimate.
pub(super) fn win_or_save_a_board(board: &Board, moves: &mut Vec<Cell>) -> Option<Motive> {
    let (me, boards) = (board.mover(), Boards::of(board));
    let mut keep_wins_of = |seat: Seat| {
        narrow(moves, |cell| {
            let (small, spot) = locate(cell);
            has_line(boards.marks[seat.index()][small] | 1 << spot)
        })
    };
    if keep_wins_of(me) {
        Some(Motive::WinBoard)
    } else {
        board.rivals(me).any(keep_wins_of).then_some(Motive::SaveBoard)
    }
}
