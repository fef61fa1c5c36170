//! The places on a grid where a seat could complete a line.

use crate::games::Grid;
use crate::rules::{BoardGame, Cell};

/// Just enough cells in a line to win.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    start: u16,
    step: u8,
    length: u8,
}

impl Run {
    /// Every run of the grid.
    pub fn all(grid: &Grid) -> impl Iterator<Item = Run> {
        let (width, height, length) = (grid.width(), grid.height(), grid.in_a_row());
        // A run of one cell is the same in every direction.
        let directions = [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter();
        directions.take(if length == 1 { 1 } else { 4 }).flat_map(move |(down, right)| {
            let rows = height.saturating_sub(down * (length - 1));
            let cols = width.saturating_sub(isize::unsigned_abs(right) * (length - 1));
            let first_col = if right < 0 { length - 1 } else { 0 };
            let step = (down * width).wrapping_add_signed(right) as u8;
            Cell::all(cols, rows).map(move |cell| Run {
                start: (cell.index(width) + first_col) as u16,
                step,
                length: length as u8,
            })
        })
    }

    /// Its cells, each as its index in reading order.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = usize> + Clone {
        let (start, step) = (usize::from(self.start), usize::from(self.step));
        (0..self.length.into()).map(move |along: usize| start + along * step)
    }
}

/// What an open run is worth once a seat holds `held` of its cells. Only the last few pieces
/// multiply it, which keeps long runs within range.
pub(crate) fn run_worth(length: usize, held: usize) -> i32 {
    4i32.pow(held.saturating_sub(length.saturating_sub(6)) as u32) + held as i32
}
