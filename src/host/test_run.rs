//! Test games and profiles of a student's draft. They count for nothing, and are not stored.

use std::sync::Arc;

use super::judge::{CHECK_SEED, Job};
use super::{Host, Student, lock, random_bits};
use crate::analysis::deal;
use crate::analysis::profile::{self, Profile};
use crate::analysis::trial::TrialRunner;
use crate::arbiter::{Fixture, Record, Seating};
use crate::bots::Program;
use crate::executor::{Entrant, Executor, WorkerError};
use crate::rules::Seat;
use crate::support::Problem;

/// What a student has asked for.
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
    waiting: Option<TestRun>,
    outcome: Option<Arc<TestOutcome>>,
}

impl Host {
    /// Queues a test, and gives its number.
    pub fn start_test(&self, student: &Student, run: TestRun) -> u64 {
        let number = random_bits() >> 16;
        lock(&self.tests)
            .insert(student.number, Slot { number, waiting: Some(run), outcome: None });
        self.checks.push(student.team, Job::Test { student: student.number, number });
        number
    }

    /// `None` unless that is the student's latest test, and `Some(None)` until it has run.
    pub fn test_outcome(&self, student: &Student, number: u64) -> Option<Option<Arc<TestOutcome>>> {
        let tests = lock(&self.tests);
        tests.get(&student.number).filter(|it| it.number == number).map(|it| it.outcome.clone())
    }

    /// Gives the steps that it took.
    pub(super) fn run_test(&self, executor: &Executor, student: i64, number: u64) -> u64 {
        let with_slot = |change: &mut dyn FnMut(&mut Slot)| {
            lock(&self.tests).get_mut(&student).filter(|it| it.number == number).map(change)
        };
        let mut waiting = None;
        with_slot(&mut |slot| waiting = slot.waiting.take());
        let Some(run) = waiting else { return 0 };
        let (outcome, steps) = self.carry_out(executor, run).unwrap_or_else(|error| {
            self.note_trouble(Problem::from(error));
            (TestOutcome::Failed("the server is short of memory or processes".into()), 0)
        });
        let outcome = Arc::new(outcome);
        with_slot(&mut |slot| slot.outcome = Some(outcome.clone()));
        steps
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
                let steps = profile.steps;
                Ok((TestOutcome::Profile(profile, program), steps))
            }
            TestRun::Game { own, opponent, seat, shows_opponent } => {
                let seats = Seat::all(lineup.config.rules.seats());
                let seating = Seating::new(seats.map(|it| usize::from(it != seat)));
                let deal = deal(random_bits()).with_opening(opening);
                let (entrants, fixture) = ([own, opponent], Fixture { seating, number: 0, deal });
                let record =
                    executor.play_apart(&lineup.with_entrants(entrants.clone()), &fixture)?;
                let (steps, record) = (record.steps.iter().sum(), record.into());
                Ok((TestOutcome::Game { entrants, fixture, record, shows_opponent }, steps))
            }
        }
    }
}
