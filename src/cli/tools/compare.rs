//! `ttt compare`.

use std::process::ExitCode;

use clap::Args;
use serde::Serialize;

use super::Jobs;
use crate::analysis::{self, ComparisonResult};
use crate::cli::flags::{ProgramFlags, RuleFlags};
use crate::cli::{Outcome, announce};
use crate::config::Plan;
use crate::config::options::{OPENING, OPENINGS};
use crate::support::Origin;
use crate::terminal::tools::describe_comparison;
use crate::terminal::{Console, Progress};
use crate::tournament::{Findings, StopReason};

/// Without one, two bots that draw no random numbers would have only two games to play.
const DEFAULT_OPENING: u32 = 2;

/// Play two bots until it is clear which is stronger, or that they are about equal
#[derive(Args)]
#[command(after_help = "Example:\n  ttt compare new_bot.lua old_bot.lua --game ultimate")]
pub(in crate::cli) struct Compare {
    /// A name that `ttt players` lists, a .lua file or a bot's folder
    a: String,
    /// The player to measure it against
    b: String,
    /// The maximum number of games
    #[arg(long, value_name = "N", default_value = "2_000")]
    games: String,
    /// Random moves that start each pair of games [default: the match file's, else 2]
    #[arg(long, value_name = "N")]
    opening: Option<String>,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    programs: ProgramFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

/// The figures are from the first player's side.
#[derive(Serialize)]
pub(super) struct CompareJson<'a> {
    stronger: Option<&'a str>,
    verdict: &'static str,
    players: [&'a str; 2],
    wins: u64,
    draws: u64,
    losses: u64,
    forfeits: u64,
    opponent_forfeits: u64,
    #[serde(flatten)]
    findings: Findings,
    opening: u32,
    seed: u64,
}

impl<'a> CompareJson<'a> {
    pub fn of(result: &ComparisonResult, plan: &'a Plan) -> CompareJson<'a> {
        let &ComparisonResult { verdict, findings, wins: [wins, losses], ref forfeits } = result;
        let players = [0, 1].map(|entrant| plan.lineup.entrants[entrant].name.as_str());
        let (verdict, stronger) = match verdict {
            StopReason::Stronger(entrant) => ("stronger", Some(players[entrant])),
            StopReason::Tied => ("level", None),
            StopReason::NothingNew => ("nothing_new", None),
            StopReason::OutOfGames => ("out_of_games", None),
        };
        let [forfeits, opponent_forfeits] =
            forfeits.each_ref().map(|it| it.as_ref().map_or(0, |(count, _)| *count));
        CompareJson {
            stronger,
            verdict,
            players,
            wins,
            draws: findings.games - wins - losses,
            losses,
            forfeits,
            opponent_forfeits,
            findings,
            opening: plan.schedule.opening,
            seed: plan.schedule.seed,
        }
    }
}

/// The plan with an opening, unless one was asked for.
pub(super) fn with_default_opening(plan: Plan) -> Plan {
    match plan.settings.get(&OPENING).or(plan.settings.get(&OPENINGS)) {
        Some(_) => plan,
        None => plan.with_opening_up_to(DEFAULT_OPENING),
    }
}

impl Compare {
    pub fn run(self, json: bool) -> Outcome {
        let games =
            Origin::of_flag("--games", &self.games).whole_number("--games", 2..=1_000_000_000)?;
        let players = [self.a.clone(), self.b.clone()];
        let mut inputs = self.programs.inputs();
        let spec = self.rules.overrides(&[(&OPENING, &self.opening)])?.spec(&mut inputs)?;
        let plan = spec.plan_among(&players, &mut inputs)?;
        if plan.lineup.entrants.len() != 2
            || plan.lineup.entrants.iter().any(|entrant| entrant.is_person())
        {
            let problem = Origin::of_flag("", &players.join(" ")).problem("compare takes two bots");
            return Err(problem.help("name a built-in or a script for each"));
        }
        let plan = with_default_opening(plan);
        announce(&plan, &inputs, json)?;
        let mut progress = Progress::new(games);
        let result =
            analysis::compare(&plan, games, &self.jobs.executor(), move || progress.advance())?;
        if json {
            Console::output().json(&CompareJson::of(&result, &plan))?;
        } else {
            Console::output().print(format_args!("\n{}", describe_comparison(&result, &plan)))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
