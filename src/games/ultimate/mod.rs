//! Ultimate tic-tac-toe: nine small boards in a large one.

mod lua;
mod rules;
pub(super) mod search;
mod spec;
mod strategist;
mod textbook;

pub(crate) use rules::has_line;
use rules::{ALL_NINE, Boards, LINES, cell_at, locate};
pub use rules::{Tiebreak, Ultimate, UltimateError};
