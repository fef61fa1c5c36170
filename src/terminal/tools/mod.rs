//! What the authors' tools show.

mod check;
mod compare;
mod prove;
mod solve;

pub(crate) use check::describe_checkup;
pub(crate) use compare::describe_comparison;
pub(crate) use prove::describe_proof;
pub(crate) use solve::describe_solved;

use crate::rules::Cell;
use crate::support::text;

/// "a1, b2 or c3". A long list is cut short.
fn alternatives(cells: &[Cell]) -> String {
    const SHOWN: usize = 12;
    let more = (cells.len() > SHOWN).then(|| format!("{} more", cells.len() - SHOWN));
    text::listed(cells.iter().take(SHOWN).map(Cell::to_string).chain(more), "or")
}
