//! Who plays whom, and what the results add up to. No I/O.
//!
//! A [`ScheduleConfig`] says what is to be played. A [`Tournament`] hands out its games round by
//! round, takes their records, and gives the [`Standings`]. A [`Comparison`] says when two players
//! have played enough.

mod config;
mod estimate;
mod pairing;
mod pairs;
mod rank_ranges;
mod ratings;
mod repeats;
mod schedule;
mod score;
mod sequential;
mod size;
mod standings;
mod state;
mod stats;
mod tally;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
pub(crate) mod tuning;

pub(crate) use config::{Format, Participant, ScheduleConfig};
pub(crate) use estimate::Estimate;
pub(crate) use pairing::Pairing;
pub(crate) use rank_ranges::rank_ranges;
pub(crate) use ratings::rate;
pub(crate) use repeats::{Repeats, start_fingerprint};
pub(crate) use schedule::{BracketSlot, DecidedBy, Fixtures, SwissRound, TableScore};
pub(crate) use score::Score;
pub(crate) use sequential::{Comparison, Findings, StopReason};
pub(crate) use size::GameCount;
pub(crate) use standings::{Crosstable, CrosstableCell, Row, Standings};
pub(crate) use state::Tournament;
pub(crate) use stats::ForfeitCause;
pub(crate) use tally::Tally;
