//! What a worker is doing, in memory that the parent can still read after the worker has died.
//!
//! The memory is the start of the file that the worker has for standard error, so every system
//! can hand it over. What the worker writes there as it fails follows it.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::protocol::CallId;
use crate::sandbox::confine;

const BYTES: usize = 64;
/// The script that is running, or 0.
const RUNNING: usize = 0;
/// Counts the calls into scripts, so that the watchdog can tell one from the next.
const CALLS: usize = 1;
/// Counts the watchdog's rounds, so that the parent can tell a stopped process.
const HEARTBEAT: usize = 2;
/// The script that the watchdog stopped, or 0.
const OVERDUE: usize = 3;

/// The worker's side.
#[derive(Clone, Copy)]
pub(super) struct StatusPage(&'static [AtomicU64]);

impl StatusPage {
    pub fn open() -> io::Result<StatusPage> {
        confine::share_standard_error(BYTES).map(StatusPage)
    }

    /// Runs a script, with the call's id visible to the parent.
    #[inline]
    pub fn during<T>(self, call: CallId, script: impl FnOnce() -> T) -> T {
        self.0[CALLS].store(self.0[CALLS].load(Relaxed) + 1, Relaxed);
        self.0[RUNNING].store((u64::from(call.game) + 1) << 32 | u64::from(call.index), Relaxed);
        let result = script();
        self.0[RUNNING].store(0, Relaxed);
        result
    }

    /// Shows that the process is alive, and identifies the call in progress, if there is one.
    pub fn heartbeat(self) -> Option<[u64; 2]> {
        self.0[HEARTBEAT].fetch_add(1, Relaxed);
        Some([RUNNING, CALLS].map(|word| self.0[word].load(Relaxed)))
            .filter(|[running, _]| *running != 0)
    }

    pub fn mark_overdue(self, [running, _]: [u64; 2]) {
        self.0[OVERDUE].store(running, Relaxed);
    }
}

/// The parent's side.
pub(super) struct StatusFile(File);

/// What the parent reads.
#[derive(Default)]
pub(super) struct WorkerStatus {
    pub running: Option<CallId>,
    pub overdue: Option<CallId>,
    pub heartbeat: u64,
    pub error_output: String,
}

impl StatusFile {
    /// A new status page, and the file to give the worker as its standard error.
    pub fn new() -> io::Result<(StatusFile, File)> {
        let mut file = confine::nameless_file()?;
        file.set_len(BYTES as u64)?;
        file.seek(SeekFrom::End(0))?;
        Ok((StatusFile(file.try_clone()?), file))
    }

    /// It reads to the end, which leaves the position that the worker shares where it was.
    pub fn read(&mut self) -> io::Result<WorkerStatus> {
        let mut bytes = Vec::new();
        self.0.rewind()?;
        (&self.0).take(4096).read_to_end(&mut bytes)?;
        let (words, text) = bytes.split_at_checked(BYTES).ok_or(io::ErrorKind::UnexpectedEof)?;
        let word = |index: usize| u64::from_ne_bytes(words.as_chunks().0[index]);
        let call = |word: u64| {
            Some(CallId { game: ((word >> 32) as u32).checked_sub(1)?, index: word as u32 })
        };
        Ok(WorkerStatus {
            running: call(word(RUNNING)),
            overdue: call(word(OVERDUE)),
            heartbeat: word(HEARTBEAT),
            error_output: String::from_utf8_lossy(text).trim().into(),
        })
    }
}
