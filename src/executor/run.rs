//! Plays many games at once, and hands them back in schedule order.

use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, mpsc};

use super::batch::Batch;
use super::scheduler::Task;
use super::{Executor, Lineup, WorkerError};
use crate::arbiter::{Fixture, Record};

const LARGEST_BATCH: usize = 2048;
/// No new games start while those that wait for an earlier one take more bytes than this, per job.
const BACKLOG_BYTES: usize = 4 << 20;

impl Executor {
    /// Plays `fixtures`, and gives each game to `take` in their order. An error from `take` cancels
    /// the games that have not started.
    pub fn run<E: From<WorkerError>>(
        &self,
        lineup: &Lineup,
        mut fixtures: impl Iterator<Item = Fixture>,
        mut take: impl FnMut(&Fixture, &Record) -> Result<(), E>,
    ) -> Result<(), E> {
        let ((reporter, reports), ticket, jobs) = (mpsc::channel(), Arc::new(()), self.jobs());
        let submit = |mut batch: Batch| {
            let (lineup, reporter) = (lineup.clone(), reporter.clone());
            self.scheduler.submit(Task {
                queue: self.queue.clone(),
                ticket: Arc::downgrade(&ticket),
                work: Box::new(move |queue| {
                    // A panic is passed on, or the run would wait for this batch for ever.
                    let count =
                        panic::catch_unwind(AssertUnwindSafe(|| batch.play(&lineup, queue)));
                    Box::new(move || _ = reporter.send((batch, count)))
                }),
            })
        };
        // What a batch left unplayed, and what is played but not yet due, both by index.
        let (mut unplayed, mut played) =
            (BTreeMap::<u64, Vec<Fixture>>::new(), BTreeMap::<u64, Batch>::new());
        let (mut scheduled, mut taken, mut backlog, mut pending) = (0, 0, 0, 0);
        let (mut size, mut spares) = (1, Vec::<Batch>::new());
        loop {
            // One more than the jobs, so that this queue is in line whenever a thread comes free.
            while pending <= jobs {
                let mut batch = spares.pop().unwrap_or_default();
                batch.fixtures.clear();
                if let Some((start, mut rest)) = unplayed.pop_first() {
                    batch.start = start;
                    batch.fixtures.extend(rest.drain(..size.min(rest.len())));
                    if !rest.is_empty() {
                        unplayed.insert(start + size as u64, rest);
                    }
                } else if backlog < BACKLOG_BYTES * jobs {
                    batch.start = scheduled;
                    batch.fixtures.extend(fixtures.by_ref().take(size));
                    scheduled += batch.fixtures.len() as u64;
                }
                if batch.fixtures.is_empty() {
                    break;
                }
                submit(batch)?;
                pending += 1;
            }
            if let Some(mut batch) = played.remove(&taken) {
                let mut games = batch.fixtures.iter().zip(&batch.records);
                games.try_for_each(|(fixture, record)| take(fixture, record))?;
                taken += batch.fixtures.len() as u64;
                backlog -= batch.weight;
                batch.records.iter_mut().for_each(|record| record.prints.clear());
                spares.truncate(jobs);
                spares.push(batch);
            } else if taken == scheduled {
                return Ok(());
            } else if let Ok((mut batch, count)) = reports.recv() {
                let count = count.unwrap_or_else(|panic| panic::resume_unwind(panic))?;
                pending -= 1;
                size = (2 * count).min(LARGEST_BATCH);
                if count < batch.fixtures.len() {
                    unplayed.insert(batch.start + count as u64, batch.fixtures.split_off(count));
                    batch.fixtures.shrink_to_fit();
                    size = count;
                }
                batch.records.truncate(count);
                backlog += batch.weight;
                played.insert(batch.start, batch);
            }
        }
    }
}
