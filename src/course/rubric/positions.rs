//! `Positions`: the share of a positions file that the bot gets right.

use super::threshold::Threshold;
use super::{Criterion, TestEntry, TestKind};
use crate::analysis::cases::{Case, PositionsFile};
use crate::course::grading::{BotGames, Evidence, TestResult};
use crate::executor::Executor;
use crate::support::{Inputs, Problem, text};

pub(super) const KIND: TestKind = TestKind {
    name: "Positions",
    fields: &["file", "from", "at_least"],
    example: r#"Positions(marks: 10, file: "positions.txt", from: 0.5)"#,
    needs_board: true,
    read,
};

struct Positions {
    cases: Vec<Case>,
    threshold: Threshold,
}

fn read(entry: &TestEntry<'_>, inputs: &mut Inputs) -> Result<Box<dyn Criterion>, Problem> {
    let (field, threshold) = (entry.required("file")?, Threshold::read(&entry.fields)?);
    let path = inputs.locate(&field.path("file", "\"positions.txt\"")?, field);
    // A mistake within that file has a place of its own.
    let file = PositionsFile::read(&path, entry.rules, inputs)
        .map_err(|problem| if path.is_file() { problem } else { problem.at(field) })?;
    let cases = file.solved(entry.rules, &Executor::new(None), || {})?;
    Ok(Box::new(Positions { cases, threshold }))
}

impl Criterion for Positions {
    fn title(&self) -> String {
        "Positions".into()
    }

    fn run(&self, games: &mut BotGames<'_>) -> Result<TestResult, Problem> {
        let (mut right, mut first_wrong) = (0, None);
        for case in &self.cases {
            match games.ask(case)? {
                Some(result) if result.is_right() => right += 1,
                result => first_wrong = first_wrong.or(result),
            }
        }
        let share = f64::from(right) / self.cases.len() as f64;
        let all = text::counted(self.cases.len(), "position");
        let summary = format!("It got {right} of {all} right{}", self.threshold.describe(share));
        Ok(TestResult::new(self.threshold.earned(share), summary)
            .with(first_wrong.map(|result| Evidence::Case(Box::new(result)))))
    }
}
