//! Marks in the forms that scripts, spreadsheets and Gradescope take.

use serde::Serialize;

use super::{GradedBot, GradedClass, Reader, TestResult};
use crate::course::{Marks, Student};
use crate::report;

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    Passed,
    Failed,
    Withheld,
}

impl Status {
    fn of(result: &TestResult) -> Status {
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

/// Gradescope's `results.json`. Students read `output`, and only staff `extra_data`.
#[derive(Serialize)]
struct GradescopeResults<'a> {
    /// The format requires it whenever a test has no score.
    score: Marks,
    output: String,
    output_format: &'static str,
    test_output_format: &'static str,
    tests: Vec<GradescopeTest<'a>>,
    leaderboard: Vec<LeaderboardEntry>,
    extra_data: ExtraData<'a>,
}

#[derive(Serialize)]
struct GradescopeTest<'a> {
    name: &'a str,
    #[serde(flatten)]
    result: Option<GradescopeScore>,
    output: String,
    visibility: &'static str,
}

#[derive(Serialize)]
struct GradescopeScore {
    score: Marks,
    max_score: Marks,
    status: Status,
}

#[derive(Serialize)]
struct LeaderboardEntry {
    name: &'static str,
    value: Marks,
    order: &'static str,
}

#[derive(Serialize)]
struct ExtraData<'a> {
    flags: &'a [String],
    withheld: bool,
}

impl GradedBot<'_> {
    /// Why it has no total, or no bot.
    fn problem(&self) -> Option<String> {
        let withheld = || Some(format!("marks are withheld: {}", self.why_withheld()?));
        self.candidate.problem().map(String::from).or_else(withheld)
    }

    /// The id of the entrant that a group's members share.
    fn group(&self) -> Option<&str> {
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

    /// Gradescope's `results.json`. The student reads `notes` after the total.
    pub fn to_gradescope(&self, notes: &[String]) -> std::io::Result<String> {
        let tests = self.results().zip(self.outputs(Reader::AtHome));
        let tests = tests.map(|((test, result), output)| GradescopeTest {
            name: &test.name,
            result: result.marks(test).map(|score| GradescopeScore {
                score,
                max_score: test.marks,
                status: Status::of(result),
            }),
            output,
            // While one test is not published, Gradescope shows a student no total.
            visibility: if result.earned.is_some() { "visible" } else { "after_published" },
        });
        let name = self.group().map_or(self.candidate.entrant.title(), |_| "Your group");
        let mut output = self.summary(name, Reader::AtHome);
        output.extend(notes.iter().map(|note| format!("Note: {note}.\n")));
        let entry =
            self.total().map(|value| LeaderboardEntry { name: "Marks", value, order: "desc" });
        let results = GradescopeResults {
            score: self.results().filter_map(|(test, result)| result.marks(test)).sum(),
            output,
            output_format: "text",
            test_output_format: "text",
            tests: tests.collect(),
            leaderboard: entry.into_iter().collect(),
            extra_data: ExtraData { flags: &self.flags, withheld: self.total().is_none() },
        };
        Ok(serde_json::to_string_pretty(&results)? + "\n")
    }
}

impl GradedClass<'_> {
    /// A row for each student, whether there was a bot or not. Withheld marks are empty cells.
    pub fn to_csv(&self) -> std::io::Result<Vec<u8>> {
        let tests = self.rubric.tests.iter().map(|test| test.name.as_str());
        let heading = ["id", "name", "late", "marks", "max_marks"].into_iter().chain(tests);
        let heading = heading.chain(["problem", "flags", "group"]).map(String::from).collect();
        let rows = self.students().into_iter().map(|(student, bot)| {
            let late = if bot.candidate.is_late { "yes" } else { "no" };
            let student = [student.id, student.name(), late].map(String::from);
            let marks = [bot.total(), Some(self.rubric.total())].into_iter();
            let marks = marks.chain(bot.results().map(|(test, result)| result.marks(test)));
            let marks = marks.map(|marks| marks.map(|it| it.to_string()).unwrap_or_default());
            let problem =
                bot.problem().or(bot.grade.load_fault.as_ref().map(|it| it.message().into()));
            let remarks = [problem, Some(bot.flags.join("; ")), bot.group().map(String::from)];
            student.into_iter().chain(marks).chain(remarks.map(Option::unwrap_or_default)).collect()
        });
        report::spreadsheet([heading].into_iter().chain(rows))
    }
}
