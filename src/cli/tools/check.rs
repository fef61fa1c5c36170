//! `ttt check`.

use std::process::ExitCode;
use std::sync::Mutex;

use clap::Args;
use serde::Serialize;

use super::Jobs;
use super::test::AddTo;
use crate::analysis::cases::Found;
use crate::analysis::trial::TrialRunner;
use crate::analysis::{self, AskCommand, CheckResult};
use crate::arbiter::Fault;
use crate::cli::flags::{ProgramFlags, RuleFlags};
use crate::cli::{Outcome, announce};
use crate::course;
use crate::executor::Entrant;
use crate::support::{Origin, Problem, text};
use crate::terminal::tools::describe_check;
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
    add_to: AddTo,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    programs: ProgramFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Check {
    pub fn run(self, json: bool) -> Outcome {
        let mut inputs = self.programs.inputs();
        let plan = self.rules.spec(&mut inputs)?.plan_for_tool(&[], &mut inputs)?;
        let candidates = course::candidates(&mut inputs, &self.paths)?;
        let entrants: Vec<_> = candidates.iter().map(|it| it.entrant.clone()).collect();
        if let Some(Entrant { name, .. }) = entrants.iter().find(|it| !it.is_users_program()) {
            return Err(Problem::new(format!(
                "{name} is not a script, so there is nothing to check"
            ))
            .help("give a .lua file or a bot's folder"));
        }
        candidates
            .iter()
            .try_for_each(|it| plan.admit(&it.entrant, &Origin::of_flag("", &it.typed)))?;
        let plan = plan.with_entrants(entrants);
        let add = self.add_to.open(plan.rules(), &mut inputs, json)?;
        announce(&plan, &inputs, json)?;
        let (config, seed, opening) =
            (&plan.lineup.config, plan.schedule.seed, plan.schedule.opening);
        let progress = Mutex::new(Progress::of(plan.lineup.entrants.len() as u64, "bots"));
        let programs = Vec::from_iter(plan.lineup.entrants.iter().filter_map(Entrant::program));
        let results = self.jobs.executor().in_parallel(&programs, move |executor, program| {
            let result = analysis::check(TrialRunner { executor, config, program }, seed, opening);
            _ = progress.lock().map(|mut bar| bar.advance());
            result
        });
        let results = results.into_iter().collect::<Result<Vec<_>, _>>()?;

        let (console, bots) = (Console::output(), plan.lineup.entrants.iter().zip(&results));
        let failed = results.iter().filter(|result| result.failure.is_some()).count();
        if json {
            console.json(&CheckJson { bots: bots.map(to_json).collect(), seed })?;
        } else {
            let is_class = results.len() > 1;
            for (bot, result) in candidates.iter().zip(&results) {
                let entrant = Entrant { label: Some(bot.title()), ..bot.entrant.clone() };
                let ask = AskCommand::new(&plan, &bot.typed);
                console.print(format_args!(
                    "\n{}",
                    describe_check(result, &entrant, config, &ask, is_class)
                ))?;
            }
            if is_class {
                let all = text::counted(results.len(), "bot");
                console.line(format_args!(
                    "\nChecked {all}: {} ok, {failed} failed.",
                    results.len() - failed
                ))?;
            }
        }
        add(&Vec::from_iter(results.iter().flat_map(|it| Found::in_check(it, plan.rules()))))?;
        Ok(if failed > 0 { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }
}

#[derive(Serialize)]
struct CheckJson<'a> {
    bots: Vec<BotJson<'a>>,
    seed: u64,
}

#[derive(Serialize)]
struct BotJson<'a> {
    name: &'a str,
    label: Option<&'a str>,
    ok: bool,
    problems: Vec<ProblemJson>,
    games: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    missed_wins: u64,
    missed_blocks: u64,
    word_share: Option<f64>,
    budget_share: f64,
}

#[derive(Serialize)]
struct ProblemJson {
    message: String,
    line: Option<u32>,
    kind: &'static str,
}

fn to_json<'a>((entrant, result): (&'a Entrant, &CheckResult)) -> BotJson<'a> {
    let problem =
        |fault: &Fault, kind| ProblemJson { message: fault.to_string(), line: fault.line(), kind };
    let failure = result.fault().map(|fault| problem(fault, fault.reason().name()));
    let warnings = result.warnings.iter().map(|warning| problem(warning, "warning"));
    let &CheckResult { games, wins, losses, words, budget_share, .. } = result;
    let [missed_wins, missed_blocks] = result.tactics.each_ref().map(|chances| chances.missed);
    BotJson {
        name: &entrant.name,
        label: entrant.label.as_deref(),
        ok: failure.is_none(),
        problems: failure.into_iter().chain(warnings).collect(),
        games,
        wins,
        draws: games - wins - losses,
        losses,
        missed_wins,
        missed_blocks,
        word_share: words.map(|(found, all)| found as f64 / all as f64),
        budget_share,
    }
}
