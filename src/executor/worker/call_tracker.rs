//! Numbers a worker's calls into scripts, so that its parent can tell which one it died in.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::protocol::{CallId, ForcedForfeit};
use super::status_page::StatusPage;
use crate::arbiter::Fault;
use crate::bots::Program;

/// The CPU time that the latest call may take, in nanoseconds.
static ALLOWED: AtomicU64 = AtomicU64::new(u64::MAX);

pub(super) fn allow(time: Duration) {
    ALLOWED.store(time.as_nanos().try_into().unwrap_or(u64::MAX), Ordering::Relaxed);
}

pub(super) fn allowed() -> Duration {
    Duration::from_nanos(ALLOWED.load(Ordering::Relaxed))
}

pub(in crate::executor) struct CallTracker {
    status_page: StatusPage,
    forced: Vec<ForcedForfeit>,
    call: CallId,
}

impl CallTracker {
    pub(super) fn new(status_page: StatusPage, forced: Vec<ForcedForfeit>) -> CallTracker {
        CallTracker { status_page, forced, call: CallId::default() }
    }

    /// Starts the game with this index in its batch.
    pub fn begin(&mut self, game: u32) {
        self.call = CallId { game, index: 0 };
    }

    /// Makes the next call into `program`, unless an earlier worker died in it.
    #[inline]
    pub fn run<T>(
        &mut self,
        program: &Program,
        time: Duration,
        script: impl FnOnce() -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        allow(time);
        let call = self.call;
        self.call.index = call.index.wrapping_add(1);
        match self.forced.iter().find(|forced| forced.call == call) {
            Some(forced) => Err(forced.fault(program)),
            None => self.status_page.during(call, script),
        }
    }
}
