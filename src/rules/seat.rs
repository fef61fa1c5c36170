//! A place in the turn order.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A place in the turn order. People, Lua and JSON see its [`number`](Seat::number), from 1.
///
/// ```
/// use ttt::rules::Seat;
///
/// let second = Seat::from_number(2).unwrap();
/// assert_eq!(second.index(), 1);
/// assert_eq!(second.to_string(), "2");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(try_from = "u8", into = "u8")]
pub struct Seat(u8);

impl Seat {
    /// The most seats that a game has.
    pub const MAX: usize = 8;
    /// The seat that moves first.
    pub const FIRST: Seat = Seat(0);

    /// The seat with this number, from 1 to [`Seat::MAX`].
    pub fn from_number(number: usize) -> Option<Seat> {
        (1..=Seat::MAX).contains(&number).then(|| Seat::at(number - 1))
    }

    /// The first `count` seats, in turn order.
    pub fn all(count: usize) -> impl Iterator<Item = Seat> + Clone {
        (0..count.min(Seat::MAX)).map(Seat::at)
    }

    /// The number that people see, from 1.
    #[inline]
    pub fn number(self) -> usize {
        self.index() + 1
    }

    /// The position in a list that is ordered by seat, from 0.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    #[inline]
    pub(crate) fn at(index: usize) -> Seat {
        debug_assert!(index < Seat::MAX);
        Seat(index as u8)
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

impl From<Seat> for u8 {
    fn from(seat: Seat) -> u8 {
        seat.0 + 1
    }
}

impl TryFrom<u8> for Seat {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Seat, Self::Error> {
        Seat::from_number(number.into()).ok_or("seats are numbered from 1 to 8")
    }
}
