//! Plays the games of a rubric's `Score` tests, each time where the marks are most in doubt.

use super::{BotGames, MIN_GAMES, program_of};
use crate::analysis::trial::Trial;
use crate::course::rubric::{Score, Threshold};
use crate::course::{Marks, Rubric};
use crate::support::Problem;

/// The standard error of a bot's total at which no further games are played, as a share of full
/// marks. Two totals should be within 5% of each other. The true error is about half as large again,
/// since the tests share their openings, and a series tends to stop while it is lucky.
const TOLERANCE: f64 = 0.008;
/// A series grows by this fraction of itself at a time.
const GROWTH_DIVISOR: u64 = 8;
/// A few equal results do not show that all would be, so one imagined cycle with the opposite
/// result is added to the spread.
const PRIOR_SQUARES: f64 = 1.0;

/// The games of one test so far.
pub(in crate::course) struct Series<'a> {
    pub test: &'a Score,
    marks: Marks,
    pub cycles: u64,
    /// The sum of the cycles' shares of the points, and of their squares.
    sum: f64,
    squares: f64,
    /// Those of its latest cycle.
    steps: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// The loss that teaches most.
    pub shortest: Option<Trial>,
    /// The game that the opponent forfeited.
    pub failure: Option<Trial>,
    /// Whether it needed more games than the rubric's steps allowed.
    pub is_cut_short: bool,
}

impl Series<'_> {
    pub fn share(&self) -> f64 {
        self.sum / self.cycles as f64
    }

    fn played(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    fn lacks_min_games(&self) -> bool {
        self.played() < MIN_GAMES && self.cycles < self.test.cycles
    }

    /// The test's thresholds for as many games as it has.
    pub fn threshold(&self) -> Threshold {
        self.test.threshold.for_games(self.played(), self.test.cycles * self.played() / self.cycles)
    }

    /// The standard error of its marks, in hundredths. It is none where the share is surely above
    /// or below the thresholds.
    pub fn doubt(&self) -> f64 {
        let (share, threshold) = (self.share(), self.threshold());
        let error = (self.squares - self.sum * share + PRIOR_SQUARES).sqrt() / self.cycles as f64;
        let [low, high] = [-2.0, 2.0].map(|errors| threshold.earned(share + errors * error));
        self.marks.0 as f64 * (high - low) / 4.0
    }

    fn is_open(&self) -> bool {
        self.failure.is_none() && !self.is_cut_short
    }

    fn play_cycle_if_affordable(&mut self, games: &mut BotGames<'_>) -> Result<(), Problem> {
        let is_free = games.has_played(program_of(&self.test.against.entrant), self.cycles);
        let can_spend =
            if self.lacks_min_games() { BotGames::can_overspend } else { BotGames::can_spend };
        self.is_cut_short = !is_free && !can_spend(games, self.steps);
        if self.is_cut_short { Ok(()) } else { self.play_cycle(games) }
    }

    fn play_cycle(&mut self, games: &mut BotGames<'_>) -> Result<(), Problem> {
        let (opponent, steps, mut points) =
            (program_of(&self.test.against.entrant), games.steps, 0.0);
        // A forfeit is shown under its own test, so a game that was played out teaches more.
        let length = |trial: &Trial| (trial.forfeit().is_some(), trial.record.moves().count());
        self.failure = games.play(opponent, self.cycles..self.cycles + 1, |trial| {
            let earned = trial.record.outcome.points(trial.seat);
            points += earned;
            match earned {
                0.0 => self.losses += 1,
                1.0 => self.wins += 1,
                _ => self.draws += 1,
            }
            if earned == 0.0 && self.shortest.as_ref().is_none_or(|it| length(trial) < length(it)) {
                self.shortest = Some(trial.clone());
            }
        })?;
        let share = points / games.plan.rules().seats() as f64;
        (self.sum, self.squares) = (self.sum + share, self.squares + share * share);
        (self.cycles, self.steps) = (self.cycles + 1, games.steps - steps);
        Ok(())
    }
}

/// Every test gets at least one cycle, whatever that costs.
pub(super) fn play_all<'a>(
    rubric: &'a Rubric,
    games: &mut BotGames<'_>,
) -> Result<Vec<Series<'a>>, Problem> {
    let start = |(test, marks)| Series {
        test,
        marks,
        cycles: 0,
        sum: 0.0,
        squares: 0.0,
        steps: 0,
        wins: 0,
        draws: 0,
        losses: 0,
        shortest: None,
        failure: None,
        is_cut_short: false,
    };
    let tests = rubric.tests.iter().filter_map(|test| Some((test.criterion.score()?, test.marks)));
    let mut all: Vec<_> = tests.map(start).collect();
    all.iter_mut().try_for_each(|series| series.play_cycle(games))?;
    let is_short = |series: &&mut Series<'_>| series.is_open() && series.lacks_min_games();
    while let Some(series) = all.iter_mut().filter(is_short).min_by_key(|series| series.cycles) {
        series.play_cycle_if_affordable(games)?;
    }
    let tolerance = TOLERANCE * rubric.total().0 as f64;
    loop {
        let variance = |series: &Series<'_>| series.doubt() * series.doubt();
        let is_in_doubt = all.iter().map(variance).sum::<f64>() > tolerance * tolerance;
        let needs_games = |series: &&mut Series<'_>| {
            let has_doubt = is_in_doubt && series.doubt() > 0.0;
            let wanted = if has_doubt { series.test.max_cycles } else { series.test.cycles };
            series.cycles < wanted && series.is_open()
        };
        let gain = |series: &Series<'_>| variance(series) / series.cycles as f64;
        let next = all.iter_mut().filter(needs_games).max_by(|a, b| gain(a).total_cmp(&gain(b)));
        let Some(series) = next else { return Ok(all) };
        let Score { cycles, max_cycles, .. } = series.test;
        let end = if series.cycles < *cycles { cycles } else { max_cycles };
        let end = (series.cycles + series.cycles.div_ceil(GROWTH_DIVISOR)).min(*end);
        while series.cycles < end && series.is_open() {
            series.play_cycle_if_affordable(games)?;
        }
    }
}
