//! Moves the level of `adaptive` with the results of the people who play it.

use std::cmp::Ordering;

use serde::Serialize;

use crate::arbiter::Seating;
use crate::bots::builtin::{Builtin, next_level};
use crate::executor::Entrant;
use crate::rules::{Outcome, Seat};
use crate::search::GameValue;

/// A person's results against the same opponents.
#[derive(Clone, Copy, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Tally {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// The level of an adaptive opponent in the next game.
    pub level: Option<u8>,
}

impl Tally {
    /// Counts a game. `played` is the level of its adaptive opponent, if it had one.
    pub(super) fn add(&mut self, result: GameValue, played: Option<u8>) {
        let count = match result {
            GameValue::Win => &mut self.wins,
            GameValue::Draw => &mut self.draws,
            GameValue::Loss => &mut self.losses,
        };
        *count = count.saturating_add(1);
        // Other games may have moved the level since this one began.
        self.level = played.map(|played| next_level(self.level.unwrap_or(played), result));
    }
}

/// The entrant's level, if it is `adaptive`.
pub(crate) fn adaptive_level(entrant: &Entrant) -> Option<u8> {
    let Builtin::Adaptive { level } = entrant.program()?.builtin()? else { return None };
    Some(*level)
}

/// The entrants of a match, with each `adaptive` at its level for the next game.
pub(crate) struct AdaptiveLevels {
    pub entrants: Vec<Entrant>,
    /// By entrant: the people's results against it.
    pub tallies: Vec<Tally>,
}

impl AdaptiveLevels {
    pub fn new(entrants: &[Entrant]) -> AdaptiveLevels {
        let tallies = vec![Tally::default(); entrants.len()];
        AdaptiveLevels { entrants: entrants.to_vec(), tallies }
    }

    /// Counts a finished game. Of several people, the best placed counts.
    pub fn count(&mut self, seating: Seating, outcome: Outcome) {
        let seats = || Seat::all(seating.seats());
        let place = |seat: Seat| outcome.places()[seat.index()];
        let people = seats().filter(|&seat| self.entrants[seating.entrant(seat)].is_person());
        let Some(best) = people.map(place).min() else { return };
        for (seat, index) in seats().zip(seating.entrants()) {
            let result = match best.cmp(&place(seat)) {
                Ordering::Less => GameValue::Win,
                Ordering::Equal => GameValue::Draw,
                Ordering::Greater => GameValue::Loss,
            };
            self.tallies[index].add(result, adaptive_level(&self.entrants[index]));
            if let Some(level) = self.tallies[index].level {
                self.entrants[index].controller = Builtin::Adaptive { level }.into();
            }
        }
    }
}
