//! The places on a grid where a seat could complete a line.

use crate::games::{BoardGame, Grid};
use crate::rules::Cell;

/// Every run of just enough cells to win, each as its cells' places in reading order.
pub(crate) fn runs(grid: &Grid) -> impl Iterator<Item = impl Iterator<Item = usize> + Clone> {
    let (width, height, length) = (grid.width(), grid.height(), grid.in_a_row());
    // A run of one cell is the same in every direction.
    let directions = [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter();
    directions.take(if length == 1 { 1 } else { 4 }).flat_map(move |(down, right)| {
        let rows = height.saturating_sub(down * (length - 1));
        let cols = width.saturating_sub(isize::unsigned_abs(right) * (length - 1));
        let first_col = if right < 0 { length - 1 } else { 0 };
        let step = (down * width).wrapping_add_signed(right);
        Cell::all(cols, rows).map(move |cell| {
            let start = cell.index(width) + first_col;
            (0..length).map(move |along| start + along * step)
        })
    })
}
