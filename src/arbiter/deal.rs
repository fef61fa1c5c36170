//! Everything about a game that is left to chance.

use serde::{Deserialize, Serialize};

use crate::rules::{Seat, seed};

/// The seeds of one game, and the length of its random opening. The same deal and the same
/// players give the same game.
///
/// ```
/// use ttt::arbiter::Deal;
///
/// let deal = Deal::new(7).with_opening(2);
/// assert_ne!(deal, Deal::new(7));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Deal {
    /// Seeds the players.
    pub(crate) play_seed: u64,
    /// Seeds the opening, which the games of one cycle share.
    pub(crate) opening_seed: u64,
    /// Seeds what the game itself deals, which all tables share.
    pub(crate) board_seed: u64,
    pub(crate) opening: u32,
}

impl Deal {
    /// In place of an opening's length: the opening is from a book, and its seed counts lines.
    pub(crate) const FROM_BOOK: u32 = u32::MAX;

    /// A deal with no opening.
    pub fn new(seed: u64) -> Deal {
        let [play_seed, opening_seed, board_seed] =
            [0, 1, 2].map(|part| seed::numbered(seed, part));
        Deal { play_seed, opening_seed, board_seed, opening: 0 }
    }

    /// The same deal, with this many random moves made before the players take over.
    #[must_use]
    pub fn with_opening(self, opening: u32) -> Deal {
        Deal { opening, ..self }
    }

    #[inline]
    pub(crate) fn seat_seed(&self, seat: Seat) -> u64 {
        seed::numbered(self.play_seed, seat.index() as u64)
    }
}
