//! The moves that a built-in makes when it is asked for one alone.

use super::{Builtin, Heuristics, Unlistable};
use crate::arbiter::{Arbiter, Deal, Fault, Player};
use crate::bots::walk::{Cost, WalkPlayer};
use crate::rules::{Board, Cell, Seat};

/// The move that it makes after `line` with this seed.
pub(crate) fn sample<G: Heuristics>(
    game: &G,
    builtin: &Builtin,
    line: &[Cell],
    seed: u64,
) -> Option<Cell> {
    let mut arbiter = Arbiter::new(game.clone());
    arbiter.begin(Deal::new(seed));
    for &cell in line {
        let seat = arbiter.turn()?;
        arbiter.submit(seat, cell, &mut ()).ok()?;
    }
    let seat = arbiter.turn()?;
    arbiter.call_player(seat, &mut (), |turn| builtin.player().choose(turn)).ok()
}

/// A built-in, with all the moves that it might choose.
pub(crate) struct Listed<'a, G> {
    pub game: &'a G,
    pub builtin: &'a Builtin,
    pub seed: u64,
}

impl<G: Heuristics> WalkPlayer for Listed<'_, G> {
    const HAS_MEMORY: bool = false;

    fn new_game(&mut self, _: Seat, seed: u64, _: &mut Cost) -> Result<(), Fault> {
        self.seed = seed;
        Ok(())
    }

    fn answers(
        &mut self,
        board: &Board,
        line: &[Cell],
        cost: &mut Cost,
    ) -> Result<Vec<Cell>, Fault> {
        cost.steps += self.builtin.effort(self.game.width() * self.game.height() - line.len());
        Ok(self.builtin.choices(self.game, board).unwrap_or_else(|Unlistable| {
            cost.has_chance = true;
            sample(self.game, self.builtin, line, self.seed).into_iter().collect()
        }))
    }
}
