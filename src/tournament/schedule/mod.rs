//! Turns a format into rounds of games.

mod groups;
mod knockout;
mod matching;
mod rated;
mod sample;
mod swiss;
mod table;

use std::iter;
use std::ops::Range;
use std::sync::Arc;

pub(super) use groups::group_count;
pub(super) use knockout::TIEBREAK_CYCLES;
pub(crate) use knockout::{BracketSlot, DecidedBy};
pub(super) use rated::even_tables;
pub(super) use sample::sample_size;
pub(crate) use swiss::SwissRound;
pub(crate) use table::TableScore;

use self::groups::groups;
use self::knockout::Knockout;
use self::rated::Rated;
use self::swiss::Swiss;
use super::ratings::Ratings;
use super::{Format, Pairing, ScheduleConfig, Tally};
use crate::arbiter::{Fixture, Record, Seating};
use crate::rules::{Rng, seed};

/// The games of one round in schedule order, each made when it is asked for.
pub(crate) type Fixtures = Box<dyn Iterator<Item = Fixture> + Send>;

type AllSeries = Box<dyn Iterator<Item = Series> + Send>;

/// Games that one group plays in a row.
#[derive(Debug)]
struct Series {
    /// In any order.
    group: Seating,
    numbers: Range<u64>,
    opening: u32,
}

/// What a format remembers from round to round.
#[derive(Debug)]
pub(super) enum FormatState {
    /// No game depends on a result, so all are one round.
    OneRound {
        is_started: bool,
    },
    Rated(Rated),
    Swiss(Swiss),
    Knockout(Knockout),
}

#[derive(Debug)]
pub(super) struct Schedule {
    /// The roster in shuffled order.
    pub shuffled: Vec<usize>,
    /// By entrant: its index in the shuffled roster.
    pub sort_keys: Arc<[usize]>,
    pub state: FormatState,
    /// The games handed out that have not come back.
    outstanding: u64,
    has_ended: bool,
    names: Arc<[String]>,
}

impl Schedule {
    /// The schedule of a tournament that has been checked.
    pub fn new(config: &ScheduleConfig) -> Schedule {
        let shuffled = config.shuffled();
        let mut sort_keys = vec![0; shuffled.len()];
        for (index, &entrant) in shuffled.iter().enumerate() {
            sort_keys[entrant] = index;
        }
        let mut field = paired(config, &shuffled);
        let state = match config.format {
            Some(Format::Rated { margin, max_games, max_steps }) => {
                FormatState::Rated(Rated::new(config, field, margin, [max_games, max_steps]))
            }
            Some(Format::Swiss { rounds }) => FormatState::Swiss(Swiss::new(config, field, rounds)),
            Some(Format::Knockout) => FormatState::Knockout(Knockout::new(config, &field)),
            Some(Format::Playoff { .. }) => {
                field.sort_unstable();
                FormatState::Knockout(Knockout::new(config, &field))
            }
            _ => FormatState::OneRound { is_started: false },
        };
        let names = config.entrants.iter().map(|entrant| entrant.name.clone()).collect();
        Schedule {
            shuffled,
            sort_keys: sort_keys.into(),
            state,
            outstanding: 0,
            has_ended: false,
            names,
        }
    }

    /// The next round, unless the tournament is over or games of the last round are missing.
    /// `least` is the fewest games that the tournament can have, and `rate` rates the shuffled roster.
    pub fn next_round(
        &mut self,
        config: &ScheduleConfig,
        least: u64,
        tally: &mut Tally,
        rate: impl FnOnce(&[usize]) -> Ratings,
    ) -> Option<Fixtures> {
        if self.outstanding > 0 || self.has_ended {
            return None;
        }
        let series = match &mut self.state {
            FormatState::OneRound { is_started } if !*is_started && least > 0 => {
                (*is_started, self.outstanding) = (true, least);
                return Some(
                    self.fixtures(config, single_round(config, paired(config, &self.shuffled))),
                );
            }
            FormatState::OneRound { .. } => None,
            FormatState::Rated(rated) => rated.next_round(config, &rate(&self.shuffled)),
            FormatState::Swiss(swiss) => swiss.next_round(config, tally),
            FormatState::Knockout(knockout) => knockout.next_round(config, &self.sort_keys),
        };
        self.has_ended = series.is_none();
        let series = series?;
        self.outstanding = series.iter().map(|one| one.numbers.end - one.numbers.start).sum();
        Some(self.fixtures(config, Box::new(series.into_iter())))
    }

    #[inline]
    pub fn add(
        &mut self,
        fixture: &Fixture,
        record: &Record,
        is_repeat: bool,
        is_deterministic: impl FnOnce() -> bool,
    ) {
        self.outstanding = self.outstanding.saturating_sub(1);
        match &mut self.state {
            FormatState::OneRound { .. } => {}
            FormatState::Rated(rated) => rated.add(fixture, record, is_repeat, is_deterministic()),
            FormatState::Swiss(swiss) => swiss.add(fixture, record),
            FormatState::Knockout(knockout) => knockout.add(fixture, record),
        }
    }

    /// Whether every game has come back, and no round is left.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// A group first sits in shuffled order, whatever the format, so that its names and a
    /// number always mean the same game.
    fn fixtures(&self, config: &ScheduleConfig, series: AllSeries) -> Fixtures {
        let (seed, names, sort_keys) = (config.seed, self.names.clone(), self.sort_keys.clone());
        let shares_openings = config.shares_openings();
        Box::new(series.flat_map(move |Series { group, numbers, opening }| {
            let mut seated: Vec<usize> = group.entrants().collect();
            seated.sort_unstable_by_key(|&entrant| sort_keys[entrant]);
            let table = Pairing::new(seed, Seating::new(seated), &names)
                .sharing_openings(shares_openings, seed);
            numbers.map(move |number| table.fixture(number, opening))
        }))
    }
}

fn paired(config: &ScheduleConfig, shuffled: &[usize]) -> Vec<usize> {
    shuffled.iter().copied().filter(|&entrant| config.is_paired(entrant)).collect()
}

/// Every series of a format that has one round.
fn single_round(config: &ScheduleConfig, field: Vec<usize>) -> AllSeries {
    let (games, seats, opening) = (config.games_per_table(), config.seats, config.opening);
    let playing =
        move |numbers: Range<u64>| move |group| Series { group, numbers: numbers.clone(), opening };
    match config.format {
        Some(Format::Sample { tables }) => {
            // No group sits again before all have, so all entrants meet the same dealt boards.
            let (count, all) =
                (sample_size(field.len(), seats, tables), group_count(field.len(), seats));
            let (laps, rest) = (u128::from(count) / all, u128::from(count) % all);
            let lapped = laps as u64 * games;
            let everyone = (laps > 0).then(|| groups(field.clone(), seats)).into_iter().flatten();
            let mut rng = Rng::new(seed::named(config.seed, "sample", []));
            let drawn = sample::draw(field.len(), seats, rest as usize, &mut rng).into_iter();
            let drawn = drawn.map(move |table| Seating::new(table.entrants().map(|at| field[at])));
            let first = everyone.map(playing(0..lapped));
            Box::new(first.chain(drawn.map(playing(lapped..lapped + games))))
        }
        Some(Format::Gauntlet { .. }) => {
            let (ranked, fixed): (Vec<_>, Vec<_>) = field
                .into_iter()
                .partition(|&entrant| !config.entrants[entrant].is_gauntlet_opponent());
            let tables = ranked.into_iter().flat_map(move |entrant| {
                let join =
                    move |rest: Seating| Seating::new(iter::once(entrant).chain(rest.entrants()));
                groups(fixed.clone(), seats - 1).map(join)
            });
            Box::new(tables.map(playing(0..games)))
        }
        // A plain match is a round robin with as many seats as entrants.
        _ => Box::new(groups(field, seats).map(playing(0..games))),
    }
}
