//! A script that plays one seat of a live game from a worker of its own.

use std::io;
use std::sync::Arc;

use super::WorkerError;
use super::process::Process;
use super::protocol::{Answer, Request};
use super::retries::Retries;
use crate::arbiter::{Fault, Player, Reason, Turn};
use crate::lua::Bot;
use crate::players::{Brain, Terms};
use crate::rules::Game;

/// A script in one seat. Its moves come back as text, for the parent's arbiter to check.
pub(crate) struct RemoteSeat {
    terms: Arc<Terms>,
    bot: Arc<Bot>,
    process: Option<Process>,
    /// How many moves had been made at each question of this game. The first is the load.
    asked_at: Vec<usize>,
    error: Option<WorkerError>,
}

impl RemoteSeat {
    pub fn new(terms: Arc<Terms>, bot: Arc<Bot>) -> RemoteSeat {
        RemoteSeat { terms, bot, process: None, asked_at: Vec::new(), error: None }
    }

    /// Fails if the latest question did not reach the bot. The fault that came back in place of
    /// an answer must then not be counted. The question may be put again.
    pub fn check(&mut self) -> Result<(), WorkerError> {
        self.error.take().map_or(Ok(()), Err)
    }

    /// Ends the worker. If the bot is asked again, a new one is put this game's questions first.
    pub fn end_worker(&mut self) {
        self.process = None;
    }

    /// Has the bot forget what it was asked once this many moves were made.
    pub fn rewind(&mut self, made: usize) {
        let kept = self.asked_at.partition_point(|&at| at < made).max(1);
        if kept < self.asked_at.len() {
            self.asked_at.truncate(kept);
            self.process = None;
        }
    }

    fn consult<G: Game>(&mut self, turn: &mut Turn<'_, G>) -> Result<String, Fault> {
        self.asked_at.push(turn.made);
        self.answer(turn).unwrap_or_else(|error| {
            let fault = Fault::new(Reason::Crash, error.to_string());
            self.asked_at.pop();
            self.error = Some(error);
            Err(fault)
        })
    }

    fn answer<G: Game>(
        &mut self,
        turn: &mut Turn<'_, G>,
    ) -> Result<Result<String, Fault>, WorkerError> {
        let mut retries = Retries::default();
        loop {
            if let Some(forced) = retries.forced.first() {
                return Ok(Err(forced.fault(&self.bot.script.title)));
            }
            let is_new = self.process.is_none();
            let mut process =
                self.process.take().map_or_else(|| Process::start(&self.terms), Ok)?;
            match self.attempt(&mut process, is_new, turn) {
                Ok(Answer { text, notes }) => {
                    (self.process, *turn.notes) = (Some(process), notes);
                    return Ok(text);
                }
                Err(error) => retries.note(process.bury(&error))?,
            }
        }
    }

    /// Bots have memory, so a new worker is put all of this game's questions.
    fn attempt<G: Game>(
        &self,
        process: &mut Process,
        is_new: bool,
        turn: &Turn<'_, G>,
    ) -> io::Result<Answer> {
        let request = |question: usize| {
            let (seat, deal, so_far) =
                (turn.seat, *turn.deal, turn.record.until(self.asked_at[question]));
            if question == 0 {
                Request::Load { seat, deal, so_far }
            } else {
                Request::Choose { seat, deal, so_far }
            }
        };
        let latest = self.asked_at.len() - 1;
        if is_new {
            process.send(&Request::Enter { entrant: 0, brain: Brain::Script(self.bot.clone()) })?;
            for question in 0..latest {
                process.ask::<Answer>(&request(question))?;
            }
        }
        process.ask(&request(latest))
    }
}

impl<G: Game> Player<G> for RemoteSeat {
    fn load(&mut self, turn: &mut Turn<'_, G>) -> Result<(), Fault> {
        self.asked_at.clear();
        self.consult(turn).map(drop)
    }

    fn choose(&mut self, turn: &mut Turn<'_, G>) -> Result<G::Move, Fault> {
        let text = self.consult(turn)?;
        Ok(turn.game.parse_move(&text)?)
    }
}
