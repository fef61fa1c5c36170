//! `ttt engine`.

use std::io;
use std::process::ExitCode;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::Outcome;
use super::flags::RuleFlags;
use super::tools::plan_for_one;
use crate::bots::external::Protocol;
use crate::config::options::OPENING;
use crate::engine;
use crate::support::{Inputs, Problem, text};
use crate::terminal::{self, Console};

/// Play under another manager, by Gomocup's or CodinGame's protocol on standard input and output
#[derive(Args)]
#[command(after_help = "Examples:\n  ttt engine minimax --protocol gomocup\n  \
    ttt engine my_bot.lua --protocol codingame")]
pub(super) struct Engine {
    /// A name that `ttt players` lists, a .lua file or a bot's folder
    player: String,
    /// Unless flags say otherwise, gomocup is five in a row, and codingame Ultimate with most_boards
    #[arg(long, value_name = "NAME", value_parser = protocol_parser())]
    protocol: Protocol,
    /// The time for a move, unless the manager gives one [default: 1000; codingame: 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=86_400_000))]
    ms: Option<u64>,
    #[command(flatten)]
    rules: RuleFlags,
}

fn protocol_parser() -> impl TypedValueParser<Value = Protocol> {
    PossibleValuesParser::new(Protocol::ALL.map(Protocol::name))
        .try_map(|name| Protocol::named(&name).ok_or("it is not a protocol"))
}

impl Engine {
    pub fn run(self, json: bool) -> Outcome {
        let (protocol, mut inputs) = (self.protocol, Inputs::default());
        let spec = engine::rules(protocol, self.rules.overrides(&[])?, &mut inputs)?;
        let spec = spec.without(&[&OPENING]);
        let plan = plan_for_one("engine", &spec, &self.player, &mut inputs)?;
        let rules = plan.rules();
        if rules.seats() != 2 || !protocol.has_game(rules.spec()) {
            return Err(Problem::new(format!(
                "{} cannot express {rules} for {}",
                protocol.name(),
                rules.seats()
            ))
            .help("gomocup is for a grid, and codingame for any board, both with two seats"));
        }
        inputs.warnings.iter().for_each(|warning| terminal::warn(warning));
        let time = Duration::from_millis(self.ms.unwrap_or(protocol.default_ms()));
        let stats = engine::Engine { protocol, spec, plan, time }
            .serve(io::stdin().lock(), io::stdout())?;
        if json {
            Console::output().json(&stats)?;
        }
        let Some(failure) = stats.failure else { return Ok(ExitCode::SUCCESS) };
        terminal::note(format_args!("The bot has failed: {}", text::one_line(&failure, 600)));
        Ok(ExitCode::FAILURE)
    }
}
