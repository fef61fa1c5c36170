//! `ttt ladder`.

use std::process::ExitCode;

use clap::Args;

use super::client::LinkFlag;
use crate::cli::Outcome;
use crate::host::Visibility;
use crate::support::text;
use crate::terminal::{Console, plain_table};
use crate::web::{LadderRow, LadderView};

/// Show the class server's ladder
#[derive(Args)]
#[command(after_help = "Example:\n  ttt ladder --link \"https://bots.example.edu/#/link/...\"")]
pub(in crate::cli) struct Ladder {
    #[command(flatten)]
    link: LinkFlag,
}

impl Ladder {
    pub fn run(self, json: bool) -> Outcome {
        let (ladder, console) =
            (self.link.client()?.get::<LadderView>("ladder")?, Console::output());
        if json {
            console.json(&ladder)?;
            return Ok(ExitCode::SUCCESS);
        }
        let heading = ["Rank", "Name", "Rating", "95% range", "Rank range", "Games", ""];
        if !ladder.standings.is_empty() {
            console.line(plain_table(&heading, ladder.standings.iter().map(row), |column| {
                column == 1 || column == 6
            }))?;
        }
        console.line(match ladder.visibility {
            Visibility::Hidden => "The teacher has hidden the ladder from students.",
            Visibility::Frozen => "The teacher has frozen the ladder: this is how it stood then.",
            Visibility::Open if ladder.standings.iter().all(|row| row.boss) => {
                "No bot is on the ladder yet."
            }
            Visibility::Open if ladder.settled => "The ladder has settled.",
            Visibility::Open => "Games are being played.",
        })?;
        if let Some(boss) = ladder.next_boss {
            console
                .line(format_args!("The next boss to beat is {}.", text::one_line(&boss, 100)))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn row(row: &LadderRow) -> Vec<String> {
    fn range<N: PartialEq + std::fmt::Display>(ends: Option<(N, N)>) -> String {
        ends.map(
            |(low, high)| if low == high { low.to_string() } else { format!("{low} to {high}") },
        )
        .unwrap_or_default()
    }
    let placement = row
        .placement
        .map(|[played, all]| format!("placing a new version, {played} of {all} games"));
    vec![
        row.rank.map_or(if row.boss { "boss" } else { "" }.into(), |rank| rank.to_string()),
        text::one_line(&row.name, 100),
        row.rating.map(|it| it.to_string()).unwrap_or_default(),
        range(row.low.zip(row.high)),
        range(row.rank_low.zip(row.rank_high)),
        text::grouped(row.games),
        Vec::from_iter(row.me.then(|| "you".into()).into_iter().chain(placement)).join("; "),
    ]
}
