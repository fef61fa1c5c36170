//! Grades a whole class, and flags what its teacher should look at.

use super::{Grade, TestResult, program_of};
use crate::course::rubric::Test;
use crate::course::similarity::copy_flags;
use crate::course::{Candidate, Marks, Rubric, Student};
use crate::executor::Executor;
use crate::support::{Problem, text};

pub(crate) struct GradedClass<'a> {
    pub rubric: &'a Rubric,
    pub bots: Vec<GradedBot<'a>>,
}

pub(crate) struct GradedBot<'a> {
    pub(super) rubric: &'a Rubric,
    pub candidate: &'a Candidate,
    pub grade: Grade,
    /// For the teacher. They change no mark.
    pub flags: Vec<String>,
}

impl<'a> GradedClass<'a> {
    /// Grades the candidates in parallel, and calls `on_bot` after each.
    pub fn grade(
        rubric: &'a Rubric,
        candidates: &'a [Candidate],
        executor: &Executor,
        on_bot: impl Fn() + Sync,
    ) -> Result<GradedClass<'a>, Problem> {
        let grades = executor.in_parallel(candidates, |executor, candidate| {
            rubric.grade(executor, program_of(&candidate.entrant)).inspect(|_| on_bot())
        });
        let mut bots = Vec::new();
        for ((candidate, grade), copy) in candidates.iter().zip(grades).zip(copy_flags(candidates))
        {
            let grade = grade?;
            let machine = grade.machine_fault.iter().map(|fault| {
                let (reason, message) = (fault.reason(), fault.message());
                format!("`{reason}` ended a game twice, so look at its marks: {message}")
            });
            let of_tests = grade.results.iter().filter_map(|result| result.flag.clone());
            let of_import = candidate.flags.iter().cloned();
            let flags = of_import.chain(machine).chain(of_tests).chain(copy).collect();
            bots.push(GradedBot { rubric, candidate, grade, flags });
        }
        Ok(GradedClass { rubric, bots })
    }

    /// Each student with their bot, which the members of a group share.
    pub fn students(&self) -> Vec<(Student<'a>, &GradedBot<'a>)> {
        let each = self
            .bots
            .iter()
            .map(|bot| bot.candidate.students().into_iter().map(move |it| (it, bot)));
        each.flatten().collect()
    }
}

impl GradedBot<'_> {
    /// In the rubric's order.
    pub fn results(&self) -> impl Iterator<Item = (&Test, &TestResult)> {
        self.rubric.tests.iter().zip(&self.grade.results)
    }

    /// `None` if any of the marks are withheld.
    pub fn total(&self) -> Option<Marks> {
        self.results().map(|(test, result)| result.marks(test)).sum()
    }

    /// Why marks are withheld, if any are.
    pub fn why_withheld(&self) -> Option<String> {
        let withheld = self.results().filter(|(_, result)| result.earned.is_none());
        let opponents = withheld.filter_map(|(test, _)| test.criterion.opponent());
        let names: std::collections::BTreeSet<_> = opponents.map(|it| it.title()).collect();
        let noun = if names.len() == 1 { "opponent" } else { "opponents" };
        (!names.is_empty()).then(|| format!("the {noun} {} failed", text::listed(&names, "and")))
    }
}
