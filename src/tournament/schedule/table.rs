//! A table of two in a Swiss round or a knockout.

use crate::arbiter::{Fixture, Record};
use crate::rules::Seat;

/// A table of two, and how its games went.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct TableScore {
    pub entrants: [usize; 2],
    /// The number of its first game, which is past 0 in a rematch.
    pub first_number: u64,
    pub games: u64,
    /// Whole and half points, which a float holds exactly.
    pub points: [f64; 2],
    pub steps: [u64; 2],
}

impl TableScore {
    pub(super) fn new(entrants: [usize; 2], first_number: u64) -> TableScore {
        TableScore { entrants, first_number, ..TableScore::default() }
    }

    pub(super) fn add(&mut self, fixture: &Fixture, record: &Record) {
        self.games += 1;
        for (seat, entrant) in Seat::all(2).zip(fixture.seating.entrants()) {
            let side = usize::from(entrant == self.entrants[1]);
            self.points[side] += record.outcome.points(seat);
            self.steps[side] = self.steps[side].saturating_add(record.steps[seat.index()]);
        }
    }
}
