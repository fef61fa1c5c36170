//! The places on a grid where a seat could complete a line.

use std::fmt;

use super::Grid;
use crate::rules::{BoardGame, Cell};

/// The steps in row and column along a row, a column, a falling and a rising diagonal.
pub(super) const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (-1, 1)];

/// Every run of a grid: just enough cells in a line to win, none of them blocked. Runs are
/// numbered from 0, and cells are indices in reading order.
pub(super) struct Runs {
    length: usize,
    cells: Vec<u16>,
    /// By run, the cells that would make it too long. Only exact rules have any.
    flanks: Vec<[Option<u16>; 2]>,
    /// The runs through a cell are `through[starts[at]..starts[at + 1]]`.
    through: Vec<u16>,
    starts: Vec<usize>,
}

/// How many cells a line has on a board whose edges wrap.
pub(super) fn cycle(width: usize, height: usize, direction: (isize, isize)) -> usize {
    match direction {
        (0, _) => width,
        (_, 0) => height,
        _ => (width..).step_by(width).find(|length| length.is_multiple_of(height)).unwrap_or(0),
    }
}

impl Runs {
    pub fn new(grid: &Grid) -> Runs {
        let (width, height, length) = (grid.width(), grid.height(), grid.in_a_row());
        let (variant, index) = (grid.variant(), |cell: Cell| cell.index(width) as u16);
        let (mut cells, mut flanks) = (Vec::new(), Vec::new());
        // A run of one cell is the same in every direction, but for its flanks.
        let directions = if length == 1 && !variant.exact { 1 } else { 4 };
        for (down, right) in DIRECTIONS.into_iter().take(directions) {
            let longest =
                if variant.wrap { cycle(width, height, (down, right)) } else { usize::MAX };
            for first in Cell::all(width, height) {
                let run = || grid.walk(first, (down, right)).take(length.min(longest));
                // A run around a whole cycle is the same from each of its cells.
                let is_repeat = length == longest && run().any(|cell| cell < first);
                if is_repeat || run().filter(|&cell| !grid.is_blocked(cell)).count() < length {
                    continue;
                }
                cells.extend(run().map(index));
                let before = grid.walk(first, (-down, -right)).nth(1);
                let ends = [before, grid.walk(first, (down, right)).nth(length)];
                flanks.push(
                    ends.map(|it| it.filter(|_| variant.exact && length < longest).map(index)),
                );
            }
        }

        let mut starts = vec![0; width * height + 1];
        cells.iter().for_each(|&at| starts[usize::from(at)] += 1);
        // Each start begins as its cell's end, and comes down as the runs are filled in.
        (0..width * height).for_each(|at| starts[at + 1] += starts[at]);
        let mut through = vec![0; cells.len()];
        for (slot, &at) in cells.iter().enumerate() {
            starts[usize::from(at)] -= 1;
            through[starts[usize::from(at)]] = (slot / length) as u16;
        }
        Runs { length, cells, flanks, through, starts }
    }

    pub fn count(&self) -> usize {
        self.flanks.len()
    }

    #[inline]
    pub fn cells(&self, run: usize) -> impl Iterator<Item = usize> + Clone {
        self.cells[run * self.length..][..self.length].iter().map(|&at| at.into())
    }

    #[inline]
    pub fn flanks(&self, run: usize) -> impl Iterator<Item = usize> {
        self.flanks[run].into_iter().flatten().map(usize::from)
    }

    #[inline]
    pub fn through(&self, at: usize) -> &[u16] {
        &self.through[self.starts[at]..self.starts[at + 1]]
    }
}

impl fmt::Debug for Runs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} runs", self.count())
    }
}

/// What an open run is worth once a seat holds `held` of its cells. Only the last few pieces
/// multiply it, which keeps long runs within range.
pub(super) fn run_worth(length: usize, held: usize) -> i32 {
    4i32.pow(held.saturating_sub(length.saturating_sub(6)) as u32) + held as i32
}
