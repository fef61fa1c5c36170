//! The confined processes in which scripts run, and the parent's side of each.
//!
//! A worker is this same program. It plays whole games in batches, one seat of a live game, or
//! every line against one bot.

mod call_tracker;
mod process;
pub(crate) mod protocol;
mod retries;
mod seat;
mod serve;
mod status_page;

use std::io;
use std::sync::Arc;

pub(super) use self::call_tracker::CallTracker;
pub(super) use self::seat::RemoteSeat;
pub(crate) use self::serve::serve;

use self::process::Process;
use self::protocol::ForcedForfeit;
use self::retries::Retries;
use super::{GameConfig, WorkerError};

/// The argument that makes this program a worker.
pub(crate) const ARGUMENT: &str = "--worker";

/// A process that is started when first needed, and replaced when it dies.
pub(super) struct Worker {
    pub config: Arc<GameConfig>,
    process: Option<Process>,
}

impl Worker {
    pub fn new(config: &Arc<GameConfig>) -> Worker {
        Worker { config: config.clone(), process: None }
    }

    /// Does `work` until a process survives it. After a death that was a bot's fault, `work`
    /// gets the forfeits that the next process must hand out.
    pub fn attempt<T>(
        &mut self,
        mut work: impl FnMut(&mut Process, &[ForcedForfeit]) -> io::Result<T>,
    ) -> Result<T, WorkerError> {
        let mut retries = Retries::default();
        loop {
            let mut process =
                self.process.take().map_or_else(|| Process::start(&self.config), Ok)?;
            match work(&mut process, &retries.forced) {
                Ok(result) => {
                    self.process = Some(process);
                    return Ok(result);
                }
                Err(error) => retries.note(process.reap(&error))?,
            }
        }
    }
}
