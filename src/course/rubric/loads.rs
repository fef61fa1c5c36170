//! `Loads`: the bot loads. One that does not gets no marks for any test.

use super::{Criterion, TestKind};
use crate::course::grading::{BotGames, TestResult};
use crate::support::Problem;

pub(super) const KIND: TestKind = TestKind {
    name: "Loads",
    fields: &[],
    example: "Loads(marks: 10)",
    needs_board: false,
    read: |_, _| Ok(Box::new(Loads)),
};

struct Loads;

impl Criterion for Loads {
    fn title(&self) -> String {
        "Loads".into()
    }

    fn run(&self, _: &mut BotGames<'_>) -> Result<TestResult, Problem> {
        Ok(TestResult::new(1.0, "It loads."))
    }
}
