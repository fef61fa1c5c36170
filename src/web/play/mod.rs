//! Games that are played or watched in the browser.

mod choices;
mod launch;
mod lobby;
mod order;
mod scorebook;
mod session;
mod shelf;
mod stakes;
mod view;
mod word_source;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use launch::Launch;
pub(crate) use lobby::Lobby;
pub(super) use order::Order;
pub(super) use session::Action;

/// One request that panics does not take the others with it.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
