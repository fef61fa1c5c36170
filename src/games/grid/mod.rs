//! N-in-a-row on a rectangle.

mod lua;
mod rules;
mod runs;
pub(super) mod search;
mod spec;
mod strategist;
mod textbook;

pub use rules::{Grid, GridError};
