//! Reads a bot for traps, and tries it out from every seat.

use super::tactics::Tactics;
use super::trial::{Trial, Trials};
use crate::arbiter::{Fault, Reason};
use crate::bots::lua::Lint;
use crate::executor::{GameConfig, WorkerError, last_scene};
use crate::rules::Seat;

/// The most games from each seat.
const CYCLES: u64 = 20;
/// A bot that has spent this many steps plays no further cycle.
const ENOUGH_STEPS: u64 = 200_000_000;

/// What [`check`] found. It depends on the bot's text, the terms and the seed, never on a name.
#[derive(Clone, Debug, Default)]
pub(crate) struct Checkup {
    /// Likely mistakes. A bot that fails to load has none.
    pub warnings: Vec<Fault>,
    /// The game that it forfeited, or failed to load in. No more were played after it.
    pub failure: Option<Trial>,
    pub games: u64,
    pub wins: u64,
    pub losses: u64,
    pub tactics: Tactics,
    /// In the word game, how many words it found, and how many there were.
    pub words: Option<(u64, u64)>,
    /// The largest share of its steps that it took for one move or round, from 0 to 1.
    pub budget_share: f64,
}

impl Checkup {
    /// Why it forfeited, if it did.
    pub fn fault(&self) -> Option<&Fault> {
        Some(&self.failure.as_ref()?.forfeit()?.fault)
    }

    fn add(&mut self, config: &GameConfig, trial: &Trial) {
        let (record, seat) = (&trial.record, trial.seat.index());
        self.games += 1;
        self.wins += u64::from(record.outcome.winner() == Some(trial.seat));
        self.losses += u64::from(record.outcome.places()[seat] > 1);
        self.tactics.add(&config.rules, trial);
        if !config.rules.is_board_game()
            && let Ok(Some(sheet)) =
                last_scene(&config.rules, trial.deal, record).map(|it| it.words)
        {
            let (found, all) = self.words.get_or_insert_default();
            *found += sheet.found[seat].as_ref().map_or(0, Vec::len) as u64;
            *all += sheet.all.map_or(0, |all| all.len()) as u64;
        }
        let peak =
            if config.rules.spec().hides_moves { record.steps } else { record.peak_steps }[seat];
        self.budget_share =
            self.budget_share.max(peak as f64 / config.limits.steps as f64).min(1.0);
    }
}

/// Lints a program, and plays it from each seat against its partners by turns, with openings of
/// `opening` moves. A slow bot gets fewer games.
pub(crate) fn check(trials: Trials, seed: u64, opening: u32) -> Result<Checkup, WorkerError> {
    let (config, partners) = (trials.config, trials.partners());
    let (mut checkup, mut steps) = (Checkup::default(), 0u64);
    let mut latest = (&partners[0], Seat::FIRST, seed);
    'cycles: for (cycle, partner) in (0..CYCLES).zip(partners.iter().cycle()) {
        for seat in Seat::all(config.rules.seats()) {
            latest = (partner, seat, seed.wrapping_add(cycle));
            let trial = trials.play(partner, seat, latest.2, opening)?;
            checkup.add(config, &trial);
            steps = steps.saturating_add(trial.record.steps[seat.index()]);
            if trial.forfeit().is_some() {
                checkup.failure = Some(trial);
                break 'cycles;
            }
        }
        if steps > ENOUGH_STEPS {
            break;
        }
    }
    let fault = checkup.fault();
    if fault.is_none_or(|it| it.reason() != Reason::Load) {
        let Lint { mut warnings, auditor } = trials.program.lint(config.rules.is_board_game());
        if let Some(program) = &auditor {
            // The latest game is the one that it forfeited, if it did.
            let (partner, seat, seed) = latest;
            let audit = Trials { program, ..trials }.play(partner, seat, seed, opening)?;
            warnings.extend(audit.forfeit().and_then(|it| program.audit_warning(&it.fault)));
        }
        // The forfeit already tells of its own line.
        warnings.retain(|it| {
            it.location().is_none() || it.location() != fault.and_then(Fault::location)
        });
        checkup.warnings = warnings;
    }
    Ok(checkup)
}
