//! Plays games on several threads, and hands them back in schedule order.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use crate::arbiter::{Arbiter, Record};
use crate::games::with_game;
use crate::players::{Bench, Brain, Entrant, Playable, Terms, play_for_a_while};
use crate::tournament::Fixture;
use crate::worker::{BatchWorker, WorkerError};

const LARGEST_BATCH: usize = 2048;
/// No new games start while those that wait for an earlier one take more bytes than this, per job.
const BACKLOG_BYTES: usize = 4 << 20;

/// Games that follow each other in the schedule.
#[derive(Default)]
struct Batch {
    /// The place of the first in the schedule.
    start: u64,
    fixtures: Vec<Fixture>,
    /// Kept from batch to batch for their allocations, so there may be more than were played.
    records: Vec<Record>,
    /// Of the records that were played, in bytes.
    weight: usize,
}

/// A job's number, its batch, and how many of the games it played.
type Report = (usize, Batch, thread::Result<Result<usize, WorkerError>>);

/// As many jobs as were asked for, or else one for each core.
pub(crate) fn jobs_or_cores(jobs: Option<u16>) -> usize {
    jobs.map_or_else(|| thread::available_parallelism().map_or(1, usize::from), usize::from)
}

/// Up to `jobs` threads, each with its own built-in players and worker process.
pub(crate) struct Pool {
    terms: Arc<Terms>,
    roster: Arc<[Entrant]>,
    jobs: usize,
    threads: Vec<(Sender<Batch>, JoinHandle<()>)>,
    idle: Vec<usize>,
    reporter: Sender<Report>,
    reports: Receiver<Report>,
}

impl Pool {
    pub fn new(terms: Arc<Terms>, roster: Arc<[Entrant]>, jobs: usize) -> Pool {
        let (reporter, reports) = mpsc::channel();
        Pool {
            terms,
            roster,
            jobs: jobs.max(1),
            threads: Vec::new(),
            idle: Vec::new(),
            reporter,
            reports,
        }
    }

    /// Plays `fixtures`, and gives each game to `take` in their order. After an error the pool is
    /// of no more use.
    pub fn play<E: From<WorkerError>>(
        &mut self,
        mut fixtures: impl Iterator<Item = Fixture>,
        mut take: impl FnMut(&Fixture, &Record) -> Result<(), E>,
    ) -> Result<(), E> {
        // What a job left unplayed, and what is played but not yet due, both by place.
        let (mut unplayed, mut played) =
            (BTreeMap::<u64, Vec<Fixture>>::new(), BTreeMap::<u64, Batch>::new());
        let (mut scheduled, mut taken, mut backlog) = (0, 0, 0);
        let (mut size, mut spares) = (1, Vec::<Batch>::new());
        loop {
            while !self.idle.is_empty() || self.threads.len() < self.jobs {
                let mut batch = spares.pop().unwrap_or_default();
                batch.fixtures.clear();
                if let Some((start, mut rest)) = unplayed.pop_first() {
                    batch.start = start;
                    batch.fixtures.extend(rest.drain(..size.min(rest.len())));
                    if !rest.is_empty() {
                        unplayed.insert(start + size as u64, rest);
                    }
                } else if backlog < BACKLOG_BYTES * self.jobs {
                    batch.start = scheduled;
                    batch.fixtures.extend(fixtures.by_ref().take(size));
                    scheduled += batch.fixtures.len() as u64;
                }
                if batch.fixtures.is_empty() {
                    break;
                }
                self.hand_out(batch)?;
            }
            if let Some(mut batch) = played.remove(&taken) {
                batch
                    .fixtures
                    .iter()
                    .zip(&batch.records)
                    .try_for_each(|(fixture, record)| take(fixture, record))?;
                taken += batch.fixtures.len() as u64;
                backlog -= batch.weight;
                batch.records.iter_mut().for_each(|record| record.prints.clear());
                spares.truncate(self.jobs);
                spares.push(batch);
            } else if taken == scheduled {
                return Ok(());
            } else if let Ok((job, mut batch, count)) = self.reports.recv() {
                let count = count.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
                self.idle.push(job);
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

    fn hand_out(&mut self, batch: Batch) -> Result<(), WorkerError> {
        let job = self.idle.pop().map_or_else(|| self.start_job(), Ok)?;
        // A job ends only when the pool does.
        _ = self.threads[job].0.send(batch);
        Ok(())
    }

    fn start_job(&mut self) -> Result<usize, WorkerError> {
        let (job, (sender, batches)) = (self.threads.len(), mpsc::channel());
        let (terms, roster, reporter) =
            (self.terms.clone(), self.roster.clone(), self.reporter.clone());
        let work = move || {
            with_game!(&terms.rules, game => work(game, &terms, &roster, job, &batches, &reporter));
        };
        self.threads.push((sender, thread::Builder::new().spawn(work)?));
        Ok(job)
    }
}

impl Drop for Pool {
    /// Idle jobs are waited for, so that their workers are reaped. One that is in a long game is
    /// left to end by itself.
    fn drop(&mut self) {
        for (job, (sender, thread)) in self.threads.drain(..).enumerate() {
            drop(sender);
            if self.idle.contains(&job) {
                _ = thread.join();
            }
        }
    }
}

fn work<G: Playable>(
    game: &G,
    terms: &Arc<Terms>,
    roster: &Arc<[Entrant]>,
    job: usize,
    batches: &Receiver<Batch>,
    reporter: &Sender<Report>,
) {
    let (mut arbiter, mut bench) = (Arbiter::new(game.clone()), Bench::new());
    for (number, entrant) in roster.iter().enumerate() {
        if let Brain::Builtin(builtin) = &entrant.brain {
            bench.enter(number, builtin);
        }
    }
    let mut worker = BatchWorker::new(terms.clone(), roster.clone());
    let has_scripts = roster.iter().any(|entrant| entrant.bot().is_some());
    let mut play = |Batch { fixtures, records, weight, .. }: &mut Batch| {
        let count = if has_scripts {
            *records = worker.play(fixtures, &mut arbiter)?;
            records.len()
        } else {
            records.resize_with(fixtures.len(), Record::default);
            play_for_a_while(1, fixtures.len(), |game| {
                bench.seating = fixtures[game].seating;
                arbiter.referee(fixtures[game].deal, &mut bench, &mut ());
                arbiter.swap_record(&mut records[game]);
                true
            })
        };
        *weight = records[..count].iter().map(Record::weight).sum();
        Ok(count)
    };
    for mut batch in batches {
        // A panic is passed on, or the pool would wait for this batch for ever.
        let count = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| play(&mut batch)));
        _ = reporter.send((job, batch, count));
    }
}
