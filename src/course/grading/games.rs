//! Plays one bot's games, and repeats any whose result may be the machine's fault.

use std::collections::HashMap;
use std::ops::Range;

use super::{MIN_GAMES, Series};
use crate::analysis::cases::{Case, CaseResult};
use crate::analysis::trial::{Trial, TrialRunner};
use crate::analysis::{self, Proof, Purpose};
use crate::arbiter::{Fault, Reason};
use crate::bots::Program;
use crate::config::Plan;
use crate::course::rubric::{Rubric, Seeds, Stage};
use crate::executor::Executor;
use crate::rules::Seat;
use crate::support::Problem;
use crate::tournament::ScheduleConfig;

/// After this many games that the watchdog or a crash ended twice, a bot's other games are taken
/// to end likewise. Each can take minutes.
const MAX_MACHINE_FAULTS: usize = 2;

/// In a rubric with `max_steps` and a proof, the games get this fraction of the steps.
const GAMES_DIVISOR: u64 = 3;
/// The fewest games may exceed `max_steps` by this fraction of it.
const EXCESS_DIVISOR: u64 = 4;
/// Each trial opponent gets this fraction of the games' steps, or a slow bot would have none left
/// for the opponents that test it.
const TRIALS_DIVISOR: u64 = 10;

/// The attempt that stood for a bot's authors in the competition.
#[derive(Clone, Copy)]
pub(in crate::course) struct Entered<'a> {
    pub program: &'a Program,
    /// The share of its marks that its late penalty leaves, beyond that of the graded attempt.
    pub kept: f64,
}

/// Plays all the games that one bot is graded on, and keeps what its tests share.
pub(in crate::course) struct BotGames<'a> {
    pub plan: &'a Plan,
    pub seeds: Seeds,
    pub runner: TrialRunner<'a>,
    pub entered: Entered<'a>,
    /// The trial games, which come before any test.
    pub trials: Vec<Trial>,
    /// Those of the `Score` tests, which come next.
    pub series: Vec<Series<'a>>,
    /// What all seats have spent so far, with an estimate for built-ins.
    pub steps: u64,
    /// The steps after which no more games are played, and no more of a proof.
    steps_for_games: u64,
    max_steps: Option<u64>,
    /// How many games it has played, and how many of them it forfeited.
    pub count: u64,
    pub forfeits: u64,
    pub forfeits_in_proof: bool,
    /// The forfeit with the fewest moves before it.
    pub earliest_forfeit: Option<Trial>,
    /// The first game that it lost from the empty board.
    pub first_loss: Option<Trial>,
    /// The game that it failed to load in. After it, no game is played.
    unloaded: Option<Trial>,
    /// Its own forfeits by `clock` or `crash` that happened twice.
    pub machine_faults: Vec<Fault>,
    /// The game that stands for all those after [`MAX_MACHINE_FAULTS`].
    stuck: Option<Trial>,
    /// Indices into `trials`, by opponent, cycle and seat. Other series reuse those games.
    played: HashMap<(usize, u64, usize), usize>,
}

impl<'a> BotGames<'a> {
    /// Starts with at least `trial_games` games, shared among the trial opponents.
    pub fn start(
        rubric: &'a Rubric,
        executor: &'a Executor,
        program: &'a Program,
        trial_games: u64,
    ) -> Result<BotGames<'a>, Problem> {
        let plan = &rubric.plan;
        let has_proof = rubric.tests.iter().any(|test| test.criterion.stage() == Stage::Proof);
        let divisor = if has_proof { GAMES_DIVISOR } else { 1 };
        let mut games = BotGames {
            plan,
            seeds: rubric.seeds,
            runner: TrialRunner { executor, config: &plan.lineup.config, program },
            entered: Entered { program, kept: 1.0 },
            trials: Vec::new(),
            series: Vec::new(),
            steps: 0,
            steps_for_games: rubric.max_steps.map_or(u64::MAX, |steps| steps / divisor),
            max_steps: rubric.max_steps,
            count: 0,
            forfeits: 0,
            forfeits_in_proof: false,
            earliest_forfeit: None,
            first_loss: None,
            unloaded: None,
            machine_faults: Vec::new(),
            stuck: None,
            played: HashMap::new(),
        };
        let (all, seats) = (games.runner.opponents(), plan.rules().seats() as u64);
        for (trial_opponent, program) in all.iter().enumerate() {
            let cycles =
                (trial_opponent as u64..trial_games.div_ceil(seats)).step_by(all.len()).count();
            let mut played = Vec::new();
            let last_step = games.steps + games.steps_for_games / TRIALS_DIVISOR;
            for cycle in 0..cycles as u64 {
                let steps = games.steps;
                games.play(program, cycle..cycle + 1, |trial| played.push(trial.clone()))?;
                let is_too_few = all.last() == Some(program) && games.count < MIN_GAMES;
                let is_needed = is_too_few && games.can_overspend(games.steps - steps);
                if games.steps > last_step && !is_needed {
                    break;
                }
            }
            for (trial, number) in played.into_iter().zip(0..) {
                games.played.insert(
                    (trial_opponent, number / seats, trial.seat.index()),
                    games.trials.len(),
                );
                games.trials.push(trial);
            }
        }
        Ok(games)
    }

    /// Whether the rubric has this many more steps for games.
    pub fn can_spend(&self, steps: u64) -> bool {
        self.steps.saturating_add(steps) <= self.steps_for_games
    }

    /// The same for the [`MIN_GAMES`] of a test, which may also take the proof's steps and more.
    pub fn can_overspend(&self, steps: u64) -> bool {
        let most = |max: u64| max.saturating_add(max / EXCESS_DIVISOR);
        self.max_steps.is_none_or(|max| self.steps.saturating_add(steps) <= most(max))
    }

    /// Whether this cycle against `opponent` is among the trial games.
    pub fn has_played(&self, opponent: &Program, cycle: u64) -> bool {
        let index = self.runner.opponents().iter().position(|it| it == opponent);
        index.is_some_and(|index| self.played.contains_key(&(index, cycle, 0)))
    }

    pub fn max_steps(&self) -> Option<u64> {
        self.max_steps
    }

    /// Why the bot failed to load, if it did.
    pub fn load_fault(&self) -> Option<&Fault> {
        Some(&self.unloaded.as_ref()?.forfeit()?.fault)
    }

    /// Plays these cycles of the series against `opponent`. A cycle is a game from each seat, and a
    /// later call can go on where this one ends. If the opponent forfeits a game, that one counts
    /// for nothing, is the last, and is returned.
    pub fn play(
        &mut self,
        opponent: &Program,
        cycles: Range<u64>,
        mut take: impl FnMut(&Trial),
    ) -> Result<Option<Trial>, Problem> {
        let (runner, ScheduleConfig { opening, seats, .. }) = (self.runner, &self.plan.schedule);
        let trial_opponent = runner.opponents().iter().position(|it| it == opponent);
        for cycle in cycles {
            // The trial opponents share no seed, or they would play alike until there is a threat.
            let seed = self.seeds.get("games", 2 * cycle + trial_opponent.unwrap_or(0) as u64);
            for seat in Seat::all(*seats) {
                if let Some(&index) =
                    trial_opponent.and_then(|it| self.played.get(&(it, cycle, seat.index())))
                {
                    take(&self.trials[index]);
                    continue;
                }
                let trial = match self.unloaded.as_ref().or(self.stuck.as_ref()) {
                    Some(trial) => trial.clone(),
                    None => {
                        let play = || Ok(runner.play(opponent, seat, seed, *opening)?);
                        let trial = retry_if(play, has_machine_fault)?;
                        self.steps = self.steps.saturating_add(runner.cost(opponent, &trial));
                        if trial.opponent_forfeit().is_some() {
                            return Ok(Some(trial));
                        }
                        self.add_machine_fault(trial.forfeit().map(|forfeit| &forfeit.fault));
                        trial
                    }
                };
                take(&trial);
                self.add(trial);
            }
        }
        Ok(None)
    }

    /// `None` if the bot does not load, or is stuck.
    pub fn prove(&mut self, positions: u64) -> Result<Option<Proof>, Problem> {
        if self.unloaded.is_some() || self.stuck.is_some() {
            return Ok(None);
        }
        let seed = self.seeds.get("proof", 0);
        let max_steps = self.max_steps.map_or(u64::MAX, |steps| steps.saturating_sub(self.steps));
        let prove = || analysis::prove(self.runner, seed, positions, Purpose::Marks { max_steps });
        let proof = retry_if(prove, |proof| proof.forfeit().is_some_and(is_machine_fault))?;
        self.steps = self.steps.saturating_add(proof.coverage.steps);
        self.add_machine_fault(proof.forfeit());
        self.forfeits_in_proof |= proof.forfeit().is_some();
        Ok(Some(proof))
    }

    /// `None` if the bot does not load, or the machine has ended too many of its games.
    pub fn ask(&mut self, case: &Case) -> Result<Option<CaseResult>, Problem> {
        if self.unloaded.is_some() || self.machine_faults.len() >= MAX_MACHINE_FAULTS {
            return Ok(None);
        }
        let seed = self.seeds.get("positions", 0);
        let is_in_doubt = |it: &CaseResult| it.answer.as_ref().is_err_and(is_machine_fault);
        let result = retry_if(|| Ok(case.run(self.runner, seed)?), is_in_doubt)?;
        self.add_machine_fault(result.answer.as_ref().err());
        Ok(Some(result))
    }

    fn add_machine_fault(&mut self, fault: Option<&Fault>) {
        self.machine_faults.extend(fault.filter(|fault| is_machine_fault(fault)).cloned());
    }

    fn add(&mut self, trial: Trial) {
        self.count += 1;
        if self.plan.schedule.opening == 0 && trial.is_lost() {
            self.first_loss.get_or_insert_with(|| trial.clone());
        }
        let Some(forfeit) = trial.forfeit() else { return };
        self.forfeits += 1;
        let (reason, opening) = (forfeit.fault.reason(), trial.record.opening as usize);
        let is_before_its_turn =
            forfeit.after == opening && opening % self.plan.rules().seats() != trial.seat.index();
        if reason == Reason::Load || is_before_its_turn && trial.record.forfeits.len() == 1 {
            self.unloaded.get_or_insert_with(|| trial.clone());
        } else if !reason.is_reproducible() && self.machine_faults.len() >= MAX_MACHINE_FAULTS {
            self.stuck.get_or_insert_with(|| trial.clone());
        }
        let before = self.earliest_forfeit.as_ref().and_then(Trial::forfeit);
        if before.is_none_or(|before| forfeit.after < before.after) {
            self.earliest_forfeit = Some(trial);
        }
    }
}

/// Does `work` again if the machine may have caused its result.
fn retry_if<T>(
    mut work: impl FnMut() -> Result<T, Problem>,
    is_in_doubt: impl Fn(&T) -> bool,
) -> Result<T, Problem> {
    let first = work()?;
    if is_in_doubt(&first) { work() } else { Ok(first) }
}

fn is_machine_fault(fault: &Fault) -> bool {
    !fault.reason().is_reproducible()
}

/// Whether `clock` or `crash` ended the game for any seat.
fn has_machine_fault(trial: &Trial) -> bool {
    trial.record.forfeits.iter().any(|forfeit| is_machine_fault(&forfeit.fault))
}
