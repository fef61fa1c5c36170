//! `ttt prove`.

use std::process::ExitCode;

use clap::Args;
use serde::Serialize;

use super::test::AddTo;
use crate::analysis::cases::Found;
use crate::analysis::trial::TrialRunner;
use crate::analysis::{
    self, AskCommand, DEFAULT_POSITIONS, Loss, LossCause, Proof, ProofVerdict, Purpose,
};
use crate::arbiter::Forfeit;
use crate::cli::flags::RuleFlags;
use crate::cli::{Outcome, announce};
use crate::config::options::OPENING;
use crate::executor::Executor;
use crate::report::ForfeitEntry;
use crate::report::render::describe_proof;
use crate::rules::{Cell, Seat};
use crate::support::{Inputs, Origin, text};
use crate::terminal::Console;

/// Play a bot against every possible line, and show its shortest loss
#[derive(Args)]
#[command(after_help = "Example:\n  ttt prove my_bot.lua")]
pub(in crate::cli) struct Prove {
    /// A name that `ttt players` lists, a .lua file or a bot's folder
    player: String,
    /// The maximum number of positions to play through; a slow bot gets fewer
    #[arg(long, value_name = "N", default_value_t = text::grouped(DEFAULT_POSITIONS).replace(',', "_"))]
    positions: String,
    #[command(flatten)]
    add_to: AddTo,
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
        let add = self.add_to.open(plan.rules(), &mut inputs, json)?;
        announce(&plan, &inputs, json)?;
        let program = plan.lineup.entrants[0].program().expect("the plan has one bot");
        let trials =
            TrialRunner { executor: &Executor::new(None), config: &plan.lineup.config, program };
        let proof = analysis::prove(trials, plan.schedule.seed, positions, Purpose::Advice)?;
        let (console, seed) = (Console::output(), plan.schedule.seed);
        let ask = proof.turn.as_ref().map(|turn| AskCommand::new(&plan, &self.player).at(turn));
        if json {
            console.json(&to_json(&proof, ask, seed))?;
        } else {
            let (entrant, pieces) = (&plan.lineup.entrants[0], &plan.lineup.config.pieces);
            let text = describe_proof(console.layout(), &proof, entrant, pieces);
            let ask = ask.map(|it| format!("To see the turn again, with its prints:\n  {it}\n"));
            console.print(format_args!("\n{text}{}", ask.unwrap_or_default()))?;
        }
        let losing_seed = proof.turn.as_ref().map_or(seed, |turn| turn.seed);
        add(proof.loss.as_ref().and_then(|loss| Found::in_loss(loss, losing_seed)).as_slice())?;
        Ok(if proof.loss.is_some() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }
}

#[derive(Serialize)]
struct ProofJson<'a> {
    verdict: ProofVerdict,
    seat: Option<Seat>,
    moves: Option<&'a [Cell]>,
    mistake: Option<MistakeJson<'a>>,
    forfeit: Option<ForfeitEntry>,
    ask: Option<String>,
    complete: bool,
    positions: u64,
    seeds: u64,
    games: u64,
    seed: u64,
    out_of_steps: bool,
}

#[derive(Serialize)]
struct MistakeJson<'a> {
    after: usize,
    r#move: Cell,
    better: &'a [Cell],
}

fn to_json(proof: &Proof, ask: Option<String>, seed: u64) -> ProofJson<'_> {
    let loss = proof.loss.as_ref();
    ProofJson {
        verdict: proof.verdict(),
        seat: loss.map(|loss| loss.line.seat),
        moves: loss.map(|loss| &loss.line.moves[..]),
        mistake: loss.and_then(|Loss { line, turn, cause, .. }| {
            let LossCause::Blunder { better } = cause else { return None };
            Some(MistakeJson { after: *turn, r#move: line.moves[*turn], better })
        }),
        forfeit: loss.and_then(|Loss { line, turn, .. }| {
            Some((&Forfeit { seat: line.seat, after: *turn, fault: line.forfeit.clone()? }).into())
        }),
        ask,
        complete: proof.is_complete(),
        positions: proof.coverage.positions,
        seeds: proof.coverage.seeds,
        games: proof.games,
        seed,
        out_of_steps: proof.coverage.is_out_of_steps,
    }
}
