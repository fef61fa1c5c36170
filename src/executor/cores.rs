//! Keeps ttt's own load from costing a timed program its game.

use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use crate::support::mutex::lock;

static USAGE: Mutex<CoreUsage> = Mutex::new(CoreUsage { busy: 0, limit: None });
static FREED: Condvar = Condvar::new();

struct CoreUsage {
    busy: usize,
    /// There is none until a timed program plays. From then on it holds for all work.
    limit: Option<usize>,
}

pub(super) fn count() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// The right to keep one core busy, until it is dropped.
pub(super) struct Core(());

impl Core {
    /// Waits for a free one, if any work so far `is_timed`.
    pub fn take(is_timed: bool) -> Core {
        let mut state = lock(&USAGE);
        if is_timed {
            state.limit.get_or_insert_with(count);
        }
        let is_full = |state: &mut CoreUsage| state.limit.is_some_and(|limit| state.busy >= limit);
        FREED.wait_while(state, is_full).unwrap_or_else(PoisonError::into_inner).busy += 1;
        Core(())
    }
}

impl Drop for Core {
    fn drop(&mut self) {
        lock(&USAGE).busy -= 1;
        FREED.notify_one();
    }
}
