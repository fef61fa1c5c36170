//! Reads a bot for traps, and tries it out from every seat.

use std::sync::Arc;

use super::shared_cells;
use super::tactics::Tactics;
use super::trial::{Sparring, Trial};
use crate::arbiter::{Arbiter, Fault, Reason};
use crate::builtins::Builtin;
use crate::games::Rules;
use crate::lua;
use crate::players::{Entrant, Terms};
use crate::rules::Seat;
use crate::worker::WorkerError;

/// The most games from each seat.
const ROUNDS: u64 = 20;
/// A bot that has spent this many steps plays no further round.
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

    fn add(&mut self, terms: &Terms, trial: &Trial) {
        let (record, seat) = (&trial.record, trial.seat.index());
        self.games += 1;
        self.wins += u64::from(record.outcome.winner() == Some(trial.seat));
        self.losses += u64::from(record.outcome.places()[seat] > 1);
        self.tactics.add(&terms.rules, trial);
        let mut peak = record.peak_steps[seat];
        if let Rules::Words(game) = &terms.rules {
            let mut arbiter = Arbiter::new(game.clone());
            _ = arbiter.replay(trial.deal, record, &mut ());
            let (found, all) = self.words.get_or_insert_default();
            *found += arbiter.state().found(trial.seat).len() as u64;
            *all += arbiter.state().puzzle().words().len() as u64;
            peak = record.steps[seat];
        }
        self.budget_share = self.budget_share.max(peak as f64 / terms.limits.steps as f64).min(1.0);
    }
}

/// Lints `entrant`, and plays it from each seat against `random` and `blocker` by turns (in the
/// word game against `random`), with openings of `opening` moves. A slow bot gets fewer games.
pub(crate) fn check(
    terms: &Arc<Terms>,
    entrant: &Entrant,
    seed: u64,
    opening: u32,
) -> Result<Checkup, WorkerError> {
    let opponents =
        &[Builtin::Random, Builtin::Blocker][..if terms.rules.has_rounds() { 1 } else { 2 }];
    let mut sparring = Sparring::against(terms, entrant, opponents);
    let (mut checkup, mut steps) = (Checkup::default(), 0u64);
    let mut latest = (0, Seat::FIRST, seed);
    'rounds: for round in 0..ROUNDS {
        for seat in Seat::all(terms.rules.seats()) {
            let (opponent, seed) = (round as usize % opponents.len(), seed.wrapping_add(round));
            let trial = sparring.play(opponent, seat, seed, opening)?;
            latest = (opponent, seat, seed);
            checkup.add(terms, &trial);
            steps = steps.saturating_add(trial.record.steps[seat.index()]);
            if trial.forfeit().is_some() {
                checkup.failure = Some(trial);
                break 'rounds;
            }
        }
        if steps > ENOUGH_STEPS {
            break;
        }
    }
    let fault = checkup.fault();
    if let Some(bot) = entrant.bot().filter(|_| fault.is_none_or(|it| it.reason() != Reason::Load))
    {
        let mut warnings = lua::lint(bot, &terms.rules);
        let is_known = warnings.iter().any(|it| it.advice() == Some(lua::SHARED_CELLS));
        if !is_known && !terms.rules.has_rounds() {
            // The latest game is the one that it forfeited, if it did.
            let (opponent, seat, seed) = latest;
            let mut audit = Sparring::against(terms, &shared_cells::watched(bot), opponents);
            warnings
                .extend(shared_cells::finding(bot, &audit.play(opponent, seat, seed, opening)?));
        }
        // The forfeit already tells of its own line.
        warnings.retain(|it| it.place().is_none() || it.place() != fault.and_then(Fault::place));
        checkup.warnings = warnings;
    }
    Ok(checkup)
}
