//! The built-in players' names and options.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::adaptive::{DEFAULT_LEVEL, TOP_LEVEL};
use crate::search::{MAX_DEPTH, MAX_PLAYOUTS};

/// A built-in player with its options settled.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Builtin {
    Random,
    Blocker,
    Strategist,
    Minimax { depth: Option<u8>, nodes: Option<u64> },
    Mcts { playouts: Option<u32> },
    Adaptive { level: u8 },
}

/// What users are told of a built-in, and how it is made from their options.
pub(crate) struct Listing {
    pub name: &'static str,
    /// One line, for `ttt players`.
    pub about: &'static str,
    pub settings: &'static [Setting],
    /// Takes the value given for each of `settings`, in order and within its range.
    pub make: fn(&[Option<u64>]) -> Builtin,
}

/// An option of a built-in. Each is a whole number.
pub(crate) struct Setting {
    pub name: &'static str,
    /// One line, with the default.
    pub about: &'static str,
    pub range: RangeInclusive<u64>,
}

/// Every built-in, weakest first.
pub(crate) const CATALOG: &[Listing] = &[
    Listing {
        name: "random",
        about: "plays any legal move",
        settings: &[],
        make: |_| Builtin::Random,
    },
    Listing {
        name: "blocker",
        about: "takes a win, else blocks one, else plays at random",
        settings: &[],
        make: |_| Builtin::Blocker,
    },
    Listing {
        name: "strategist",
        about: "follows rules of thumb: win, block, fork, stop a fork, best open lines",
        settings: &[],
        make: |_| Builtin::Strategist,
    },
    Listing {
        name: "adaptive",
        about: "plays at one of ten levels, and follows a human's results from game to game",
        settings: &[Setting {
            name: "level",
            about: "how well it plays, or starts against a human (default 3)",
            range: 1..=TOP_LEVEL as u64,
        }],
        make: |given| Builtin::Adaptive { level: value(given, 0).unwrap_or(DEFAULT_LEVEL) },
    },
    Listing {
        name: "mcts",
        about: "searches by playing many random games (Monte Carlo tree search)",
        settings: &[Setting {
            name: "playouts",
            about: "random games for each move (default 20,000; fewer under 6x6 or over 25x25)",
            range: 1..=MAX_PLAYOUTS as u64,
        }],
        make: |given| Builtin::Mcts { playouts: value(given, 0) },
    },
    Listing {
        name: "minimax",
        about: "searches with alpha-beta, and is perfect on small boards",
        settings: &[
            Setting {
                name: "depth",
                about: "the most moves to look ahead (default: as far as its nodes go)",
                range: 1..=MAX_DEPTH as u64,
            },
            Setting {
                name: "nodes",
                about: "positions to look at for each move (default 500,000)",
                range: 1..=1_000_000_000,
            },
        ],
        make: |given| Builtin::Minimax { depth: value(given, 0), nodes: value(given, 1) },
    },
];

/// The value that was given for a setting, in the type that its range fits.
fn value<T: TryFrom<u64>>(given: &[Option<u64>], index: usize) -> Option<T> {
    given.get(index).copied().flatten()?.try_into().ok()
}
