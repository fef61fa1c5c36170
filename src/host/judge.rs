//! Takes versions in, checks them, and gives them practice marks.

use super::queue::Progress;
use super::v1::{Finding, Findings};
use super::{DbError, Host, Student, Version};
use crate::analysis::trial::TrialRunner;
use crate::analysis::{self, AskCommand, CheckResult};
use crate::arbiter::{Fault, Reason};
use crate::bots::builtin::Builtin;
use crate::bots::{OwnLimits, Program, SourceFiles};
use crate::config::Plan;
use crate::course::{Candidate, GradedClass, Reader, kit};
use crate::executor::{Executor, WorkerError};
use crate::rules::Seat;
use crate::store;
use crate::support::{Problem, text};

/// The same for every version, so that a bot cannot pass by being sent again, and
/// `ttt check --seed 1` agrees at home.
pub(super) const CHECK_SEED: u64 = 1;

/// One student's allowance, which the teacher can renew.
const MAX_SUBMISSIONS: usize = 2000;
const MAX_MEGABYTES: usize = 32;

/// A bot that takes more steps than this for a game, a quarter of a second, is slow.
pub(super) const QUICK_STEPS: u64 = 25_000_000;

pub(super) const NOTHING: Progress = Progress::Done { steps: 0 };

/// Work that somebody waits for. Of a team's, the check of its newest version goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Job {
    Test { student: i64 },
    Check { version: i64 },
}

impl Host {
    /// Keeps a version that arrived `at` that time, and has it checked. Once this returns, the
    /// version is on the disk.
    pub fn submit(
        &self,
        student: &Student,
        source: &SourceFiles,
        at: i64,
    ) -> Result<Result<i64, Problem>, DbError> {
        if let Some(refusal) = self.refusal_of(student)? {
            return Ok(Err(refusal));
        }
        let version = self.db.add_version(student, &source.files, at)?;
        self.checks.push(student.team, Job::Check { version });
        Ok(Ok(version))
    }

    /// Makes an earlier version the team's entry from now on, if it passes its check.
    pub fn enter_again(
        &self,
        student: &Student,
        version: &Version,
        at: i64,
    ) -> Result<Result<(), Problem>, DbError> {
        if let Some(refusal) = self.refusal_of(student)? {
            return Ok(Err(refusal));
        }
        self.db.add_entry(student, version.id, at)?;
        self.ladder.mark_stale();
        self.queue_unchecked(Some(version.team)).map(Ok)
    }

    fn refusal_of(&self, student: &Student) -> Result<Option<Problem>, DbError> {
        let (count, bytes) = self.db.usage(student)?;
        Ok((count >= MAX_SUBMISSIONS || bytes >= MAX_MEGABYTES << 20).then(|| {
            let most = text::counted(MAX_SUBMISSIONS, "submission");
            Problem::new(format!("you have used up your allowance of {most} or {MAX_MEGABYTES} MB"))
                .help("ask your teacher to renew it, on your page of the class")
        }))
    }

    /// Queues the checks that one team, or every team, still needs under the present rules.
    pub(super) fn queue_unchecked(&self, team: Option<i64>) -> Result<(), DbError> {
        for (team, version) in self.db.unchecked(team)? {
            self.checks.push(team, Job::Check { version });
        }
        Ok(())
    }

    /// If the thread `is_for_quick` work, it leaves a slow job undone.
    pub(super) fn run_job(
        &self,
        executor: &Executor,
        job: Job,
        is_for_quick: bool,
    ) -> Result<Progress, Problem> {
        let id = match job {
            Job::Check { version } => version,
            Job::Test { student } => return Ok(self.run_test(executor, student, is_for_quick)),
        };
        let unchecked = self.db.version(id)?.filter(|version| version.has_passed.is_none());
        let Some((version, source)) = unchecked.zip(self.db.source(id)?) else {
            return Ok(NOTHING);
        };
        if is_for_quick
            && self.is_slow(executor, &Program::from_source(source.clone(), Default::default()))?
        {
            return Ok(Progress::Slow);
        }
        let result = check(executor, &self.config.plan, &source)?;
        let findings = findings(&result, &self.config.plan, &source);
        let cost = result.steps / result.games.max(1);
        self.db.set_check(id, &self.rules_key, result.failure.is_none(), &findings, cost)?;
        self.ladder.mark_stale();
        self.queue_unchecked(Some(version.team))?;
        Ok(Progress::Done { steps: result.steps })
    }

    /// Plays a script once with few steps, and tells whether it wanted more.
    pub(super) fn is_slow(
        &self,
        executor: &Executor,
        program: &Program,
    ) -> Result<bool, WorkerError> {
        let plan = &self.config.plan;
        let steps = QUICK_STEPS / plan.rules().most_turns().max(1) as u64;
        if !program.capabilities().is_metered
            || program.limits().over(plan.lineup.config.limits).steps <= steps
        {
            return Ok(false);
        }
        let program = &program.with_limits(OwnLimits { steps: Some(steps), ..program.limits() });
        let runner =
            TrialRunner { executor: &executor.new_queue(), config: &plan.lineup.config, program };
        let trial =
            runner.play(&Builtin::Random.into(), Seat::FIRST, CHECK_SEED, plan.schedule.opening)?;
        // One that watches its budget stops short of it.
        Ok(trial.record.steps[0] > steps / 2)
    }

    /// Stands for the rubric and the engine, if there is a rubric.
    pub fn marks_key(&self) -> Option<String> {
        let key = || format!("{} {}", store::ENGINE_VERSION, self.config.rubric_key);
        self.config.rubric.is_some().then(key)
    }

    /// Grades a version, unless another has been entered since.
    pub(super) fn mark(
        &self,
        executor: &Executor,
        id: i64,
        is_for_quick: bool,
    ) -> Result<Progress, Problem> {
        let Some((rubric, key)) = self.config.rubric.as_ref().zip(self.marks_key()) else {
            return Ok(NOTHING);
        };
        let Some((version, source)) = self.db.version(id)?.zip(self.db.source(id)?) else {
            return Ok(NOTHING);
        };
        let entered = self.db.entered(Some(version.team))?;
        if !entered.iter().any(|it| it.id == id) || version.marks_under(&key).is_some() {
            return Ok(NOTHING);
        }
        // Grading plays some hundreds of games.
        let steps = version.cost.saturating_mul(100);
        if is_for_quick && steps > 4 * QUICK_STEPS {
            return Ok(Progress::Slow);
        }
        let candidates = [Candidate::at_home(source)];
        let class = GradedClass::grade(rubric, &candidates, &Default::default(), executor, || {})?;
        let bot = &class.bots[0];
        if let Some(why) = bot.why_withheld() {
            self.note_system_error(
                Problem::new(format!("practice marks are withheld: {why}")).help(
                    "run ttt grade --practice on a bot to see how, fix it, and restart the server",
                ),
            );
        }
        let total =
            bot.total().map_or("withheld".into(), |it| format!("{it} of {}", rubric.total()));
        self.db.set_marks(id, &key, &total, &bot.feedback("Your bot", Reader::AtHome))?;
        Ok(Progress::Done { steps })
    }
}

pub(super) fn check(
    executor: &Executor,
    plan: &Plan,
    source: &SourceFiles,
) -> Result<CheckResult, WorkerError> {
    let program = &Program::from_source(source.clone(), Default::default());
    let runner = TrialRunner { executor, config: &plan.lineup.config, program };
    analysis::check(runner, CHECK_SEED, plan.schedule.opening)
}

fn findings(result: &CheckResult, plan: &Plan, source: &SourceFiles) -> Findings {
    let failure = result.fault().map(Finding::of_failure);
    let warnings = result.warnings.iter().map(|warning| Finding::new(warning, "warning"));
    let at_home = if source.is_folder { SourceFiles::ENTRY } else { kit::BOT };
    let ask = result.failure.as_ref().and_then(|trial| {
        let forfeit = trial.forfeit().filter(|it| it.fault.reason() != Reason::Load)?;
        Some(AskCommand::elsewhere(plan, at_home).at(&trial.turn(forfeit.after)))
    });
    let summary = match result.failure {
        Some(_) => Vec::new(),
        None => result.summary(plan.rules(), true),
    };
    Findings { problems: failure.into_iter().chain(warnings).collect(), ask, summary }
}

impl Finding {
    fn new(fault: &Fault, kind: &str) -> Finding {
        let file = fault.location().map(|(file, _)| file.into());
        Finding { message: fault.to_string(), file, line: fault.line(), kind: kind.into() }
    }

    pub fn of_failure(fault: &Fault) -> Finding {
        Finding::new(fault, fault.reason().name())
    }
}
