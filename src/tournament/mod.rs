//! Who plays whom, and what the results add up to. No I/O.

mod pairs;
mod score;
mod table;
mod tally;
#[cfg(test)]
mod testing;

pub(crate) use score::Score;
pub(crate) use table::{Fixture, Seating, Table};
pub(crate) use tally::Tally;
