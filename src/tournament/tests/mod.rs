//! Tests of whole tournaments.

mod comparison;
mod formats;
mod properties;
mod rated;
mod refusals;
mod standings;

use super::testing::*;
use super::*;
use crate::arbiter::{Fixture, Record};

fn playoff(entrants: usize) -> ScheduleConfig {
    config(Format::Playoff { from: "class.db".into(), top: entrants as u32 }, entrants, 2)
}

fn plain(entrants: usize, games: u64) -> ScheduleConfig {
    ScheduleConfig { format: None, games, ..config(Format::RoundRobin, entrants, entrants) }
}

fn drawn(_: &Fixture) -> Record {
    record(&[Some(0), Some(0)])
}

/// The rank and the entrant of each row.
fn ranks(standings: &Standings) -> Vec<(usize, usize)> {
    standings.rows.iter().map(|row| (row.rank, row.entrant)).collect()
}
