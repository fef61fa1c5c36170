//! Those who follow a game as it is played.

use super::Forfeit;
use crate::rules::{Game, Seat};

/// Something that has just happened in a game.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event<'a, M> {
    /// The opening, if there is one, is on the board, and the players are about to load.
    #[non_exhaustive]
    Started {
        /// The opening's moves.
        opening: &'a [M],
    },
    /// A player printed this while it loaded or thought.
    #[non_exhaustive]
    Printed {
        /// The player's seat.
        seat: Seat,
        /// What it printed, with control characters made harmless.
        text: &'a str,
    },
    /// A move was checked and made.
    #[non_exhaustive]
    Moved {
        /// The seat that moved.
        seat: Seat,
        /// Its move.
        chosen: &'a M,
        /// The steps that a script spent on it.
        steps: u64,
        /// The player's reason, if it gave one.
        reason: Option<&'a str>,
    },
    /// A seat is out of the game.
    Forfeited(&'a Forfeit),
}

/// Is told of each [`Event`] of a game. `()` ignores them all, and a closure is an observer too.
pub trait Observer<G: Game> {
    /// Takes note of `event`, which has led to `state`.
    fn notice(&mut self, event: Event<'_, G::Move>, state: &G::State);
}

impl<G: Game> Observer<G> for () {
    #[inline]
    fn notice(&mut self, _: Event<'_, G::Move>, _: &G::State) {}
}

impl<G: Game, F: FnMut(Event<'_, G::Move>, &G::State)> Observer<G> for F {
    fn notice(&mut self, event: Event<'_, G::Move>, state: &G::State) {
        self(event, state);
    }
}
