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

use super::Grid;
use crate::search::Searchable;

impl Searchable for Grid {
    type Position = GridPosition;

    fn run_length(&self) -> usize {
        self.in_a_row()
    }
}
