//! `ttt check`.

use std::process::ExitCode;
use std::sync::Mutex;

use clap::Args;
use serde_json::{Value, json};

use super::Jobs;
use crate::analysis::trial::Trials;
use crate::analysis::{self, AskCommand, Checkup};
use crate::arbiter::Fault;
use crate::cli::flags::RuleFlags;
use crate::cli::{Outcome, announce};
use crate::course;
use crate::executor::Entrant;
use crate::support::{Inputs, Problem, text};
use crate::terminal::tools::describe_checkup;
use crate::terminal::{Console, Progress};

/// Load bots, look for common mistakes, and try them out from every seat
#[derive(Args)]
#[command(
    after_help = "Examples:\n  ttt check my_bot.lua\n  ttt check \"class/*\" --game ultimate"
)]
pub(in crate::cli) struct Check {
    /// A script's name, a .lua file, a bot's folder, a student's zip, a folder of bots or a pattern
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<String>,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Check {
    pub fn run(self, json: bool) -> Outcome {
        let mut inputs = Inputs::default();
        let plan = self.rules.spec(&mut inputs)?.plan_for_tool(&[], &mut inputs)?;
        let candidates = course::candidates(&mut inputs, &self.paths)?;
        let entrants: Vec<_> = candidates.iter().map(|it| it.entrant.clone()).collect();
        if let Some(Entrant { name, .. }) = entrants.iter().find(|it| it.source().is_none()) {
            return Err(Problem::new(format!(
                "{name} is not a script, so there is nothing to check"
            ))
            .help("give a .lua file or a bot's folder"));
        }
        let plan = plan.with_entrants(entrants);
        announce(&plan, &inputs, json)?;
        let (config, seed, opening) =
            (&plan.lineup.config, plan.schedule.seed, plan.schedule.opening);
        let progress = Mutex::new(Progress::of(plan.lineup.entrants.len() as u64, "bots"));
        let programs = Vec::from_iter(plan.lineup.entrants.iter().filter_map(Entrant::program));
        let checkups = self.jobs.executor().in_parallel(&programs, move |executor, program| {
            let checkup = analysis::check(Trials { executor, config, program }, seed, opening);
            _ = progress.lock().map(|mut bar| bar.advance());
            checkup
        });
        let checkups = checkups.into_iter().collect::<Result<Vec<_>, _>>()?;

        let (console, bots) = (Console::output(), plan.lineup.entrants.iter().zip(&checkups));
        let failed = checkups.iter().filter(|checkup| checkup.failure.is_some()).count();
        if json {
            console
                .json(&json!({ "bots": bots.map(to_json).collect::<Vec<_>>(), "seed": seed }))?;
        } else {
            let is_class = checkups.len() > 1;
            for (bot, checkup) in candidates.iter().zip(&checkups) {
                let entrant = Entrant { label: Some(bot.title()), ..bot.entrant.clone() };
                let ask = AskCommand::new(&plan, &bot.typed);
                console.print(format_args!(
                    "\n{}",
                    describe_checkup(checkup, &entrant, config, &ask, is_class)
                ))?;
            }
            if is_class {
                let all = text::counted(checkups.len(), "bot");
                console.line(format_args!(
                    "\nChecked {all}: {} ok, {failed} failed.",
                    checkups.len() - failed
                ))?;
            }
        }
        Ok(if failed > 0 { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }
}

fn to_json((entrant, checkup): (&Entrant, &Checkup)) -> Value {
    let problem = |fault: &Fault, kind: &str| {
        let (message, line) = (fault.to_string(), fault.line());
        json!({ "message": message, "line": line, "kind": kind })
    };
    let failure = checkup.fault().map(|fault| problem(fault, fault.reason().name()));
    let warnings = checkup.warnings.iter().map(|warning| problem(warning, "warning"));
    let Checkup { games, wins, losses, tactics, words, budget_share, .. } = checkup;
    json!({
        "name": entrant.name, "label": entrant.label, "ok": failure.is_none(),
        "problems": failure.into_iter().chain(warnings).collect::<Vec<_>>(),
        "games": games, "wins": wins, "draws": games - wins - losses, "losses": losses,
        "missed_wins": tactics.wins.missed, "missed_blocks": tactics.blocks.missed,
        "word_share": words.map(|(found, all)| found as f64 / all as f64),
        "budget_share": budget_share,
    })
}
