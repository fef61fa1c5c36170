//! Reads a bot for traps, and tries it out from every seat.

use std::time::{Duration, Instant};

use super::tactics::{Chances, Tactic};
use super::trial::{Trial, TrialRunner};
use crate::arbiter::{Fault, Reason};
use crate::bots::lua::Lint;
use crate::executor::{WorkerError, last_scene};
use crate::games::Rules;
use crate::rules::Seat;
use crate::support::text;

/// The most games from each seat.
const CYCLES: u64 = 20;
/// A bot that has spent this many steps plays no further cycle.
const ENOUGH_STEPS: u64 = 200_000_000;
/// Nor does a timed program that has played for this long.
const ENOUGH_TIME: Duration = Duration::from_secs(10);

/// What [`check`] found. It depends on the bot's code, the rules and the seed, never on a name.
pub(crate) struct CheckResult {
    /// Likely mistakes. A bot that fails to load has none.
    pub warnings: Vec<Fault>,
    /// The game that it forfeited, or failed to load in. No more were played after it.
    pub failure: Option<Trial>,
    pub games: u64,
    /// Its own, in all of those.
    pub steps: u64,
    pub wins: u64,
    pub losses: u64,
    /// Its chances to win, and to block.
    pub tactics: [Chances; 2],
    /// In the word game, how many words it found, and how many there were.
    pub words: Option<(u64, u64)>,
    /// The largest share of its steps that it took for one move or round, from 0 to 1.
    pub budget_share: f64,
}

impl CheckResult {
    /// Why it forfeited, if it did.
    pub fn fault(&self) -> Option<&Fault> {
        Some(&self.failure.as_ref()?.forfeit()?.fault)
    }

    /// What its games showed, in lines of whole sentences. One that `is_metered` has steps.
    pub fn summary(&self, rules: &Rules, is_metered: bool) -> Vec<String> {
        let CheckResult { games, wins, losses, .. } = self;
        let share = match 100.0 * self.budget_share {
            ..1.0 => "under 1%".into(),
            percent => format!("{percent:.0}%"),
        };
        let cost =
            format!(" Its costliest {} took {share} of its steps.", rules.spec().budget_unit);
        let mut lines = vec![format!(
            "In {} it won {wins}, drew {} and lost {losses}.{}",
            text::counted(*games, "trial game"),
            games - wins - losses,
            if is_metered { &cost } else { "" }
        )];
        if let Some((found, all)) = self.words {
            lines.push(format!(
                "It found {} out of {}.",
                text::grouped(found),
                text::counted(all, "word")
            ));
            let advice = "move is called until it returns nil or its steps run out. Return nil when it is done.";
            lines.extend((self.budget_share >= 1.0).then(|| advice.into()));
        } else if rules.is_board_game() {
            let counts = self.tactics.iter().map(|Chances { tactic, count, missed, .. }| {
                format!("{missed} of {}", text::counted(*count, tactic.name()))
            });
            lines.push(format!("It missed {}.", text::listed(counts, "and")));
        }
        lines
    }

    fn of(TrialRunner { config, program, .. }: TrialRunner, trials: &[Trial]) -> CheckResult {
        let rules = &config.rules;
        let count = |test: fn(&&Trial) -> bool| trials.iter().filter(test).count() as u64;
        let words = trials.iter().filter(|_| !rules.is_board_game()).filter_map(|trial| {
            let sheet = last_scene(rules, trial.deal, &trial.record).ok()?.words?;
            let found = sheet.found[trial.seat.index()].as_ref().map_or(0, Vec::len);
            Some((found as u64, sheet.all.map_or(0, |all| all.len()) as u64))
        });
        let peaks = trials.iter().map(|Trial { record, seat, .. }| {
            let steps = if rules.spec().hides_moves { record.steps } else { record.peak_steps };
            steps[seat.index()]
        });
        CheckResult {
            warnings: Vec::new(),
            failure: trials.last().filter(|trial| trial.forfeit().is_some()).cloned(),
            games: trials.len() as u64,
            steps: trials
                .iter()
                .map(|it| it.record.steps[it.seat.index()])
                .fold(0, u64::saturating_add),
            wins: count(|trial| trial.record.outcome.winner() == Some(trial.seat)),
            losses: count(|trial| trial.is_lost()),
            tactics: [Tactic::Win, Tactic::Block]
                .map(|it| Chances::count(it, rules, program, trials)),
            words: words.reduce(|sum, game| (sum.0 + game.0, sum.1 + game.1)),
            budget_share: (peaks.max().unwrap_or(0) as f64 / config.limits.steps as f64).min(1.0),
        }
    }
}

/// Lints a program, and plays it from each seat against the trial opponents in turn, with openings of
/// `opening` moves. A slow bot gets fewer games.
pub(crate) fn check(
    runner: TrialRunner,
    seed: u64,
    opening: u32,
) -> Result<CheckResult, WorkerError> {
    let (config, opponents) = (runner.config, runner.opponents());
    let (mut played, mut steps) = (Vec::new(), 0u64);
    let mut latest = (&opponents[0], Seat::FIRST, seed);
    let start = runner.program.capabilities().is_timed.then(Instant::now);
    'cycles: for (cycle, opponent) in (0..CYCLES).zip(opponents.iter().cycle()) {
        for seat in Seat::all(config.rules.seats()) {
            latest = (opponent, seat, seed.wrapping_add(cycle));
            let trial = runner.play(opponent, seat, latest.2, opening)?;
            steps = steps.saturating_add(trial.record.steps[seat.index()]);
            let has_failed = trial.forfeit().is_some();
            played.push(trial);
            if has_failed {
                break 'cycles;
            }
        }
        if steps > ENOUGH_STEPS || start.is_some_and(|start| start.elapsed() > ENOUGH_TIME) {
            break;
        }
    }
    let mut result = CheckResult::of(runner, &played);
    let fault = result.fault();
    if fault.is_none_or(|it| it.reason() != Reason::Load) {
        let Lint { mut warnings, auditor } = runner.program.lint(config.rules.is_board_game());
        warnings.extend(runner.program.withheld_calls(&config.rules.variant().withheld()));
        if let Some(program) = &auditor {
            // The latest game is the one that it forfeited, if it did.
            let (opponent, seat, seed) = latest;
            let audit = TrialRunner { program, ..runner }.play(opponent, seat, seed, opening)?;
            warnings.extend(audit.forfeit().and_then(|it| program.audit_warning(&it.fault)));
        }
        // The forfeit already reports its own line, and its own cause.
        warnings.retain(|it| {
            let is_on_line =
                it.location().is_some() && it.location() == fault.and_then(Fault::location);
            !is_on_line && it.advice() != fault.and_then(Fault::advice)
        });
        result.warnings = warnings;
    }
    Ok(result)
}
