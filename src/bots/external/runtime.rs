//! Plays one seat through an external program, and starts and ends its processes.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::process::Process;
use super::{ExternalBot, Protocol, codingame, gomocup};
use crate::arbiter::{Fault, Player, Reason, Turn};
use crate::rules::{Board, BoardGame, Cell, Game};
use crate::support::text;

pub(super) const NO_EXTRA: Duration = Duration::ZERO;

/// One program in one seat. Its process goes on to the next game if its protocol allows that.
pub(crate) struct ExternalRuntime {
    pub bot: Arc<ExternalBot>,
    process: Option<Process>,
    /// The moves of this game that the process knows of.
    known: Vec<Cell>,
    /// What the process's next move may take beyond the usual.
    extra: Duration,
    /// Why the system started no process. That is no fault of the program.
    pub error: Option<io::Error>,
}

impl ExternalRuntime {
    pub fn new(bot: Arc<ExternalBot>) -> ExternalRuntime {
        ExternalRuntime { bot, process: None, known: Vec::new(), extra: NO_EXTRA, error: None }
    }

    /// Ends the process, unless it can play another game and `may_stay`.
    pub fn end_game(&mut self, may_stay: bool) {
        match self.bot.description.protocol {
            Protocol::Gomocup if may_stay && !self.bot.cannot_restart.load(Relaxed) => {}
            Protocol::Gomocup => {
                self.process.take().into_iter().for_each(|it| it.end_with(gomocup::END))
            }
            Protocol::CodinGame => self.process = None,
        }
    }

    /// Leaves a process that is ready for a game and knows no moves.
    fn prepare(&mut self, game: &impl BoardGame) -> Result<(), Fault> {
        self.known.clear();
        let is_gomocup = self.bot.description.protocol == Protocol::Gomocup;
        if let Some(process) = self.process.as_mut().filter(|_| is_gomocup) {
            if gomocup::restart(process, &self.bot, game) {
                return Ok(());
            }
            self.bot.cannot_restart.store(true, Relaxed);
        }
        self.end_game(false);
        let launch = self.bot.launch.as_ref().ok_or_else(|| {
            Fault::new(Reason::Load, "a program that was read from stored results is never run")
        })?;
        let process = Process::start(&self.bot.description.command, launch)
            .map_err(|error| Fault::new(Reason::Crash, self.error.insert(error).to_string()))?;
        let process = self.process.insert(process);
        self.extra = self.bot.description.protocol.first_move_extra();
        if is_gomocup { gomocup::start(process, &self.bot, game) } else { Ok(()) }
    }

    fn ask(
        &mut self,
        game: &impl BoardGame,
        board: &Board,
        history: &[Cell],
    ) -> Result<Cell, Fault> {
        if self.process.is_none() || !history.starts_with(&self.known) {
            self.prepare(game)?;
        }
        let (process, known) = (self.process.as_mut().expect("it is prepared"), self.known.len());
        let mut limit = || self.bot.time_limit(std::mem::take(&mut self.extra));
        let (cell, answer) = match self.bot.description.protocol {
            Protocol::Gomocup => gomocup::ask(process, history, known, limit()),
            Protocol::CodinGame => {
                codingame::ask(process, history, known, &game.moves(board), limit)
            }
        }?;
        game.check(board, cell)
            .map_err(|why| illegal(self.bot.description.protocol, &answer, why))?;
        self.known.extend(history[known..].iter().chain([&cell]));
        Ok(cell)
    }

    /// Hands in the prints. A process that has failed is ended at once.
    fn finish_call<G: Game, T>(
        &mut self,
        turn: &mut Turn<'_, G>,
        result: Result<T, Fault>,
    ) -> Result<T, Fault> {
        turn.notes.printed = self.process.as_mut().map(Process::take_printed).unwrap_or_default();
        result.inspect_err(|_| self.process = None)
    }
}

impl<G: BoardGame + Game<State = Box<Board>, Move = Cell>> Player<G> for ExternalRuntime {
    fn load(&mut self, turn: &mut Turn<'_, G>) -> Result<(), Fault> {
        // Its moves are left to chance, as far as ttt can tell, so none of its games is a repeat.
        turn.rng.bits();
        let prepared = match self.bot.description.protocol {
            Protocol::Gomocup => self.prepare(turn.game),
            // It starts at its first turn, so as not to take a core from an opponent on the clock.
            Protocol::CodinGame => {
                self.end_game(false);
                Ok(())
            }
        };
        self.finish_call(turn, prepared)
    }

    fn choose(&mut self, turn: &mut Turn<'_, G>) -> Result<Cell, Fault> {
        let chosen = self.ask(turn.game, turn.state, turn.history);
        self.finish_call(turn, chosen)
    }
}

impl Drop for ExternalRuntime {
    fn drop(&mut self) {
        self.end_game(false);
    }
}

/// The move in a program's answer, and any comment after it.
pub(super) fn answer_of(protocol: Protocol, line: &str) -> Result<(Cell, &str), Fault> {
    protocol.read_cell(line).ok_or_else(|| illegal(protocol, line, "that is not a cell"))
}

fn illegal(protocol: Protocol, answer: &str, why: impl std::fmt::Display) -> Fault {
    let advice = match protocol {
        Protocol::Gomocup => "Answer column,row from 0. Start any other line with MESSAGE.",
        Protocol::CodinGame => "Answer one of the listed moves. Log to standard error.",
    };
    let message = format!("it answered `{}`, but {why}", text::one_line(answer, 100));
    Fault::new(Reason::Illegal, message).advise(advice)
}
