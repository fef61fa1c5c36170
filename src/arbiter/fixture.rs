//! A game that is to be played: who sits where, and its deal.

use serde::{Deserialize, Serialize};

use super::Deal;
use crate::rules::Seat;

/// Who sits in each seat, as positions in the roster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Seating {
    entrants: [u16; Seat::MAX],
    seats: u8,
}

impl Seating {
    /// The most entrants that a roster holds.
    pub const MAX_ENTRANTS: usize = 10_000;

    /// Seats `entrants` in this order.
    #[inline]
    pub fn new(entrants: impl IntoIterator<Item = usize>) -> Seating {
        let mut seating = Seating::default();
        for (place, entrant) in seating.entrants.iter_mut().zip(entrants) {
            *place = entrant as u16;
            seating.seats += 1;
        }
        seating
    }

    #[inline]
    pub fn seats(&self) -> usize {
        self.seats.into()
    }

    #[inline]
    pub fn entrant(&self, seat: Seat) -> usize {
        self.entrants[seat.index()].into()
    }

    /// The entrants, by seat.
    #[inline]
    pub fn entrants(&self) -> impl ExactSizeIterator<Item = usize> + Clone + '_ {
        self.entrants[..self.seats()].iter().map(|&entrant| entrant.into())
    }
}

/// One game that is to be played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Fixture {
    pub seating: Seating,
    /// Its number at its table, from 0.
    pub number: u64,
    pub deal: Deal,
}

impl Fixture {
    /// The game's name in logs. Like its randomness, it depends on the seed, the names at its
    /// table and its number there.
    pub fn id(&self) -> String {
        format!("{:016x}", self.deal.play_seed)
    }
}
