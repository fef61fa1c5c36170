//! The threads that work for a course until the process ends.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use super::Host;
use super::queue::{FairQueue, Progress};
use crate::executor::{Executor, WorkerError};
use crate::support::Problem;

/// How long work waits after trouble with the machine.
const PAUSE: Duration = Duration::from_secs(2);

#[derive(PartialEq)]
enum Priority {
    Usual,
    Low,
}

/// Beside the `jobs` threads of each kind there are as many that take only quick work.
pub(super) fn start(host: &Arc<Host>, jobs: usize) -> Result<(), WorkerError> {
    for is_for_quick in (0..jobs).flat_map(|_| [false, true]) {
        spawn(host, Priority::Usual, move |host, executor| {
            serve(&host.checks, is_for_quick, |job| host.run_job(executor, job, is_for_quick))
        })?;
        spawn(host, Priority::Low, move |host, executor| host.play_table(executor, is_for_quick))?;
    }
    for is_for_quick in (0..jobs.div_ceil(2)).flat_map(|_| [false, true]) {
        spawn(host, Priority::Low, move |host, executor| {
            serve(&host.marking, is_for_quick, |version| host.mark(executor, version, is_for_quick))
        })?;
    }
    spawn(host, Priority::Usual, |host, _| {
        host.drop_old_tests();
        host.db.finish_erasing()?;
        Ok(host.keep_ladder()?)
    })
}

fn serve<J: Copy + Ord>(
    queue: &FairQueue<J>,
    is_for_quick: bool,
    work: impl FnOnce(J) -> Result<Progress, Problem>,
) -> Result<(), Problem> {
    let ticket = queue.take(is_for_quick);
    let progress = work(ticket.job);
    queue.finish(ticket, *progress.as_ref().unwrap_or(&Progress::Failed));
    progress.map(drop)
}

/// Repeats `work`, each time with workers that have held nobody's code.
fn spawn(
    host: &Arc<Host>,
    priority: Priority,
    work: impl Fn(&Host, &Executor) -> Result<(), Problem> + Send + 'static,
) -> Result<(), WorkerError> {
    let host = host.clone();
    thread::Builder::new().spawn(move || {
        if priority == Priority::Low {
            yield_to_checks();
        }
        let executor = Executor::new(Some(1)).keeping_scripts_apart();
        loop {
            let done = panic::catch_unwind(AssertUnwindSafe(|| work(&host, &executor.new_queue())));
            // A server that ends is restarted. One that had lost a thread would stall unnoticed.
            if let Err(problem) = done.unwrap_or_else(|_| std::process::abort()) {
                host.note_system_error(problem);
                thread::sleep(PAUSE);
            }
        }
    })?;
    Ok(())
}

/// Lowers the priority of this thread, and of the workers that it starts. Only on Linux does a
/// thread have one of its own.
pub(crate) fn yield_to_checks() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
}
