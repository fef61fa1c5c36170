//! The strategies that are written in Rust.

mod catalog;
mod random;

pub(crate) use catalog::{Builtin, CATALOG, Listing, Setting};

use crate::arbiter::Player;
use crate::search::Searchable;

impl Builtin {
    /// A player for one seat. It serves any number of games, one after another.
    pub(crate) fn player<G: Searchable>(&self) -> Box<dyn Player<G> + Send> {
        match self {
            Builtin::Random => Box::new(random::Random),
        }
    }
}
