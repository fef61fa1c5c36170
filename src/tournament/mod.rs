//! Who plays whom, and what the results add up to. No I/O.
//!
//! An [`Event`] says what is to be played. A [`Contest`] hands out its games round by round, takes
//! their records, and gives the [`Standings`]. A [`Comparison`] says when two players have played
//! enough.

mod conduct;
mod contest;
mod error;
mod estimate;
mod event;
mod pairs;
mod ratings;
mod repeats;
mod schedule;
mod score;
mod sequential;
mod size;
mod standings;
mod table;
mod tally;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

pub(crate) use conduct::Cause;
pub(crate) use contest::Contest;
pub(crate) use error::EventError;
pub(crate) use estimate::Estimate;
pub(crate) use event::{Entrant, Event, Format};
pub(crate) use ratings::ZERO_POINT;
pub(crate) use schedule::{Duel, Fixtures, Settlement, SwissRound, Tie};
pub(crate) use score::Score;
pub(crate) use sequential::{Comparison, Findings, Verdict};
pub(crate) use size::GameCount;
pub(crate) use standings::{Crosstable, Encounter, Row, Standings};
pub(crate) use table::{Fixture, Seating, Table};
pub(crate) use tally::Tally;
