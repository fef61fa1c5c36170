//! Plays a game in a worker, with one script under the profiler.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::seats::Seats;
use super::worker::Worker;
use super::worker::protocol::Request;
use super::{Executor, GameConfig, WorkerError};
use crate::arbiter::{Arbiter, Deal, Fault, Forfeit, Player, Reason, Turn};
use crate::bots::{Playable, Program};
use crate::rules::Seat;
use crate::sandbox::vm::{Profiler, StepCounts};

/// A game to profile.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct ProfileJob {
    pub program: Program,
    pub seat: Seat,
    pub deal: Deal,
    /// The legal moves that the game starts with, its opening included. Bots have memory, so the
    /// program is asked at its turns among them, but those steps do not count.
    pub moves: Vec<String>,
    /// Who plays on in the other seats. With nobody, the game ends after the program's next turn.
    pub opponent: Option<Program>,
    /// The game also ends once the program's moves have taken this many steps.
    pub enough_steps: u64,
}

/// What the program did after the given moves.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct ProfiledGame {
    /// Of its moves, or else of the load or the earlier turn at which it failed.
    pub counts: StepCounts,
    pub moves: Vec<String>,
    pub forfeit: Option<Forfeit>,
}

impl Executor {
    /// Like a session, it waits in no queue.
    pub fn profile(
        &self,
        config: &Arc<GameConfig>,
        job: &ProfileJob,
    ) -> Result<ProfiledGame, WorkerError> {
        Worker::new(config).attempt(|process, forced| {
            process.ask(&Request::Profile { job: job.clone().into(), forced: forced.into() })
        })
    }
}

/// The worker's side. `seats` must be new.
pub(super) fn profile_here<G: Playable>(
    arbiter: &mut Arbiter<G>,
    mut seats: Seats<G>,
    job: &ProfileJob,
) -> Result<ProfiledGame, WorkerError> {
    let program = |seat| if seat == job.seat { Some(&job.program) } else { job.opponent.as_ref() };
    seats.begin(0, Seat::all(Seat::MAX).map(|seat| program(seat).into()))?;
    let mut players = Profiled { seats, job, moves: Vec::new(), steps: 0, is_stopped: false };
    // This starts the profiler.
    players.take_counts();
    arbiter.referee(job.deal, &mut players, &mut ());
    let forfeit = arbiter.record().forfeit_of(job.seat).filter(|_| !players.is_stopped).cloned();
    Ok(ProfiledGame { counts: players.take_counts(), moves: players.moves, forfeit })
}

struct Profiled<'a, G: Playable> {
    seats: Seats<G>,
    job: &'a ProfileJob,
    moves: Vec<String>,
    steps: u64,
    /// Whether the program is asked no more, though it has not failed.
    is_stopped: bool,
}

impl<G: Playable> Profiled<'_, G> {
    fn take_counts(&mut self) -> StepCounts {
        self.seats.runtime(self.job.seat).profiler().map(Profiler::take).unwrap_or_default()
    }
}

impl<G: Playable> Player<G> for Profiled<'_, G> {
    fn load(&mut self, turn: &mut Turn<'_, G>) -> Result<(), Fault> {
        self.seats.load(turn)?;
        if turn.seat == self.job.seat {
            self.take_counts();
        }
        Ok(())
    }

    fn choose(&mut self, turn: &mut Turn<'_, G>) -> Result<G::Move, Fault> {
        let is_own = turn.seat == self.job.seat;
        if let Some(text) = self.job.moves.get(turn.made) {
            if is_own {
                match self.seats.choose(turn) {
                    Err(fault) if fault.reason() != Reason::Illegal => return Err(fault),
                    _ => _ = self.take_counts(),
                }
            }
            return Ok(turn.game.parse_move(text)?);
        } else if !is_own {
            return self.seats.choose(turn);
        } else if self.steps >= self.job.enough_steps {
            self.is_stopped = true;
            return Err(Fault::new(Reason::Steps, "it has been profiled for long enough"));
        }
        let chosen = self.seats.choose(turn)?;
        self.steps += turn.notes.steps;
        self.moves.push(chosen.to_string());
        Ok(chosen)
    }
}
