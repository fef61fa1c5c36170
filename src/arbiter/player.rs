//! What the arbiter asks of a player.

use serde::{Deserialize, Serialize};

use super::{Deal, Fault, Record};
use crate::rules::{Game, Rng, Seat};

/// Chooses the moves of one seat. See [`Arbiter`](super::Arbiter) for an example.
pub trait Player<G: Game> {
    /// Gets ready for a new game, forgetting any earlier one. All players load before any moves.
    ///
    /// # Errors
    ///
    /// A fault forfeits the game.
    fn load(&mut self, _turn: &mut Turn<'_, G>) -> Result<(), Fault> {
        Ok(())
    }

    /// Chooses a move, which the arbiter then checks.
    ///
    /// # Errors
    ///
    /// A fault forfeits the game.
    fn choose(&mut self, turn: &mut Turn<'_, G>) -> Result<G::Move, Fault>;
}

impl<G: Game, P: Player<G> + ?Sized> Player<G> for Box<P> {
    #[inline]
    fn load(&mut self, turn: &mut Turn<'_, G>) -> Result<(), Fault> {
        (**self).load(turn)
    }

    #[inline]
    fn choose(&mut self, turn: &mut Turn<'_, G>) -> Result<G::Move, Fault> {
        (**self).choose(turn)
    }
}

/// Hands each turn to the player in that seat.
pub(crate) struct BySeat<'a, P>(pub &'a mut [P]);

impl<G: Game, P: Player<G>> Player<G> for BySeat<'_, P> {
    fn load(&mut self, turn: &mut Turn<'_, G>) -> Result<(), Fault> {
        self.0[turn.seat.index()].load(turn)
    }

    fn choose(&mut self, turn: &mut Turn<'_, G>) -> Result<G::Move, Fault> {
        self.0[turn.seat.index()].choose(turn)
    }
}

/// What a player is given when it is asked.
pub struct Turn<'a, G: Game> {
    /// The rules.
    pub game: &'a G,
    /// The position.
    pub state: &'a G::State,
    /// The player's own seat.
    pub seat: Seat,
    /// The moves so far. In the word game, only those of the seat's own round.
    pub history: &'a [G::Move],
    /// The seat's own generator. A player that draws from nothing else repeats with the seed.
    pub rng: &'a mut Rng,
    /// How many moves have been made, seen or not.
    pub(crate) made: usize,
    pub(crate) deal: &'a Deal,
    /// The game so far.
    pub(crate) record: &'a Record,
    pub(crate) wants_reason: bool,
    pub(crate) notes: &'a mut Notes,
}

impl<G: Game> Turn<'_, G> {
    /// Gives the reason for the move, such as "blocks a win". `reason` runs only if someone asked.
    #[inline]
    pub fn explain(&mut self, reason: impl FnOnce() -> String) {
        if self.wants_reason {
            self.notes.reason = Some(reason());
        }
    }

    /// A copy for a call that may not be inlined, so that the original can stay in registers.
    #[inline(always)]
    pub(crate) fn reborrow(&mut self) -> Turn<'_, G> {
        Turn { rng: self.rng, notes: self.notes, ..*self }
    }
}

/// What a player hands in beside its answer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Notes {
    pub steps: u64,
    /// Whether it drew from a generator of its own.
    pub drew: bool,
    pub printed: String,
    pub reason: Option<String>,
}
