//! The commands that help a bot's author.

use clap::Subcommand;

use super::Outcome;

#[derive(Subcommand)]
pub(super) enum Command {}

impl Command {
    pub fn run(self, _json: bool) -> Outcome {
        match self {}
    }
}
