//! Game-tree searches, generic over the game and statically dispatched.
//!
//! What is known of each game sits behind [`Position`]. One alpha-beta serves both the
//! [`Solver`] and [`think`], and [`Mcts`] stands beside it. All count their work in nodes or
//! playouts, never in time, so they give the same answers on every machine.

mod alphabeta;
mod deepening;
pub(crate) mod grid;
mod mcts;
mod position;
mod score;
mod solver;
mod table;
mod ultimate;

pub(crate) use deepening::{MAX_DEPTH, think};
pub(crate) use mcts::{MAX_PLAYOUTS, Mcts};
pub(crate) use score::{Finding, Verdict};
pub(crate) use solver::{Solution, Solver, Unsolvable, Value, verdict_of};
pub(crate) use ultimate::playout as play_out_ultimate;

use self::position::Position;
use crate::games::{BoardGame, Grid, Ultimate};

/// What the searches need of a game beyond its rules.
pub(crate) trait Searchable: BoardGame + Clone {
    /// A board of this game, with what a search keeps track of.
    type Position: Position<Game = Self>;

    /// Which game this is, for strategies that treat each in its own way.
    fn kind(&self) -> Kind<'_>;
}

/// A [`Searchable`] game as its own type.
pub(crate) enum Kind<'a> {
    Grid(&'a Grid),
    Ultimate(&'a Ultimate),
}

impl Searchable for Grid {
    type Position = grid::GridPosition;

    fn kind(&self) -> Kind<'_> {
        Kind::Grid(self)
    }
}

impl Searchable for Ultimate {
    type Position = ultimate::UltimatePosition;

    fn kind(&self) -> Kind<'_> {
        Kind::Ultimate(self)
    }
}

#[cfg(test)]
mod tests;
