//! Games that are played or watched in the browser.

mod args;
mod choices;
mod game;
mod open_games;
mod request;
mod seat_names;
mod service;
mod view;
mod word_source;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use args::ServeArgs;
#[cfg(test)]
pub(super) use game::Action;
pub(super) use open_games::{ActionRequest, OpenGame};
pub(super) use request::GameRequest;
#[cfg(test)]
pub(super) use service::Overview;
pub(crate) use service::PlayService;
pub(super) use view::{Update, View};
pub(super) use word_source::ListView;

/// Ignores poisoning, so that a panic in one request does not fail the others.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
