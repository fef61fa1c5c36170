//! Whether an event can be held, and how many games it has.

use super::schedule::{TIEBREAK_CYCLES, group_count, sample_size};
use super::{EventError, Format, Pairing, ScheduleConfig};
use crate::arbiter::Seating;
use crate::rules::Seat;

/// Days of play at millions of games a second, and far from overflowing any total.
pub(super) const MAX_GAMES: u64 = 1_000_000_000_000;
/// Each pair that meets takes about 130 bytes, up to its rating.
pub(super) const MAX_PAIRS: u128 = 5_000_000;
/// The tables of a sample are drawn together, and held in memory.
pub(super) const MAX_SAMPLE: u128 = 2_000_000;
/// Pairing a round takes time with the cube of the rounds played.
pub(super) const MAX_ROUNDS: u32 = 100;

/// How many games an event has. The two differ only in a knockout, whose level tables play on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GameCount {
    pub least: u64,
    pub most: u64,
}

impl ScheduleConfig {
    /// Checks the event and counts its games.
    pub(super) fn game_count(&self) -> Result<GameCount, EventError> {
        self.check_seats()?;
        let tables = self.format.as_ref().map_or(Ok(1), |format| self.table_count(format))?;
        let extra = match self.format {
            Some(Format::Knockout | Format::Playoff { .. }) => {
                TIEBREAK_CYCLES * Pairing::cycle_length(self.seats) as u64
            }
            _ => 0,
        };
        let total = |each: u64| {
            let games = u64::try_from(tables.saturating_mul(each.into())).ok();
            games.filter(|&games| games <= MAX_GAMES).ok_or(EventError::TooManyGames)
        };
        let each = self.games_per_table();
        Ok(GameCount { least: total(each)?, most: total(each.saturating_add(extra))? })
    }

    fn check_seats(&self) -> Result<(), EventError> {
        let (entrants, seats) = (self.entrants.len(), self.seats);
        Err(match &self.format {
            _ if self.games == 0 => EventError::Zero("games"),
            _ if entrants > Seating::MAX_ENTRANTS => EventError::TooManyEntrants(entrants),
            None if entrants > seats.min(Seat::MAX) => {
                EventError::TooFewSeats { entrants, seats: seats.min(Seat::MAX) }
            }
            _ if !(1..=Seat::MAX).contains(&seats) => EventError::Seats(seats),
            Some(format) if format.depends_on_results() && seats != 2 => {
                EventError::NotTwoSeats { format: format.name(), seats }
            }
            Some(_) if seats == 1 => EventError::OneSeat,
            Some(Format::Playoff { top, .. }) if *top < 2 || entrants < 2 => {
                EventError::TooFewQualifiers
            }
            Some(Format::Gauntlet { .. }) => return self.check_gauntlet(),
            _ if entrants < seats => EventError::TooFewEntrants { entrants, seats },
            _ => return Ok(()),
        })
    }

    fn check_gauntlet(&self) -> Result<(), EventError> {
        let (found, needed) = (self.paired_count(false), self.seats - 1);
        if self.entrants.iter().all(|entrant| entrant.is_fixed) {
            Err(EventError::NoChallengers)
        } else if found < needed {
            Err(EventError::TooFewOpponents { found, needed })
        } else {
            Ok(())
        }
    }

    /// How many of the ranked entrants, or of the others, are given games.
    fn paired_count(&self, ranked: bool) -> usize {
        let counts =
            |&entrant: &usize| self.is_paired(entrant) && self.is_ranked(entrant) == ranked;
        (0..self.entrants.len()).filter(counts).count()
    }

    fn table_count(&self, format: &Format) -> Result<u128, EventError> {
        let (field, fixed, seats) = (self.paired_count(true), self.paired_count(false), self.seats);
        let tables = match *format {
            Format::Sample { tables: 0 } => return Err(EventError::Zero("tables")),
            Format::Swiss { rounds: 0 } => return Err(EventError::Zero("rounds")),
            Format::Swiss { rounds } if rounds > MAX_ROUNDS => {
                return Err(EventError::TooManyRounds(rounds));
            }
            Format::RoundRobin => group_count(field, seats),
            Format::Sample { tables } => sample_size(field, seats, tables).into(),
            Format::Swiss { rounds } => (field / 2) as u128 * u128::from(rounds),
            Format::Knockout | Format::Playoff { .. } => field.saturating_sub(1) as u128,
            Format::Gauntlet { .. } => field as u128 * group_count(fixed, seats - 1),
        };
        let possible_pairs = match format {
            Format::Gauntlet { .. } => (field * fixed) as u128 + group_count(fixed, 2),
            _ => group_count(field, 2),
        };
        let pairs = possible_pairs.min(tables * group_count(seats, 2));
        let most = if let Format::Sample { .. } = format { MAX_SAMPLE } else { MAX_GAMES.into() };
        if pairs > MAX_PAIRS || tables > most {
            return Err(EventError::TooManyTables { format: format.name(), tables });
        }
        Ok(tables)
    }
}
