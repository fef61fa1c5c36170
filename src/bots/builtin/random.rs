//! The player that plays any legal move.

use super::MoveReason;
use crate::arbiter::{Fault, Player, Turn};
use crate::rules::{BoardGame, Cell};

pub(crate) struct Random;

impl<G: BoardGame + Clone> Player<G> for Random {
    #[inline(always)]
    fn choose(&mut self, turn: &mut Turn<'_, G>) -> Result<Cell, Fault> {
        let cell = turn.game.random_move(turn.state, turn.rng).unwrap_or_default();
        turn.explain(|| MoveReason::Chance.describe());
        Ok(cell)
    }
}
