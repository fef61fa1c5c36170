//! Numbers the questions that a worker puts to scripts, so that its parent can tell which one it
//! died of.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::protocol::{Forced, Moment};
use super::status_page::StatusPage;
use crate::arbiter::Fault;
use crate::bots::Program;

/// The CPU time that the latest question may take, in nanoseconds.
static ALLOWED: AtomicU64 = AtomicU64::new(u64::MAX);

pub(super) fn allow(time: Duration) {
    ALLOWED.store(time.as_nanos().try_into().unwrap_or(u64::MAX), Ordering::Relaxed);
}

pub(super) fn allowed() -> Duration {
    Duration::from_nanos(ALLOWED.load(Ordering::Relaxed))
}

pub(in crate::executor) struct Watch {
    status_page: StatusPage,
    forced: Vec<Forced>,
    moment: Moment,
}

impl Watch {
    pub(super) fn new(status_page: StatusPage, forced: Vec<Forced>) -> Watch {
        Watch { status_page, forced, moment: Moment::default() }
    }

    /// Starts the game with this index in its batch.
    pub fn begin(&mut self, game: u32) {
        self.moment = Moment { game, question: 0 };
    }

    /// Puts the next question to `program`, unless an earlier worker died of it.
    #[inline]
    pub fn put<T>(
        &mut self,
        program: &Program,
        time: Duration,
        question: impl FnOnce() -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        allow(time);
        let moment = self.moment;
        self.moment.question = moment.question.wrapping_add(1);
        match self.forced.iter().find(|forced| forced.moment == moment) {
            Some(forced) => Err(forced.fault(program)),
            None => self.status_page.during(moment, question),
        }
    }
}
