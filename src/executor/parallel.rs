//! Work on many bots at once.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::Executor;

impl Executor {
    /// Does `work` for as many items at once as there are jobs, each in a queue of its own, and gives
    /// the results in the items' order.
    pub fn in_parallel<T: Sync, R: Send>(
        &self,
        items: &[T],
        work: impl Fn(&Executor, &T) -> R + Sync,
    ) -> Vec<R> {
        let next = AtomicUsize::new(0);
        let job = || {
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            indices
                .map_while(|index| Some((index, work(&self.new_queue(), items.get(index)?))))
                .collect::<Vec<_>>()
        };
        let mut results: Vec<_> = thread::scope(|scope| {
            // This thread works too, so the work gets done even if the system starts no other.
            let start = |_| thread::Builder::new().spawn_scoped(scope, job).ok();
            let threads: Vec<_> = (1..self.jobs().min(items.len())).map_while(start).collect();
            let own = job();
            let joined = threads.into_iter().map(|thread| thread.join());
            joined
                .flat_map(|done| done.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .chain(own)
                .collect()
        });
        results.sort_by_key(|(index, _)| *index);
        results.into_iter().map(|(_, result)| result).collect()
    }
}
