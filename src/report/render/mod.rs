//! Boards, faults and proofs as lines of text. [`style::plain`] takes the colours out for a file.

mod board;
mod case;
mod fault;
mod letters;
mod proof;
pub(crate) mod style;

pub(crate) use board::{draw, draw_labelled, list_moves};
pub(crate) use case::describe_case;
pub(crate) use fault::describe_fault;
pub(crate) use letters::draw_words;
pub(crate) use proof::describe_proof;

/// Where text will be shown.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    /// Anything else gets ASCII frames.
    pub is_terminal: bool,
    pub columns: usize,
}

impl Layout {
    pub const FILE: Layout = Layout { is_terminal: false, columns: 80 };
}
