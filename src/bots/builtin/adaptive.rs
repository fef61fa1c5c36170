//! The player with ten levels of strength.

use super::mcts::{DEFAULT_PLAYOUTS, scaled, search_move};
use super::random::Random;
use crate::arbiter::{Fault, Player, Turn};
use crate::rules::Cell;
use crate::search::{GameValue, Mcts, Searchable};

pub(super) const DEFAULT_LEVEL: u8 = 3;
pub(crate) const TOP_LEVEL: u8 = LEVELS.len() as u8;

/// For each level, the percentage of moves made at random and the playouts for the others. Any
/// search masters 3x3, so there it is the random moves that tell the levels apart.
const LEVELS: [(usize, u32); 10] = [
    (85, 10),
    (65, 20),
    (48, 40),
    (35, 80),
    (25, 150),
    (17, 300),
    (11, 700),
    (6, 1_500),
    (3, 5_000),
    (0, DEFAULT_PLAYOUTS),
];

/// The most playouts that a level takes for a move.
pub(super) fn playouts(level: u8) -> u32 {
    LEVELS[usize::from(level.clamp(1, TOP_LEVEL) - 1)].1
}

/// The level for a human's next game, after one at `level` that ended so for the human.
pub(crate) fn next_level(level: u8, human: GameValue) -> u8 {
    level.saturating_add_signed(human as i8).clamp(1, TOP_LEVEL)
}

/// Plays at one level. Whoever seats it against a human moves it on with [`next_level`].
pub(crate) struct Adaptive {
    random_percent: usize,
    playouts: u32,
    search: Mcts,
}

impl Adaptive {
    pub fn new(level: u8) -> Adaptive {
        let (random_percent, playouts) = LEVELS[usize::from(level.clamp(1, TOP_LEVEL) - 1)];
        Adaptive { random_percent, playouts, search: Mcts::default() }
    }
}

impl<G: Searchable> Player<G> for Adaptive {
    fn load(&mut self, _turn: &mut Turn<'_, G>) -> Result<(), Fault> {
        self.search = Mcts::default();
        Ok(())
    }

    #[inline(never)]
    fn choose(&mut self, turn: &mut Turn<'_, G>) -> Result<Cell, Fault> {
        let may_be_random = self.random_percent > 0 && turn.game.moves(turn.state).len() > 1;
        if may_be_random && turn.rng.below(100) < self.random_percent {
            return Random.choose(turn);
        }
        Ok(search_move(&mut self.search, scaled(self.playouts, turn.game), turn))
    }
}
