//! The strategies that are written in Rust.

mod blocker;
mod catalog;
mod motive;
mod random;
mod shortlist;
mod strategist;
mod words;

pub(crate) use catalog::{Builtin, CATALOG, Listing, Setting};
pub(crate) use words::WordPlayer;

use self::blocker::Blocker;
use self::shortlist::Picker;
use self::strategist::Strategist;
use crate::arbiter::Player;
use crate::search::Searchable;

impl Builtin {
    /// A player for one seat. It serves any number of games, one after another.
    pub(crate) fn player<G: Searchable>(&self) -> Box<dyn Player<G> + Send> {
        match self {
            Builtin::Random => Box::new(random::Random),
            Builtin::Blocker => Box::new(Picker::new(Blocker)),
            Builtin::Strategist => Box::new(Picker::new(Strategist::default())),
        }
    }
}

#[cfg(test)]
mod tests;
