//! Hands each of the arbiter's questions to whoever is in that seat.

use std::sync::Arc;
use std::time::Duration;

use super::worker::{RemoteSeat, Watch};
use super::{GameConfig, WorkerError};
use crate::arbiter::{Fault, Player, Reason, Record, Turn};
use crate::bots::{Placement, Playable, Program, Runtime};
use crate::rules::Seat;

/// Who takes a seat for one game.
#[derive(Clone, Copy)]
pub(super) enum Occupant<'a> {
    /// Their moves are handed to the arbiter, and never asked for.
    Person,
    /// The seat does what it did in this game.
    Recorded(&'a Record),
    Program(&'a Program),
}

impl<'a> From<Option<&'a Program>> for Occupant<'a> {
    #[inline]
    fn from(program: Option<&'a Program>) -> Occupant<'a> {
        program.map_or(Occupant::Person, Occupant::Program)
    }
}

/// Answers for every seat of one game after another.
pub(super) struct Seats<G: Playable> {
    game: G,
    config: Arc<GameConfig>,
    seats: Vec<SeatState<G>>,
    /// Present in a worker, where any program may run.
    pub watch: Option<Watch>,
}

struct SeatState<G: Playable> {
    source: Source,
    runtime: Runtime<G>,
    remote: Option<RemoteSeat>,
}

/// Where a seat's answers come from.
enum Source {
    Runtime,
    /// The same, under the worker's watch, with this much CPU time for a question.
    Watched(Program, Duration),
    Remote,
    Recorded(Box<Record>),
    Person,
}

impl<G: Playable> Seats<G> {
    pub fn new(game: &G, config: &Arc<GameConfig>) -> Seats<G> {
        let state =
            |seat| SeatState { source: Source::Person, runtime: Runtime::new(seat), remote: None };
        let seats = Seat::all(game.seats()).map(state).collect();
        Seats { game: game.clone(), config: config.clone(), seats, watch: None }
    }

    /// Seats the players of the game with this index in its batch.
    #[inline]
    pub fn begin<'a>(
        &mut self,
        index: u32,
        occupants: impl Iterator<Item = Occupant<'a>>,
    ) -> Result<(), WorkerError> {
        self.watch.iter_mut().for_each(|watch| watch.begin(index));
        for (seat, occupant) in self.seats.iter_mut().zip(occupants) {
            seat.source = match occupant {
                Occupant::Person => Source::Person,
                Occupant::Recorded(record) => Source::Recorded(record.clone().into()),
                Occupant::Program(program) => {
                    let is_confined = program.capabilities().placement == Placement::Worker;
                    if is_confined && self.watch.is_none() {
                        seat.remote.take_if(|remote| remote.program != *program);
                        seat.remote.get_or_insert_with(|| RemoteSeat::new(&self.config, program));
                        Source::Remote
                    } else {
                        let GameConfig { pieces, limits, .. } = &*self.config;
                        seat.runtime.assign(program, &self.game, pieces, *limits)?;
                        match is_confined {
                            true => Source::Watched(
                                program.clone(),
                                program.limits().over(*limits).cpu_time(),
                            ),
                            false => Source::Runtime,
                        }
                    }
                }
            };
        }
        Ok(())
    }

    /// Fails if the machine kept a question from a player. The fault that came back in place of
    /// an answer must then not be counted. The question may be put again.
    #[inline]
    pub fn check(&mut self) -> Result<(), WorkerError> {
        let errors = self.seats.iter_mut().filter_map(|seat| seat.remote.as_mut()?.error.take());
        errors.last().map_or(Ok(()), Err)
    }

    pub fn runtime(&mut self, seat: Seat) -> &mut Runtime<G> {
        &mut self.seats[seat.index()].runtime
    }

    /// `None` unless the seat's program runs in a worker of its own.
    pub fn remote(&mut self, seat: Seat) -> Option<&mut RemoteSeat> {
        let SeatState { source, remote, .. } = &mut self.seats[seat.index()];
        remote.as_mut().filter(|_| matches!(source, Source::Remote))
    }

    #[inline(never)]
    fn put<T>(
        &mut self,
        seat: Seat,
        question: impl FnOnce(&mut dyn Player<G>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let SeatState { source, runtime, remote } = &mut self.seats[seat.index()];
        match (source, &mut self.watch, remote) {
            (Source::Watched(program, time), Some(watch), _) => {
                watch.put(program, *time, || question(runtime))
            }
            (Source::Remote, _, Some(remote)) => question(remote),
            (Source::Recorded(record), ..) => question(&mut Recorded(record)),
            _ => question(&mut Person),
        }
    }
}

impl<G: Playable> Player<G> for Seats<G> {
    #[inline]
    fn load(&mut self, turn: &mut Turn<'_, G>) -> Result<(), Fault> {
        match &mut self.seats[turn.seat.index()] {
            SeatState { source: Source::Runtime, runtime, .. } => runtime.load(turn),
            _ => self.put(turn.seat, |player| player.load(turn)),
        }
    }

    #[inline(always)]
    fn choose(&mut self, turn: &mut Turn<'_, G>) -> Result<G::Move, Fault> {
        match &mut self.seats[turn.seat.index()] {
            SeatState { source: Source::Runtime, runtime, .. } => runtime.choose(turn),
            _ => self.put(turn.seat, |player| player.choose(turn)),
        }
    }
}

struct Person;

impl<G: Playable> Player<G> for Person {
    fn choose(&mut self, _: &mut Turn<'_, G>) -> Result<G::Move, Fault> {
        Err(Fault::new(Reason::Error, "a person's move must be typed"))
    }
}

struct Recorded<'a>(&'a Record);

impl<G: Playable> Player<G> for Recorded<'_> {
    fn load(&mut self, turn: &mut Turn<'_, G>) -> Result<(), Fault> {
        let forfeit = self.0.forfeit_of(turn.seat).filter(|it| it.fault.reason() == Reason::Load);
        forfeit.map_or(Ok(()), |forfeit| Err(forfeit.fault.clone()))
    }

    fn choose(&mut self, turn: &mut Turn<'_, G>) -> Result<G::Move, Fault> {
        match (self.0.forfeit_of(turn.seat), self.0.moves().nth(turn.made)) {
            (Some(forfeit), _) if forfeit.after == turn.made => Err(forfeit.fault.clone()),
            (_, Some(text)) => Ok(turn.game.parse_move(text)?),
            (_, None) => Err(Fault::new(Reason::Error, "the record has no more moves")),
        }
    }
}
