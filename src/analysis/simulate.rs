//! Fills boards at random.

use crate::games::ultimate::Boards;
use crate::games::{Board, BoardGame, Grid, Mechanics, Rules, Ultimate};
use crate::rules::scene::Scene;
use crate::rules::{Cell, Game, Rng, Seat};
use crate::search::play_out_ultimate;

/// Fills one board after another. Seats take turns, so they get even shares.
pub(crate) struct Filler<'a> {
    way: Way<'a>,
    rng: Rng,
    /// The latest board, as far as its first line.
    board: Box<Board>,
}

enum Way<'a> {
    /// Every cell is filled. The list has those of the latest board, in their order.
    Grid(&'a Grid, Vec<Cell>),
    /// Legal moves are made for as long as there are any.
    Ultimate,
}

impl Filler<'_> {
    /// `None` for a game that has no lines.
    pub fn new(rules: &Rules, seed: u64) -> Option<Filler<'_>> {
        let (way, board) = match rules {
            Rules::Grid(grid) => (
                Way::Grid(grid, Cell::all(grid.width(), grid.height()).collect()),
                grid.empty_board(),
            ),
            Rules::Ultimate(game) => (Way::Ultimate, game.empty_board()),
            Rules::Words(_) => return None,
        };
        Some(Filler { way, rng: Rng::new(seed), board })
    }

    /// Fills a new board, and gives the seat that completed a line first.
    pub fn fill(&mut self) -> Option<Seat> {
        let Filler { rng, board, .. } = self;
        match &mut self.way {
            Way::Grid(grid, order) => {
                rng.shuffle(order);
                grid.reset(board);
                while !board.is_over() {
                    grid.place(board, order[board.placed()]);
                }
            }
            Way::Ultimate => {
                // A win on the tie-break would be no line.
                let game = Ultimate::default();
                game.reset(board);
                let winner = play_out_ultimate(&game, Boards::of_mut(board), Seat::FIRST, rng);
                board.finish(winner);
            }
        }
        board.winner()
    }

    /// The latest board, with its first line marked.
    pub fn scene(&self) -> Scene {
        let Way::Grid(grid, order) = &self.way else {
            return Ultimate::default().scene(&self.board, None);
        };
        let mut scene = Scene { last: None, ..grid.scene(&self.board, None) };
        for (cell, seat) in order.iter().zip(Seat::all(grid.seats()).cycle()) {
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
        let rules = Rules::Grid(Grid::new(5, 5, 3, 3).unwrap());
        let mut filler = Filler::new(&rules, 1).unwrap();
        for _ in 0..100 {
            let (first, scene) = (filler.fill(), filler.scene());
            let share = |seat| scene.tiles.iter().filter(|tile| tile.owner == Some(seat)).count();
            assert_eq!(Seat::all(3).map(share).collect::<Vec<_>>(), [9, 8, 8]);
            assert_eq!(scene.line.is_empty(), first.is_none());
            assert!(scene.line.iter().all(|&cell| scene.tile(cell).owner == first));
        }
    }

    #[test]
    fn only_a_line_of_boards_counts_in_ultimate() {
        let rules = Rules::Ultimate(Ultimate::new(crate::games::Tiebreak::MostBoards));
        let mut filler = Filler::new(&rules, 1).unwrap();
        for _ in 0..100 {
            let (first, scene) = (filler.fill(), filler.scene());
            let line = scene.groups.iter().filter(|group| group.winning);
            let owners: Vec<_> = line.map(|group| group.owner).collect();
            assert_eq!(owners, vec![first; if first.is_some() { 3 } else { 0 }]);
            assert!(first.is_some() || scene.groups.iter().all(|group| group.closed));
        }
    }
}
