//! Checks a schedule, and counts its games.

use super::schedule::{TIEBREAK_CYCLES, even_tables, group_count, sample_size};
use super::{Format, Pairing, ScheduleConfig};
use crate::arbiter::Seating;
use crate::rules::Seat;
use crate::support::Problem;

/// Days of play at millions of games a second, and far from overflowing any total.
const MAX_GAMES: u64 = 1_000_000_000_000;
/// Each pair that meets takes about 130 bytes, up to its rating.
const MAX_PAIRS: u128 = 5_000_000;
/// The tables of a sample are drawn together, and held in memory.
const MAX_SAMPLE: u128 = 2_000_000;
/// Pairing a round takes time with the cube of the rounds played.
pub(super) const MAX_ROUNDS: u32 = 100;

/// How many games a tournament has. They differ only in a knockout, whose tied tables play on,
/// and in a rated tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GameCount {
    pub least: u64,
    pub likely: u64,
    pub most: u64,
}

impl ScheduleConfig {
    /// Checks the tournament and counts its games.
    pub(super) fn game_count(&self) -> Result<GameCount, Problem> {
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
            games.filter(|&games| games <= MAX_GAMES).ok_or_else(|| {
                Problem::new(format!("this would be more than {MAX_GAMES} games"))
                    .help("play fewer games at each table")
            })
        };
        let each = self.games_per_table();
        let least = total(each)?;
        let Some(Format::Rated { margin, max_games, .. }) = self.format else {
            return Ok(GameCount {
                least,
                likely: least,
                most: total(each.saturating_add(extra))?,
            });
        };
        let budget = max_games.unwrap_or(MAX_GAMES).min(MAX_GAMES);
        if budget < least {
            return Err(Problem::new(format!("{budget} games are too few for everyone to play"))
                .help(format!("raise max_games to {least} or more")));
        }
        let likely = least.saturating_mul(even_tables(self, margin));
        Ok(GameCount { least, likely: likely.min(budget), most: budget })
    }

    fn check_seats(&self) -> Result<(), Problem> {
        let (entrants, seats) = (self.entrants.len(), self.seats);
        let (title, fix) = match &self.format {
            _ if self.games == 0 => return Err(nothing_to_play("games")),
            _ if entrants > Seating::MAX_ENTRANTS => (
                format!(
                    "the roster has {entrants} entrants, and the maximum is {}",
                    Seating::MAX_ENTRANTS
                ),
                "split the roster into several tournaments",
            ),
            None if entrants > seats.min(Seat::MAX) => (
                format!(
                    "a plain match seats everyone, but this one has {entrants} players for {} seats",
                    seats.min(Seat::MAX)
                ),
                "give each player a piece, or play a tournament with format: RoundRobin",
            ),
            _ if !(1..=Seat::MAX).contains(&seats) => (
                format!("a game has from 1 to {} seats, not {seats}", Seat::MAX),
                "give one piece for each seat",
            ),
            Some(format @ (Format::Swiss { .. } | Format::Knockout | Format::Playoff { .. }))
                if seats != 2 =>
            {
                (
                    format!("{} seats two at a table, not {seats}", format.name()),
                    "give two pieces, or use Rated, RoundRobin or Sample",
                )
            }
            Some(_) if seats == 1 => (
                "with one seat nobody has an opponent, so a tournament cannot rank them".into(),
                "seat two or more, or leave out the format",
            ),
            Some(Format::Playoff { top, .. }) if *top < 2 || entrants < 2 => (
                "a playoff needs at least two entrants".into(),
                "set top to 2 or more, and take them from results that rank as many",
            ),
            Some(Format::Gauntlet { .. }) if self.entrants.iter().all(|it| it.is_fixed) => {
                ("the gauntlet has nobody to rank".into(), "put the players to rank in the roster")
            }
            Some(Format::Gauntlet { .. }) if self.paired_count(false) < seats - 1 => (
                format!(
                    "the gauntlet has too few fixed opponents that load: {} of the {} it needs",
                    self.paired_count(false),
                    seats - 1
                ),
                "name one in against for each seat but the entrant's",
            ),
            _ if entrants < seats => (
                format!("a table has {seats} seats, but the roster fills only {entrants}"),
                "add players to the roster",
            ),
            _ => return Ok(()),
        };
        Err(Problem::new(title).help(fix))
    }

    /// How many of the field, or else of a gauntlet's opponents, are given games.
    fn paired_count(&self, of_field: bool) -> usize {
        let counts = |&entrant: &usize| {
            self.is_paired(entrant) && self.entrants[entrant].is_gauntlet_opponent() != of_field
        };
        (0..self.entrants.len()).filter(counts).count()
    }

    fn table_count(&self, format: &Format) -> Result<u128, Problem> {
        let (field, fixed, seats) = (self.paired_count(true), self.paired_count(false), self.seats);
        let tables = match *format {
            Format::Sample { tables: 0 } => return Err(nothing_to_play("tables")),
            Format::Swiss { rounds: 0 } => return Err(nothing_to_play("rounds")),
            Format::Swiss { rounds } if rounds > MAX_ROUNDS => {
                let title = format!("Swiss plays at most {MAX_ROUNDS} rounds, not {rounds}");
                return Err(Problem::new(title).help("play fewer rounds, or use RoundRobin"));
            }
            // Those of its first round.
            Format::Rated { .. } if field < seats => 0,
            Format::Rated { .. } => field.div_ceil(seats) as u128,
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
        let (most, fix) = match format {
            Format::Sample { .. } => (
                MAX_SAMPLE,
                format!("a sample has at most {MAX_SAMPLE} tables, and {MAX_PAIRS} pairs who meet"),
            ),
            _ => (MAX_GAMES.into(), "use a format such as Sample(tables: 40)".into()),
        };
        if pairs > MAX_PAIRS || tables > most {
            let title = format!("this {} has {tables} tables, which is too many", format.name());
            return Err(Problem::new(title).help(fix));
        }
        Ok(tables)
    }
}

fn nothing_to_play(field: &str) -> Problem {
    Problem::new(format!("{field} is 0, so there is nothing to play"))
        .help(format!("set {field} to 1 or more"))
}
