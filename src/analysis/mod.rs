//! Questions about bots and boards, as opposed to matches.

mod ask;
pub(crate) mod blame;
mod check;
mod command;
mod compare;
mod parallel;
mod position;
mod prove;
mod sampling;
mod shared_cells;
mod simulate;
mod solve;
mod starter;
pub(crate) mod tactics;
pub(crate) mod trial;

pub(crate) use ask::{Answer, ask};
pub(crate) use blame::{Blame, Loss};
pub(crate) use check::{Checkup, check};
#[cfg(any(test, fuzzing))]
pub(crate) use command::flag_values;
pub(crate) use command::{AskCommand, Spot, flags, typed_path};
pub(crate) use compare::{Compared, compare};
pub(crate) use parallel::in_parallel;
pub(crate) use position::{deal, read_moves};
pub(crate) use prove::{DEFAULT_POSITIONS, Proof, ProofVerdict, Purpose, prove};
pub(crate) use simulate::Filler;
pub(crate) use solve::{Solved, solve};
pub(crate) use starter::{DEFINITIONS, STARTERS, starter};
