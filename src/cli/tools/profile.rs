//! `ttt profile`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use serde::Serialize;

use super::{Moves, check_page, plan_for_one};
use crate::analysis::trial::TrialRunner;
use crate::analysis::{self, profile};
use crate::arbiter::Forfeit;
use crate::cli::flags::RuleFlags;
use crate::cli::{Outcome, announce};
use crate::config::options::OPENING;
use crate::executor::Executor;
use crate::report::ForfeitEntry;
use crate::support::output::{self, Access};
use crate::support::{Inputs, Origin, files};
use crate::terminal::tools::describe_profile;
use crate::terminal::{self, BOLD, Console, describe_fault, paint};

/// Show where a script's steps go, by function and by line
#[derive(Args)]
#[command(after_help = "Without --moves it plays trial games. --moves \"\" is the first move.\n\n\
    Examples:\n  ttt profile my_bot.lua\n  ttt profile my_bot.lua --moves \"b2 a1\" -o profile.html")]
pub(in crate::cli) struct Profile {
    /// A script's name, a .lua file or a bot's folder
    bot: String,
    #[command(flatten)]
    moves: Moves,
    /// Also write a page with a flame graph
    #[arg(short, long, value_name = "FILE.html")]
    output: Option<PathBuf>,
    /// How many moves are a random opening, made before the bot loads [default: 0 with --moves]
    #[arg(long, value_name = "N")]
    opening: Option<String>,
    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(Serialize)]
struct ProfileJson<'a> {
    #[serde(flatten)]
    profile: &'a profile::Profile,
    forfeit: Option<ForfeitEntry>,
    seed: u64,
}

impl Profile {
    pub fn run(self, json: bool) -> Outcome {
        let (mut inputs, given) = (Inputs::default(), self.moves.given()?);
        let overrides = self.rules.overrides(&[(&OPENING, &self.opening)])?;
        let mut spec = overrides.spec(&mut inputs)?;
        if self.moves.is_typed() {
            spec = spec.without(&[&OPENING]);
        }
        let plan = plan_for_one("profile", &spec.with(overrides.settings), &self.bot, &mut inputs)?;
        let bot = &plan.lineup.entrants[0];
        let Some((program, source)) = bot.program().zip(bot.source()) else {
            return Err(Origin::of_flag("", &self.bot)
                .problem("only a Lua script has steps to profile")
                .help("give a .lua file or a bot's folder"));
        };
        let (seed, opening) = (plan.schedule.seed, plan.schedule.opening);
        let read = || {
            analysis::read_moves(plan.rules(), analysis::deal(seed).with_opening(opening), &given)
        };
        let position = self.moves.is_typed().then(read).transpose()?;
        self.output.iter().try_for_each(|path| check_page(&inputs, path, "a profile"))?;
        announce(&plan, &inputs, json)?;

        let runner =
            TrialRunner { executor: &Executor::new(None), config: &plan.lineup.config, program };
        let profile = profile::profile(runner, seed, opening, position)?;
        if let Some(path) = &self.output {
            // It holds the bot's source.
            output::write(path, profile::page(&profile, source).as_bytes(), Access::Private)?;
        }
        let console = Console::output();
        if json {
            let forfeit = profile.forfeit.as_ref().map(ForfeitEntry::from);
            console.json(&ProfileJson { profile: &profile, forfeit, seed })?;
        } else {
            let (name, summary) = (paint(BOLD, bot.title()), profile.summary());
            console.print(format_args!(
                "\n{name}: {summary}.\n\n{}",
                describe_profile(&profile, source)
            ))?;
            if let Some(Forfeit { fault, .. }) = &profile.forfeit {
                let (reason, details) = (fault.reason(), describe_fault(fault, bot));
                console.print(format_args!("\n{name} forfeits ({reason}):\n{details}"))?;
            }
        }
        self.output
            .iter()
            .for_each(|path| terminal::note(format!("Wrote {}.", files::shown(path))));
        Ok(if profile.forfeit.is_some() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }
}
