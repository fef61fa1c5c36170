//! A script that plays one seat of a live game from a worker of its own.

use std::io;
use std::sync::Arc;

use super::process::{ATTEMPTS, Process};
use super::protocol::{Answer, Request};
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
}

impl RemoteSeat {
    pub fn new(terms: Arc<Terms>, bot: Arc<Bot>) -> RemoteSeat {
        RemoteSeat { terms, bot, process: None, asked_at: Vec::new() }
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
        let mut account = String::new();
        for _ in 0..ATTEMPTS {
            let is_new = self.process.is_none();
            let mut process = match self.process.take() {
                Some(process) => process,
                None => Process::start(&self.terms)
                    .map_err(|error| Fault::new(Reason::Crash, error.to_string()))?,
            };
            match self.attempt(&mut process, is_new, turn) {
                Ok(Answer { text, notes }) => {
                    (self.process, *turn.notes) = (Some(process), notes);
                    return text;
                }
                Err(error) => {
                    let death = process.bury(&error);
                    if let Some(blame) = death.blame {
                        return Err(blame.fault(&self.bot.script.title));
                    }
                    account = death.account;
                }
            }
        }
        Err(Fault::new(Reason::Crash, format!("{ATTEMPTS} workers in a row failed ({account})")))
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
