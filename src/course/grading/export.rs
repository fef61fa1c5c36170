//! Marks in the forms that scripts and spreadsheets take.

use serde::Serialize;

use super::{GradedBot, GradedClass, Reader, TestResult};
use crate::course::{Marks, Student};
use crate::report;

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Status {
    Passed,
    Failed,
    Withheld,
}

impl Status {
    pub fn of(result: &TestResult) -> Status {
        match result.earned {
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
            late: self.candidate.is_late,
            problem: self.problem(),
            flags: &self.flags,
            withheld: self.total().is_none(),
            group: self.group(),
        }
    }
}

impl GradedClass<'_> {
    /// A row for each student, whether there was a bot or not. Withheld marks are empty cells.
    pub fn to_csv(&self) -> std::io::Result<Vec<u8>> {
        let tests = self.rubric.tests.iter().map(|test| test.name.as_str());
        let heading = ["id", "name", "late", "marks", "max_marks"].into_iter().chain(tests);
        let heading =
            heading.chain(["problem", "flags", "group", "practice"]).map(String::from).collect();
        let rows = self.students().into_iter().map(|(student, bot)| {
            let late = yes_or_no(bot.candidate.is_late);
            let student = [student.id, student.name(), late].map(String::from);
            let marks = [bot.total(), Some(self.rubric.total())].into_iter();
            let marks = marks.chain(bot.results().map(|(test, result)| result.marks(test)));
            let marks = marks.map(|marks| marks.map(|it| it.to_string()).unwrap_or_default());
            let problem =
                bot.problem().or(bot.grade.load_fault.as_ref().map(|it| it.message().into()));
            let remarks = [
                problem,
                Some(bot.flags.join("; ")),
                bot.group().map(String::from),
                Some(yes_or_no(self.rubric.is_practice()).into()),
            ];
            student.into_iter().chain(marks).chain(remarks.map(Option::unwrap_or_default)).collect()
        });
        report::spreadsheet([heading].into_iter().chain(rows))
    }
}

fn yes_or_no(holds: bool) -> &'static str {
    if holds { "yes" } else { "no" }
}
