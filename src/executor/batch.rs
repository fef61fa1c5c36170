//! Plays games that follow each other in a schedule, here or in a worker.

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::cores::Core;
use super::scheduler::Queue;
use super::seats::Seats;
use super::worker::Worker;
use super::worker::protocol::Request;
use super::{Lineup, WorkerError};
use crate::arbiter::{Arbiter, Fixture, Record};
use crate::bots::{Placement, Playable, Program};
use crate::games::with_game;
use crate::rules::Game;
use crate::support::mutex::lock;

/// A batch ends with the first game after this time, so that slow games are shared out.
const BATCH_TIME: Duration = Duration::from_millis(50);
/// It also ends with the game that takes its records past this many bytes.
const BATCH_BYTES: usize = 2 << 20;

/// Games that follow each other in the schedule.
#[derive(Default)]
pub(super) struct Batch {
    /// The index of the first in the schedule.
    pub start: u64,
    pub fixtures: Vec<Fixture>,
    /// Kept from batch to batch for their allocations, so there may be more than were played.
    pub records: Vec<Record>,
    /// Of the records that were played, in bytes.
    pub weight: usize,
}

impl Batch {
    /// Plays at least the first game, and tells how many it played.
    pub fn play(&mut self, lineup: &Lineup, queue: &Queue) -> Result<usize, WorkerError> {
        let _core = Core::take(lineup.is_timed());
        let count = with_game!(&lineup.config.rules, game => self.play_as(game, lineup, queue))?;
        self.weight = self.records[..count].iter().map(Record::weight).sum();
        Ok(count)
    }

    fn play_as<G: Playable>(
        &mut self,
        game: &G,
        lineup: &Lineup,
        queue: &Queue,
    ) -> Result<usize, WorkerError> {
        let mut arbiter = Arbiter::new(game.clone()).with_book(&lineup.config.book);
        let program = |entrant: usize| lineup.entrants[entrant].program();
        let is_in = |place, entrant| {
            program(entrant).is_some_and(|program| program.capabilities().placement == place)
        };
        let has = |place| (0..lineup.entrants.len()).any(|entrant| is_in(place, entrant));
        let mut fixtures = &self.fixtures[..];
        if has(Placement::Parent) {
            // Only the games that need this process are played here, each script in a worker.
            let stays =
                |game: &Fixture| game.seating.entrants().any(|it| is_in(Placement::Parent, it));
            fixtures = fixtures.chunk_by(|a, b| stays(a) == stays(b)).next().unwrap_or_default();
            if fixtures.iter().any(stays) {
                let idle = lock(&queue.idle_seats).pop();
                let idle = idle.and_then(|seats| seats.downcast::<Seats<G>>().ok());
                let mut seats = (idle.filter(|seats| Arc::ptr_eq(&seats.config, &lineup.config)))
                    .unwrap_or_else(|| Seats::new(game, &lineup.config).into());
                let played =
                    play_here(&mut arbiter, &mut seats, program, fixtures, 1, &mut self.records);
                lock(&queue.idle_seats).push(seats);
                return played;
            }
        }
        if has(Placement::Worker) {
            let mut idle = lock(&queue.idle_workers);
            idle.retain(|worker| Arc::ptr_eq(&worker.config, &lineup.config));
            let mut worker = idle.pop().unwrap_or_else(|| Worker::new(&lineup.config));
            drop(idle);
            self.records = play_in_worker(&mut worker, lineup, fixtures, &mut arbiter)?;
            lock(&queue.idle_workers).push(worker);
            return Ok(self.records.len());
        }
        let mut seats = Seats::new(game, &lineup.config);
        play_here(&mut arbiter, &mut seats, program, fixtures, 1, &mut self.records)
    }
}

/// Plays at least `least` of `fixtures` in this process, and tells how many it played.
pub(super) fn play_here<'a, G: Playable>(
    arbiter: &mut Arbiter<G>,
    seats: &mut Seats<G>,
    program: impl Fn(usize) -> Option<&'a Program>,
    fixtures: &[Fixture],
    least: usize,
    records: &mut Vec<Record>,
) -> Result<usize, WorkerError> {
    records.resize_with(fixtures.len(), Record::default);
    let (start, mut weight) = (Instant::now(), 0);
    for ((fixture, record), played) in fixtures.iter().zip(records).zip(1..) {
        seats.begin(played as u32 - 1, fixture.seating.entrants().map(|it| program(it).into()))?;
        arbiter.referee(fixture.deal, seats, &mut ());
        seats.check()?;
        seats.end_game(true);
        arbiter.swap_record(record);
        weight += record.weight();
        // Reading the clock takes a tenth as long as the quickest game.
        let is_due = played <= 16 || played % 16 == 0;
        if played >= least && (weight > BATCH_BYTES || is_due && start.elapsed() > BATCH_TIME) {
            return Ok(played);
        }
    }
    Ok(fixtures.len())
}

/// Verifies every game that the worker sends.
fn play_in_worker<G: Game>(
    worker: &mut Worker,
    lineup: &Lineup,
    fixtures: &[Fixture],
    arbiter: &mut Arbiter<G>,
) -> Result<Vec<Record>, WorkerError> {
    worker.attempt(|process, forced| {
        for entrant in fixtures.iter().flat_map(|fixture| fixture.seating.entrants()) {
            if let Some(program) = lineup.entrants[entrant].program() {
                process.enter(entrant, program)?;
            }
        }
        let records: Vec<Record> =
            process.ask(&Request::Play { fixtures: fixtures.into(), forced: forced.into() })?;
        if !(1..=fixtures.len()).contains(&records.len()) {
            return Err(io::Error::other("it sent the wrong number of games"));
        }
        for (fixture, record) in fixtures.iter().zip(&records) {
            let checked = arbiter.verify(fixture.deal, record);
            checked.map_err(|why| io::Error::other(format!("it sent an invalid game: {why}")))?;
        }
        Ok(records)
    })
}
