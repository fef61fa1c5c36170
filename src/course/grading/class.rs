//! Grades a whole class, and flags what its teacher should look at.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use super::{Entered, Grade, TestResult, program_of};
use crate::course::deadlines::{Choice, StudentPolicy};
use crate::course::rubric::Test;
use crate::course::similarity::{Background, copy_flags};
use crate::course::{Candidate, Marks, Rubric, Student};
use crate::executor::Executor;
use crate::support::{Problem, text};

pub(crate) struct GradedClass<'a> {
    pub rubric: &'a Rubric,
    pub bots: Vec<GradedBot<'a>>,
    /// Names the bots that share so much code that it was taken for a starter.
    pub crowd_warning: Option<String>,
}

/// One attempt, and the students who get the same total for it.
pub(crate) struct GradedBot<'a> {
    pub(super) rubric: &'a Rubric,
    pub candidate: &'a Candidate,
    pub grade: Arc<Grade>,
    pub(super) students: Vec<Student<'a>>,
    pub(super) policy: StudentPolicy,
    pub choice: Choice,
    /// For the teacher. They change no mark.
    pub flags: Vec<String>,
}

impl<'a> GradedClass<'a> {
    /// Grades the candidates in parallel, and calls `on_bot` after each.
    pub fn grade(
        rubric: &'a Rubric,
        candidates: &'a [Candidate],
        background: &Background,
        executor: &Executor,
        on_bot: impl Fn() + Sync,
    ) -> Result<GradedClass<'a>, Problem> {
        for test in &rubric.tests {
            candidates.iter().try_for_each(|candidate| test.criterion.admit(candidate))?;
        }
        let graded = executor.in_parallel(&Vec::from_iter(candidates), |executor, candidate| {
            grade_students(rubric, candidate, executor).inspect(|_| on_bot())
        });
        let mut bots = Vec::new();
        let graded = graded.into_iter().collect::<Result<Vec<_>, _>>()?;
        // A late attempt that counts may be a copy, where the imported one is not.
        let counted = Vec::from_iter(graded.iter().map(|bots| bots[0].candidate.clone()));
        let (copies, crowd_warning) =
            copy_flags(&counted, background, &rubric.plan.lineup.config, executor)?;
        for (graded, copy) in graded.into_iter().zip(copies) {
            for mut bot in graded {
                bot.flags.extend(copy.clone());
                bots.push(bot);
            }
        }
        Ok(GradedClass { rubric, bots, crowd_warning })
    }

    /// Each student with their bot, which the members of a group share.
    pub fn students(&self) -> Vec<(Student<'a>, &GradedBot<'a>)> {
        let each = self.bots.iter().map(|bot| bot.students.iter().map(move |&it| (it, bot)));
        each.flatten().collect()
    }
}

/// Grades each attempt that could be the best of one of a candidate's students, once.
fn grade_students<'a>(
    rubric: &'a Rubric,
    entered: &'a Candidate,
    executor: &Executor,
) -> Result<Vec<GradedBot<'a>>, Problem> {
    let (mut grades, mut bots) = (HashMap::new(), Vec::<GradedBot<'a>>::new());
    let attempt_of =
        |choice: &Choice| choice.attempt.map_or(entered, |it| &entered.other_attempts[it]);
    let after_penalty =
        |earned: Marks, choice: &Choice| earned.0 - rubric.penalty(earned, choice.days_late).0;
    for (member, student) in entered.students().into_iter().enumerate() {
        let policy = entered
            .policies
            .get(member)
            .cloned()
            .unwrap_or_else(|| StudentPolicy::as_imported(entered));
        // Withheld marks could be the best, so they count as more than any.
        let mut best = None::<(u64, &Choice, Arc<Grade>)>;
        for choice in &policy.choices {
            let beats = |marks: u64| best.as_ref().is_none_or(|(best, ..)| marks > *best);
            if !beats(after_penalty(rubric.total(), choice)) {
                continue;
            }
            let left = |choice: &Choice| after_penalty(rubric.total(), choice) as f64;
            let kept = policy.entered().map_or(1.0, |it| (left(it) / left(choice)).min(1.0));
            let grade: &Arc<Grade> = match grades.entry((choice.attempt, kept.to_bits())) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    let program = program_of(&attempt_of(choice).entrant);
                    let entered = Entered { program: program_of(&entered.entrant), kept };
                    new.insert(Arc::new(rubric.grade(executor, program, entered)?))
                }
            };
            let marks = grade.earned(rubric).map_or(u64::MAX, |it| after_penalty(it, choice));
            if beats(marks) {
                best = Some((marks, choice, grade.clone()));
            }
        }
        let (_, choice, grade) = best.expect("a policy has a choice");
        let is_same = |bot: &&mut GradedBot<'_>| {
            (&bot.choice, bot.policy.due, &bot.policy.adjustment)
                == (choice, policy.due, &policy.adjustment)
        };
        if let Some(shared) = bots.last_mut().filter(is_same) {
            shared.students.push(student);
            continue;
        }
        let machine = grade.machine_fault.iter().map(|fault| {
            let (reason, message) = (fault.reason(), fault.message());
            format!("`{reason}` ended a game twice, so look at its marks: {message}")
        });
        let of_tests = grade.results.iter().filter_map(|result| result.flag.clone());
        let flags = choice.flags.iter().cloned().chain(machine).chain(of_tests).collect();
        let (candidate, choice, students) = (attempt_of(choice), choice.clone(), vec![student]);
        bots.push(GradedBot { rubric, candidate, grade, students, policy, choice, flags });
    }
    Ok(bots)
}

impl GradedBot<'_> {
    /// In the rubric's order.
    pub fn results(&self) -> impl Iterator<Item = (&Test, &TestResult)> {
        self.rubric.tests.iter().zip(&self.grade.results)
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
