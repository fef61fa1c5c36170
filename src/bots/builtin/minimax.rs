//! The player that searches with alpha-beta.

use super::MoveReason;
use super::shortlist::Strategy;
use crate::rules::{Board, Cell};
use crate::search::{self, MAX_DEPTH, Searchable};

pub(super) const DEFAULT_NODES: u64 = 500_000;

/// Looks ever deeper until it reaches `depth`, has used its `nodes`, or knows the result.
pub(crate) struct Minimax {
    depth: u8,
    nodes: u64,
}

impl Minimax {
    pub fn new(depth: Option<u8>, nodes: Option<u64>) -> Minimax {
        Minimax { depth: depth.unwrap_or(MAX_DEPTH), nodes: nodes.unwrap_or(DEFAULT_NODES) }
    }
}

impl<G: Searchable> Strategy<G> for Minimax {
    fn shortlist(&mut self, game: &G, board: &Board, moves: &mut Vec<Cell>) -> MoveReason {
        let finding = search::best_moves(game, board, self.depth, self.nodes, moves);
        MoveReason::of(finding, game, board, moves.first().copied().unwrap_or_default())
    }
}
