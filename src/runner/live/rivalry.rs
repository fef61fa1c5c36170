//! Has `adaptive` follow the results of the people whom it plays.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use crate::builtins::{Builtin, next_level};
use crate::players::{Brain, Entrant};
use crate::rules::{Outcome, Seat};
use crate::search::Verdict;
use crate::tournament::Seating;

/// How people stand against one `adaptive`. Of several at a table, the best placed counts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Rivalry {
    /// Its seat and level in the game in hand.
    pub seat: Seat,
    pub level: u8,
    /// Its level in the next game, which is `level` until this one is over.
    pub next_level: u8,
    /// The people's results.
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

/// A game counts for good only when the next begins, since its last move may be taken back.
pub(in crate::runner) struct Rivalries {
    roster: Arc<[Entrant]>,
    seating: Seating,
    /// By entrant, as of the start of the game in hand.
    known: BTreeMap<usize, Rivalry>,
}

impl Rivalries {
    pub fn new(roster: &Arc<[Entrant]>) -> Rivalries {
        Rivalries { roster: roster.clone(), seating: Seating::default(), known: BTreeMap::new() }
    }

    /// Counts the game that ended in `outcome`, if it did end, and seats the next.
    pub fn begin(&mut self, outcome: Option<Outcome>, seating: Seating) {
        for rivalry in self.after(outcome) {
            let entrant = self.seating.entrant(rivalry.seat);
            self.known.insert(entrant, Rivalry { level: rivalry.next_level, ..rivalry });
        }
        self.seating = seating;
    }

    /// The player that stands in for `entrant` in the game in hand, if its level has been moved.
    pub fn adapted(&self, entrant: usize) -> Option<Builtin> {
        self.people().next()?;
        self.known.get(&entrant).map(|rivalry| Builtin::Adaptive { level: rivalry.level })
    }

    /// The rivalries at the table, with the game in hand counted if it has an outcome.
    pub fn after(&self, outcome: Option<Outcome>) -> Vec<Rivalry> {
        let rivalry = |(seat, entrant): (Seat, usize)| {
            let Brain::Builtin(Builtin::Adaptive { level }) = self.roster[entrant].brain else {
                return None;
            };
            let fresh = Rivalry { seat, level, next_level: level, wins: 0, draws: 0, losses: 0 };
            let mut rivalry = Rivalry { seat, ..*self.known.get(&entrant).unwrap_or(&fresh) };
            let place = |seat: Seat| outcome.map(|outcome| outcome.places()[seat.index()]);
            if let Some(best) = self.people().map(place).min()? {
                let (verdict, count) = match Some(best).cmp(&place(seat)) {
                    Ordering::Less => (Verdict::Win, &mut rivalry.wins),
                    Ordering::Equal => (Verdict::Draw, &mut rivalry.draws),
                    Ordering::Greater => (Verdict::Loss, &mut rivalry.losses),
                };
                *count += 1;
                rivalry.next_level = next_level(rivalry.level, verdict);
            }
            Some(rivalry)
        };
        Seat::all(Seat::MAX).zip(self.seating.entrants()).filter_map(rivalry).collect()
    }

    fn people(&self) -> impl Iterator<Item = Seat> {
        let seats = Seat::all(self.seating.seats());
        seats.filter(|&seat| self.roster[self.seating.entrant(seat)].is_human())
    }
}
