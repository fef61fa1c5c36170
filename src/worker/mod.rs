//! The confined processes in which Lua runs, and the parent's side of each.
//!
//! A worker is this same program. It plays whole games in batches, or one seat of a live game.

mod batch;
mod beacon;
mod confine;
mod process;
mod protocol;
mod seat;
mod serve;
mod table;

pub(crate) use batch::BatchWorker;
pub(crate) use process::WorkerError;
pub(crate) use seat::RemoteSeat;
pub(crate) use serve::serve;

/// The argument that makes this program a worker.
pub(crate) const ARGUMENT: &str = "--worker";
