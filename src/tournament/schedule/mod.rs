//! Turns a format into rounds of games.

mod duel;
mod groups;
mod knockout;
mod matching;
mod sample;
mod swiss;

use std::iter;
use std::ops::Range;
use std::sync::Arc;

pub(crate) use duel::Duel;
pub(super) use groups::group_count;
pub(super) use knockout::TIEBREAK_CYCLES;
pub(crate) use knockout::{Settlement, Tie};
pub(super) use sample::sample_size;
pub(crate) use swiss::SwissRound;

use self::groups::groups;
use self::knockout::Knockout;
use self::swiss::Swiss;
use super::{Format, Pairing, ScheduleConfig, Tally};
use crate::arbiter::{Fixture, Record, Seating};
use crate::rules::{Rng, seed};

/// The games of one round in schedule order, each made when it is asked for.
pub(crate) type Fixtures = Box<dyn Iterator<Item = Fixture> + Send>;

type Sittings = Box<dyn Iterator<Item = Sitting> + Send>;

/// Games that one group plays in a row.
#[derive(Debug)]
struct Sitting {
    /// In any order.
    group: Seating,
    numbers: Range<u64>,
    opening: u32,
}

/// What a format remembers from round to round.
#[derive(Debug)]
pub(super) enum Progress {
    /// No game depends on a result, so all are one round.
    OneRound {
        is_dealt: bool,
    },
    Swiss(Swiss),
    Knockout(Knockout),
}

#[derive(Debug)]
pub(super) struct Schedule {
    /// The roster in the order of the lot.
    pub lot: Vec<usize>,
    /// By entrant: its place in the lot.
    pub tickets: Arc<[usize]>,
    pub progress: Progress,
    /// The games handed out that have not come back.
    outstanding: u64,
    has_ended: bool,
    names: Arc<[String]>,
}

impl Schedule {
    /// The schedule of an event that has been checked.
    pub fn new(config: &ScheduleConfig) -> Schedule {
        let lot = config.lot();
        let mut tickets = vec![0; lot.len()];
        for (ticket, &entrant) in lot.iter().enumerate() {
            tickets[entrant] = ticket;
        }
        let mut field = paired(config, &lot);
        let progress = match config.format {
            Some(Format::Swiss { rounds }) => Progress::Swiss(Swiss::new(config, field, rounds)),
            Some(Format::Knockout) => Progress::Knockout(Knockout::new(config, &field)),
            Some(Format::Playoff { .. }) => {
                field.sort_unstable();
                Progress::Knockout(Knockout::new(config, &field))
            }
            _ => Progress::OneRound { is_dealt: false },
        };
        let names = config.entrants.iter().map(|entrant| entrant.name.clone()).collect();
        Schedule { lot, tickets: tickets.into(), progress, outstanding: 0, has_ended: false, names }
    }

    /// The next round, unless the event is over or games of the last round are missing. `least` is
    /// the fewest games that the event can have.
    pub fn next_round(
        &mut self,
        config: &ScheduleConfig,
        least: u64,
        tally: &mut Tally,
    ) -> Option<Fixtures> {
        if self.outstanding > 0 {
            return None;
        }
        let sittings = match &mut self.progress {
            Progress::OneRound { is_dealt } if !*is_dealt && least > 0 => {
                (*is_dealt, self.outstanding) = (true, least);
                return Some(self.fixtures(config, whole_event(config, paired(config, &self.lot))));
            }
            Progress::OneRound { .. } => None,
            Progress::Swiss(swiss) => swiss.next_round(config, tally),
            Progress::Knockout(knockout) => knockout.next_round(config, &self.tickets),
        };
        self.has_ended = sittings.is_none();
        let sittings = sittings?;
        self.outstanding = sittings.iter().map(|one| one.numbers.end - one.numbers.start).sum();
        Some(self.fixtures(config, Box::new(sittings.into_iter())))
    }

    #[inline]
    pub fn add(&mut self, fixture: &Fixture, record: &Record) {
        self.outstanding = self.outstanding.saturating_sub(1);
        match &mut self.progress {
            Progress::OneRound { .. } => {}
            Progress::Swiss(swiss) => swiss.add(fixture, record),
            Progress::Knockout(knockout) => knockout.add(fixture, record),
        }
    }

    /// Whether every game has come back, and no round is left.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// A group first sits in the order of the lot, whatever the format, so that its names and a
    /// number always mean the same game.
    fn fixtures(&self, config: &ScheduleConfig, sittings: Sittings) -> Fixtures {
        let (seed, names, tickets) = (config.seed, self.names.clone(), self.tickets.clone());
        Box::new(sittings.flat_map(move |Sitting { group, numbers, opening }| {
            let mut seated: Vec<usize> = group.entrants().collect();
            seated.sort_unstable_by_key(|&entrant| tickets[entrant]);
            let table = Pairing::new(seed, Seating::new(seated), &names);
            numbers.map(move |number| table.fixture(number, opening))
        }))
    }
}

fn paired(config: &ScheduleConfig, lot: &[usize]) -> Vec<usize> {
    lot.iter().copied().filter(|&entrant| config.is_paired(entrant)).collect()
}

/// Every sitting of a format that has one round.
fn whole_event(config: &ScheduleConfig, field: Vec<usize>) -> Sittings {
    let (games, seats, opening) = (config.games_per_table(), config.seats, config.opening);
    let playing = move |numbers: Range<u64>| {
        move |group| Sitting { group, numbers: numbers.clone(), opening }
    };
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
            let (ranked, fixed): (Vec<_>, Vec<_>) =
                field.into_iter().partition(|&entrant| config.is_ranked(entrant));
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
