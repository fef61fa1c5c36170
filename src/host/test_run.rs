//! Test games and profiles of a student's draft. They count for nothing, and are not stored.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::judge::{CHECK_SEED, Job, NOTHING};
use super::queue::Progress;
use super::{Host, Student, lock, random_bits};
use crate::analysis::deal;
use crate::analysis::profile::{self, Profile};
use crate::analysis::trial::TrialRunner;
use crate::arbiter::{Fixture, Record, Seating};
use crate::bots::Program;
use crate::executor::{Entrant, Executor, WorkerError};
use crate::rules::Seat;
use crate::support::Problem;

/// How long an outcome is kept. The page fetches a game at once, and a flame graph when it is opened.
const GAME_LIFE: Duration = Duration::from_secs(90);
const PROFILE_LIFE: Duration = Duration::from_secs(15 * 60);
/// A profiled step takes about as long as this many, and the queue shares out time by steps.
const PROFILE_SLOWDOWN: u64 = 10;

/// What a student has asked for.
#[derive(Clone)]
pub(crate) enum TestRun {
    /// One game from `seat`, with the opponent in every other.
    Game {
        own: Entrant,
        opponent: Entrant,
        seat: Seat,
        shows_opponent: bool,
    },
    Profile(Program),
}

pub(crate) enum TestOutcome {
    /// The draft is entrant 0. `shows_opponent` says whether the other is the student's too.
    Game {
        entrants: [Entrant; 2],
        fixture: Fixture,
        record: Box<Record>,
        shows_opponent: bool,
    },
    Profile(Profile, Program),
    Failed(String),
}

/// A student's latest test. A new one takes its place.
pub(super) struct Slot {
    number: u64,
    run: Arc<TestRun>,
    /// With when it is dropped.
    outcome: Option<(Arc<TestOutcome>, Instant)>,
}

impl Host {
    /// Queues a test, and gives its number.
    pub fn start_test(&self, student: &Student, run: TestRun) -> u64 {
        let number = random_bits() >> 16;
        lock(&self.tests).insert(student.number, Slot { number, run: run.into(), outcome: None });
        self.checks.push(student.team, Job::Test { student: student.number });
        number
    }

    /// `None` unless that is the student's latest test, and `Some(None)` until it has run.
    pub fn test_outcome(&self, student: &Student, number: u64) -> Option<Option<Arc<TestOutcome>>> {
        let tests = lock(&self.tests);
        let slot = tests.get(&student.number).filter(|slot| slot.number == number)?;
        Some(slot.outcome.as_ref().map(|(outcome, _)| outcome.clone()))
    }

    pub(super) fn drop_old_tests(&self) {
        let now = Instant::now();
        lock(&self.tests).retain(|_, slot| slot.outcome.as_ref().is_none_or(|(_, end)| now < *end));
    }

    pub(super) fn run_test(
        &self,
        executor: &Executor,
        student: i64,
        is_for_quick: bool,
    ) -> Progress {
        let waiting = |slot: &Slot| slot.outcome.is_none().then(|| (slot.number, slot.run.clone()));
        let Some((number, run)) = lock(&self.tests).get(&student).and_then(waiting) else {
            return NOTHING;
        };
        let programs = match &*run {
            TestRun::Profile(program) => vec![program],
            TestRun::Game { own, opponent, .. } => {
                own.program().into_iter().chain(opponent.program()).collect()
            }
        };
        if is_for_quick && programs.iter().any(|it| self.is_slow(executor, it).unwrap_or(true)) {
            return Progress::Slow;
        }
        let (outcome, steps) =
            self.carry_out(executor, TestRun::clone(&run)).unwrap_or_else(|error| {
                self.note_system_error(Problem::from(error));
                (TestOutcome::Failed("the server is short of memory or processes".into()), 0)
            });
        let life =
            if matches!(outcome, TestOutcome::Profile(..)) { PROFILE_LIFE } else { GAME_LIFE };
        if let Some(slot) = lock(&self.tests).get_mut(&student).filter(|it| it.number == number) {
            slot.outcome = Some((outcome.into(), Instant::now() + life));
        }
        Progress::Done { steps }
    }

    fn carry_out(
        &self,
        executor: &Executor,
        run: TestRun,
    ) -> Result<(TestOutcome, u64), WorkerError> {
        let (lineup, opening) = (&self.config.plan.lineup, self.config.plan.schedule.opening);
        match run {
            TestRun::Profile(program) => {
                let runner = TrialRunner { executor, config: &lineup.config, program: &program };
                let profile = profile::profile(runner, CHECK_SEED, opening, None)?;
                let steps = profile.steps.saturating_mul(PROFILE_SLOWDOWN);
                Ok((TestOutcome::Profile(profile, program), steps))
            }
            TestRun::Game { own, opponent, seat, shows_opponent } => {
                let seats = Seat::all(lineup.config.rules.seats());
                let seating = Seating::new(seats.map(|it| usize::from(it != seat)));
                let deal = deal(random_bits()).with_opening(opening);
                let (entrants, fixture) = ([own, opponent], Fixture { seating, number: 0, deal });
                let record = executor.play(&lineup.with_entrants(entrants.clone()), fixture)?;
                let (steps, record) = (record.steps.iter().sum(), record.into());
                Ok((TestOutcome::Game { entrants, fixture, record, shows_opponent }, steps))
            }
        }
    }
}
