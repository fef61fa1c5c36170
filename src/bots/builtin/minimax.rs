//! The player that searches with alpha-beta.

use super::MoveReason;
use super::shortlist::Strategy;
use crate::rules::{Board, Cell, Variant};
use crate::search::{self, Evaluation, MAX_DEPTH, Searchable, Solver};

pub(super) const DEFAULT_NODES: u64 = 500_000;
/// The solver's budget for the value of a small variant's position, and that on a game's fast
/// path. Each takes about two seconds.
const SOLVER_NODES: u64 = 2_000_000;
const FAST_SOLVER_NODES: u64 = 8_000_000;
/// Its budget for finding which of some moves keep that value.
const CHOICE_NODES: u64 = 500_000;
const SOLVER_BYTES: usize = 32 << 20;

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
            && let Some(perfect) = perfect_moves(game, board, moves)
        {
            *moves = perfect;
        }
        MoveReason::of(finding, game, board, moves.first().copied().unwrap_or_default())
    }
}

/// Moves that keep the value of a small variant's position, if the solver settles it: `favourites`
/// if any do. There, games are decided by who runs out of good moves, which no look ahead short of
/// the end can see.
fn perfect_moves<G: Searchable>(game: &G, board: &Board, favourites: &[Cell]) -> Option<Vec<Cell>> {
    let (variant, blocked) = (game.variant(), game.blocked().len());
    let is_plain = variant.switches().next().is_none() && blocked == 0;
    if is_plain || game.width() * game.height() - blocked - board.placed() > solvable_cells(variant)
    {
        return None;
    }
    let mut solver = Solver::new(game, SOLVER_BYTES).ok()?;
    let nodes = if game.has_fast_path() { FAST_SOLVER_NODES } else { SOLVER_NODES };
    let verdict = solver.verdict(board, nodes).ok()??;
    [favourites, &game.moves(board)].into_iter().find_map(|moves| {
        solver.keeping(board, verdict, moves, CHOICE_NODES).ok().filter(|kept| !kept.is_empty())
    })
}

/// With more empty cells than this, the solver's budget is hardly ever enough. Gravity leaves
/// fewer moves, and misère has no threats that force a reply.
fn solvable_cells(variant: Variant) -> usize {
    match variant {
        Variant { gravity: true, .. } => 30,
        Variant { misere: true, .. } => 20,
        _ => 25,
    }
}
