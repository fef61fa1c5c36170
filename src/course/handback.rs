//! Marks in the forms that scripts, spreadsheets and Gradescope take.

use serde::Serialize;

use super::grading::Finding;
use super::{Candidate, Grade, Marks, Rubric, Student};
use crate::report;
use crate::support::text;

/// One bot, with all that is handed back.
pub(crate) struct Marked<'a> {
    pub candidate: &'a Candidate,
    pub grade: Grade,
    /// For the teacher. They change no mark.
    pub flags: Vec<String>,
}

/// Each student with their bot, which the members of a group share.
pub(crate) fn by_student<'a>(class: &'a [Marked<'a>]) -> Vec<(Student<'a>, &'a Marked<'a>)> {
    let students = |marked: &'a Marked<'a>| {
        marked.candidate.students().into_iter().map(move |student| (student, marked))
    };
    class.iter().flat_map(students).collect()
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    Passed,
    Failed,
    Withheld,
}

impl Status {
    fn of(finding: &Finding) -> Status {
        match finding.marks {
            None => Status::Withheld,
            Some(_) if finding.is_passed => Status::Passed,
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
pub(crate) struct GradescopeResults<'a> {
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

impl Marked<'_> {
    /// Why marks are withheld, if any are.
    pub fn why_withheld(&self, rubric: &Rubric) -> Option<String> {
        let tests = rubric.tests.iter().zip(&self.grade.findings);
        let failed = tests.filter(|(_, finding)| finding.marks.is_none());
        let mut names: Vec<_> = failed.filter_map(|(it, _)| Some(it.opponent()?.title())).collect();
        names.sort();
        names.dedup();
        let noun = if names.len() == 1 { "opponent" } else { "opponents" };
        (!names.is_empty()).then(|| format!("the {noun} {} failed", text::listed(&names, "and")))
    }

    /// Why it has no total, or no bot.
    fn problem(&self, rubric: &Rubric) -> Option<String> {
        let withheld = || Some(format!("marks are withheld: {}", self.why_withheld(rubric)?));
        self.candidate.problem().map(String::from).or_else(withheld)
    }

    /// The id of the entrant that a group's members share.
    fn group(&self) -> Option<&str> {
        self.candidate.group().map(|_| self.candidate.entrant.name.as_str())
    }

    /// The row of one of its students. `outputs` has each test's text.
    pub fn to_json<'a>(
        &'a self,
        rubric: &'a Rubric,
        student: Student<'a>,
        outputs: Vec<String>,
    ) -> StudentJson<'a> {
        let tests = rubric.tests.iter().zip(&self.grade.findings).zip(outputs);
        let tests = tests.map(|((test, finding), output)| TestJson {
            name: &test.name,
            score: finding.marks,
            max_score: test.marks,
            status: Status::of(finding),
            output,
        });
        StudentJson {
            name: student.id,
            label: student.label,
            score: self.grade.total(),
            max_score: rubric.total(),
            tests: tests.collect(),
            late: self.candidate.is_late,
            problem: self.problem(rubric),
            flags: &self.flags,
            withheld: self.grade.total().is_none(),
            group: self.group(),
        }
    }

    /// `summary` is the text for the whole submission, and `outputs` has each test's.
    pub fn to_gradescope<'a>(
        &'a self,
        rubric: &'a Rubric,
        summary: String,
        outputs: Vec<String>,
    ) -> GradescopeResults<'a> {
        let tests = rubric.tests.iter().zip(&self.grade.findings).zip(outputs);
        let tests = tests.map(|((test, finding), output)| GradescopeTest {
            name: &test.name,
            result: finding.marks.map(|score| GradescopeScore {
                score,
                max_score: test.marks,
                status: Status::of(finding),
            }),
            output,
            // While one test is not published, Gradescope shows a student no total.
            visibility: if finding.marks.is_some() { "visible" } else { "after_published" },
        });
        let total = self.grade.total();
        let entry = total.map(|value| LeaderboardEntry { name: "Marks", value, order: "desc" });
        GradescopeResults {
            score: self.grade.total_so_far(),
            output: summary,
            output_format: "text",
            test_output_format: "text",
            tests: tests.collect(),
            leaderboard: entry.into_iter().collect(),
            extra_data: ExtraData { flags: &self.flags, withheld: total.is_none() },
        }
    }
}

/// A row for each student, whether there was a bot or not. Withheld marks are empty cells.
pub(crate) fn marks_csv(rubric: &Rubric, class: &[Marked<'_>]) -> std::io::Result<Vec<u8>> {
    let tests = rubric.tests.iter().map(|test| test.name.as_str());
    let heading = ["id", "name", "late", "marks", "max_marks"].into_iter().chain(tests);
    let heading = heading.chain(["problem", "flags", "group"]).map(String::from).collect();
    let row = |(student, marked): (Student<'_>, &Marked<'_>)| {
        let Marked { candidate, grade, flags } = marked;
        let late = if candidate.is_late { "yes" } else { "no" };
        let student = [student.id, student.name(), late].map(String::from);
        let marks = [grade.total(), Some(rubric.total())].into_iter();
        let marks = marks.chain(grade.findings.iter().map(|finding| finding.marks));
        let marks = marks.map(|marks| marks.map(|it| it.to_string()).unwrap_or_default());
        let problem =
            marked.problem(rubric).or(grade.unloaded.as_ref().map(|it| it.message().into()));
        let remarks = [
            problem.unwrap_or_default(),
            flags.join("; "),
            marked.group().unwrap_or_default().into(),
        ];
        student.into_iter().chain(marks).chain(remarks).collect()
    };
    report::spreadsheet([heading].into_iter().chain(by_student(class).into_iter().map(row)))
}
