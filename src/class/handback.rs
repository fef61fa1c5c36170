//! Marks in the forms that spreadsheets and Gradescope take.

use serde_json::{Value, json};

use super::{Candidate, Grade, Rubric};
use crate::report;

/// One student, with all that is handed back.
pub(crate) struct Marked<'a> {
    pub candidate: &'a Candidate,
    pub grade: Grade,
    /// For each test: what it found, as plain text for the student.
    pub outputs: Vec<String>,
    /// For the teacher. They change no mark.
    pub flags: Vec<String>,
}

impl Marked<'_> {
    fn tests(&self, rubric: &Rubric) -> Vec<Value> {
        let tests = rubric.tests.iter().zip(&self.grade.findings).zip(&self.outputs);
        let entry = tests.map(|((test, finding), output)| {
            json!({
                "name": test.name,
                "score": finding.marks,
                "max_score": test.marks,
                "status": if finding.is_passed { "passed" } else { "failed" },
                "output": output,
            })
        });
        entry.collect()
    }

    /// Its row of `--json`.
    pub fn to_json(&self, rubric: &Rubric) -> Value {
        json!({
            "name": self.candidate.entrant.name,
            "label": self.candidate.entrant.label,
            "score": self.grade.total(),
            "max_score": rubric.total(),
            "tests": self.tests(rubric),
            "late": self.candidate.is_late,
            "problem": self.candidate.problem(),
            "flags": self.flags,
        })
    }

    /// Gradescope's `results.json`. Students read `output`, and only staff `extra_data`.
    pub fn to_gradescope(&self, rubric: &Rubric, output: &str) -> Value {
        let mut tests = self.tests(rubric);
        tests.iter_mut().for_each(|test| test["visibility"] = "visible".into());
        json!({
            "score": self.grade.total(),
            "output": output,
            "output_format": "text",
            "test_output_format": "text",
            "tests": tests,
            "leaderboard": [{"name": "Marks", "value": self.grade.total(), "order": "desc"}],
            "extra_data": {"flags": self.flags},
        })
    }
}

/// A row for each student, whether there was a bot or not.
pub(crate) fn marks_csv(rubric: &Rubric, class: &[Marked<'_>]) -> std::io::Result<Vec<u8>> {
    let tests = rubric.tests.iter().map(|test| test.name.as_str());
    let heading = ["id", "name", "late", "marks", "max_marks"].into_iter().chain(tests);
    let heading = heading.chain(["problem", "flags"]).map(String::from).collect();
    let row = |Marked { candidate, grade, flags, .. }: &Marked<'_>| {
        let late = if candidate.is_late { "yes" } else { "no" };
        let student = [&candidate.entrant.name, candidate.entrant.title(), late].map(String::from);
        let marks = [grade.total(), rubric.total()].into_iter();
        let marks = marks.chain(grade.findings.iter().map(|finding| finding.marks));
        let problem = candidate.problem().or(grade.unloaded.as_ref().map(|it| it.message()));
        let remarks = [problem.unwrap_or_default().into(), flags.join("; ")];
        student.into_iter().chain(marks.map(|it| it.to_string())).chain(remarks).collect()
    };
    report::spreadsheet([heading].into_iter().chain(class.iter().map(row)))
}
