//! Plays one bot's games, and gives a second chance to what may be the machine's fault.

use std::collections::HashMap;

use crate::analysis::trial::{Trial, Trials};
use crate::analysis::{self, Proof, Purpose};
use crate::arbiter::{Fault, Reason};
use crate::bots::Program;
use crate::config::Plan;
use crate::executor::Executor;
use crate::rules::Seat;
use crate::support::Problem;
use crate::tournament::ScheduleConfig;

/// After this many games that the watchdog or a crash ended twice, a bot's other games are taken
/// to end likewise. Each can take minutes.
const MAX_MISHAPS: usize = 2;

/// Plays all that one bot is graded on, and keeps count of its forfeits.
pub(super) struct Examiner<'a> {
    plan: &'a Plan,
    trials: Trials<'a>,
    pub games: u64,
    pub forfeits: u64,
    /// The forfeit with the fewest moves before it.
    pub forfeited: Option<Trial>,
    /// The first game that it lost from the empty board.
    pub lost: Option<Trial>,
    /// The game that it failed to load in. After it, no game is played.
    pub unloaded: Option<Trial>,
    /// Its own forfeits by `clock` or `crash` that happened twice.
    pub mishaps: Vec<Fault>,
    /// The game that stands for all those after [`MAX_MISHAPS`].
    stuck: Option<Trial>,
    /// The trial games by partner, cycle and seat. A series against a partner starts with them.
    played: HashMap<(usize, u64, usize), Trial>,
}

impl<'a> Examiner<'a> {
    pub fn new(plan: &'a Plan, executor: &'a Executor, program: &'a Program) -> Examiner<'a> {
        Examiner {
            plan,
            trials: Trials { executor, config: &plan.lineup.config, program },
            games: 0,
            forfeits: 0,
            forfeited: None,
            lost: None,
            unloaded: None,
            mishaps: Vec::new(),
            stuck: None,
            played: HashMap::new(),
        }
    }

    /// Plays at least `games` trial games, against the partners by turns.
    pub fn try_out(&mut self, games: u64, mut take: impl FnMut(&Trial)) -> Result<(), Problem> {
        let (all, seats) = (self.trials.partners(), self.plan.rules().seats() as u64);
        let partners = all.len();
        for (partner, program) in all.iter().enumerate() {
            let cycles = (partner as u64..games.div_ceil(seats)).step_by(partners).count() as u64;
            let mut played = Vec::new();
            self.play(program, cycles * seats, |trial| played.push(trial.clone()))?;
            for (trial, number) in played.into_iter().zip(0..) {
                take(&trial);
                self.played.insert((partner, number / seats, trial.seat.index()), trial);
            }
        }
        Ok(())
    }

    /// Plays at least `games` against `opponent`, equally many from each seat. If the opponent
    /// forfeits a game, that one counts for nothing, is the last, and is given back.
    pub fn play(
        &mut self,
        opponent: &Program,
        games: u64,
        mut take: impl FnMut(&Trial),
    ) -> Result<Option<Trial>, Problem> {
        let (trials, ScheduleConfig { seed, opening, seats, .. }) =
            (self.trials, &self.plan.schedule);
        let (seats, partner) = (*seats, trials.partners().iter().position(|it| it == opponent));
        for cycle in 0..games.div_ceil(seats as u64) {
            // The partners share no seed, or they would play alike until there is a threat.
            let seed = seed.wrapping_add(2 * cycle + partner.unwrap_or(0) as u64);
            for seat in Seat::all(seats) {
                if let Some(trial) =
                    partner.and_then(|it| self.played.get(&(it, cycle, seat.index())))
                {
                    take(trial);
                    continue;
                }
                let trial = match self.unloaded.as_ref().or(self.stuck.as_ref()) {
                    Some(trial) => trial.clone(),
                    None => {
                        let play = || Ok(trials.play(opponent, seat, seed, *opening)?);
                        let trial = twice(play, has_mishap)?;
                        if trial.opponent_forfeit().is_some() {
                            return Ok(Some(trial));
                        }
                        self.note_mishap(trial.forfeit().map(|forfeit| &forfeit.fault));
                        trial
                    }
                };
                take(&trial);
                self.note(trial);
            }
        }
        Ok(None)
    }

    /// `None` if the bot is in no state to be asked.
    pub fn prove(&mut self, positions: u64) -> Result<Option<Proof>, Problem> {
        if self.unloaded.is_some() || self.stuck.is_some() {
            return Ok(None);
        }
        let prove =
            || analysis::prove(self.trials, self.plan.schedule.seed, positions, Purpose::Marks);
        let proof = twice(prove, |proof| proof.forfeit().is_some_and(is_mishap))?;
        self.note_mishap(proof.forfeit());
        Ok(Some(proof))
    }

    fn note_mishap(&mut self, fault: Option<&Fault>) {
        self.mishaps.extend(fault.filter(|fault| is_mishap(fault)).cloned());
    }

    fn note(&mut self, trial: Trial) {
        self.games += 1;
        if self.plan.schedule.opening == 0 && trial.record.outcome.places()[trial.seat.index()] > 1
        {
            self.lost.get_or_insert_with(|| trial.clone());
        }
        let Some(forfeit) = trial.forfeit() else { return };
        self.forfeits += 1;
        let (reason, opening) = (forfeit.fault.reason(), trial.record.opening as usize);
        let is_before_its_turn =
            forfeit.after == opening && opening % self.plan.rules().seats() != trial.seat.index();
        if reason == Reason::Load || is_before_its_turn && trial.record.forfeits.len() == 1 {
            self.unloaded.get_or_insert_with(|| trial.clone());
        } else if !reason.is_reproducible() && self.mishaps.len() >= MAX_MISHAPS {
            self.stuck.get_or_insert_with(|| trial.clone());
        }
        let before = self.forfeited.as_ref().and_then(Trial::forfeit);
        if before.is_none_or(|before| forfeit.after < before.after) {
            self.forfeited = Some(trial);
        }
    }
}

/// Does `work` again if the machine may have spoilt its result.
fn twice<T>(
    mut work: impl FnMut() -> Result<T, Problem>,
    is_in_doubt: impl Fn(&T) -> bool,
) -> Result<T, Problem> {
    let first = work()?;
    if is_in_doubt(&first) { work() } else { Ok(first) }
}

fn is_mishap(fault: &Fault) -> bool {
    !fault.reason().is_reproducible()
}

/// Whether any seat had one.
fn has_mishap(trial: &Trial) -> bool {
    trial.record.forfeits.iter().any(|forfeit| is_mishap(&forfeit.fault))
}
