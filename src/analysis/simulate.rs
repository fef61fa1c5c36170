//! Fills boards at random.

use crate::games::{Board, BoardGame, Grid, Mechanics};
use crate::rules::scene::Scene;
use crate::rules::{Cell, Game, Rng, Seat};

/// Fills every cell of a grid, one board after another. Seats take turns, so they get even shares.
pub(crate) struct Filler<'a> {
    grid: &'a Grid,
    rng: Rng,
    /// The cells of the latest board, in the order in which they were filled.
    order: Vec<Cell>,
    /// That board, as far as its first line.
    board: Box<Board>,
}

impl Filler<'_> {
    pub fn new(grid: &Grid, seed: u64) -> Filler<'_> {
        Filler {
            grid,
            rng: Rng::new(seed),
            order: Cell::all(grid.width(), grid.height()).collect(),
            board: grid.empty_board(),
        }
    }

    /// Fills a new board, and gives the seat that completed a line first.
    pub fn fill(&mut self) -> Option<Seat> {
        self.rng.shuffle(&mut self.order);
        self.grid.reset(&mut self.board);
        while !self.board.is_over() {
            let cell = self.order[self.board.placed()];
            self.grid.place(&mut self.board, cell);
        }
        self.board.winner()
    }

    /// The latest board, full, with its first line marked.
    pub fn scene(&self) -> Scene {
        let mut scene = Scene { last: None, ..self.grid.scene(&self.board, None) };
        for (cell, seat) in self.order.iter().zip(Seat::all(self.grid.seats()).cycle()) {
            scene.tiles[cell.index(scene.width)].owner = Some(seat);
        }
        scene
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seats_get_even_shares_and_the_line_is_the_winner_s() {
        let grid = Grid::new(5, 5, 3, 3).unwrap();
        let mut filler = Filler::new(&grid, 1);
        for _ in 0..100 {
            let (first, scene) = (filler.fill(), filler.scene());
            let share = |seat| scene.tiles.iter().filter(|tile| tile.owner == Some(seat)).count();
            assert_eq!(Seat::all(3).map(share).collect::<Vec<_>>(), [9, 8, 8]);
            assert_eq!(scene.line.is_empty(), first.is_none());
            assert!(scene.line.iter().all(|&cell| scene.tile(cell).owner == first));
        }
    }
}
