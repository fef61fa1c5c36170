//! Game-tree searches, generic over the game and statically dispatched.
//!
//! What is known of each game sits behind [`Position`]. One alpha-beta serves both the
//! [`Solver`] and [`best_moves`], and [`Mcts`] stands beside it. All count their work in nodes or
//! playouts, never in time, so they give the same answers on every machine. Only
//! [`with_deadline`] changes that.

mod alphabeta;
mod deadline;
mod deepening;
mod mcts;
mod position;
mod score;
mod solver;
mod table;

pub(crate) use deadline::with_deadline;
pub(crate) use deepening::{MAX_DEPTH, best_moves};
pub(crate) use mcts::{MAX_PLAYOUTS, Mcts};
pub(crate) use position::{Candidate, Ending, Leaders, Outlook, Position, seats_left};
pub(crate) use score::{Evaluation, GameValue};
pub(crate) use solver::{Solution, Solver, Unsolvable, Value, verdict_of};

use crate::rules::BoardGame;

/// What the searches need of a game beyond its rules.
pub(crate) trait Searchable: BoardGame + Clone {
    /// A board of this game, with what a search keeps track of.
    type Position: Position<Game = Self>;

    /// The length of the runs that a position keeps count of, which setting one up costs a cell.
    fn run_length(&self) -> usize;

    /// Whether a node or a playout takes several times less than is usual under its rules.
    fn has_fast_path(&self) -> bool {
        false
    }
}
