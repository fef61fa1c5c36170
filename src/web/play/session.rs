//! One open game, and what people can do in it.

use std::sync::Arc;

use axum::http::StatusCode;
use serde::{Deserialize, Serialize};

use super::clock::Clock;
use super::scorebook::Scorebook;
use super::stakes::Stakes;
use super::titles;
use crate::arbiter::Seating;
use crate::config::Plan;
use crate::executor::{Entrant, Executor, Frame, FrameEvent, Session};
use crate::games::{Rounds, Rules, WordMove};
use crate::rules::{Cell, Game, Illegal, Rng, Seat};
use crate::support::Problem;
use crate::tournament::{Pairing, ScheduleConfig};
use crate::web::refusal::Refusal;
use crate::web::replay::{Disclosure, Failure, Replay};

/// What the page can ask of a game.
#[derive(Deserialize)]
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

/// Why a game does not count in anyone's record: this bot failed before a person had moved.
#[derive(Clone, Serialize)]
pub(super) struct Uncounted {
    seat: Seat,
    failure: Failure,
}

pub(super) struct BrowserGame {
    pub plan: Plan,
    /// About the files that were read for it.
    pub warnings: Vec<String>,
    pub game: Box<dyn Session>,
    pub replay: Replay,
    /// Counts the changes, so that an action on an old view is known.
    pub version: u64,
    /// The start of a word game, which holds its grid.
    pub dealt: Option<Rounds>,
    pub clock: Clock,
    pub stakes: Stakes,
    pub uncounted: Option<Uncounted>,
    /// The advice that was asked for in this position.
    pub hint: Option<(Cell, String)>,
}

impl BrowserGame {
    pub fn start(
        plan: Plan,
        warnings: Vec<String>,
        executor: &Executor,
        scorebook: Arc<Scorebook>,
    ) -> Result<BrowserGame, Problem> {
        let mut roster = plan.lineup.entrants.to_vec();
        titles::name_people(&mut roster);
        let stakes = Stakes::set(plan.rules(), &mut roster, scorebook);
        titles::number_equal_titles(&mut roster);
        let plan = plan.with_entrants(roster);
        let ScheduleConfig { seed, entrants, opening, .. } = &plan.schedule;
        let fixture =
            Pairing::new(*seed, Seating::new(0..entrants.len()), entrants).fixture(0, *opening);
        let mut game = executor.session(&plan.lineup);
        let frames = game.start(&fixture)?;
        let mut session = BrowserGame {
            replay: Replay::new(&game.scene(None)),
            dealt: match plan.rules() {
                Rules::Words(words) => Some(words.start(&mut Rng::new(fixture.deal.board_seed))),
                _ => None,
            },
            version: 0,
            clock: Clock::new(plan.clock()),
            hint: None,
            uncounted: None,
            plan,
            warnings,
            game,
            stakes,
        };
        session.absorb(frames);
        Ok(session)
    }

    pub fn entrant(&self, seat: Seat) -> &Entrant {
        &self.plan.lineup.entrants[seat.index()]
    }

    pub fn people(&self) -> usize {
        self.plan.lineup.entrants.iter().filter(|entrant| entrant.is_person()).count()
    }

    pub fn can_undo(&self) -> bool {
        self.dealt.is_none() && self.has_a_person_moved()
    }

    fn has_a_person_moved(&self) -> bool {
        self.replay.moves.iter().any(|step| self.entrant(step.seat).is_person())
    }

    /// A refused action changes nothing.
    pub fn act(&mut self, version: u64, action: Action) -> Result<(), Refusal> {
        self.heed_clock();
        if version != self.version {
            return Err(Refusal::new(
                StatusCode::CONFLICT,
                "the game has moved on since this page was drawn",
            ));
        }
        match action {
            Action::Advance => self.advance()?,
            Action::Move(_) if self.dealt.is_some() => {
                return Err(Refusal::impossible("a word is given as its path of tiles"));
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
                self.hint = self.game.hint().map(|hint| (hint.cell, hint.advice));
                return Ok(());
            }
            Action::Undo if !self.can_undo() => {
                return Err(Refusal::impossible("there is no move to take back"));
            }
            Action::Undo => {
                self.game.undo();
                self.replay.undo(|seat| self.plan.lineup.entrants[seat.index()].is_person());
            }
            Action::Resign => {
                self.person_to_move()?;
                let frames = self.game.resign();
                self.absorb(frames);
            }
            Action::Begin => {
                let seat = self.person_to_move()?;
                if self.dealt.is_none() || self.clock.seat().is_some() {
                    return Err(Refusal::impossible("there is no round to start"));
                }
                self.clock.start(seat);
            }
        }
        (self.version, self.hint) = (self.version + 1, None);
        Ok(())
    }

    /// Ends a round whose time is up.
    pub fn heed_clock(&mut self) {
        if self.clock.seat().is_some() && self.clock.left().is_zero() {
            _ = self.submit(&WordMove::STOP.to_string());
            self.version += 1;
        }
    }

    fn person_to_move(&mut self) -> Result<Seat, Refusal> {
        let seat = self.game.turn().ok_or(Illegal::GameOver)?;
        match self.entrant(seat) {
            entrant if entrant.is_person() => Ok(seat),
            bot => Err(Refusal::impossible(format!("it is the turn of {}", bot.title()))),
        }
    }

    fn running_round(&mut self) -> Result<&Rounds, Refusal> {
        self.person_to_move()?;
        self.clock
            .seat()
            .and(self.dealt.as_ref())
            .ok_or_else(|| Refusal::impossible("no round of words is running"))
    }

    fn submit(&mut self, text: &str) -> Result<(), Illegal> {
        self.game.submit(text).map(|frames| self.absorb(frames))
    }

    /// Plays until there is something to see. Where people play words, that is after the round.
    fn advance(&mut self) -> Result<(), Refusal> {
        let seat = self.game.turn().ok_or(Illegal::GameOver)?;
        if self.entrant(seat).is_person() {
            return Err(Refusal::impossible("it is a person's turn"));
        }
        let (is_unseen, before) =
            (self.dealt.is_some() && self.people() > 0, self.replay.moves.len());
        let frames = self.game.advance().map_err(Problem::from)?;
        self.absorb(frames);
        // An error must change nothing, so one that comes later is left for the next request.
        while self.game.turn() == Some(seat)
            && (is_unseen || self.replay.moves.len() == before)
            && let Ok(frames) = self.game.advance()
        {
            self.absorb(frames);
        }
        Ok(())
    }

    fn absorb(&mut self, frames: Vec<Frame>) {
        let seating = Seating::new(0..self.plan.lineup.entrants.len());
        for frame in frames {
            if let FrameEvent::Forfeited(forfeit) = &frame.event
                && let bot = &self.plan.lineup.entrants[forfeit.seat.index()]
                && !bot.is_person()
                && !self.has_a_person_moved()
            {
                let failure = Failure::new(&forfeit.fault, bot, Disclosure::Source);
                self.uncounted.get_or_insert(Uncounted { seat: forfeit.seat, failure });
            }
            self.replay.add(frame, &self.plan.lineup.entrants, seating, Disclosure::Source);
        }
        let turn = self.game.turn();
        if self.uncounted.is_none() {
            self.stakes.settle(self.game.record(), turn.is_none());
        }
        self.clock.stop_unless(turn);
        // Of several people, each starts their own round, when the others look away.
        if let Some(seat) = turn.filter(|&seat| self.entrant(seat).is_person())
            && self.dealt.is_some()
            && self.people() == 1
            && self.clock.is_unused()
        {
            self.clock.start(seat);
        }
    }
}
