//! Gradescope's `results.json`.

use serde::Serialize;

use super::export::Status;
use super::{GradedBot, Reader};
use crate::course::Marks;

/// Students read `output`, and only staff `extra_data`.
#[derive(Serialize)]
struct Results<'a> {
    /// The format requires it whenever a test has no score.
    score: Marks,
    output: String,
    output_format: &'static str,
    test_output_format: &'static str,
    /// An error in the staff file is printed with the line that it is on.
    stdout_visibility: Visibility,
    tests: Vec<Test>,
    leaderboard: Vec<LeaderboardEntry>,
    extra_data: ExtraData<'a>,
}

/// While one test is not published, Gradescope shows a student no total.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
enum Visibility {
    Visible,
    AfterPublished,
    Hidden,
}

#[derive(Serialize)]
struct Test {
    name: String,
    #[serde(flatten)]
    score: Option<Score>,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<Status>,
    output: String,
    visibility: Visibility,
}

#[derive(Serialize)]
struct Score {
    score: Marks,
    max_score: Marks,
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
    /// The student reads `notes` after the total. If the same bot's `practice` marks are given, they
    /// are all that shows until these are published.
    pub fn to_gradescope(
        &self,
        practice: Option<&GradedBot<'_>>,
        notes: &[String],
    ) -> std::io::Result<String> {
        let shown = practice.unwrap_or(self);
        let name = self.group().map_or(self.candidate.entrant.title(), |_| "Your group");
        let mut output = shown.summary(name, Reader::AtHome);
        output.extend(notes.iter().map(|note| format!("Note: {note}.\n")));
        let tests = match practice {
            None => self.gradescope_tests().collect(),
            Some(practice) => {
                let hidden = |test| Test { visibility: Visibility::AfterPublished, ..test };
                let total = Test {
                    name: "Final marks".into(),
                    score: None,
                    status: None,
                    output: self.summary(name, Reader::AtHome),
                    visibility: Visibility::AfterPublished,
                };
                let tests = practice.gradescope_tests().map(Test::for_practice).chain([total]);
                tests.chain(self.gradescope_tests().map(hidden)).collect()
            }
        };
        let entry = |value| LeaderboardEntry { name: "Marks", value, order: "desc" };
        let of_tests = || self.results().filter_map(|(test, result)| result.marks(test)).sum();
        let results = Results {
            score: self.total().unwrap_or_else(of_tests),
            output,
            output_format: "text",
            test_output_format: "text",
            stdout_visibility: Visibility::Hidden,
            tests,
            leaderboard: shown.total().map(entry).into_iter().collect(),
            extra_data: ExtraData { flags: &self.flags, withheld: self.total().is_none() },
        };
        Ok(serde_json::to_string_pretty(&results)? + "\n")
    }

    fn gradescope_tests(&self) -> impl Iterator<Item = Test> {
        self.results().zip(self.outputs(Reader::AtHome)).map(|((test, result), output)| {
            let marks = result.marks(test);
            Test {
                name: test.name.clone(),
                score: marks.map(|score| Score { score, max_score: test.marks }),
                status: marks.map(|_| Status::of(result)),
                output,
                visibility: match marks.is_some() || result.is_pending {
                    true => Visibility::Visible,
                    false => Visibility::AfterPublished,
                },
            }
        })
    }
}

impl Test {
    /// With its marks in its name, so that they add to no total.
    fn for_practice(self) -> Test {
        let marks = self.score.iter().map(|it| format!(" ({} out of {})", it.score, it.max_score));
        let name = format!("Practice: {}{}", self.name, String::from_iter(marks));
        Test { name, score: None, visibility: Visibility::Visible, ..self }
    }
}
