//! The threads that play, and the order in which they take the queues' batches.

use std::any::Any;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread;
use std::time::Instant;

use super::WorkerError;
use super::worker::Worker;
use crate::support::mutex::lock;

/// What belongs to one user of the threads.
#[derive(Default)]
pub(super) struct Queue {
    /// Microseconds of work, on the scheduler's clock.
    used: AtomicU64,
    pub idle_workers: Mutex<Vec<Worker>>,
    /// The `Seats`, of any game, whose processes wait for another batch.
    pub idle_seats: Mutex<Vec<Box<dyn Any + Send>>>,
}

/// Some games to play. It is dropped unplayed once nobody else holds its `ticket`.
pub(super) struct Task {
    pub queue: Arc<Queue>,
    pub ticket: std::sync::Weak<()>,
    pub work: Box<dyn FnOnce(&Queue) -> Report + Send>,
}

/// Hands over a task's result. It runs once the thread has let go of the queue, so that the queue's
/// owner is the one to end its workers.
type Report = Box<dyn FnOnce()>;

/// Its threads end with it, each after the task under way.
pub(super) struct Scheduler {
    jobs: usize,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    has_work: Condvar,
}

#[derive(Default)]
struct State {
    /// Oldest first.
    waiting: Vec<Task>,
    threads: usize,
    busy: usize,
    /// What the queue that was served last had used. A queue that was idle catches up with it, so
    /// that it cannot save time for later.
    clock: u64,
    is_closed: bool,
}

impl Scheduler {
    pub fn new(jobs: usize) -> Scheduler {
        Scheduler { jobs, shared: Arc::default() }
    }

    pub fn jobs(&self) -> usize {
        self.jobs
    }

    pub fn submit(&self, task: Task) -> Result<(), WorkerError> {
        let mut state = lock(&self.shared.state);
        if state.threads < self.jobs && state.busy + state.waiting.len() >= state.threads {
            let shared = self.shared.clone();
            thread::Builder::new().spawn(move || shared.work())?;
            state.threads += 1;
        }
        task.queue.used.fetch_max(state.clock, Relaxed);
        state.waiting.push(task);
        self.shared.has_work.notify_one();
        Ok(())
    }
}

impl Drop for Scheduler {
    fn drop(&mut self) {
        let mut state = lock(&self.shared.state);
        state.is_closed = true;
        state.waiting.clear();
        self.shared.has_work.notify_all();
    }
}

impl Shared {
    fn work(&self) {
        while let Some(Task { queue, work, .. }) = self.next_task() {
            let start = Instant::now();
            let report = work(&queue);
            queue.used.fetch_add(start.elapsed().as_micros() as u64, Relaxed);
            drop(queue);
            lock(&self.state).busy -= 1;
            report();
        }
    }

    /// The oldest task of the queue that has used the least.
    fn next_task(&self) -> Option<Task> {
        let mut state = lock(&self.state);
        while !state.is_closed {
            state.waiting.retain(|task| task.ticket.strong_count() > 0);
            let used = state.waiting.iter().map(|task| task.queue.used.load(Relaxed));
            if let Some((used, index)) = used.zip(0..).min() {
                (state.clock, state.busy) = (used.max(state.clock), state.busy + 1);
                return Some(state.waiting.remove(index));
            }
            state = self.has_work.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_queue_that_has_used_least_goes_first_and_cancelled_tasks_never() {
        let (shared, ticket) = (Shared::default(), Arc::new(()));
        for (used, is_wanted) in [(30, true), (5, false), (10, true), (20, true)] {
            lock(&shared.state).waiting.push(Task {
                queue: Arc::new(Queue { used: used.into(), ..Queue::default() }),
                ticket: if is_wanted { Arc::downgrade(&ticket) } else { Default::default() },
                work: Box::new(|_| Box::new(|| ())),
            });
        }
        let order = [(); 3].map(|()| shared.next_task().unwrap().queue.used.load(Relaxed));
        assert_eq!((order, lock(&shared.state).waiting.len()), ([10, 20, 30], 0));
    }
}
