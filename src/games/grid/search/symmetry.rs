//! A hash that is the same for those rotations and mirror images of a grid that keep its rules.

use crate::games::Grid;
use crate::rules::{BoardGame, Cell, Seat, seed};

/// The hashes of all the images of a position, kept up to date piece by piece.
pub(super) struct SymmetricHash {
    width: usize,
    height: usize,
    hashes: [u64; 8],
    /// By image: 0 if it has the same rules, else all ones, which takes it out of a minimum.
    masks: [u64; 8],
}

impl SymmetricHash {
    /// The images of an empty board.
    pub fn new(grid: &Grid) -> SymmetricHash {
        let (width, height) = (grid.width(), grid.height());
        // Gravity allows only the first two images, which keep the bottom row at the bottom.
        let allowed = if grid.variant().gravity { 2 } else { 8 };
        let masks = std::array::from_fn(|image| if image < allowed { 0 } else { u64::MAX });
        let mut hash = SymmetricHash { width, height, hashes: [0; 8], masks };
        for cell in grid.blocked() {
            for (image, (row, col)) in hash.images(cell).into_iter().flatten().enumerate() {
                hash.masks[image] |= if grid.is_blocked(Cell::at(row, col)) { 0 } else { u64::MAX };
            }
        }
        hash
    }

    /// The row and column of a cell in each image.
    #[inline]
    fn images(&self, cell: Cell) -> [[(usize, usize); 4]; 2] {
        let (row, col) = (cell.row(), cell.col());
        let (far_row, far_col) = (self.height - 1 - row, self.width - 1 - col);
        let mirrors = [(row, col), (row, far_col), (far_row, col), (far_row, far_col)];
        // Only a square can be turned on its side.
        let turned =
            if self.width == self.height { mirrors.map(|(row, col)| (col, row)) } else { mirrors };
        [mirrors, turned]
    }

    /// Adds a piece, or removes it again.
    #[inline]
    pub fn toggle(&mut self, cell: Cell, seat: Seat) {
        let images = self.images(cell);
        for (hash, (row, col)) in self.hashes.iter_mut().zip(images.as_flattened()) {
            *hash ^= seed::mix(((row * Grid::MAX_SIDE + col) * Seat::MAX + seat.index()) as u64);
        }
    }

    #[inline]
    pub fn key(&self) -> u64 {
        self.hashes.iter().zip(self.masks).fold(u64::MAX, |key, (hash, mask)| key.min(hash | mask))
    }
}
