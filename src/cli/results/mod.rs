//! The commands that read results files.

mod merge;
mod replay;
mod report;

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::Outcome;
use crate::store::Run;
use crate::support::{Inputs, Problem};

#[derive(Subcommand)]
pub(super) enum Command {
    Replay(replay::Replay),
    Report(report::Report),
    Merge(merge::Merge),
}

impl Command {
    pub fn run(self, json: bool) -> Outcome {
        match self {
            Command::Replay(command) => command.run(json),
            Command::Report(command) => command.run(json),
            Command::Merge(command) => command.run(json),
        }
    }
}

/// The arguments that pick a run.
#[derive(Args)]
struct RunArgs {
    /// A results file, such as results/class.db
    results: PathBuf,
    /// Read this run of the file, counted from 1 [default: the latest]
    #[arg(long, value_name = "N")]
    run: Option<u32>,
}

impl RunArgs {
    /// The run, with its file protected from every output.
    fn open(&self) -> Result<(Run, Inputs), Problem> {
        let (run, mut inputs) = (Run::open(&self.results, self.run)?, Inputs::default());
        inputs.protect(run.path());
        Ok((run, inputs))
    }
}
