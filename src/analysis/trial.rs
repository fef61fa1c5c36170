//! Games between one entrant and fixed opponents, in which no name plays a part.

use std::sync::Arc;

use super::{BotTurn, deal};
use crate::arbiter::{Deal, Fixture, Forfeit, Record, Seating};
use crate::bots::Program;
use crate::bots::builtin::Builtin;
use crate::executor::{Executor, GameConfig, Lineup, WorkerError};
use crate::rules::Seat;

/// One game of the entrant.
#[derive(Clone, Debug)]
pub(crate) struct Trial {
    pub seat: Seat,
    /// With this `--seed`, `ttt ask` has a script draw the numbers that it drew here.
    pub seed: u64,
    pub deal: Deal,
    pub record: Record,
}

impl Trial {
    /// The entrant's own forfeit.
    pub fn forfeit(&self) -> Option<&Forfeit> {
        self.record.forfeit_of(self.seat)
    }

    /// Whether another seat was placed above the entrant.
    pub fn is_lost(&self) -> bool {
        self.record.outcome.places()[self.seat.index()] > 1
    }

    /// The first forfeit of another seat.
    pub fn opponent_forfeit(&self) -> Option<&Forfeit> {
        self.record.forfeits.iter().find(|forfeit| forfeit.seat != self.seat)
    }

    /// The turn at which a seat forfeited, unless another had done so before: moves alone cannot
    /// set up such a position.
    pub fn turn_of(&self, forfeit: &Forfeit) -> Option<BotTurn> {
        let is_first = self.record.forfeits.first() == Some(forfeit);
        is_first.then(|| BotTurn { seat: forfeit.seat, ..self.turn(forfeit.after) })
    }

    /// The entrant's turn after this many moves.
    pub fn turn(&self, after: usize) -> BotTurn {
        let moves = self.record.moves().take(after).map(String::from).collect();
        BotTurn { moves, seat: self.seat, seed: self.seed, opening: self.deal.opening }
    }
}

/// Plays the trial games of one program.
#[derive(Clone, Copy)]
pub(crate) struct TrialRunner<'a> {
    pub executor: &'a Executor,
    pub config: &'a Arc<GameConfig>,
    pub program: &'a Program,
}

impl TrialRunner<'_> {
    /// One game from `seat`, with `opponent` in every other. Games with the same seed share their
    /// opening of `opening` random moves, and their letter grid.
    pub fn play(
        &self,
        opponent: &Program,
        seat: Seat,
        seed: u64,
        opening: u32,
    ) -> Result<Trial, WorkerError> {
        let lineup = Lineup::of_programs(self.config, [self.program.clone(), opponent.clone()]);
        let seating =
            Seating::new(Seat::all(self.config.rules.seats()).map(|it| usize::from(it != seat)));
        let deal = deal(seed).with_opening(opening);
        let record = self.executor.play(&lineup, Fixture { seating, number: 0, deal })?;
        Ok(Trial { seat, seed, deal, record })
    }

    /// The steps of all seats in a game against `opponent`. A built-in's work counts as the steps that
    /// would take as long.
    pub fn cost(&self, opponent: &Program, trial: &Trial) -> u64 {
        let (rules, record) = (&self.config.rules, &trial.record);
        let (seats, cells) = (rules.seats(), rules.most_turns());
        let turns = if rules.is_board_game() { record.moves().count() } else { 0 };
        let efforts = (record.opening as usize..turns).filter_map(|turn| {
            let mover = if turn % seats == trial.seat.index() { self.program } else { opponent };
            Some(mover.builtin()?.effort(cells.saturating_sub(turn)))
        });
        efforts.chain(record.steps).fold(0, u64::saturating_add)
    }

    /// The opponents of trial games: `random`, and `blocker` if it plays the game.
    pub fn opponents(&self) -> Vec<Program> {
        let opponents = [Builtin::Random, Builtin::Blocker].map(Program::from);
        opponents.into_iter().filter(|it| self.config.rules.is_played_by(it)).collect()
    }
}
