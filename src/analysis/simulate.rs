//! Fills boards at random.

use crate::bots::builtin::Heuristics;
use crate::games::{Rules, with_board_game};
use crate::rules::scene::Scene;
use crate::rules::{Board, BoardGame, Cell, Game, Rng, Seat};

/// Fills one board after another. Seats take turns, so they get even shares.
pub(crate) trait Filler {
    /// Fills a new board, and gives the seat that completed a line first.
    fn fill(&mut self) -> Option<Seat>;

    /// The latest board, with its first line marked.
    fn scene(&self) -> Scene;
}

/// `None` for a game that has no lines.
pub(crate) fn filler(rules: &Rules, seed: u64) -> Option<Box<dyn Filler>> {
    with_board_game!(rules, game => {
        let (board, rng) = (game.empty_board(), Rng::new(seed));
        Box::new(BoardFiller { game: game.clone(), board, order: Vec::new(), rng }) as Box<dyn Filler>
    })
}

struct BoardFiller<G> {
    game: G,
    /// The latest board, as far as its first line.
    board: Box<Board>,
    /// All its cells in the order of their filling, if the game goes on past that line.
    order: Vec<Cell>,
    rng: Rng,
}

impl<G: Heuristics> Filler for BoardFiller<G> {
    fn fill(&mut self) -> Option<Seat> {
        self.game.reset(&mut self.board);
        self.game.fill_at_random(&mut self.board, &mut self.order, &mut self.rng)
    }

    fn scene(&self) -> Scene {
        let mut scene = self.game.scene(&self.board, None);
        for (cell, seat) in self.order.iter().zip(Seat::all(self.game.seats()).cycle()) {
            (scene.tiles[cell.index(scene.width)].owner, scene.last) = (Some(seat), None);
        }
        scene
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::{Grid, Ultimate};

    #[test]
    fn seats_get_even_shares_and_the_line_is_the_winner_s() {
        let rules = Rules::Grid(Grid::new(5, 5, 3, 3).unwrap());
        let mut filler = filler(&rules, 1).unwrap();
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
        let mut filler = filler(&rules, 1).unwrap();
        for _ in 0..100 {
            let (first, scene) = (filler.fill(), filler.scene());
            let line = scene.groups.iter().filter(|group| group.winning);
            let owners: Vec<_> = line.map(|group| group.owner).collect();
            assert_eq!(owners, vec![first; if first.is_some() { 3 } else { 0 }]);
            assert!(first.is_some() || scene.groups.iter().all(|group| group.closed));
        }
    }
}
