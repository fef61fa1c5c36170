//! `NeverForfeits`: the bot forfeits no trial game, and no game of another test.

use super::{Criterion, Stage, TestKind};
use crate::course::grading::{BotGames, Evidence, TestResult};
use crate::support::{Problem, text};

pub(super) const KIND: TestKind = TestKind {
    name: "NeverForfeits",
    fields: &[],
    example: "NeverForfeits(marks: 10)",
    needs_board: false,
    read: |_, _| Ok(Box::new(NeverForfeits)),
};

struct NeverForfeits;

impl Criterion for NeverForfeits {
    fn title(&self) -> String {
        "Never forfeits".into()
    }

    fn run(&self, games: &mut BotGames<'_>) -> Result<TestResult, Problem> {
        let all = text::counted(games.count, "game");
        let summary = match games.forfeits {
            0 if games.forfeits_in_proof => {
                "It forfeited when every line was played against it.".into()
            }
            0 => return Ok(TestResult::new(1.0, format!("It forfeited none of {all}."))),
            forfeits => format!("It forfeited {forfeits} of {all}."),
        };
        Ok(TestResult::new(0.0, summary).with(games.earliest_forfeit.as_ref().map(Evidence::game)))
    }

    fn stage(&self) -> Stage {
        Stage::Last
    }

    fn needs_trials(&self) -> bool {
        true
    }
}
