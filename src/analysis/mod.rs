//! Questions about bots and boards, as opposed to matches.

mod ask;
mod check;
mod compare;
mod prove;
mod simulate;
mod solve;
mod starter;
pub(crate) mod tactics;
pub(crate) mod trial;

pub(crate) use ask::{Answer, ask, ask_command, deal, flags, read_moves};
pub(crate) use check::{Checkup, check, in_parallel};
pub(crate) use compare::{Compared, compare};
pub(crate) use prove::{Blame, DEFAULT_POSITIONS, Loss, Proof, ProofVerdict, prove};
pub(crate) use simulate::Filler;
pub(crate) use solve::{Solved, solve};
pub(crate) use starter::{DEFINITIONS, STARTERS, starter};
