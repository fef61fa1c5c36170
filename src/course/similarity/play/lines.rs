//! Counts the lines that are still open, which is the textbook's evaluation of a grid.

use crate::rules::{Board, BoardGame, Cell, Seat};

const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// Every run of `length` cells.
pub(super) fn all(game: &impl BoardGame, length: usize) -> Vec<Vec<Cell>> {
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
pub(super) fn open(
    game: &impl BoardGame,
    board: &Board,
    lines: &[Vec<Cell>],
    allowed: impl Fn(Seat) -> bool,
) -> i16 {
    let is_open =
        |line: &&Vec<Cell>| line.iter().all(|&it| game.owner(board, it).is_none_or(&allowed));
    lines.iter().filter(is_open).count() as i16
}
