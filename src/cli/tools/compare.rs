//! `ttt compare`.

use std::process::ExitCode;

use clap::Args;
use serde_json::json;

use super::Jobs;
use crate::analysis::{self, Compared};
use crate::cli::flags::RuleFlags;
use crate::cli::{Outcome, announce};
use crate::config::options::OPENING;
use crate::support::{Inputs, Origin};
use crate::terminal::tools::describe_comparison;
use crate::terminal::{Console, Progress};
use crate::tournament::StopReason;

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
    #[arg(long, value_name = "N", default_value = "2_000")]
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
        let mut inputs = Inputs::default();
        let spec = self.rules.overrides(&[(&OPENING, &self.opening)])?.spec(&mut inputs)?;
        let plan = spec.plan_among(&players, &mut inputs)?;
        if plan.lineup.entrants.len() != 2
            || plan.lineup.entrants.iter().any(|entrant| entrant.is_person())
        {
            let problem = Origin::of_flag("", &players.join(" ")).problem("compare takes two bots");
            return Err(problem.help("name a built-in or a script for each"));
        }
        let plan = match plan.settings.get(&OPENING) {
            Some(_) => plan,
            None => plan.with_opening_up_to(DEFAULT_OPENING),
        };
        announce(&plan, &inputs, json)?;
        let mut progress = Progress::new(games);
        let compared =
            analysis::compare(&plan, games, &self.jobs.executor(), move || progress.advance())?;
        if json {
            let Compared { verdict, findings, wins, forfeits } = compared;
            let (verdict, stronger) = match verdict {
                StopReason::Stronger(entrant) => {
                    (json!("stronger"), Some(&plan.lineup.entrants[entrant].name))
                }
                other => (json!(other), None),
            };
            let ([wins, losses], games) = (wins, findings.games);
            let forfeits = forfeits.map(|it| it.map_or(0, |(count, _)| count));
            Console::output().json(&json!({
                "stronger": stronger, "verdict": verdict,
                "players": [&plan.lineup.entrants[0].name, &plan.lineup.entrants[1].name],
                "games": games, "wins": wins, "draws": games - wins - losses, "losses": losses,
                "forfeits": forfeits[0], "opponent_forfeits": forfeits[1],
                "repeats": findings.repeats, "score": findings.score, "elo": findings.elo,
                "opening": plan.schedule.opening, "seed": plan.schedule.seed,
            }))?;
        } else {
            Console::output().print(format_args!("\n{}", describe_comparison(&compared, &plan)))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
