//! `NeverLoses`: no line of play beats the bot.

use super::{Criterion, Stage, TestKind};
use crate::analysis::{DEFAULT_POSITIONS, Purpose, steps_per_proof_move};
use crate::course::grading::{BotGames, Evidence, TestResult};
use crate::executor::GameConfig;
use crate::support::{Problem, text};

const FORFEITS: &str = "It forfeits, and a forfeit is a loss.";

pub(super) const KIND: TestKind = TestKind {
    name: "NeverLoses",
    fields: &["positions"],
    example: "NeverLoses(marks: 10)",
    needs_board: true,
    read: |entry, _| {
        let positions = entry.number("positions", 1..=1_000_000_000)?;
        Ok(Box::new(NeverLoses { positions: positions.unwrap_or(DEFAULT_POSITIONS) }))
    },
};

struct NeverLoses {
    positions: u64,
}

impl Criterion for NeverLoses {
    fn title(&self) -> String {
        "Never loses".into()
    }

    fn run(&self, games: &mut BotGames<'_>) -> Result<TestResult, Problem> {
        let Some(proof) = games.prove(self.positions)? else {
            return Ok(TestResult::new(0.0, FORFEITS));
        };
        let lost = |evidence: Evidence| {
            let summary = if evidence.is_forfeit() { FORFEITS } else { "It can be beaten." };
            TestResult::new(0.0, summary).with(Some(evidence))
        };
        let coverage = &proof.coverage;
        let positions = text::counted(coverage.positions, "position");
        Ok(match &games.first_loss {
            _ if proof.loss.is_some() => lost(Evidence::Proof(Box::new(proof))),
            Some(trial) => lost(Evidence::game(trial)),
            None if coverage.is_out_of_steps => {
                let summary = format!(
                    "It is too slow to be tested: the proof stopped after {positions}, and an \
                     unfinished proof earns no marks.\n{}",
                    describe_proof_budget(games.runner.config, self.positions, games.max_steps())
                        .join("\n")
                );
                let flag = "too slow to finish the proof, though no loss was found".into();
                TestResult { flag: Some(flag), ..TestResult::new(0.0, summary) }
            }
            None if proof.is_complete() => TestResult::new(1.0, "No line of play beats it."),
            None => {
                let tried = match coverage.seeds {
                    0 => format!(
                        "every line of up to {} ({positions}), and {} against built-ins",
                        text::counted(coverage.depth, "move"),
                        text::counted(proof.games, "game")
                    ),
                    seeds => format!("every line, with {}", text::counted(seeds, "seed")),
                };
                TestResult::new(1.0, format!("No line of play that was tried beats it: {tried}."))
            }
        })
    }

    fn stage(&self) -> Stage {
        Stage::Proof
    }
}

/// Two sentences that tell a student how fast a bot must be to finish a proof of `positions`.
/// The games leave it over half of a rubric's `max_steps`, unless the bot is very slow.
pub(crate) fn describe_proof_budget(
    config: &GameConfig,
    positions: u64,
    max_steps: Option<u64>,
) -> [String; 2] {
    let purpose = Purpose::Marks { max_steps: max_steps.map_or(u64::MAX, |steps| steps / 2) };
    let steps = purpose.steps(&config.limits, positions);
    let total = text::grouped(steps);
    let [plain, random] =
        [false, true].map(|is_random| steps_per_proof_move(config, positions, steps, is_random));
    let if_random = match random < plain {
        true => format!(", or {} if the bot draws random numbers", text::grouped(random)),
        false => String::new(),
    };
    [
        format!("A bot has {total} steps for all of its moves in the proof together."),
        format!("An average of {} a move fits{if_random}.", text::grouped(plain)),
    ]
}
