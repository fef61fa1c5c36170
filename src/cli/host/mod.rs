//! The commands of the class server, and those with which students reach it.

mod client;
mod invite;
mod ladder;
mod serve;
mod submit;

use clap::Subcommand;

use super::Outcome;

#[derive(Subcommand)]
pub(super) enum Command {
    Host(serve::Serve),
    Invite(invite::Invite),
    Submit(submit::Submit),
    Ladder(ladder::Ladder),
}

impl Command {
    pub fn run(self, json: bool) -> Outcome {
        match self {
            Command::Host(command) => command.run(json),
            Command::Invite(command) => command.run(json),
            Command::Submit(command) => command.run(json),
            Command::Ladder(command) => command.run(json),
        }
    }
}
