//! Plays two entrants against each other until it is clear which is stronger.

use crate::arbiter::{Fault, Seating};
use crate::config::Plan;
use crate::executor::{Executor, WorkerError};
use crate::tournament::{Comparison, Findings, Pairing, StopReason};

/// The end of a comparison.
pub(crate) struct ComparisonResult {
    pub verdict: StopReason,
    pub findings: Findings,
    /// By entrant: the games that it won.
    pub wins: [u64; 2],
    /// By entrant: how many games it forfeited, and why it did the first.
    pub forfeits: [Option<(u64, Fault)>; 2],
}

/// Why the games are stopped early.
enum Stop {
    Decided(StopReason),
    Failed(WorkerError),
}

impl From<WorkerError> for Stop {
    fn from(error: WorkerError) -> Stop {
        Stop::Failed(error)
    }
}

/// Plays the first games of the plan's match of two, at most `most_games`, and calls `on_game`
/// after each.
pub(crate) fn compare(
    plan: &Plan,
    most_games: u64,
    executor: &Executor,
    mut on_game: impl FnMut(),
) -> Result<ComparisonResult, WorkerError> {
    let table = Pairing::new(plan.schedule.seed, Seating::new([0, 1]), &plan.schedule.entrants);
    let mut comparison = Comparison::new(most_games, plan.rules().deals_boards());
    let (mut wins, mut forfeits) = ([0; 2], [None, None]);
    let fixtures = (0..most_games).map(|number| table.fixture(number, plan.schedule.opening));
    let played = executor.run(&plan.lineup, fixtures, |fixture, record| {
        on_game();
        record.outcome.winner().inspect(|&seat| wins[fixture.seating.entrant(seat)] += 1);
        for forfeit in &record.forfeits {
            let known = &mut forfeits[fixture.seating.entrant(forfeit.seat)];
            known.get_or_insert_with(|| (0, forfeit.fault.clone())).0 += 1;
        }
        comparison.add(fixture, record).map_or(Ok(()), |verdict| Err(Stop::Decided(verdict)))
    });
    let verdict = match played {
        Ok(()) => StopReason::OutOfGames,
        Err(Stop::Decided(verdict)) => verdict,
        Err(Stop::Failed(error)) => return Err(error),
    };
    Ok(ComparisonResult { verdict, findings: comparison.findings(), wins, forfeits })
}
