//! The record of one game, in a form that is the same for every kind of game.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{Forfeit, prints};
use crate::rules::{Outcome, Seat};

/// The record of one game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// Every move, each followed by a space.
    pub(crate) moves: String,
    /// How many of the moves are the random opening.
    pub(crate) opening: u32,
    pub(crate) outcome: Outcome,
    /// By seat: the steps of the whole game, loading included.
    pub(crate) steps: [u64; Seat::MAX],
    /// By seat: the steps of its costliest move.
    pub(crate) peak_steps: [u64; Seat::MAX],
    /// A bit for each seat that drew a random number.
    pub(crate) drew: u8,
    pub(crate) forfeits: Vec<Forfeit>,
    pub(crate) prints: Vec<Print>,
    /// The bytes to which each seat's prints were cut after the game, if any had to be.
    pub(crate) prints_cut_to: Option<usize>,
}

/// What a player printed while it loaded or chose one move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Print {
    /// The player's seat.
    pub seat: Seat,
    /// How many moves had been made.
    pub after: usize,
    /// The text, with control characters made harmless.
    pub text: String,
}

impl Record {
    /// The most that is kept of what one seat prints in a game, in bytes.
    pub(crate) const MAX_PRINTED: usize = 64 * 1024;
    /// The least that they are ever cut to.
    pub(crate) const LEAST_PRINTED: usize = 2 * 1024;

    /// The moves as text, the opening included.
    pub fn moves(&self) -> impl Iterator<Item = &str> + Clone {
        self.moves.split_ascii_whitespace()
    }

    /// The place of each seat.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The forfeits, in the order in which they happened.
    pub fn forfeits(&self) -> &[Forfeit] {
        &self.forfeits
    }

    /// What the players printed, in order.
    pub fn prints(&self) -> &[Print] {
        &self.prints
    }

    pub(crate) fn forfeit_of(&self, seat: Seat) -> Option<&Forfeit> {
        self.forfeits.iter().find(|forfeit| forfeit.seat == seat)
    }

    /// The game as it stood after this many moves, without its prints.
    pub(crate) fn until(&self, moves: usize) -> Record {
        Record {
            moves: self.moves.split_inclusive(' ').take(moves).collect(),
            opening: self.opening,
            forfeits: self
                .forfeits
                .iter()
                .filter(|forfeit| forfeit.after <= moves)
                .cloned()
                .collect(),
            ..Record::default()
        }
    }

    /// Roughly the memory that it takes, in bytes.
    #[inline]
    pub(crate) fn weight(&self) -> usize {
        let printed: usize =
            self.prints.iter().map(|print| size_of::<Print>() + print.text.len()).sum();
        size_of::<Record>() + self.moves.capacity() + printed + 512 * self.forfeits.len()
    }

    /// Empties the record and keeps its allocations.
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.moves.clear();
        self.forfeits.clear();
        self.prints.clear();
        (self.opening, self.drew, self.outcome) = (0, 0, Outcome::default());
        (self.steps, self.peak_steps, self.prints_cut_to) = Default::default();
    }

    /// Keeps what a seat printed, and makes room for it among its earlier prints.
    pub(super) fn keep_print(&mut self, seat: Seat, after: usize, text: &str) {
        self.prints.push(Print { seat, after, text: text.into() });
        if prints::size(&self.prints, seat) > Record::MAX_PRINTED {
            // With room to spare, so that the next print need not cut them again.
            prints::shorten(&mut self.prints, seat, Record::MAX_PRINTED * 3 / 4);
        }
    }

    /// The same game with at most `room` bytes of each seat's prints.
    pub(crate) fn with_prints_cut_to(&self, room: usize) -> Cow<'_, Record> {
        let mut record = Cow::Borrowed(self);
        for seat in Seat::all(Seat::MAX).filter(|&seat| prints::size(&self.prints, seat) > room) {
            prints::shorten(&mut record.to_mut().prints, seat, room);
            record.to_mut().prints_cut_to = Some(room);
        }
        record
    }
}
