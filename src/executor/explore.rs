//! Plays every line against one program. A script is rewound to a checkpoint at each branch.

use std::sync::Arc;

use super::cores::Core;
use super::seats::{Occupant, Seats};
use super::worker::Worker;
use super::worker::protocol::Request;
use super::{Executor, GameConfig, WorkerError};
use crate::arbiter::{Deal, Fault, Notes, Player, Record, Turn};
use crate::bots::builtin::sampling::Listed;
use crate::bots::lua::Checkpoint;
use crate::bots::walk::{Budget, Cost, Coverage, WalkPlayer, walk};
use crate::bots::{PlayableBoard, Program};
use crate::games::with_board_game;
use crate::rules::{Board, Cell, Rng, Seat};

/// The most that the checkpoints of one line take, in bytes. Past it, turns are played again.
const CHECKPOINT_ROOM: usize = 128 << 20;
/// Copying this many bytes takes about as long as a step.
const BYTES_PER_STEP: usize = 64;

impl Executor {
    /// Plays `program` from every seat against every line. Only a board game has lines.
    pub fn explore(
        &self,
        config: &Arc<GameConfig>,
        program: &Program,
        budget: Budget,
    ) -> Result<Coverage, WorkerError> {
        let _core = Core::take(false);
        if let Some(builtin) = program.builtin() {
            let coverage = with_board_game!(&config.rules, game => {
                walk(game, &mut Listed { game, builtin, seed: budget.seed }, budget)
            });
            return Ok(coverage.unwrap_or_default());
        }
        Worker::new(config).attempt(|process, forced| {
            process.ask(&Request::Explore {
                program: program.clone(),
                budget,
                forced: forced.into(),
            })
        })
    }
}

/// The worker's side.
pub(super) fn explore_here<G: PlayableBoard>(
    game: &G,
    mut seats: Seats<G>,
    program: &Program,
    budget: Budget,
) -> Result<Coverage, WorkerError> {
    seats.begin(0, std::iter::repeat(Occupant::Program(program)))?;
    let (seat, deal) = (Seat::FIRST, Deal::default());
    Ok(walk(
        game,
        &mut Branching { game, seats, seat, deal, loaded: None, turns: Vec::new() },
        budget,
    ))
}

struct Branching<'a, G: PlayableBoard> {
    game: &'a G,
    seats: Seats<G>,
    seat: Seat,
    deal: Deal,
    loaded: Option<Checkpoint>,
    /// For each of its turns in the line under way: the moves before it, and the bot after it.
    turns: Vec<(usize, Option<Checkpoint>)>,
}

impl<G: PlayableBoard> Branching<'_, G> {
    /// Calls the bot as it is now, in the position after `line`.
    fn put<T>(
        &mut self,
        line: &[Cell],
        cost: &mut Cost,
        call: impl FnOnce(&mut Seats<G>, &mut Turn<'_, G>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let (mut board, mut notes) = (self.game.empty_board(), Notes::default());
        line.iter().for_each(|&cell| self.game.place(&mut board, cell));
        let turn = &mut Turn {
            game: self.game,
            state: &board,
            seat: self.seat,
            history: line,
            rng: &mut Rng::new(0),
            made: line.len(),
            deal: &self.deal,
            record: &Record::default(),
            wants_reason: false,
            notes: &mut notes,
        };
        let answer = call(&mut self.seats, turn);
        cost.steps = cost.steps.saturating_add(notes.steps);
        cost.has_chance |= notes.drew;
        answer
    }
}

impl<G: PlayableBoard> WalkPlayer for Branching<'_, G> {
    const HAS_MEMORY: bool = true;

    fn new_game(&mut self, seat: Seat, seed: u64, cost: &mut Cost) -> Result<(), Fault> {
        (self.seat, self.deal, self.loaded) = (seat, Deal::new(seed), None);
        self.turns.clear();
        self.put(&[], cost, Seats::load)?;
        self.loaded = self.seats.runtime(seat).checkpoint(usize::MAX);
        Ok(())
    }

    fn answers(&mut self, _: &Board, line: &[Cell], cost: &mut Cost) -> Result<Vec<Cell>, Fault> {
        self.turns.retain(|(made, _)| *made < line.len());
        let kept =
            self.loaded.iter().chain(self.turns.iter().filter_map(|(_, mark)| mark.as_ref()));
        let room = CHECKPOINT_ROOM.saturating_sub(kept.clone().map(Checkpoint::bytes).sum());
        if let Some(latest) = kept.last() {
            self.seats.runtime(self.seat).go_back(latest);
            cost.steps += (2 * latest.bytes() / BYTES_PER_STEP) as u64;
        }
        let marked = self.turns.iter().rposition(|(_, mark)| mark.is_some());
        for turn in marked.map_or(0, |turn| turn + 1)..self.turns.len() {
            self.put(&line[..self.turns[turn].0], cost, Seats::choose)?;
        }
        let cell = self.put(line, cost, Seats::choose)?;
        self.turns.push((line.len(), self.seats.runtime(self.seat).checkpoint(room)));
        Ok(vec![cell])
    }
}
