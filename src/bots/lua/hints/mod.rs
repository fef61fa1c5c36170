//! What beginners' mistakes look like in Lua's messages, and what to do about each.

mod absent;
mod entry;
mod running;
mod syntax;

pub(super) use absent::{absent_feature, in_place_of};
pub(super) use entry::missing_move;
pub(super) use running::nil_move;

const COUNTING: &str = "To count from 1 to 3, write: for i = 1, 3 do";

/// The fields and methods of `game`, in any game.
pub(super) const GAME_FIELDS: &[&str] = &[
    "kind",
    "width",
    "height",
    "size",
    "in_a_row",
    "tiebreak",
    "players",
    "me",
    "pieces",
    "options",
    "out",
    "board",
    "moves",
    "history",
    "last",
    "grid",
    "flat",
    "wins",
    "position",
    "steps_left",
    "boards",
    "active",
    "values",
    "bonus",
    "found",
    "is_word",
    "is_prefix",
];

/// What to do about an error in `line` of `source`.
pub(super) fn advice(error: &str, line: &str, source: &str) -> Option<String> {
    if [" near '", " near <", "binary chunk"].iter().any(|sign| error.contains(sign)) {
        Some(syntax::advice(error, line, source).into())
    } else {
        running::advice(error, line, source)
    }
}

/// The type, kind and name in an error such as "attempt to call a nil value (field 'open')".
fn culprit(error: &str) -> Option<(&str, &str, &str)> {
    let (start, rest) = error.split_once(" value (")?;
    let (kind, rest) = rest.split_once(" '")?;
    Some((start.rsplit(' ').next()?, kind, rest.split_once('\'')?.0))
}

#[cfg(test)]
mod tests;
