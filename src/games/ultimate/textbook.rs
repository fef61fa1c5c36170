//! What textbooks teach about Ultimate: win small boards, and mind where a move sends the rival.

use super::{Ultimate, has_line};
use crate::games::textbook::{Evaluation, Evaluations, Textbook};
use crate::rules::{Board, BoardGame, Cell, Mechanics, Seat};

/// What the small boards are commonly worth: the same, or as the lines through them.
const BOARD_WORTHS: [[i16; 9]; 2] = [[1; 9], [3, 2, 3, 2, 4, 2, 3, 2, 3]];

impl Textbook for Ultimate {
    fn features(&self, board: &Board, cell: Cell) -> Vec<i16> {
        of_small_boards(self, board, cell).into()
    }

    fn evaluations(&self) -> Vec<Evaluations<'_>> {
        let lead = |worths: [i16; 9]| -> Evaluation<'_> {
            Box::new(move |board, me| {
                let worth = |at: usize| {
                    let holder = self.small_board(board, at / 3, at % 3)??;
                    Some(if holder == me { worths[at] } else { -worths[at] })
                };
                (0..9).filter_map(worth).sum()
            })
        };
        vec![Evaluations { each: BOARD_WORTHS.map(lead).into(), ..Evaluations::default() }]
    }
}

fn of_small_boards(game: &Ultimate, board: &Board, cell: Cell) -> [i16; 10] {
    let me = board.mover();
    let completes = |board: &Board, cell: Cell, seat: Seat| {
        let spot = |it: usize| Cell::at(cell.row() / 3 * 3 + it / 3, cell.col() / 3 * 3 + it % 3);
        let held =
            (0..9).filter(|&it| spot(it) == cell || game.owner(board, spot(it)) == Some(seat));
        has_line(held.map(|it| 1 << it).sum())
    };
    let (mut next, rival) = (board.to_owned(), board.next_mover());
    game.place(&mut next, cell);
    let opens_to = |seat| game.moves(&next).into_iter().any(|it| completes(&next, it, seat));
    let (spot, small) = ((cell.row() % 3, cell.col() % 3), (cell.row() / 3, cell.col() / 3));
    let is_corner = |(row, col): (usize, usize)| row != 1 && col != 1;
    [
        completes(board, cell, me),
        completes(board, cell, rival),
        opens_to(rival),
        opens_to(me),
        game.active(&next).is_none(),
        game.small_board(board, spot.0, spot.1).is_some(),
        spot == (1, 1),
        is_corner(spot),
        small == (1, 1),
        is_corner(small),
    ]
    .map(i16::from)
}
