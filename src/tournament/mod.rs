//! Who plays whom, and what the results add up to. No I/O.

mod table;

pub(crate) use table::{Fixture, Seating, Table};
