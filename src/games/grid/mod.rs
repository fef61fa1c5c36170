//! N-in-a-row on a rectangle.

mod lua;
mod rules;
mod runs;
pub(super) mod search;
mod spec;
mod strategist;

pub use rules::{Grid, GridError};
