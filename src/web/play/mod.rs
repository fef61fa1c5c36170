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

use crate::support::mutex::lock;
