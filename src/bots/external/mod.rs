//! Programs in any language, which speak Gomocup's or CodinGame's protocol on their standard streams.

mod codingame;
mod gomocup;
mod lines;
#[cfg_attr(unix, path = "pipes_unix.rs")]
#[cfg_attr(windows, path = "pipes_windows.rs")]
mod pipes;
mod process;
mod protocol;
mod readiness;
mod runtime;

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub(crate) use self::lines::Lines;
pub(crate) use self::protocol::{Protocol, Unsupported};
pub(crate) use self::runtime::ExternalRuntime;

/// An external program, as its user described it.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct ExternalBot {
    pub description: Description,
    /// Only `config` grants it. One that was read back from anywhere has none, and cannot run.
    #[serde(skip)]
    launch: Option<Launch>,
    /// Whether it has failed to answer `RESTART`, so that each game takes a new process.
    #[serde(skip)]
    cannot_restart: AtomicBool,
}

/// What makes two external programs the same player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Description {
    pub protocol: Protocol,
    /// The executable and its arguments, as they were written.
    pub command: Vec<String>,
    /// The time for a move that the program is told of.
    pub ms: u64,
    /// How much later an answer still counts.
    pub margin_ms: u64,
    /// The keys and values of the user's own `INFO` lines.
    pub info: Vec<(String, String)>,
    /// A hash of its script, and of its executable if the command names that by a path.
    pub digest: Option<String>,
}

/// The permission to run a program, and where it was found.
#[derive(Debug)]
pub(crate) struct Launch {
    pub executable: PathBuf,
    /// Its working directory.
    pub folder: PathBuf,
    /// Whether each line to it and from it is copied to standard error.
    pub shows_dialogue: bool,
}

impl ExternalBot {
    pub fn new(description: Description, launch: Option<Launch>) -> ExternalBot {
        ExternalBot { description, launch, cannot_restart: false.into() }
    }

    pub fn may_run(&self) -> bool {
        self.launch.is_some()
    }

    /// How long an answer may take, with `extra` time beyond that of a move.
    fn time_limit(&self, extra: Duration) -> Duration {
        Duration::from_millis(self.description.ms + self.description.margin_ms) + extra
    }
}

impl PartialEq for ExternalBot {
    fn eq(&self, other: &ExternalBot) -> bool {
        self.description == other.description
    }
}
