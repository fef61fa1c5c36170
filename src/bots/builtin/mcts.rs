//! The player that searches with random playouts.

use super::MoveReason;
use crate::arbiter::{Fault, Player, Turn};
use crate::rules::{BoardGame, Cell};
use crate::search::{Mcts, Searchable};

pub(super) const DEFAULT_PLAYOUTS: u32 = 20_000;
/// Boards with this many cells or more, up to [`LARGE_BOARD`], get the whole of a default.
const SMALL_BOARD: u64 = 6 * 6;
const LARGE_BOARD: u64 = 25 * 25;

/// Runs Monte Carlo tree search, with as many playouts as were asked for or as suit the board.
pub(crate) struct MonteCarlo {
    playouts: Option<u32>,
    search: Mcts,
}

impl MonteCarlo {
    pub fn new(playouts: Option<u32>) -> MonteCarlo {
        MonteCarlo { playouts, search: Mcts::default() }
    }
}

impl<G: Searchable> Player<G> for MonteCarlo {
    fn load(&mut self, _turn: &mut Turn<'_, G>) -> Result<(), Fault> {
        self.search = Mcts::default();
        Ok(())
    }

    #[inline(never)]
    fn choose(&mut self, turn: &mut Turn<'_, G>) -> Result<Cell, Fault> {
        let playouts = self.playouts.unwrap_or_else(|| scaled(DEFAULT_PLAYOUTS, turn.game));
        Ok(search_move(&mut self.search, playouts, turn))
    }
}

/// Searches for this turn's move, and explains it.
pub(super) fn search_move<G: Searchable>(
    search: &mut Mcts,
    playouts: u32,
    turn: &mut Turn<'_, G>,
) -> Cell {
    let (game, board) = (turn.game, turn.state);
    let (cell, finding) = search.choose(game, board, turn.history, playouts, turn.rng);
    turn.explain(|| MoveReason::of(finding, game, board, cell).describe());
    cell
}

/// Fewer than `playouts` on a small board, which needs no more, and on a large one, where each
/// takes longer.
pub(super) fn scaled(playouts: u32, game: &impl BoardGame) -> u32 {
    let cells = (game.width() * game.height()) as u64;
    let share = u64::from(playouts) * cells.min(SMALL_BOARD) * LARGE_BOARD;
    share.div_ceil(SMALL_BOARD * cells.max(LARGE_BOARD)) as u32
}
