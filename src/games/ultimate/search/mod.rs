//! What the searches know about Ultimate.

mod chances;
mod playout;
mod position;

pub(crate) use playout::playout;
pub(crate) use position::UltimatePosition;

use super::Ultimate;
use crate::search::Searchable;

impl Searchable for Ultimate {
    type Position = UltimatePosition;

    fn run_length(&self) -> usize {
        3
    }
}
