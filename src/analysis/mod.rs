//! Questions about bots and boards, as opposed to matches.

mod ask;
pub(crate) mod balance;
pub(crate) mod blunder;
pub(crate) mod cases;
mod check;
mod command;
mod compare;
mod position;
pub(crate) mod profile;
mod prove;
mod sampling;
mod simulate;
mod solve;
pub(crate) mod tactics;
pub(crate) mod trial;
mod tune;

pub(crate) use ask::{Answer, ask};
pub(crate) use blunder::{Loss, LossCause};
pub(crate) use check::{CheckResult, check};
pub(crate) use command::{AskCommand, BotTurn, flags, typed_path};
pub(crate) use compare::{ComparisonResult, compare};
pub(crate) use position::{deal, read_moves};
pub(crate) use prove::{
    DEFAULT_POSITIONS, Proof, ProofVerdict, Purpose, prove, steps_per_proof_move,
};
pub(crate) use simulate::filler;
pub(crate) use solve::{Solved, solve};
pub(crate) use tune::{TuneResult, tune};
