//! Turns match files and flags into a validated plan, or a problem that says where and what to do.

pub(crate) mod bot_files;
pub(crate) mod class_folder;
mod draft;
pub(crate) mod files;
mod flags;
mod form;
mod format;
pub(crate) mod labels;
pub(crate) mod lookup;
mod match_file;
pub(crate) mod origin;
pub(crate) mod output;
mod plan;
pub(crate) mod player_spec;
mod problem;
pub(crate) mod ron;
mod ron_slips;
pub(crate) mod roster;
pub(crate) mod spreadsheet;
mod terms;
pub(crate) mod word_list;

pub(crate) use draft::Draft;
pub(crate) use files::Context;
pub(crate) use flags::{MatchFlags, RuleFlags};
pub(crate) use form::FormRules;
pub(crate) use lookup::{EXAMPLES, local_scripts};
pub(crate) use origin::Origin;
pub(crate) use plan::{Plan, longest_opening};
pub(crate) use problem::Problem;
pub(crate) use roster::HUMAN;
