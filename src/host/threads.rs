//! The threads that work for a course until the process ends.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use super::Host;
use super::queue::FairQueue;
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
            serve(&host.checks, is_for_quick, |job| host.run_job(executor, job))
        })?;
        spawn(host, Priority::Low, move |host, executor| host.play_table(executor, is_for_quick))?;
    }
    for is_for_quick in (0..jobs.div_ceil(2)).flat_map(|_| [false, true]) {
        spawn(host, Priority::Low, move |host, executor| {
            serve(&host.marking, is_for_quick, |version| host.mark(executor, version))
        })?;
    }
    spawn(host, Priority::Usual, |host, _| Ok(host.keep_ladder()?))
}

/// `work` gives the steps that a job took.
fn serve<J: Copy + PartialEq>(
    queue: &FairQueue<J>,
    is_for_quick: bool,
    work: impl FnOnce(J) -> Result<u64, Problem>,
) -> Result<(), Problem> {
    let job = queue.take(is_for_quick);
    let steps = work(job);
    queue.finish(job, steps.as_ref().ok().copied());
    steps.map(drop)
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
        let executor = Executor::new(Some(1));
        loop {
            if let Err(problem) = work(&host, &executor.new_queue()) {
                host.note_trouble(problem);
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
