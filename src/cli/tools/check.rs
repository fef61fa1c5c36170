//! `ttt check`.

use std::path::Path;
use std::process::ExitCode;

use clap::Args;
use serde_json::{Value, json};

use super::Jobs;
use crate::analysis::{self, Checkup};
use crate::arbiter::Fault;
use crate::class::{self, Candidate};
use crate::cli::{Outcome, announce};
use crate::players::Entrant;
use crate::setup::player_spec::PlayerSpec;
use crate::setup::{Context, Origin, Plan, Problem, RuleFlags, bot_files, files, roster};
use crate::terminal::Console;
use crate::terminal::tools::describe_checkup;
use crate::text;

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
        let mut plan = self.rules.draft()?.plan_for_tool(&[])?;
        let (typed, entrants): (Vec<_>, Vec<_>) =
            self.gather(&mut plan.context)?.into_iter().unzip();
        let plan = Plan { roster: entrants.into(), ..plan };
        announce(&plan, json)?;
        let (terms, seed, opening) = (&plan.terms, plan.seed, plan.opening);
        let work = |entrant: &Entrant| analysis::check(terms, entrant, seed, opening);
        let checkups = analysis::in_parallel(&plan.roster, self.jobs.count(), work);
        let checkups = checkups.into_iter().collect::<Result<Vec<_>, _>>()?;

        let (console, bots) = (Console::output(), plan.roster.iter().zip(&checkups));
        let failed = checkups.iter().filter(|checkup| checkup.failure.is_some()).count();
        if json {
            console
                .json(&json!({ "bots": bots.map(to_json).collect::<Vec<_>>(), "seed": seed }))?;
        } else {
            let is_class = checkups.len() > 1;
            for ((entrant, checkup), typed) in bots.zip(&typed) {
                console.print(format_args!(
                    "\n{}",
                    describe_checkup(checkup, entrant, terms, typed, is_class)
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

    /// Each bot, after what names it in a command. They never meet, so two may share a name.
    fn gather(&self, context: &mut Context) -> Result<Vec<(String, Entrant)>, Problem> {
        let mut bots = Vec::new();
        for typed in &self.paths {
            let (path, origin) = (files::portable(typed), Origin::of_flag("", typed));
            if let zips @ [_, ..] = &class::zips(&path)[..] {
                let unpacked = zips.iter().map(|zip| Candidate::unpacked(context, zip));
                bots.extend(unpacked.map(|it| (it.typed, it.entrant)));
                continue;
            }
            let mut spec = PlayerSpec::parse(typed, &origin)?;
            let is_no_bot = path.exists() && !bot_files::is_bot(&path);
            if bot_files::is_definitions(&path) || is_no_bot && self.paths.len() > 1 {
                // A shell's own `class/*` brings along all else that lies there.
                if !bot_files::is_lua(&path) && files::file_name(&path) != "names.csv" {
                    context.warnings.push(format!(
                        "{typed} is left out: it is no .lua file and has no main.lua"
                    ));
                }
                continue;
            } else if is_no_bot && path.is_dir() {
                spec.target =
                    format!("{}/*", glob::Pattern::escape(typed.trim_end_matches(['/', '\\'])));
            }
            for (entrant, _) in roster::resolve(context, std::slice::from_ref(&spec))? {
                let Some(bot) = entrant.bot() else {
                    let problem = origin.problem(format!(
                        "{} is no script, so there is nothing to check",
                        entrant.name
                    ));
                    return Err(problem.help("give a .lua file or a bot's folder"));
                };
                let member = Path::new(&spec.target).with_file_name(&bot.script.title);
                let is_pattern = spec.target.contains(['*', '?']);
                bots.push((
                    if is_pattern { member.display().to_string() } else { typed.clone() },
                    entrant,
                ));
            }
        }
        if bots.is_empty() {
            return Err(Problem::new("none of these is a bot")
                .help("give a .lua file, or a folder with a main.lua"));
        }
        Ok(bots)
    }
}

fn to_json((entrant, checkup): (&Entrant, &Checkup)) -> Value {
    let problem = |fault: &Fault, kind: &str| json!({ "message": fault.to_string(), "line": fault.line(), "kind": kind });
    let failure = checkup.fault().map(|fault| problem(fault, fault.reason().name()));
    let warnings = checkup.warnings.iter().map(|warning| problem(warning, "warning"));
    let Checkup { games, wins, losses, tactics, words, budget_share, .. } = checkup;
    json!({
        "name": entrant.name, "label": entrant.label, "ok": failure.is_none(),
        "problems": failure.into_iter().chain(warnings).collect::<Vec<_>>(),
        "games": games, "wins": wins, "draws": games - wins - losses, "losses": losses,
        "missed_wins": tactics.wins.missed, "missed_blocks": tactics.blocks.missed,
        "word_share": words.map(|(found, all)| found as f64 / all as f64), "budget_share": budget_share,
    })
}
