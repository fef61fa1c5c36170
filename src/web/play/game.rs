//! One open game, and what people can do in it.

use serde::Deserialize;

use super::seat_names;
use crate::arbiter::{Forfeit, Seating};
use crate::bots::Hint;
use crate::config::Plan;
use crate::executor::{Entrant, Executor, Frame, Session};
use crate::games::{Rounds, Rules, WordMove};
use crate::play::{Clock, PlayerRecord, RecordedGame};
use crate::rules::{Cell, Game, Illegal, Rng, Seat};
use crate::support::Problem;
use crate::tournament::{Pairing, ScheduleConfig};
use crate::web::error::ApiError;
use crate::web::replay::{Disclosure, Replay};

/// What the page can ask of a game.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(in crate::web) enum Action {
    /// A person's move on a board.
    Move(String),
    /// A person's word, as its tiles.
    Path(Vec<Cell>),
    /// A person's word, as it was typed.
    Word(String),
    /// Lets the bot in the seat to move play.
    Advance,
    /// Starts the round of one of several people.
    Begin,
    /// Ends a person's round early.
    Stop,
    Hint,
    Undo,
    /// Takes the person who is to move out of the game.
    Resign,
}

pub(super) struct BrowserGame {
    pub id: String,
    pub plan: Plan,
    /// Warnings about the files that were read for it.
    pub warnings: Vec<String>,
    pub session: Box<dyn Session>,
    /// The seat to move, or `None` once the game is over.
    pub turn: Option<Seat>,
    pub replay: Replay,
    /// Counts the changes, so that an action on an old view can be rejected.
    pub version: u64,
    /// The first state of a word game, which holds its grid.
    pub word_game: Option<Rounds>,
    pub clock: Clock,
    pub recorded: RecordedGame,
    /// The hint that was asked for in this position.
    pub hint: Option<Hint>,
}

impl BrowserGame {
    pub fn start(
        plan: Plan,
        warnings: Vec<String>,
        executor: &Executor,
        record: Option<PlayerRecord>,
    ) -> Result<BrowserGame, ApiError> {
        let mut roster = plan.lineup.entrants.to_vec();
        seat_names::name_people(&mut roster);
        let recorded = RecordedGame::new(plan.rules(), &mut roster, record);
        seat_names::number_duplicates(&mut roster);
        let plan = plan.with_entrants(roster);
        let ScheduleConfig { seed, entrants, opening, .. } = &plan.schedule;
        let fixture =
            Pairing::new(*seed, Seating::new(0..entrants.len()), entrants).fixture(0, *opening);
        let mut session = executor.session(&plan.lineup);
        let frames = session.start(&fixture).map_err(Problem::from)?;
        let mut game = BrowserGame {
            id: format!("{:016x}", getrandom::u64().map_err(ApiError::unprocessable)?),
            replay: Replay::new(&session.scene(None)),
            word_game: match plan.rules() {
                Rules::Words(words) => Some(words.start(&mut Rng::new(fixture.deal.board_seed))),
                _ => None,
            },
            turn: None,
            version: 0,
            clock: Clock::new(plan.clock()),
            hint: None,
            plan,
            warnings,
            session,
            recorded,
        };
        game.add_frames(frames);
        Ok(game)
    }

    pub fn entrant(&self, seat: Seat) -> &Entrant {
        &self.plan.lineup.entrants[seat.index()]
    }

    pub fn people(&self) -> usize {
        self.plan.lineup.entrants.iter().filter(|entrant| entrant.is_person()).count()
    }

    pub fn is_persons_turn(&self) -> bool {
        self.turn.is_some_and(|seat| self.entrant(seat).is_person())
    }

    pub fn can_undo(&self) -> bool {
        self.word_game.is_none()
            && self.plan.lineup.takes_positions()
            && self.replay.moves.iter().any(|it| self.entrant(it.seat).is_person())
    }

    /// The forfeit of a bot that never moved. Nobody has beaten it, so the game does not count.
    pub fn early_forfeit(&self) -> Option<&Forfeit> {
        let has_moved =
            |seat| self.replay.moves.iter().any(|it| it.seat == seat && it.text.is_some());
        let forfeits = &self.session.record().forfeits;
        forfeits.iter().find(|it| !self.entrant(it.seat).is_person() && !has_moved(it.seat))
    }

    /// A rejected action changes nothing.
    pub fn act(&mut self, action: Action) -> Result<(), ApiError> {
        match action {
            Action::Advance => self.advance()?,
            Action::Move(_) if self.word_game.is_some() => {
                return Err(ApiError::unprocessable("a word is given as its path of tiles"));
            }
            Action::Move(text) => {
                self.person_to_move()?;
                self.submit(&text)?;
            }
            Action::Path(path) => {
                let word = self.running_round()?.puzzle().trace(&path)?;
                self.submit(&word.to_string())?;
            }
            Action::Word(text) => {
                self.running_round()?;
                if WordMove::new(&text) == WordMove::STOP {
                    return Err(Illegal::TooShort(text.trim().into()).into());
                }
                self.submit(&text)?;
            }
            Action::Stop => {
                self.running_round()?;
                self.submit(&WordMove::STOP.to_string())?;
            }
            Action::Hint => {
                self.person_to_move()?;
                self.hint = self.session.hint();
                return Ok(());
            }
            Action::Undo if !self.can_undo() => {
                return Err(ApiError::unprocessable("there is no move to take back"));
            }
            Action::Undo => {
                self.session.undo();
                self.turn = self.session.turn();
                self.replay.undo(|seat| self.plan.lineup.entrants[seat.index()].is_person());
            }
            Action::Resign => {
                self.person_to_move()?;
                let frames = self.session.resign();
                self.add_frames(frames);
            }
            Action::Begin => {
                let seat = self.person_to_move()?;
                if self.word_game.is_none() || self.clock.seat().is_some() {
                    return Err(ApiError::unprocessable("there is no round to start"));
                }
                self.clock.start(seat);
            }
        }
        (self.version, self.hint) = (self.version + 1, None);
        Ok(())
    }

    /// Ends a round whose time is up, and returns whether there was one.
    pub fn end_round_if_late(&mut self) -> bool {
        self.clock.seat().is_some() && self.clock.has_run_out() && self.act(Action::Stop).is_ok()
    }

    fn person_to_move(&self) -> Result<Seat, ApiError> {
        let seat = self.turn.ok_or(Illegal::GameOver)?;
        match self.entrant(seat) {
            entrant if entrant.is_person() => Ok(seat),
            bot => Err(ApiError::unprocessable(format!("it is the turn of {}", bot.title()))),
        }
    }

    fn running_round(&self) -> Result<&Rounds, ApiError> {
        self.person_to_move()?;
        let round = self.clock.seat().and(self.word_game.as_ref());
        round.ok_or_else(|| ApiError::unprocessable("no round of words is running"))
    }

    fn submit(&mut self, text: &str) -> Result<(), Illegal> {
        self.session.submit(text).map(|frames| self.add_frames(frames))
    }

    /// Plays until there is something to show. Where people play words, that is after the round.
    fn advance(&mut self) -> Result<(), ApiError> {
        let seat = self.turn.ok_or(Illegal::GameOver)?;
        if self.is_persons_turn() {
            return Err(ApiError::unprocessable("it is a person's turn"));
        }
        let is_hidden = self.word_game.is_some() && self.people() > 0;
        let before = self.replay.moves.len();
        let frames = self.session.advance().map_err(Problem::from)?;
        self.add_frames(frames);
        // An error must change nothing, so one that comes later is left for the next request.
        while self.turn == Some(seat)
            && (is_hidden || self.replay.moves.len() == before)
            && let Ok(frames) = self.session.advance()
        {
            self.add_frames(frames);
        }
        Ok(())
    }

    /// Updates the replay, the record and the clock with what has happened.
    fn add_frames(&mut self, frames: Vec<Frame>) {
        let entrants = &self.plan.lineup.entrants;
        for frame in frames {
            self.replay.add(frame, entrants, Seating::new(0..entrants.len()), Disclosure::Source);
        }
        self.turn = self.session.turn();
        if self.early_forfeit().is_none() {
            self.recorded.count(self.session.record(), self.turn.is_none());
        }
        self.clock.stop_unless(self.turn);
        // Of several people, each starts their own round, when the others look away.
        if let Some(seat) = self.turn.filter(|_| self.is_persons_turn())
            && self.word_game.is_some()
            && self.people() == 1
            && self.clock.is_unused()
        {
            self.clock.start(seat);
        }
    }
}
