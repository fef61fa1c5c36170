//! A script that plays one seat of a live game from a worker of its own.

use std::sync::Arc;

use super::Worker;
use super::protocol::{Answer, Request};
use crate::arbiter::{Fault, Player, Reason, Turn};
use crate::bots::Program;
use crate::executor::{GameConfig, WorkerError};
use crate::rules::Game;

/// A script in one seat. Its moves come back as text, for the parent's arbiter to check.
pub(in crate::executor) struct RemoteSeat {
    pub program: Program,
    worker: Worker,
    /// How many moves had been made at each call of this game. The first is the load.
    asked_at: Vec<usize>,
    /// Why the latest call did not reach the bot.
    pub error: Option<WorkerError>,
}

impl RemoteSeat {
    pub fn new(config: &Arc<GameConfig>, program: &Program) -> RemoteSeat {
        let (program, worker) = (program.clone(), Worker::new(config));
        RemoteSeat { program, worker, asked_at: Vec::new(), error: None }
    }

    /// If the bot is asked again, a new worker first repeats this game's calls.
    pub fn end_worker(&mut self) {
        self.worker.process = None;
    }

    /// Has the bot forget what it was asked once this many moves were made.
    pub fn rewind(&mut self, made: usize) {
        let kept = self.asked_at.partition_point(|&at| at < made).max(1);
        if kept < self.asked_at.len() {
            self.asked_at.truncate(kept);
            self.end_worker();
        }
    }

    fn call_player<G: Game>(&mut self, turn: &mut Turn<'_, G>) -> Result<String, Fault> {
        self.asked_at.push(turn.made);
        let request = |call: usize| {
            let (seat, deal) = (turn.seat, *turn.deal);
            let so_far = turn.record.until(self.asked_at[call]);
            match call {
                0 => Request::Load { seat, deal, so_far },
                _ => Request::Choose { seat, deal, so_far },
            }
        };
        let latest = self.asked_at.len() - 1;
        let answer = self.worker.attempt(|process, forced| {
            if let Some(forced) = forced.first() {
                return Ok(Answer {
                    text: Err(forced.fault(&self.program)),
                    notes: Default::default(),
                });
            }
            // Bots keep state, so a new process repeats all of this game's calls.
            if process.enter(0, &self.program)? {
                (0..latest).try_for_each(|it| process.ask::<Answer>(&request(it)).map(drop))?;
            }
            process.ask(&request(latest))
        });
        match answer {
            Ok(Answer { text, notes }) => {
                *turn.notes = notes;
                text
            }
            Err(error) => {
                self.asked_at.pop();
                Err(Fault::new(Reason::Crash, self.error.insert(error).to_string()))
            }
        }
    }
}

impl<G: Game> Player<G> for RemoteSeat {
    fn load(&mut self, turn: &mut Turn<'_, G>) -> Result<(), Fault> {
        self.asked_at.clear();
        self.call_player(turn).map(drop)
    }

    fn choose(&mut self, turn: &mut Turn<'_, G>) -> Result<G::Move, Fault> {
        let text = self.call_player(turn)?;
        Ok(turn.game.parse_move(&text)?)
    }
}
