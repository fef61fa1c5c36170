//! Dispatches each of the arbiter's calls to whoever is in that seat.

use std::sync::Arc;
use std::time::Duration;

use super::worker::{CallTracker, RemoteSeat};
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
    pub config: Arc<GameConfig>,
    seats: Vec<SeatState<G>>,
    /// Whether any seat has had a program that runs in another process.
    has_processes: bool,
    /// Present in a worker, where any program may run.
    pub tracker: Option<CallTracker>,
}

struct SeatState<G: Playable> {
    source: Source,
    runtime: Runtime<G>,
    /// The program, and its CPU time for a call.
    tracked: Option<(Program, Duration)>,
    remote: Option<RemoteSeat>,
    recorded: Option<Record>,
}

/// Where a seat's answers come from. It is set for every game, so the data is kept beside it.
#[derive(Clone, Copy)]
enum Source {
    Runtime,
    /// The same, for a program that starts processes.
    Process,
    /// The same, under the worker's watchdog.
    Tracked,
    Remote,
    Recorded,
    Person,
}

impl<G: Playable> Seats<G> {
    pub fn new(game: &G, config: &Arc<GameConfig>) -> Seats<G> {
        let state = |seat| SeatState {
            source: Source::Person,
            runtime: Runtime::new(seat),
            tracked: None,
            remote: None,
            recorded: None,
        };
        let seats = Seat::all(game.seats()).map(state).collect();
        Seats {
            game: game.clone(),
            config: config.clone(),
            seats,
            has_processes: false,
            tracker: None,
        }
    }

    /// Seats the players of the game with this index in its batch.
    #[inline]
    pub fn begin<'a>(
        &mut self,
        index: u32,
        occupants: impl Iterator<Item = Occupant<'a>>,
    ) -> Result<(), WorkerError> {
        self.tracker.iter_mut().for_each(|tracker| tracker.begin(index));
        for (index, occupant) in (0..self.seats.len()).zip(occupants) {
            self.seats[index].source = match occupant {
                Occupant::Person => Source::Person,
                Occupant::Recorded(record) => {
                    self.seats[index].recorded = Some(record.clone());
                    Source::Recorded
                }
                Occupant::Program(program) => self.assign(index, program)?,
            };
        }
        Ok(())
    }

    #[inline(always)]
    fn assign(&mut self, index: usize, program: &Program) -> Result<Source, WorkerError> {
        let GameConfig { limits, .. } = *self.config;
        let source = match program.capabilities().placement {
            Placement::Anywhere => Source::Runtime,
            Placement::Worker if self.tracker.is_some() => {
                let time = program.limits().over(limits).cpu_time();
                self.seats[index].tracked = Some((program.clone(), time));
                Source::Tracked
            }
            Placement::Worker => {
                self.has_processes = true;
                let remote = &mut self.seats[index].remote;
                remote.take_if(|remote| remote.program != *program);
                remote.get_or_insert_with(|| RemoteSeat::new(&self.config, program));
                return Ok(Source::Remote);
            }
            Placement::Parent => {
                self.fetch_process(index, program);
                Source::Process
            }
        };
        self.seats[index].runtime.assign(program, &self.game, &self.config.pieces, limits)?;
        Ok(source)
    }

    /// Brings a program's process over from the seat in which it played last.
    #[cold]
    fn fetch_process(&mut self, index: usize, program: &Program) {
        self.has_processes = true;
        let has_it = |at: &usize| self.seats[*at].runtime.has_started(program);
        let is_spare =
            |at: &usize| *at >= index || !matches!(self.seats[*at].source, Source::Process);
        let other = [index].into_iter().chain(0..self.seats.len()).filter(is_spare).find(has_it);
        if let Some([own, other]) =
            other.and_then(|it| self.seats.get_disjoint_mut([index, it]).ok())
        {
            own.runtime.swap_processes(&mut other.runtime);
        }
    }

    /// Ends the programs' processes, but for those that can play another game and `may_stay`.
    #[inline]
    pub fn end_game(&mut self, may_stay: bool) {
        if self.has_processes {
            self.seats.iter_mut().for_each(|seat| seat.runtime.end_game(may_stay));
        }
    }

    /// Fails if the machine kept a call from reaching a player. The fault that came back in place of
    /// an answer must then not be counted. The call may be repeated.
    #[inline]
    pub fn check(&mut self) -> Result<(), WorkerError> {
        if self.has_processes { self.check_processes() } else { Ok(()) }
    }

    fn check_processes(&mut self) -> Result<(), WorkerError> {
        let errors = self.seats.iter_mut().filter_map(|seat| match seat.source {
            Source::Process => seat.runtime.take_error().map(Into::into),
            _ => seat.remote.as_mut()?.error.take(),
        });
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
    fn dispatch<T>(
        &mut self,
        mut turn: Turn<'_, G>,
        ask: impl FnOnce(&mut dyn Player<G>, &mut Turn<'_, G>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let seat = turn.seat;
        let call = |player: &mut dyn Player<G>| ask(player, &mut turn);
        let SeatState { source, runtime, tracked, remote, recorded } =
            &mut self.seats[seat.index()];
        match (source, self.tracker.as_mut().zip(tracked.as_ref()), remote, recorded) {
            (Source::Tracked, Some((tracker, (program, time))), ..) => {
                tracker.run(program, *time, || call(runtime))
            }
            (Source::Process, ..) => call(runtime),
            (Source::Remote, _, Some(remote), _) => call(remote),
            (Source::Recorded, .., Some(record)) => call(&mut Recorded(record)),
            _ => call(&mut Person),
        }
    }
}

impl<G: Playable> Player<G> for Seats<G> {
    #[inline(always)]
    fn load(&mut self, turn: &mut Turn<'_, G>) -> Result<(), Fault> {
        match &mut self.seats[turn.seat.index()] {
            SeatState { source: Source::Runtime, runtime, .. } => runtime.load(turn),
            _ => self.dispatch(turn.reborrow(), |player, turn| player.load(turn)),
        }
    }

    #[inline(always)]
    fn choose(&mut self, turn: &mut Turn<'_, G>) -> Result<G::Move, Fault> {
        match &mut self.seats[turn.seat.index()] {
            SeatState { source: Source::Runtime, runtime, .. } => runtime.choose(turn),
            _ => self.dispatch(turn.reborrow(), |player, turn| player.choose(turn)),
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
