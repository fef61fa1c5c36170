//! Chooses a rubric's opponents and thresholds by playing the kit's own game.
//!
//! What a share of the points means depends on the board, the variant and the seats. So each
//! opponent's marks start above what the starter takes from it, and are full a little below what a
//! good search takes.

use crate::analysis::trial::TrialRunner;
use crate::bots::builtin::Builtin;
use crate::bots::{Program, SourceFiles};
use crate::config::Plan;
use crate::executor::Executor;
use crate::games::Rules;
use crate::rules::Seat;
use crate::support::Problem;

/// One measurement ends after this many games, or after this much work in steps.
const MAX_GAMES: usize = 300;
const MAX_STEPS: u64 = 400_000_000;
/// Full marks leave out this share of the way from the starter to the search, since equally good
/// bots differ in style.
const ALLOWANCE: f64 = 0.12;
/// An opponent whose thresholds are closer than this tells more about luck than about skill.
const MIN_RANGE: f64 = 0.1;

/// A `Score` test.
pub(super) struct Level {
    pub against: &'static str,
    pub marks: u32,
    pub from: f64,
    pub at_least: f64,
}

/// The `Score` tests of a kit.
pub(crate) struct ScoreTests {
    pub(super) levels: Vec<Level>,
    /// False if no opponent tells the starter from a good search.
    pub shows_skill: bool,
}

/// A share of the points, and its standard error.
#[derive(Clone, Copy)]
struct Share {
    mean: f64,
    error: f64,
}

/// Weakest first.
fn opponents(rules: &Rules) -> Vec<(&'static str, Builtin)> {
    let board = [
        ("random", Builtin::Random),
        ("blocker", Builtin::Blocker),
        ("strategist", Builtin::Strategist),
        ("mcts:playouts=100", Builtin::Mcts { playouts: Some(100) }),
    ];
    let words = [
        ("adaptive:level=3", Builtin::Adaptive { level: 3 }),
        ("adaptive:level=5", Builtin::Adaptive { level: 5 }),
        ("adaptive:level=7", Builtin::Adaptive { level: 7 }),
        ("adaptive:level=9", Builtin::Adaptive { level: 9 }),
    ];
    match (rules.is_board_game(), rules.is_trivial()) {
        // Perfect players differ in how often they trap `random`, and the search plays as `strategist`.
        (_, true) => board[1..3].into(),
        (true, _) => board.into(),
        _ => words.into(),
    }
}

impl ScoreTests {
    /// Tests worth `marks` in all. They depend on the plan's rules, limits and opening alone.
    pub fn measure(plan: &Plan, executor: &Executor, marks: u32) -> Result<ScoreTests, Problem> {
        let (rules, opponents) = (plan.rules(), opponents(plan.rules()));
        let starter = SourceFiles::single(super::BOT, rules.starter());
        let weak = [Program::from_source(starter, Default::default()), Builtin::Random.into()];
        let mut strong = vec![Builtin::Strategist.into()];
        if rules.is_board_game() && !rules.is_trivial() {
            strong.push(Builtin::Mcts { playouts: Some(1000) }.into());
        }
        let players = || weak.iter().chain(&strong);
        let pairs =
            opponents.iter().flat_map(|(_, opponent)| players().map(move |it| (it, opponent)));
        let shares =
            executor.in_parallel(&Vec::from_iter(pairs), |executor, &(program, opponent)| {
                let runner = TrialRunner { executor, config: &plan.lineup.config, program };
                Share::measure(runner, &opponent.clone().into(), plan.schedule.opening)
            });
        let shares = shares.into_iter().collect::<Result<Vec<_>, _>>()?;

        let level = |(&(against, _), shares): (&(&'static str, Builtin), &[Share])| {
            let (weak, strong) = shares.split_at(weak.len());
            let from = weak.iter().map(|it| it.mean + 2.0 * it.error + 0.02).fold(0.0, f64::max);
            let best = strong.iter().map(|it| it.mean - it.error).fold(0.0, f64::max);
            // Over a pair of games, perfect play takes half of the points from anyone.
            let at_least = if rules.is_trivial() { 0.5 } else { best - ALLOWANCE * (best - from) };
            Level { against, marks: 0, from, at_least }
        };
        let mut levels =
            Vec::from_iter(opponents.iter().zip(shares.chunks(players().count())).map(level));
        let range = |level: &Level| level.at_least - level.from;
        let shows_skill = levels.iter().any(|level| range(level) >= MIN_RANGE);
        if shows_skill {
            levels.retain(|level| range(level) >= MIN_RANGE);
        } else {
            for level in &mut levels {
                level.at_least = level.at_least.max(level.from + MIN_RANGE).min(1.0);
                level.from = level.from.min(1.0 - MIN_RANGE);
            }
        }
        // Marks in proportion to the range make a point of luck cost the same in every test.
        let (mut marks, mut ranges) = (marks, levels.iter().map(range).sum::<f64>());
        for level in &mut levels {
            level.marks = (f64::from(marks) * range(level) / ranges).round() as u32;
            (marks, ranges) = (marks - level.marks, ranges - range(level));
        }
        Ok(ScoreTests { levels, shows_skill })
    }
}

impl Share {
    fn measure(runner: TrialRunner, opponent: &Program, opening: u32) -> Result<Share, Problem> {
        let (seats, mut steps, mut cycles) = (runner.config.rules.seats(), 0, Vec::new());
        while cycles.len() * seats < MAX_GAMES && steps < MAX_STEPS {
            let mut points = 0.0;
            for seat in Seat::all(seats) {
                let trial = runner.play(opponent, seat, cycles.len() as u64, opening)?;
                points += trial.record.outcome.points(seat);
                steps += runner.cost(opponent, &trial);
            }
            cycles.push(points / seats as f64);
        }
        let count = cycles.len() as f64;
        let mean = cycles.iter().sum::<f64>() / count;
        let squares: f64 = cycles.iter().map(|share| (share - mean) * (share - mean)).sum();
        Ok(Share { mean, error: squares.sqrt() / count })
    }
}
