//! The player that follows rules of thumb, with no deep search.

mod grid;
mod ultimate;

use super::motive::Motive;
use super::shortlist::Strategy;
use crate::games::Board;
use crate::rules::Cell;
use crate::search::{Kind, Searchable};

/// Wins, blocks, forks, stops a fork or takes the best open lines. In Ultimate it also weighs
/// where it sends the opponent.
#[derive(Default)]
pub(super) struct Strategist {
    survey: grid::Survey,
}

impl<G: Searchable> Strategy<G> for Strategist {
    fn shortlist(&mut self, game: &G, board: &Board, moves: &mut Vec<Cell>) -> Motive {
        game.moves_into(board, moves);
        match game.kind() {
            Kind::Grid(grid) => self.survey.shortlist(grid, board, moves),
            Kind::Ultimate(ultimate) => ultimate::shortlist(ultimate, board, moves),
        }
    }
}
