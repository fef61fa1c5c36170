//! Why an event cannot be held.

use super::size::{MAX_GAMES, MAX_PAIRS, MAX_ROUNDS, MAX_SAMPLE};
use crate::arbiter::Seating;
use crate::rules::Seat;

/// Why an event cannot be held. [`EventError::fix`] says what to do about it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum EventError {
    #[error("{0} is 0, so there is nothing to play")]
    Zero(&'static str),
    #[error("a game has from 1 to {most} seats, not {0}", most = Seat::MAX)]
    Seats(usize),
    #[error("with one seat nobody has an opponent, so a tournament cannot rank them")]
    OneSeat,
    #[error("{format} seats two at a table, not {seats}")]
    NotTwoSeats { format: &'static str, seats: usize },
    #[error("a table has {seats} seats, but the roster fills only {entrants}")]
    TooFewEntrants { entrants: usize, seats: usize },
    #[error("a plain match seats everyone, but this one has {entrants} players for {seats} seats")]
    TooFewSeats { entrants: usize, seats: usize },
    #[error("a playoff needs at least two entrants")]
    TooFewQualifiers,
    #[error("the gauntlet has nobody to rank")]
    NoChallengers,
    #[error("the gauntlet has too few fixed opponents that load: {found} of the {needed} it needs")]
    TooFewOpponents { found: usize, needed: usize },
    #[error("the roster has {0} entrants, and the most is {most}", most = Seating::MAX_ENTRANTS)]
    TooManyEntrants(usize),
    #[error("Swiss plays at most {MAX_ROUNDS} rounds, not {0}")]
    TooManyRounds(u32),
    #[error("this {format} has {tables} tables, which is too many to keep the results of")]
    TooManyTables { format: &'static str, tables: u128 },
    #[error("this would be more than {MAX_GAMES} games")]
    TooManyGames,
    #[error("{0} cannot be sharded, because each round depends on the results of the one before")]
    NotShardable(&'static str),
}

impl EventError {
    /// What to do about it.
    pub fn fix(&self) -> String {
        match self {
            EventError::Zero(field) => format!("Set {field} to 1 or more."),
            EventError::Seats(_) => "Give one piece for each seat.".into(),
            EventError::OneSeat => "Seat two or more, or leave out the format.".into(),
            EventError::NotTwoSeats { .. } => {
                "Give two pieces, or use RoundRobin or Sample.".into()
            }
            EventError::TooFewEntrants { .. } => "Add players to the roster.".into(),
            EventError::TooFewSeats { .. } => {
                "Give each player a piece, or hold a tournament with format: RoundRobin.".into()
            }
            EventError::TooFewQualifiers => {
                "Set top to 2 or more, and take them from results that rank as many.".into()
            }
            EventError::NoChallengers => "Put the players to rank in the roster.".into(),
            EventError::TooFewOpponents { .. } => {
                "Name one in against for each seat but the entrant's.".into()
            }
            EventError::TooManyEntrants(_) => "Split the roster into several events.".into(),
            EventError::TooManyRounds(_) => "Play fewer rounds, or use RoundRobin.".into(),
            EventError::TooManyTables { format: "Sample", .. } => format!(
                "Ask for fewer: a sample holds {MAX_SAMPLE} tables, at which at most {MAX_PAIRS} \
                 pairs meet."
            ),
            EventError::TooManyTables { .. } => "Use a format such as Sample(tables: 40).".into(),
            EventError::TooManyGames => "Play fewer games at each table.".into(),
            EventError::NotShardable(_) => {
                "Run it on one machine, or use RoundRobin, Sample or Gauntlet.".into()
            }
        }
    }
}
