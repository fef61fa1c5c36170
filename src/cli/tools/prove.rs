//! `ttt prove`.

use std::process::ExitCode;

use clap::Args;
use serde_json::json;

use crate::analysis::trial::Trials;
use crate::analysis::{self, AskCommand, Blame, DEFAULT_POSITIONS, Loss, ProofVerdict, Purpose};
use crate::arbiter::Forfeit;
use crate::cli::flags::RuleFlags;
use crate::cli::{Outcome, announce};
use crate::config::options::OPENING;
use crate::executor::Executor;
use crate::report::ForfeitEntry;
use crate::report::render::describe_proof;
use crate::support::{Inputs, Origin, text};
use crate::terminal::Console;

/// Play a bot against every possible line, and show its shortest loss
#[derive(Args)]
#[command(after_help = "Example:\n  ttt prove my_bot.lua")]
pub(in crate::cli) struct Prove {
    /// A name that `ttt players` lists, a .lua file or a bot's folder
    player: String,
    /// The most positions to play through; a slow bot gets fewer
    #[arg(long, value_name = "N", default_value_t = text::grouped(DEFAULT_POSITIONS).replace(',', "_"))]
    positions: String,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Prove {
    pub fn run(self, json: bool) -> Outcome {
        let positions = Origin::of_flag("--positions", &self.positions)
            .whole_number("--positions", 1..=100_000_000)?;
        let mut inputs = Inputs::default();
        let spec = self.rules.spec(&mut inputs)?.without(&[&OPENING]);
        let plan = super::plan_for_one("prove", &spec, &self.player, &mut inputs)?;
        announce(&plan, &inputs, json)?;
        let program = plan.lineup.entrants[0].program().expect("the plan has one bot");
        let trials =
            Trials { executor: &Executor::new(None), config: &plan.lineup.config, program };
        let proof = analysis::prove(trials, plan.schedule.seed, positions, Purpose::Advice)?;
        let (console, loss) = (Console::output(), proof.loss.as_ref());
        let ask = proof.spot.as_ref().map(|spot| AskCommand::new(&plan, &self.player).at(spot));
        if json {
            let mistake = loss.and_then(|Loss { line, turn, blame, .. }| match blame {
                Blame::Blunder { better } => {
                    Some(json!({ "after": turn, "move": line.moves[*turn], "better": better }))
                }
                _ => None,
            });
            let forfeit = loss.and_then(|Loss { line, turn, .. }| {
                Some(ForfeitEntry::from(&Forfeit {
                    seat: line.seat,
                    after: *turn,
                    fault: line.forfeit.clone()?,
                }))
            });
            console.json(&json!({
                "verdict": proof.verdict(), "seat": loss.map(|loss| loss.line.seat),
                "moves": loss.map(|loss| &loss.line.moves), "mistake": mistake, "forfeit": forfeit,
                "ask": ask, "complete": proof.is_complete(), "positions": proof.coverage.positions,
                "seeds": proof.coverage.seeds, "games": proof.games, "seed": plan.schedule.seed,
                "out_of_steps": proof.coverage.is_out_of_steps,
            }))?;
        } else {
            console.print(format_args!(
                "\n{}",
                describe_proof(
                    console.layout(),
                    &proof,
                    &plan.lineup.entrants[0],
                    &plan.lineup.config.pieces
                )
            ))?;
            if let Some(command) = ask {
                console
                    .line(format_args!("To see the turn again, with its prints:\n  {command}"))?;
            }
        }
        Ok(if proof.verdict() == ProofVerdict::Loses {
            ExitCode::FAILURE
        } else {
            ExitCode::SUCCESS
        })
    }
}
