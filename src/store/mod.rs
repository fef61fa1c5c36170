//! The results file: numbered runs, and the games that they share.
//!
//! To read one, [`Run::open`] picks a run. Its [`RunSpec`] has the rules, roster and schedule,
//! [`Run::games`] gives its games in schedule order, and [`Run::standings`] adds them up.
//! `competition::frames` turns a game into what a viewer shows, and `Competition` writes a run.

mod error;
mod export;
mod file;
mod game;
mod history;
pub(crate) mod json;
mod lock;
mod merge;
mod public_names;
mod run;
mod run_spec;
mod shard;
mod v1;
mod writer;

pub(crate) use export::export;
pub(crate) use game::{StoredGame, is_reproducible};
pub(crate) use history::{History, PastEntrant};
pub(crate) use merge::Merger;
pub(crate) use public_names::PublicNames;
pub(crate) use run::{Filter, Run};
pub(crate) use run_spec::RunSpec;
pub(crate) use v1::{RunScope, Shard, Shortfall};
pub(crate) use writer::{GameId, Store, Writer};

/// Games repeat within one engine version. It is raised whenever the same seed gives another log.
pub(crate) const ENGINE_VERSION: u32 = 2;
