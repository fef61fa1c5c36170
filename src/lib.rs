//! An arena for game-playing bots.
//!
//! This library is what it takes to write a strategy in Rust and referee a game: the vocabulary
//! in [`rules`], the boards in [`games`] and the game loop in [`arbiter`]. Start with
//! [`arbiter::Arbiter`], or with `examples/strategy.rs`. Items that this documentation does not
//! show are not part of the API, and may change in any release.

pub mod arbiter;
pub mod games;
pub mod rules;

mod analysis;
mod bots;
mod cli;
mod competition;
mod config;
mod course;
mod engine;
mod executor;
#[cfg(fuzzing)]
#[doc(hidden)]
pub mod fuzzing;
#[cfg(all(test, not(fuzzing)))]
mod fuzzing;
mod host;
mod play;
mod report;
mod sandbox;
mod search;
mod store;
mod support;
mod terminal;
#[cfg(test)]
mod testing;
mod tournament;
mod web;

#[doc(hidden)]
pub use cli::main;
