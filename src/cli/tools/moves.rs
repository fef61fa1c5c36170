//! The flag that sets up a position.

use clap::Args;

use crate::rules::Cell;
use crate::support::{Origin, Problem};

#[derive(Args)]
pub(in crate::cli) struct Moves {
    /// The moves so far, in quotes: "b2 a1"
    #[arg(long)]
    moves: Option<String>,
    // Taken only to be refused with the fix.
    #[arg(hide = true)]
    unquoted: Vec<String>,
}

impl Moves {
    /// Whether the flag was typed, even with no moves.
    pub fn is_typed(&self) -> bool {
        self.moves.is_some()
    }

    pub fn given(&self) -> Result<Origin, Problem> {
        let moves = self.moves.as_deref().unwrap_or_default();
        if self.unquoted.is_empty() {
            return Ok(Origin::of_flag("--moves", moves));
        }
        let stray = self.unquoted.join(" ");
        let problem = Origin::of_flag("", &stray).problem("this belongs to no flag");
        let is_move =
            |text: &str| text.parse::<Cell>().is_ok() || Cell::parse_column(text).is_some();
        if moves.is_empty() && !is_move(&self.unquoted[0]) {
            return Err(problem.help("leave it out; to see a whole game, use ttt play"));
        }
        let all = format!("{moves} {stray}");
        Err(problem.help(format!("moves go in one pair of quotes: --moves \"{}\"", all.trim())))
    }
}
