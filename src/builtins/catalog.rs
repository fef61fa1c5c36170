//! The built-in players' names and options.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// A built-in player with its options settled.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Builtin {
    Random,
    Blocker,
    Strategist,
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
];
