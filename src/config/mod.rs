//! Turns a match file, flags or a form into a checked plan, or a problem that says what to do.

mod book;
pub(crate) mod bot_files;
pub(crate) mod class_folder;
mod command;
pub(crate) mod external;
mod form;
mod format;
mod game_config;
pub(crate) mod labels;
pub(crate) mod lookup;
mod match_file;
mod match_spec;
pub(crate) mod options;
mod plan;
pub(crate) mod player_spec;
mod ranges;
pub(crate) mod roster;
pub(crate) mod values;

pub(crate) use form::{FormRules, GameForm};
pub(crate) use lookup::{EXAMPLES, local_scripts};
pub(crate) use match_file::{RULES_FILE, is_rules_file};
pub(crate) use match_spec::{MatchSpec, Overrides};
pub(crate) use plan::{Plan, check_support};
pub(crate) use ranges::OptionRange;
pub(crate) use roster::HUMAN;
