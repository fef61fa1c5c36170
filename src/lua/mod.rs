//! Lua bots: their files, their library, the `game` table, and the player that runs them.

mod answer;
mod board_api;
mod board_tables;
mod bot;
mod diagnosis;
mod hints;
mod host;
mod library;
mod limits;
mod lint;
mod modules;
mod player;
mod position;
mod time;
mod tokens;
mod vm;
mod words_api;

pub(crate) use bot::{Bot, Script};
pub(crate) use host::Scripted;
pub(crate) use limits::Limits;
pub(crate) use lint::{SHARED_CELLS, lint};
pub(crate) use player::{Bookmark, ScriptPlayer};
pub(crate) use tokens::tokens;

#[cfg(test)]
mod tests;
