//! Failures of the machine, which are never a bot's.

use std::io;

use crate::support::Problem;

/// Games cannot be played, whatever the bots do.
#[derive(Debug, thiserror::Error)]
pub(crate) enum WorkerError {
    #[error("cannot play games: the system would not start a thread or a process: {0}")]
    CannotStart(#[from] io::Error),
    #[error("cannot continue: a worker process met this machine's limit of {0}")]
    Limit(SystemLimit),
    #[error("cannot run Lua bots: {count} worker processes in a row failed ({details})")]
    KeepFailing { count: usize, details: String },
}

/// A limit that the system sets on each process.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has these limits"))]
pub(crate) enum SystemLimit {
    #[error("{0} s of CPU time for a process")]
    CpuSeconds(u64),
    #[error("{0} MB of memory for a process")]
    Megabytes(u64),
}

impl WorkerError {
    /// What the user can do about it.
    pub fn fix(&self) -> String {
        let fix = match self {
            WorkerError::CannotStart(_) => {
                "close other programs, lower --jobs, or raise the limit on processes (ulimit -u), \
                 open files (ulimit -n) or memory (ulimit -v)"
            }
            WorkerError::Limit(SystemLimit::CpuSeconds(_)) => {
                "raise it (ulimit -t), or use a machine or a batch job that allows more"
            }
            WorkerError::Limit(SystemLimit::Megabytes(_)) => {
                "raise it (ulimit -v, ulimit -d), or lower --memory-mb"
            }
            WorkerError::KeepFailing { .. } => {
                "if memory or processes are short, lower --jobs or --memory-mb, or raise the limit \
                 (ulimit -v, ulimit -u)"
            }
        };
        format!("{fix}. No bot forfeits for this, and a run with a results file can be resumed")
    }
}

impl From<WorkerError> for Problem {
    fn from(error: WorkerError) -> Problem {
        Problem::new(&error).help(error.fix())
    }
}
