//! A hash that is the same for a grid's rotations and mirror images.

use crate::games::Grid;
use crate::rules::{BoardGame, Cell, Seat, seed};

/// The hashes of all the images of a position, kept up to date piece by piece.
pub(super) struct SymmetricHash {
    width: usize,
    height: usize,
    hashes: [u64; 8],
}

impl SymmetricHash {
    /// The images of an empty board.
    pub fn new(grid: &Grid) -> SymmetricHash {
        SymmetricHash { width: grid.width(), height: grid.height(), hashes: [0; 8] }
    }

    /// Adds a piece, or removes it again.
    #[inline]
    pub fn toggle(&mut self, cell: Cell, seat: Seat) {
        let (row, col) = (cell.row(), cell.col());
        let (far_row, far_col) = (self.height - 1 - row, self.width - 1 - col);
        let mirrors = [(row, col), (row, far_col), (far_row, col), (far_row, far_col)];
        // Only a square can be turned on its side.
        let turned =
            if self.width == self.height { mirrors.map(|(row, col)| (col, row)) } else { mirrors };
        for (hash, (row, col)) in self.hashes.iter_mut().zip([mirrors, turned].as_flattened()) {
            *hash ^= seed::mix(((row * Grid::MAX_SIDE + col) * Seat::MAX + seat.index()) as u64);
        }
    }

    #[inline]
    pub fn key(&self) -> u64 {
        self.hashes.into_iter().fold(u64::MAX, u64::min)
    }
}
