//! Has `adaptive` follow the results of the people whom it plays.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use crate::arbiter::Seating;
use crate::bots::builtin::{Builtin, next_level};
use crate::executor::Entrant;
use crate::rules::{Outcome, Seat};
use crate::search::GameValue;

/// How people stand against one `adaptive`. Of several at a table, the best placed counts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct AdaptiveLevel {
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
pub(crate) struct AdaptiveLevels {
    roster: Arc<[Entrant]>,
    seating: Seating,
    /// By entrant, as of the start of the game in hand.
    known: BTreeMap<usize, AdaptiveLevel>,
}

impl AdaptiveLevels {
    pub fn new(roster: &Arc<[Entrant]>) -> AdaptiveLevels {
        AdaptiveLevels {
            roster: roster.clone(),
            seating: Seating::default(),
            known: BTreeMap::new(),
        }
    }

    /// Counts the game that ended in `outcome`, if it did end, and seats the next.
    pub fn begin(&mut self, outcome: Option<Outcome>, seating: Seating) {
        for rivalry in self.after(outcome) {
            let entrant = self.seating.entrant(rivalry.seat);
            self.known.insert(entrant, AdaptiveLevel { level: rivalry.next_level, ..rivalry });
        }
        self.seating = seating;
    }

    /// The roster, with each `adaptive` at its level for the game in hand.
    pub fn entrants(&self) -> Vec<Entrant> {
        let mut entrants = self.roster.to_vec();
        for (&entrant, known) in self.known.iter().filter(|_| self.people().next().is_some()) {
            entrants[entrant].controller = Builtin::Adaptive { level: known.level }.into();
        }
        entrants
    }

    /// The rivalries at the table, with the game in hand counted if it has an outcome.
    pub fn after(&self, outcome: Option<Outcome>) -> Vec<AdaptiveLevel> {
        let rivalry = |(seat, entrant): (Seat, usize)| {
            let &Builtin::Adaptive { level } = self.roster[entrant].program()?.builtin()? else {
                return None;
            };
            let fresh =
                AdaptiveLevel { seat, level, next_level: level, wins: 0, draws: 0, losses: 0 };
            let mut rivalry = AdaptiveLevel { seat, ..*self.known.get(&entrant).unwrap_or(&fresh) };
            let place = |seat: Seat| outcome.map(|outcome| outcome.places()[seat.index()]);
            if let Some(best) = self.people().map(place).min()? {
                let (verdict, count) = match Some(best).cmp(&place(seat)) {
                    Ordering::Less => (GameValue::Win, &mut rivalry.wins),
                    Ordering::Equal => (GameValue::Draw, &mut rivalry.draws),
                    Ordering::Greater => (GameValue::Loss, &mut rivalry.losses),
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
        seats.filter(|&seat| self.roster[self.seating.entrant(seat)].is_person())
    }
}
