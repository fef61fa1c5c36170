//! Questions about bots and boards, as opposed to matches.

mod ask;
mod simulate;

pub(crate) use ask::{Answer, ask, read_moves};
pub(crate) use simulate::Filler;
