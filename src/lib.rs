//! An arena for game-playing bots.
//!
//! This library is what it takes to write a strategy in Rust and referee a game: the vocabulary
//! in [`rules`], the boards in [`games`] and the game loop in [`arbiter`]. Start with
//! [`arbiter::Arbiter`].

pub mod arbiter;
pub mod games;
pub mod rules;

mod builtins;
mod lua;
mod players;
mod runner;
mod search;
#[cfg(test)]
mod testing;
mod text;
mod tournament;
mod worker;
