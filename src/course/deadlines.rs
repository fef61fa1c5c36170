//! Decides, before any game, which of each student's attempts may count and how late they are.

use std::collections::BTreeSet;
use std::path::Path;

use super::gradebook::{Adjustment, Adjustments, KnownStudents};
use super::import::{Attempt, LatePolicy, Ledger, StudentRecord, Time};
use super::rubric::LateRule;
use super::{Candidate, Rubric};
use crate::support::{Inputs, Problem, text};

/// How many students an error names.
const MAX_NAMED: usize = 30;

/// What decides one student's mark, beside the rubric's tests.
#[derive(Clone, Default)]
pub(crate) struct StudentPolicy {
    pub due: Option<Time>,
    /// Whether `due` is the student's own.
    pub is_extension: bool,
    pub adjustment: Adjustment,
    /// The attempts of which the best counts. The first wins a tie.
    pub choices: Vec<Choice>,
}

/// An attempt that may count.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Choice {
    /// An index into [`Candidate::other_attempts`], or `None` for the candidate itself.
    pub attempt: Option<usize>,
    pub time: Option<Time>,
    pub is_late: bool,
    /// 0 if that is not known.
    pub days_late: u64,
    /// How it differs from the newest upload. They name nobody, so its authors may read them.
    pub flags: Vec<String>,
}

impl StudentPolicy {
    /// The attempt that is in the class's folder and so competes, if it may count.
    pub fn entered(&self) -> Option<&Choice> {
        self.choices.iter().find(|choice| choice.attempt.is_none())
    }

    /// The attempt that the import chose, with no penalty.
    pub fn as_imported(candidate: &Candidate) -> StudentPolicy {
        let (is_late, flags) = (candidate.is_late, candidate.flags.clone());
        StudentPolicy {
            choices: vec![Choice { is_late, flags, ..Choice::default() }],
            ..StudentPolicy::default()
        }
    }
}

/// Gives each candidate its students' policies, from the rubric's `late` and a sheet of `adjustments`.
pub(crate) fn set_terms(
    rubric: &mut Rubric,
    candidates: &mut [Candidate],
    adjustments: Option<&Path>,
) -> Result<(), Problem> {
    let adjustments = adjustments.map(|path| read_adjustments(rubric, candidates, path));
    let adjustments = adjustments.transpose()?.unwrap_or_default();
    let Rubric { late, inputs, .. } = rubric;
    let mut class = Class { rule: late.as_ref(), inputs, no_time: Vec::new(), no_due: Vec::new() };
    for candidate in candidates {
        let students = candidate.students();
        let students: Vec<_> =
            students.iter().map(|it| (it.title(), adjustments.get(it.id))).collect();
        for (member, (title, adjustment)) in students.into_iter().enumerate() {
            let policy =
                class.policy(candidate, member, title, adjustment.cloned().unwrap_or_default());
            candidate.policies.push(policy);
        }
    }
    class.refuse_unknown_lateness()
}

fn read_adjustments(
    rubric: &mut Rubric,
    candidates: &[Candidate],
    path: &Path,
) -> Result<Adjustments, Problem> {
    // The class's sheet also serves when one of its students is graded again.
    let classes: BTreeSet<_> =
        candidates.iter().flat_map(|it| &it.owner).map(|it| it.class()).collect();
    let ledgers = classes.into_iter().map(Ledger::read);
    let ledgers = ledgers.collect::<Result<Vec<_>, _>>()?;
    let classmates = ledgers.iter().flat_map(Ledger::students);
    let graded = candidates.iter().flat_map(Candidate::students).map(|student| student.id);
    let ids =
        Vec::from_iter(BTreeSet::from_iter(graded.chain(classmates.map(|it| it.id.as_str()))));
    KnownStudents { ids: &ids, full_marks: rubric.total() }
        .read_adjustments(&mut rubric.inputs, path)
}

struct Class<'a> {
    rule: Option<&'a LateRule>,
    inputs: &'a mut Inputs,
    /// The students whose penalty cannot be worked out, for lack of a time or of a deadline.
    no_time: Vec<String>,
    no_due: Vec<String>,
}

impl Class<'_> {
    fn policy(
        &mut self,
        candidate: &mut Candidate,
        member: usize,
        title: String,
        adjustment: Adjustment,
    ) -> StudentPolicy {
        let owner = candidate.owner.as_ref();
        let student = owner.and_then(|owner| owner.members.get(member)).cloned();
        let policy = owner.map(|owner| owner.policy).unwrap_or_default();
        let usual = policy.due.or(self.rule.and_then(|rule| rule.due));
        let own = adjustment.due.or(student.as_ref().and_then(|it| it.due));
        let policy = LatePolicy {
            due: own.or(usual),
            // With a penalty, late work counts only if it earns more.
            accept_late: self.rule.is_none() && policy.accept_late,
        };
        let is_extension = match own.zip(usual) {
            Some((own, usual)) => own.is_after(usual),
            None => adjustment.due.is_some(),
        };
        // With no time and no penalty, work is taken to be within an extension.
        let is_excused = own.is_some() && self.rule.is_none();
        let attempts = with_adjusted_times(student.as_ref(), &adjustment, is_excused);
        let is_usual = self.rule.is_none() && own.is_none() && adjustment.submitted.is_none();
        let first = match &student {
            Some(student) if is_usual => student.counted,
            Some(student) => {
                let fixed = candidate.problem().is_none().then(|| student.attempt());
                policy.choose(&attempts, fixed)
            }
            None => 0,
        };
        let is_other_choice = |&at: &usize| {
            let attempt = &attempts[at];
            self.rule.is_some() && at != first && attempt.has_code && policy.is_late(attempt)
        };
        let indices =
            Vec::from_iter([first].into_iter().chain((0..attempts.len()).filter(is_other_choice)));

        if self.rule.is_some() && adjustment.marks.is_none() {
            let mut chosen = indices.iter().map(|&at| &attempts[at]).filter(|it| it.has_code);
            if chosen.any(|attempt| attempt.is_marked_late) {
                self.no_time.push(title);
            } else if policy.due.is_none() && attempts[first].time.is_some() {
                self.no_due.push(title);
            }
        }
        let choice = |at: usize| {
            let (time, is_late) = (attempts[at].time, policy.is_late(&attempts[at]));
            let days_late = time.zip(policy.due).map_or(0, |(time, due)| time.days_after(due));
            let Some(student) = &student else {
                return Choice { attempt: None, time, is_late, days_late, flags: Vec::new() };
            };
            let attempt = candidate.load_attempt(self.inputs, student, at);
            let flags = match is_usual {
                true => candidate.flags.clone(),
                false => {
                    let bot = attempt.map_or(&*candidate, |it| &candidate.other_attempts[it]);
                    let own = bot.choice_flag.iter().cloned();
                    own.chain(passed_over(&attempts, at, self.rule.is_some())).collect()
                }
            };
            Choice { attempt, time, is_late, days_late, flags }
        };
        let choices = indices.into_iter().map(choice).collect();
        StudentPolicy { due: policy.due, is_extension, adjustment, choices }
    }

    fn refuse_unknown_lateness(&self) -> Result<(), Problem> {
        let (students, lack, fix) = match (&self.no_time[..], &self.no_due[..]) {
            ([], []) => return Ok(()),
            ([], students) => (
                students,
                "there is no deadline for",
                "import with --due, or write late: (per_day: 0.1, due: \"2027-03-01 17:00\")",
            ),
            (students, _) => (
                students,
                "the download gives no time for the late work of",
                "give --adjustments a spreadsheet with the columns id and submitted",
            ),
        };
        let more = (students.len() > MAX_NAMED)
            .then(|| text::counted(students.len() - MAX_NAMED, "other"));
        let names = text::listed(students.iter().take(MAX_NAMED).chain(&more), "and");
        let problem = Problem::new(format!("`late` cannot be applied: {lack} {names}")).help(fix);
        Err(self.rule.iter().fold(problem, |problem, rule| problem.at(&rule.origin)))
    }
}

/// A student's attempts, or the one of a bot that was not imported. `submitted` is the time of the
/// newest, and of any that the platform only marks as late.
fn with_adjusted_times(
    student: Option<&StudentRecord>,
    adjustment: &Adjustment,
    is_excused: bool,
) -> Vec<Attempt> {
    let mut attempts = student.map_or(vec![Attempt::default()], |it| it.attempts.clone());
    let newest = attempts.iter().rposition(|it| it.has_code).unwrap_or(attempts.len() - 1);
    for (at, attempt) in attempts.iter_mut().enumerate() {
        if adjustment.submitted.is_some() && (at == newest || attempt.is_marked_late) {
            (attempt.time, attempt.is_marked_late) = (adjustment.submitted, false);
        }
        attempt.is_marked_late &= !is_excused;
    }
    attempts
}

/// A flag for each attempt with code that is newer than the one that is `graded`.
fn passed_over(attempts: &[Attempt], graded: usize, has_penalty: bool) -> Vec<String> {
    let why = if has_penalty { "earns no more after the penalty" } else { "was not graded" };
    let flag = |attempt: &Attempt| {
        // A source's name may hold a partner's id.
        let name = attempt.time.map_or("a newer attempt".into(), |_| attempt.title());
        format!("{name} is late, and {why}")
    };
    let mut flags: Vec<_> =
        attempts[graded + 1..].iter().filter(|it| it.has_code).map(flag).collect();
    flags.dedup();
    flags
}
