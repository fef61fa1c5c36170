//! Runs, resumes and verifies a plan.

mod entry;
mod replay;
mod run;
mod verify;

pub(crate) use replay::{Tiles, frames};
pub(crate) use run::{Competition, FinishedGame, RunOptions, run_to_end};
pub(crate) use verify::{Verification, verify};
