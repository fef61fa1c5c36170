//! Games that are played or watched in the browser.

mod change;
mod choices;
mod clock;
mod launch;
mod lobby;
mod open_game;
mod order;
mod scorebook;
mod session;
mod shelf;
mod stakes;
mod titles;
mod view;
mod word_source;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use launch::Launch;
pub(crate) use lobby::Lobby;
pub(super) use lobby::Overview;
pub(super) use order::Order;
pub(super) use session::Action;
pub(super) use view::{Update, View};
pub(super) use word_source::ListView;

/// One request that panics does not take the others with it.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
