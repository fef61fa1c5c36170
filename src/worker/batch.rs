//! Has a worker play whole games, and takes none of them on trust.

use std::io;
use std::sync::Arc;

use super::WorkerError;
use super::process::Process;
use super::protocol::{Forced, Request};
use super::retries::Retries;
use crate::arbiter::{Arbiter, Record};
use crate::players::{Entrant, Terms};
use crate::rules::Game;
use crate::tournament::Fixture;

/// Plays games in a worker, which is started when first needed and replaced when it dies.
pub(crate) struct BatchWorker {
    terms: Arc<Terms>,
    roster: Arc<[Entrant]>,
    process: Option<Process>,
    /// Which entrants the process has been sent.
    known: Vec<bool>,
}

impl BatchWorker {
    pub fn new(terms: Arc<Terms>, roster: Arc<[Entrant]>) -> BatchWorker {
        BatchWorker { terms, roster, process: None, known: Vec::new() }
    }

    /// Plays at least the first of `fixtures`, and checks each game with `arbiter`. If a worker
    /// dies, the next plays the same games again.
    pub fn play<G: Game>(
        &mut self,
        fixtures: &[Fixture],
        arbiter: &mut Arbiter<G>,
    ) -> Result<Vec<Record>, WorkerError> {
        let mut retries = Retries::default();
        loop {
            let mut process = match self.process.take() {
                Some(process) => process,
                None => {
                    self.known = vec![false; self.roster.len()];
                    Process::start(&self.terms)?
                }
            };
            match self.attempt(&mut process, fixtures, &retries.forced, arbiter) {
                Ok(records) => {
                    self.process = Some(process);
                    return Ok(records);
                }
                Err(error) => retries.note(process.bury(&error))?,
            }
        }
    }

    fn attempt<G: Game>(
        &mut self,
        process: &mut Process,
        fixtures: &[Fixture],
        forced: &[Forced],
        arbiter: &mut Arbiter<G>,
    ) -> io::Result<Vec<Record>> {
        for entrant in fixtures.iter().flat_map(|fixture| fixture.seating.entrants()) {
            if !std::mem::replace(&mut self.known[entrant], true) {
                process
                    .send(&Request::Enter { entrant, brain: self.roster[entrant].brain.clone() })?;
            }
        }
        let records: Vec<Record> =
            process.ask(&Request::Play { fixtures: fixtures.into(), forced: forced.into() })?;
        if !(1..=fixtures.len()).contains(&records.len()) {
            return Err(io::Error::other("it sent the wrong number of games"));
        }
        for (fixture, record) in fixtures.iter().zip(&records) {
            let checked = arbiter.verify(fixture.deal, record);
            checked.map_err(|discrepancy| {
                io::Error::other(format!("it sent a false game: {discrepancy}"))
            })?;
        }
        Ok(records)
    }
}
