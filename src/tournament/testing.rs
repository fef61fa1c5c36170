//! Made-up games, for this folder's tests.

use super::{Fixture, Seating};
use crate::arbiter::{Fault, Forfeit, Reason, Record};
use crate::rules::{Outcome, Seat};

pub fn fixture(entrants: &[usize]) -> Fixture {
    Fixture { seating: Seating::new(entrants.iter().copied()), ..Fixture::default() }
}

/// A game in which the seats scored so. `None` stands for a forfeit.
pub fn record(scores: &[Option<u64>]) -> Record {
    let failed = Seat::all(scores.len()).filter(|seat| scores[seat.index()].is_none());
    let forfeit = |seat| Forfeit { seat, after: 0, fault: Fault::new(Reason::Error, "it broke") };
    Record {
        outcome: Outcome::by_score(scores),
        forfeits: failed.map(forfeit).collect(),
        ..Record::default()
    }
}
