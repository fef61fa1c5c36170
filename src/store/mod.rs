//! The results file: numbered runs, and the games that they share.
//!
//! To read one, [`Run::open`] picks a run. Its [`RunSpec`] has the terms, the roster and the event,
//! [`Run::games`] gives its games in schedule order, and [`Run::standings`] adds them up.
//! `competition::frames` turns a game into what a viewer shows, and `competition::hold` writes a run.

mod error;
mod export;
mod file;
mod game;
mod history;
mod lock;
mod merge;
mod public_names;
mod run;
mod run_spec;
mod shard;
mod v1;
mod writer;

pub(crate) use export::export;
pub(crate) use game::Game;
pub(crate) use history::{History, Member};
pub(crate) use merge::Merger;
pub(crate) use public_names::PublicNames;
pub(crate) use run::{Filter, Run};
pub(crate) use run_spec::{RunScope, RunSpec, Shortfall};
pub(crate) use shard::Shard;
pub(crate) use writer::{GameId, Store, Writer};

/// Games repeat within one engine version. It is raised whenever the same seed gives another log.
pub(crate) const ENGINE_VERSION: u32 = 2;
