//! What textbooks teach about a grid: count the lines that are still open.

use super::Grid;
use crate::games::textbook::{Evaluations, Textbook};
use crate::rules::{Board, BoardGame, Cell, Seat};

/// The deepest search that counts open lines.
const DEEPEST: u8 = 6;
const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

impl Textbook for Grid {
    fn features(&self, board: &Board, cell: Cell) -> Vec<i16> {
        of_lines(self, board, cell).into()
    }

    fn evaluations(&self) -> Vec<Evaluations<'_>> {
        let lines = all_lines(self, self.in_a_row());
        let cost = lines.len() as u64;
        let lead = move |board: &Board, me: Seat| {
            open(self, board, &lines, |seat| seat == me)
                - open(self, board, &lines, |seat| seat != me)
        };
        vec![
            Evaluations::default(),
            Evaluations { each: vec![Box::new(lead)], deepest: DEEPEST, cost },
        ]
    }
}

/// Every run of `length` cells.
fn all_lines(game: &impl BoardGame, length: usize) -> Vec<Vec<Cell>> {
    let (height, width) = (game.height() as isize, game.width() as isize);
    let at = |cell: Cell, (down, across): (isize, isize), step: isize| {
        let (row, col) = (cell.row() as isize + step * down, cell.col() as isize + step * across);
        let wrapped = (row.rem_euclid(height), col.rem_euclid(width));
        let found = Cell::at(wrapped.0 as usize, wrapped.1 as usize);
        ((game.variant().wrap || wrapped == (row, col)) && !game.is_blocked(found)).then_some(found)
    };
    let run = |cell, direction| {
        (0..length as isize).map(|step| at(cell, direction, step)).collect::<Option<Vec<_>>>()
    };
    let starts = Cell::all(game.width(), game.height());
    starts.flat_map(|cell| DIRECTIONS.map(|direction| run(cell, direction))).flatten().collect()
}

/// How many of `lines` have no piece but those of the seats that are `allowed`.
fn open(
    game: &impl BoardGame,
    board: &Board,
    lines: &[Vec<Cell>],
    allowed: impl Fn(Seat) -> bool,
) -> i16 {
    let is_open =
        |line: &&Vec<Cell>| line.iter().all(|&it| game.owner(board, it).is_none_or(&allowed));
    lines.iter().filter(is_open).count() as i16
}

/// How many lines through the cell are open to the mover, to the others and to either, and what
/// it gains if a line is worth ten times more with each piece.
fn of_lines(game: &Grid, board: &Board, cell: Cell) -> [i16; 4] {
    const LONGEST: usize = 5;
    let (run, me) = (game.in_a_row().min(LONGEST) as isize, board.mover());
    let worth = |pieces: usize| 10i32.pow(pieces as u32) / 10;
    let (mut mine, mut theirs, mut gain) = (0, 0, 0);
    for (down, across) in DIRECTIONS {
        let owner = |step: isize| {
            let row =
                cell.row().checked_add_signed(step * down).filter(|&it| it < game.height())?;
            let col =
                cell.col().checked_add_signed(step * across).filter(|&it| it < game.width())?;
            Some(game.owner(board, Cell::at(row, col)))
        };
        for line in (1 - run..=0)
            .filter_map(|start| (start..start + run).map(owner).collect::<Option<Vec<_>>>())
        {
            let own = line.iter().filter(|&&it| it == Some(me)).count();
            let others = line.iter().flatten().count() - own;
            if others == 0 {
                (mine, gain) = (mine + 1, gain + worth(own + 1) - worth(own));
            }
            if own == 0 {
                (theirs, gain) = (theirs + 1, gain + worth(others));
            }
        }
    }
    [mine, theirs, mine + theirs, gain.min(i16::MAX.into()) as i16]
}
