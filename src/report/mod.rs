//! Standings as files for people and programs, and the wording that they share with the terminal.

mod csv;
mod json;
mod markdown;
pub(crate) mod wording;

pub(crate) use self::csv::{spreadsheet, standings_csv};
pub(crate) use json::{rows_json, standings_json};
pub(crate) use markdown::standings_markdown;
