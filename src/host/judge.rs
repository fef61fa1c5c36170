//! Takes versions in, checks them, and gives them practice marks.

use super::v1::{Finding, Findings};
use super::{DbError, Host, Student, Version};
use crate::analysis::trial::TrialRunner;
use crate::analysis::{self, AskCommand, CheckResult};
use crate::arbiter::{Fault, Reason};
use crate::bots::{Program, SourceFiles};
use crate::config::Plan;
use crate::course::{Candidate, GradedClass, Reader, kit};
use crate::executor::{Executor, WorkerError};
use crate::store;
use crate::support::{Problem, text};

/// The same for every version, so that a bot cannot pass by being sent again, and
/// `ttt check --seed 1` agrees at home.
pub(super) const CHECK_SEED: u64 = 1;

/// What one student may keep on the server.
const MAX_VERSIONS: usize = 2000;
const MAX_MEGABYTES: usize = 32;

/// Work that somebody waits for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Job {
    Check { version: i64 },
    Test { student: i64, number: u64 },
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
        let (count, bytes) = self.db.usage(student)?;
        if count >= MAX_VERSIONS || bytes >= MAX_MEGABYTES << 20 {
            let most = text::counted(MAX_VERSIONS, "version");
            return Ok(Err(Problem::new(format!(
                "you have used up your {most} or {MAX_MEGABYTES} MB"
            ))
            .help("enter an earlier version again, or hand your bot to your teacher")));
        }
        let version = self.db.add_version(student, &source.files, at)?;
        self.checks.push(student.team, Job::Check { version });
        Ok(Ok(version))
    }

    /// Makes an earlier version the team's entry from now on, if it passes its check.
    pub fn enter_again(&self, version: &Version, at: i64) -> Result<(), DbError> {
        self.db.add_entry(version.id, at)?;
        self.ladder.mark_stale();
        self.queue_unchecked(Some(version.team))
    }

    /// Queues the checks that one team, or every team, still needs under the present rules.
    pub(super) fn queue_unchecked(&self, team: Option<i64>) -> Result<(), DbError> {
        for (team, version) in self.db.unchecked(team)? {
            self.checks.push(team, Job::Check { version });
        }
        Ok(())
    }

    /// Gives the steps that it took.
    pub(super) fn run_job(&self, executor: &Executor, job: Job) -> Result<u64, Problem> {
        let id = match job {
            Job::Check { version } => version,
            Job::Test { student, number } => return Ok(self.run_test(executor, student, number)),
        };
        let Some((version, source)) = self.db.version(id)?.zip(self.db.source(id)?) else {
            return Ok(0);
        };
        let result = check(executor, &self.config.plan, &source)?;
        let findings = findings(&result, &self.config.plan, &source);
        let cost = result.steps / result.games.max(1);
        self.db.set_check(id, &self.rules_key, result.failure.is_none(), &findings, cost)?;
        self.ladder.mark_stale();
        self.queue_unchecked(Some(version.team))?;
        Ok(result.steps)
    }

    /// Stands for the rubric and the engine, if there is a rubric.
    pub fn marks_key(&self) -> Option<String> {
        let key = || format!("{} {}", store::ENGINE_VERSION, self.config.rubric_key);
        self.config.rubric.is_some().then(key)
    }

    /// Grades a version, unless another has been entered since. Gives what it counts for in steps.
    pub(super) fn mark(&self, executor: &Executor, id: i64) -> Result<u64, Problem> {
        let Some((rubric, key)) = self.config.rubric.as_ref().zip(self.marks_key()) else {
            return Ok(0);
        };
        let Some((version, source)) = self.db.version(id)?.zip(self.db.source(id)?) else {
            return Ok(0);
        };
        let entered = self.db.entered(Some(version.team))?;
        if !entered.iter().any(|it| it.id == id) || version.marks_under(&key).is_some() {
            return Ok(0);
        }
        let candidates = [Candidate::at_home(source)];
        let class = GradedClass::grade(rubric, &candidates, executor, || {})?;
        let bot = &class.bots[0];
        if let Some(why) = bot.why_withheld() {
            self.note_trouble(Problem::new(format!("practice marks are withheld: {why}")).help(
                "run ttt grade --practice on a bot to see how, fix it, and restart the server",
            ));
        }
        let total =
            bot.total().map_or("withheld".into(), |it| format!("{it} of {}", rubric.total()));
        self.db.set_marks(id, &key, &total, &bot.feedback("Your bot", Reader::AtHome))?;
        // Grading plays some hundreds of games.
        Ok(version.cost.saturating_mul(100))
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
