//! What the authors' tools show.

mod check;
mod compare;
mod solve;

pub(crate) use check::describe_check;
pub(crate) use compare::describe_comparison;
pub(crate) use solve::describe_solved;
