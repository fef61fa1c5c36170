//! `ttt compare`.

use std::process::ExitCode;

use clap::Args;
use serde_json::json;

use super::Jobs;
use crate::analysis::{self, Compared};
use crate::cli::{Outcome, announce};
use crate::setup::{Origin, Plan, Problem, RuleFlags};
use crate::terminal::tools::describe_comparison;
use crate::terminal::{Console, Progress};
use crate::text;
use crate::tournament::Verdict;

/// Without one, two bots that draw no random numbers would have only two games to play.
const DEFAULT_OPENING: u32 = 2;

/// Play two bots until it is clear which is stronger, or that they are level
#[derive(Args)]
#[command(after_help = "Example:\n  ttt compare new_bot.lua old_bot.lua --game ultimate")]
pub(in crate::cli) struct Compare {
    /// A name that `ttt players` lists, a .lua file or a bot's folder
    a: String,
    /// The player to measure it against
    b: String,
    /// The most games to play
    #[arg(long, value_name = "N", default_value = "2000")]
    games: String,
    /// Random moves that start each pair of games [default: the match file's, else 2]
    #[arg(long, value_name = "N")]
    opening: Option<String>,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Compare {
    pub fn run(self, json: bool) -> Outcome {
        let games =
            Origin::of_flag("--games", &self.games).whole_number("--games", 2..=1_000_000_000)?;
        let players = [self.a.clone(), self.b.clone()];
        let plan = self.rules.draft()?.plan_among(&players)?;
        if plan.roster.len() != 2 || plan.roster.iter().any(|entrant| entrant.is_human()) {
            let problem = Origin::of_flag("", &players.join(" ")).problem("compare takes two bots");
            return Err(problem.help("name a built-in or a script for each"));
        }
        let plan = Plan { opening: self.opening(&plan)?, ..plan };
        announce(&plan, json)?;
        let mut progress = Progress::new(games);
        let compared =
            analysis::compare(&plan, games, self.jobs.count(), move || progress.count_game())?;
        if json {
            let Compared { verdict, findings, wins, forfeits } = compared;
            let (verdict, stronger) = match verdict {
                Verdict::Stronger(entrant) => (json!("stronger"), Some(&plan.roster[entrant].name)),
                other => (json!(other), None),
            };
            Console::output().json(&json!({
                "stronger": stronger, "verdict": verdict, "games": findings.games, "repeats": findings.repeats,
                "score": findings.score, "elo": findings.elo, "wins": wins, "forfeits": forfeits.map(|it| it.map_or(0, |it| it.0)),
                "opening": plan.opening, "seed": plan.seed,
            }))?;
        } else {
            Console::output()
                .print(format_args!("\n{}", describe_comparison(&compared, &plan.roster)))?;
        }
        Ok(ExitCode::SUCCESS)
    }

    fn opening(&self, plan: &Plan) -> Result<u32, Problem> {
        let longest = |wanted| crate::setup::longest_opening(&plan.terms.rules, wanted);
        let Some(given) = self.opening.as_ref().map(|text| Origin::of_flag("--opening", text))
        else {
            return Ok(if plan.opening > 0 { plan.opening } else { longest(DEFAULT_OPENING) });
        };
        let wanted = given.whole_number("--opening", 0..=4095)? as u32;
        match longest(wanted) {
            reached if reached == wanted => Ok(wanted),
            reached => Err(given
                .problem(format!(
                    "this game has no room for an opening of {}",
                    text::counted(wanted, "move")
                ))
                .help(format!("ask for {}", reached.div_ceil(2)))),
        }
    }
}
