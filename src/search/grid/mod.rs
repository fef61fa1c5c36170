//! What the searches and the strategist know about a grid.

mod position;
mod runs;
mod symmetry;
mod tactics;
mod tally;
mod threats;

pub(crate) use position::GridPosition;
pub(crate) use runs::{Run, run_worth};
pub(crate) use threats::{Threats, fork_survives};
