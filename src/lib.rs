//! An arena for game-playing bots.
//!
//! This library is what it takes to write a strategy in Rust and referee a game: the vocabulary
//! in [`rules`], the boards in [`games`] and the game loop in [`arbiter`]. Start with
//! [`arbiter::Arbiter`].

pub mod arbiter;
pub mod games;
pub mod rules;

mod analysis;
mod builtins;
mod class;
mod cli;
mod lua;
mod players;
mod report;
mod runner;
mod search;
#[doc(hidden)]
pub use cli::main;

mod setup;
mod store;
mod terminal;
#[cfg(test)]
mod testing;
mod text;
mod tournament;
mod web;
mod worker;
