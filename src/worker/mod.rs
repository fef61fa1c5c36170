//! The confined processes in which Lua runs, and the parent's side of each.
//!
//! A worker is this same program. It plays whole games in batches, one seat of a live game, or
//! every line against one bot.

mod batch;
mod beacon;
mod branching;
mod confine;
mod error;
mod process;
pub(crate) mod protocol;
mod retries;
mod seat;
mod serve;
mod table;
pub(crate) mod walk;

pub(crate) use batch::BatchWorker;
pub(crate) use branching::walk_script;
pub(crate) use error::WorkerError;
pub(crate) use seat::RemoteSeat;
pub(crate) use serve::serve;

/// The argument that makes this program a worker.
pub(crate) const ARGUMENT: &str = "--worker";
