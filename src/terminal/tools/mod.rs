//! What the authors' tools show.

mod check;
mod compare;
mod profile;
mod solve;
mod tune;

pub(crate) use check::describe_check;
pub(crate) use compare::describe_comparison;
pub(crate) use profile::describe_profile;
pub(crate) use solve::describe_solved;
pub(crate) use tune::describe_tuning;
