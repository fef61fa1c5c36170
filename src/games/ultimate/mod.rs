//! Ultimate tic-tac-toe: nine small boards in a large one.

mod lua;
mod rules;
pub(super) mod search;
mod spec;
mod strategist;

use rules::{ALL_NINE, Boards, LINES, cell_at, has_line, locate};
pub use rules::{Tiebreak, Ultimate, UltimateError};
