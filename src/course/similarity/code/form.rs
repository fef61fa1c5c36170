//! The canonical form of a piece of code, as hashes in which no name of the author's has a part.

use crate::rules::seed::mix;

/// The form of an expression or a statement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Form {
    /// With all numbers alike, and all strings.
    pub shape: u64,
    /// With their values.
    pub exact: u64,
    /// How many operations and operands it has.
    pub size: u32,
}

impl Form {
    /// A keyword, or a name from Lua's library or the game's.
    pub fn word(word: &str) -> Form {
        Form::constant(word, word)
    }

    /// Any name that the author chose.
    pub fn variable() -> Form {
        Form::word("variable")
    }

    /// A literal of some `kind`.
    pub fn constant(kind: &str, value: &str) -> Form {
        let hash = |text: &str| combine(text.bytes().map(u64::from));
        Form { shape: hash(kind), exact: hash(value), size: 1 }
    }

    /// An operation on `parts`, in this order.
    pub fn of(operation: &str, parts: &[Form]) -> Form {
        let head = Form::word(operation).shape;
        let hash = |pick: fn(&Form) -> u64| combine(parts.iter().map(pick).chain([head]));
        let size = parts.iter().fold(1, |size: u32, part| size.saturating_add(part.size));
        Form { shape: hash(|it| it.shape), exact: hash(|it| it.exact), size }
    }

    /// The same, where a copier could reorder the parts.
    pub fn of_unordered(operation: &str, parts: &mut [Form]) -> Form {
        parts.sort_unstable();
        Form::of(operation, parts)
    }
}

/// One hash for a sequence of them.
pub(super) fn combine(hashes: impl IntoIterator<Item = u64>) -> u64 {
    hashes.into_iter().fold(0, |sum, hash| mix(sum.rotate_left(1) ^ hash))
}
