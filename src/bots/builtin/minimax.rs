//! The player that searches with alpha-beta.

use super::shortlist::Strategy;
use super::{MoveReason, narrow};
use crate::rules::{Board, Cell};
use crate::search::{self, Evaluation, MAX_DEPTH, Searchable, Solver};

pub(super) const DEFAULT_NODES: u64 = 500_000;
/// The solver's budget in a small variant. Connect Four on 6x4 takes about a quarter of it.
const SOLVER_NODES: u64 = 2_000_000;
const SOLVER_BYTES: usize = 32 << 20;
/// With more empty cells than this, that budget is hardly ever enough. Gravity leaves fewer moves.
const SOLVABLE_CELLS: usize = 16;
const SOLVABLE_CELLS_WITH_GRAVITY: usize = 25;

/// Looks ever deeper until it reaches `depth`, has used its `nodes`, or knows the result.
pub(crate) struct Minimax {
    depth: u8,
    nodes: u64,
    /// Whether no limit was given, so that it may go on to solve a small variant.
    may_solve: bool,
}

impl Minimax {
    pub fn new(depth: Option<u8>, nodes: Option<u64>) -> Minimax {
        Minimax {
            depth: depth.unwrap_or(MAX_DEPTH),
            nodes: nodes.unwrap_or(DEFAULT_NODES),
            may_solve: depth.is_none() && nodes.is_none(),
        }
    }
}

impl<G: Searchable> Strategy<G> for Minimax {
    fn shortlist(&mut self, game: &G, board: &Board, moves: &mut Vec<Cell>) -> MoveReason {
        let finding = search::best_moves(game, board, self.depth, self.nodes, moves);
        if self.may_solve
            && matches!(finding, Evaluation::Looks(_))
            && let Some(perfect) = perfect_moves(game, board)
            && !narrow(moves, |cell| perfect.contains(&cell))
        {
            *moves = perfect;
        }
        MoveReason::of(finding, game, board, moves.first().copied().unwrap_or_default())
    }
}

/// The moves that keep the value of a small variant's position, if the solver settles it. There,
/// games are decided by who runs out of good moves, which no look ahead short of the end can see.
fn perfect_moves<G: Searchable>(game: &G, board: &Board) -> Option<Vec<Cell>> {
    let variant = game.variant();
    let most = if variant.gravity { SOLVABLE_CELLS_WITH_GRAVITY } else { SOLVABLE_CELLS };
    let empty = game.width() * game.height() - game.blocked().len() - board.placed();
    if empty > most || variant.switches().next().is_none() {
        return None;
    }
    Solver::new(game, SOLVER_BYTES).ok()?.best_moves(board, SOLVER_NODES).ok()?
}
