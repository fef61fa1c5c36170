//! Standings as files for people and programs, and the wording that they share with the terminal.

mod audience;
mod csv;
mod json;
mod key;
mod log;
mod markdown;
mod naming;
mod notices;
pub(crate) mod render;
pub(crate) mod wording;

pub(crate) use self::csv::{spreadsheet, standings_csv};
pub(crate) use audience::Audience;
pub(crate) use json::{ReportJson, SlotJson, StandingsJson, bracket_json};
pub(crate) use key::AliasKey;
pub(crate) use log::{ForfeitEntry, Log, LogLine};
pub(crate) use markdown::standings_markdown;
pub(crate) use naming::{ADDRESS_LENGTH, Naming};
