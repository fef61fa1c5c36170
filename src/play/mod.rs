//! What games with people need, in the terminal and in the browser alike.

mod adaptive;
mod clock;
mod record;
mod recorded_game;

pub(crate) use adaptive::{AdaptiveLevels, Tally, adaptive_level};
pub(crate) use clock::Clock;
pub(crate) use record::{PlayerRecord, RecordEntry};
pub(crate) use recorded_game::RecordedGame;
