//! The limits that keep a kit's competition and grading within their time.

use crate::bots::Limits;
use crate::executor::GameConfig;
use crate::games::Rules;
use crate::tournament::Pairing;

/// The class that the limits are set for, and the fewest tables that each of its bots sits at.
const CLASS: u64 = 120;
const TABLES: u64 = 40;
/// What a slow core does of the costliest steps.
const STEPS_PER_SECOND: u64 = 100_000_000;
/// The competition's: eight hours of two cores.
pub(super) const OVERNIGHT_STEPS: u64 = 8 * 3600 * 2 * STEPS_PER_SECOND;
/// The rubric's, which a slow bot may exceed by a quarter. Gradescope allows 300 CPU-seconds for
/// practice and final marks together.
pub(super) const GRADING_STEPS: u64 = 120 * STEPS_PER_SECOND;
const GRADESCOPE_STEPS: u64 = 150 * STEPS_PER_SECOND;

/// A minimax with no pruning takes 65 to 220 million steps for the first move at 3x3, depending on
/// how it is written.
const MINIMAX_STEPS: u64 = 300_000_000;

/// The budgets of steps that all seats of a game have. Loading has one of its own.
fn budgets_per_game(rules: &Rules) -> u64 {
    (rules.most_turns() + rules.seats()) as u64
}

/// The steps for a move unless the teacher gives others: the largest round number with which each
/// bot gets its tables overnight, even if all spend every step. At 3x3 a plain minimax must fit.
pub(crate) fn default_steps(rules: &Rules) -> u64 {
    if rules.is_trivial() {
        return MINIMAX_STEPS;
    }
    let games = CLASS * TABLES * Pairing::cycle_length(rules.seats()) as u64 / rules.seats() as u64;
    let most = (OVERNIGHT_STEPS / games / budgets_per_game(rules)).min(Limits::default().steps);
    most - most % 10u64.pow(most.ilog10())
}

/// Whether a bot that spends every step gets through one cycle against each of `opponents` within
/// Gradescope's time. Those games are played whatever they cost.
pub(super) fn fits_gradescope(
    GameConfig { rules, limits, .. }: &GameConfig,
    opponents: usize,
) -> bool {
    (budgets_per_game(rules) * opponents as u64).saturating_mul(limits.steps) <= GRADESCOPE_STEPS
}

/// The random moves that start each game unless the teacher gives another number. Without them a
/// bot could memorise its games.
pub(crate) fn default_opening(rules: &Rules) -> u32 {
    // Under gravity a move has few choices.
    let rounds = if rules.variant().gravity && rules.most_turns() >= 30 { 2 } else { 1 };
    rounds * rules.seats() as u32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::{Grid, Ultimate};
    use crate::rules::Piece;

    #[test]
    fn the_default_steps_fit_gradescope_in_every_kit() {
        let grids = [(3, 3, 2), (4, 3, 2), (6, 4, 3), (15, 5, 2), (20, 4, 8), (64, 5, 2)];
        let grids =
            grids.map(|(side, run, seats)| Rules::Grid(Grid::new(side, side, run, seats).unwrap()));
        for rules in grids.into_iter().chain([Rules::Ultimate(Ultimate::default())]) {
            let limits = Limits { steps: default_steps(&rules), ..Limits::default() };
            let pieces = Piece::defaults(rules.seats());
            assert!(fits_gradescope(&GameConfig { rules, pieces, limits, book: [].into() }, 4));
        }
    }
}
