//! Turns match files and flags into a validated plan, or a problem that says where and what to do.

mod bot_files;
mod draft;
mod files;
mod flags;
mod labels;
mod lookup;
mod match_file;
mod origin;
mod plan;
mod player_spec;
mod problem;
mod ron;
mod ron_slips;
mod roster;
mod terms;

pub(crate) use draft::Draft;
pub(crate) use files::Context;
pub(crate) use flags::{MatchFlags, RuleFlags};
pub(crate) use lookup::{EXAMPLES, local_scripts};
pub(crate) use origin::Origin;
pub(crate) use plan::Plan;
pub(crate) use problem::Problem;
pub(crate) use roster::HUMAN;
