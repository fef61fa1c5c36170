//! Games between one entrant and fixed opponents, in which no name plays a part.

use std::sync::Arc;

use super::{Spot, deal};
use crate::arbiter::{Deal, Forfeit, Record};
use crate::builtins::Builtin;
use crate::players::{Brain, Entrant, Terms};
use crate::rules::Seat;
use crate::runner::Pool;
use crate::tournament::{Fixture, Seating};
use crate::worker::WorkerError;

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

    /// The first forfeit of another seat.
    pub fn opponent_forfeit(&self) -> Option<&Forfeit> {
        self.record.forfeits.iter().find(|forfeit| forfeit.seat != self.seat)
    }

    /// The turn at which a seat forfeited, unless another had done so before: moves alone cannot
    /// set up such a position.
    pub fn spot_of(&self, forfeit: &Forfeit) -> Option<Spot> {
        let is_first = self.record.forfeits.first() == Some(forfeit);
        is_first.then(|| Spot { seat: forfeit.seat, ..self.spot(forfeit.after) })
    }

    /// The entrant's turn after this many moves.
    pub fn spot(&self, after: usize) -> Spot {
        let moves = self.record.moves().take(after).map(String::from).collect();
        Spot { moves, seat: self.seat, seed: self.seed, opening: self.deal.opening }
    }
}

/// Plays an entrant's games one at a time, with a worker of its own if any player is a script.
pub(crate) struct Sparring {
    pool: Pool,
    seats: usize,
}

impl Sparring {
    /// Every player must be able to play this game unattended.
    pub fn new(terms: &Arc<Terms>, entrant: &Entrant, opponents: &[Brain]) -> Sparring {
        let seats = terms.rules.seats();
        // A player keeps notes on its seat, so each seat gets a copy.
        let copies = opponents.iter().flat_map(|brain| std::iter::repeat_n(brain, seats));
        let nameless = |brain: &Brain| Entrant::new("", brain.clone());
        let roster = [&entrant.brain].into_iter().chain(copies).map(nameless).collect();
        Sparring { pool: Pool::new(terms.clone(), roster, 1), seats }
    }

    /// The same against built-ins.
    pub fn against(terms: &Arc<Terms>, entrant: &Entrant, opponents: &[Builtin]) -> Sparring {
        let brains: Vec<_> = opponents.iter().cloned().map(Brain::Builtin).collect();
        Sparring::new(terms, entrant, &brains)
    }

    /// One game from `seat`, with the opponent of that number in every other. Games with the same
    /// seed share their opening of `opening` random moves, and their letter grid.
    pub fn play(
        &mut self,
        opponent: usize,
        seat: Seat,
        seed: u64,
        opening: u32,
    ) -> Result<Trial, WorkerError> {
        let occupant =
            |it: Seat| if it == seat { 0 } else { 1 + opponent * self.seats + it.index() };
        let seating = Seating::new(Seat::all(self.seats).map(occupant));
        let mut trial =
            Trial { seat, seed, deal: deal(seed).with_opening(opening), record: Record::default() };
        self.pool.play(
            [Fixture { seating, number: 0, deal: trial.deal }].into_iter(),
            |_, record| {
                trial.record.clone_from(record);
                Ok::<_, WorkerError>(())
            },
        )?;
        Ok(trial)
    }
}
