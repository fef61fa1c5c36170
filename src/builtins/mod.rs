//! The strategies that are written in Rust.

mod adaptive;
mod blocker;
mod catalog;
mod hint;
mod mcts;
mod minimax;
mod motive;
mod random;
mod shortlist;
mod strategist;
mod words;

pub(crate) use adaptive::{TOP_LEVEL, next_level};
pub(crate) use catalog::{Builtin, CATALOG, Listing, Setting};
pub(crate) use hint::hint;
pub(crate) use random::Random;
pub(crate) use words::WordPlayer;

use self::adaptive::Adaptive;
use self::blocker::Blocker;
use self::mcts::{DEFAULT_PLAYOUTS, MonteCarlo};
use self::minimax::{DEFAULT_NODES, Minimax};
use self::shortlist::{Picker, Strategy};
use self::strategist::Strategist;
use crate::arbiter::Player;
use crate::games::Board;
use crate::rules::Cell;
use crate::search::Searchable;

/// The moves of this built-in depend on its random playouts, so they cannot be listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Unlistable;

impl Builtin {
    /// A player for one seat. It serves any number of games, one after another.
    pub(crate) fn player<G: Searchable>(&self) -> Box<dyn Player<G> + Send> {
        match *self {
            Builtin::Random => Box::new(Random),
            Builtin::Blocker => Box::new(Picker::new(Blocker)),
            Builtin::Strategist => Box::new(Picker::new(Strategist::default())),
            Builtin::Minimax { depth, nodes } => Box::new(Picker::new(Minimax::new(depth, nodes))),
            Builtin::Mcts { playouts } => Box::new(MonteCarlo::new(playouts)),
            Builtin::Adaptive { level } => Box::new(Adaptive::new(level)),
        }
    }

    /// Whether its move depends on what it searched for its earlier moves of the game.
    pub(crate) fn keeps_its_search(&self) -> bool {
        matches!(self, Builtin::Mcts { .. } | Builtin::Adaptive { .. })
    }

    /// Roughly as many of a script's steps as take the time of one move among `empty` cells.
    pub(crate) fn effort(&self, empty: usize) -> u64 {
        let searched = |most: u64| most.min(1 << empty.min(40));
        match *self {
            Builtin::Random | Builtin::Blocker | Builtin::Strategist => 50 * empty as u64,
            Builtin::Minimax { nodes, .. } => 100 * searched(nodes.unwrap_or(DEFAULT_NODES)),
            Builtin::Mcts { playouts } => {
                500 * searched(playouts.unwrap_or(DEFAULT_PLAYOUTS).into())
            }
            Builtin::Adaptive { .. } => 500 * searched(DEFAULT_PLAYOUTS.into()),
        }
    }

    /// Every move that [`Builtin::player`] might choose on this board, whatever its seed and
    /// however the game got there, in reading order. There are none once the game is over.
    pub(crate) fn choices<G: Searchable>(
        &self,
        game: &G,
        board: &Board,
    ) -> Result<Vec<Cell>, Unlistable> {
        let strategy: &mut dyn Strategy<G> = match *self {
            Builtin::Random => return Ok(game.moves(board)),
            Builtin::Blocker => &mut Blocker,
            Builtin::Strategist => &mut Strategist::default(),
            Builtin::Minimax { depth, nodes } => &mut Minimax::new(depth, nodes),
            Builtin::Mcts { .. } | Builtin::Adaptive { .. } => return Err(Unlistable),
        };
        let mut moves = Vec::new();
        if !board.is_over() {
            strategy.shortlist(game, board, &mut moves);
        }
        Ok(moves)
    }
}

#[cfg(test)]
mod tests;
