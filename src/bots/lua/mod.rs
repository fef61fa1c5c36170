//! Lua bots: their library, the `game` table, the runtime that plays them, and advice for authors.

pub(crate) mod answer;
pub(crate) mod board_api;
pub(crate) mod board_tables;
mod bot;
mod code;
mod definitions;
mod diagnosis;
mod hints;
pub(crate) mod host;
pub(crate) mod library;
mod lint;
mod modules;
pub(crate) mod outline;
pub(crate) mod position;
mod runtime;
mod time;
pub(crate) mod tokens;

pub(crate) use bot::LuaBot;
pub(crate) use definitions::{DEFINITIONS, definitions};
pub(crate) use host::Scripted;
pub(crate) use lint::Lint;
pub(crate) use runtime::{Checkpoint, LuaRuntime};

#[cfg(test)]
mod tests;
