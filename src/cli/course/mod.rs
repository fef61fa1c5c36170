//! The commands that run a course.

mod feedback;
mod grade;
mod import;
mod init;
mod outputs;

use clap::Subcommand;

use super::Outcome;

#[derive(Subcommand)]
pub(super) enum Command {
    Init(init::Init),
    Import(import::Import),
    Grade(grade::Grade),
}

impl Command {
    pub fn run(self, json: bool) -> Outcome {
        match self {
            Command::Init(command) => command.run(json),
            Command::Import(command) => command.run(json),
            Command::Grade(command) => command.run(json),
        }
    }
}
