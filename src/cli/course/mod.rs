//! The commands that run a course.

mod background;
mod grade;
mod gradebook;
mod handout;
mod import;
mod init;
mod outputs;
mod similar;

use clap::Subcommand;

use super::Outcome;
use crate::support::text;
use crate::terminal::{BOLD, paint};

#[derive(Subcommand)]
pub(super) enum Command {
    Init(init::Init),
    Handout(handout::Handout),
    Import(import::Import),
    Grade(grade::Grade),
    Similar(similar::Similar),
}

impl Command {
    pub fn run(self, json: bool) -> Outcome {
        match self {
            Command::Init(command) => command.run(json),
            Command::Handout(command) => command.run(json),
            Command::Import(command) => command.run(json),
            Command::Grade(command) => command.run(json),
            Command::Similar(command) => command.run(json),
        }
    }
}

/// Lines under a heading, or nothing if there are none.
fn section(heading: &str, lines: Vec<String>) -> String {
    let body: String =
        lines.iter().map(|line| format!("  {}\n", text::one_line(line, 600))).collect();
    if lines.is_empty() { body } else { format!("{}\n{body}\n", paint(BOLD, heading)) }
}
