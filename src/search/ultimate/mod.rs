//! What the searches know about Ultimate.

mod chances;
mod playout;
mod position;

pub(crate) use playout::playout;
pub(crate) use position::UltimatePosition;
