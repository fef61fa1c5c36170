//! Marks in the forms that scripts and spreadsheets take.

use serde::Serialize;

use super::{GradedBot, GradedClass, Reader, TestResult};
use crate::course::import::Time;
use crate::course::{Marks, Student};
use crate::report;

/// The columns of the CSV that come after those of the tests.
const LAST_COLUMNS: [&str; 12] = [
    "problem",
    "flags",
    "group",
    "practice",
    "earned",
    "due",
    "submitted",
    "days_late",
    "penalty",
    "set_marks",
    "added",
    "note",
];

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Status {
    Passed,
    Failed,
    Withheld,
    Pending,
}

impl Status {
    pub fn of(result: &TestResult) -> Status {
        match result.earned {
            None if result.is_pending => Status::Pending,
            None => Status::Withheld,
            Some(_) if result.is_passed() => Status::Passed,
            Some(_) => Status::Failed,
        }
    }
}

/// One of `students` in `--json`.
#[derive(Serialize)]
pub(crate) struct StudentJson<'a> {
    name: &'a str,
    label: Option<&'a str>,
    score: Option<Marks>,
    max_score: Marks,
    tests: Vec<TestJson<'a>>,
    late: bool,
    problem: Option<String>,
    flags: &'a [String],
    withheld: bool,
    group: Option<&'a str>,
    earned: Option<Marks>,
    due: Option<Time>,
    submitted: Option<Time>,
    days_late: u64,
    penalty: Option<Marks>,
    set_marks: Option<Marks>,
    added: f64,
    note: Option<&'a str>,
}

#[derive(Serialize)]
struct TestJson<'a> {
    name: &'a str,
    score: Option<Marks>,
    max_score: Marks,
    status: Status,
    output: String,
}

impl GradedBot<'_> {
    /// Why it has no total, or no bot.
    fn problem(&self) -> Option<String> {
        let withheld = || Some(format!("marks are withheld: {}", self.why_withheld()?));
        self.candidate.problem().map(String::from).or_else(withheld)
    }

    /// The id of the entrant that a group's members share.
    pub(super) fn group(&self) -> Option<&str> {
        self.candidate.group().map(|_| self.candidate.entrant.name.as_str())
    }

    /// The entry of one of its students.
    pub fn to_json<'a>(&'a self, student: Student<'a>) -> StudentJson<'a> {
        let tests = self.results().zip(self.outputs(Reader::Here));
        let tests = tests.map(|((test, result), output)| TestJson {
            name: &test.name,
            score: result.marks(test),
            max_score: test.marks,
            status: Status::of(result),
            output,
        });
        StudentJson {
            name: student.id,
            label: student.label,
            score: self.total(),
            max_score: self.rubric.total(),
            tests: tests.collect(),
            late: self.choice.is_late,
            problem: self.problem(),
            flags: &self.flags,
            withheld: self.total().is_none(),
            group: self.group(),
            earned: self.earned(),
            due: self.policy.due,
            submitted: self.choice.time,
            days_late: self.choice.days_late,
            penalty: self.penalty(),
            set_marks: self.policy.adjustment.marks,
            added: self.added(),
            note: self.policy.adjustment.note.as_deref(),
        }
    }

    /// The cells under [`LAST_COLUMNS`].
    fn last_cells(&self) -> [String; LAST_COLUMNS.len()] {
        let load_fault = self.grade.load_fault.as_ref().map(|fault| fault.message().into());
        let adjustment = &self.policy.adjustment;
        [
            cell(self.problem().or(load_fault)),
            self.flags.join("; "),
            cell(self.group()),
            yes_or_no(self.rubric.is_practice()).into(),
            cell(self.earned()),
            cell(self.policy.due),
            cell(self.choice.time),
            self.choice.days_late.to_string(),
            cell(self.penalty()),
            cell(adjustment.marks),
            self.added().to_string(),
            cell(adjustment.note.as_ref()),
        ]
    }
}

impl GradedClass<'_> {
    /// A row for each student, whether there was a bot or not. Withheld marks are empty cells.
    pub fn to_csv(&self) -> std::io::Result<Vec<u8>> {
        let tests = self.rubric.tests.iter().map(|test| test.name.as_str());
        let heading = ["id", "name", "late", "marks", "max_marks"].into_iter().chain(tests);
        let heading = heading.chain(LAST_COLUMNS).map(String::from).collect();
        let rows = self.students().into_iter().map(|(student, bot)| {
            let student = [student.id, student.name(), yes_or_no(bot.choice.is_late)];
            let marks = [bot.total(), Some(self.rubric.total())].into_iter();
            let marks = marks.chain(bot.results().map(|(test, result)| result.marks(test)));
            let cells = student.into_iter().map(String::from).chain(marks.map(cell));
            cells.chain(bot.last_cells()).collect()
        });
        report::spreadsheet([heading].into_iter().chain(rows))
    }
}

fn cell(value: Option<impl ToString>) -> String {
    value.map(|it| it.to_string()).unwrap_or_default()
}

fn yes_or_no(holds: bool) -> &'static str {
    if holds { "yes" } else { "no" }
}
