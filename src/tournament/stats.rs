//! How an entrant fails, and how near it comes to its budget.

use crate::arbiter::Fault;

/// Forfeits of one entrant that have the same reason and line.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ForfeitCause {
    pub count: u64,
    /// The first of them.
    pub fault: Fault,
}

#[derive(Clone, Debug, Default)]
pub(super) struct EntrantStats {
    /// The steps of its costliest move.
    pub peak_steps: u64,
    /// Whether it has played a game to the end against an opponent who did too.
    pub has_played_out: bool,
    causes: Vec<ForfeitCause>,
}

impl EntrantStats {
    /// Messages are not compared, since they hold cells and values that differ from game to game.
    pub fn note_forfeit(&mut self, fault: &Fault) {
        let is_alike = |cause: &&mut ForfeitCause| {
            cause.fault.reason() == fault.reason() && cause.fault.location() == fault.location()
        };
        match self.causes.iter_mut().find(is_alike) {
            Some(cause) => cause.count += 1,
            None => self.causes.push(ForfeitCause { count: 1, fault: fault.clone() }),
        }
    }

    /// Whether it has forfeited every game that its opponents did not forfeit first.
    pub fn always_forfeits(&self) -> bool {
        !self.has_played_out && !self.causes.is_empty()
    }

    /// Of causes that are equally common, the earliest.
    pub fn commonest_cause(&self) -> Option<&ForfeitCause> {
        self.causes.iter().rev().max_by_key(|cause| cause.count)
    }
}
