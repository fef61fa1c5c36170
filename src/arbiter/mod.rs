//! The game loop: ask a player, check its move, apply it, and tell the observers.

mod deal;
mod fault;
mod fixture;
mod observer;
mod player;
mod prints;
mod record;
mod referee;
mod replay;

pub use deal::Deal;
pub use fault::{Fault, Forfeit, Reason};
pub(crate) use fixture::{Fixture, Seating};
pub use observer::{Event, Observer};
pub(crate) use player::Notes;
pub use player::{Player, Turn};
pub(crate) use prints::cut_middle;
pub use record::{Print, Record};
pub use referee::Arbiter;
pub(crate) use replay::Discrepancy;

#[cfg(test)]
mod tests;
