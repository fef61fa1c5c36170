//! The rounds of a Swiss tournament.

use super::{Series, TableScore, matching};
use crate::arbiter::{Fixture, Record, Seating};
use crate::rules::Seat;
use crate::tournament::score::POINT;
use crate::tournament::{ScheduleConfig, Tally};

/// One round of a Swiss tournament.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SwissRound {
    /// The leaders' table first.
    pub tables: Vec<TableScore>,
    /// Who sat out, for the points of a won table.
    pub bye: Option<usize>,
}

#[derive(Debug)]
pub(in crate::tournament) struct Swiss {
    pub rounds: Vec<SwissRound>,
    /// By entrant.
    pub byes: Vec<u32>,
    length: usize,
    /// Those who are paired, in shuffled order.
    field: Vec<usize>,
    /// By entrant: its table in the latest round.
    table_of: Vec<usize>,
}

impl Swiss {
    pub(super) fn new(config: &ScheduleConfig, field: Vec<usize>, rounds: u32) -> Swiss {
        let entrants = config.entrants.len();
        Swiss {
            rounds: Vec::new(),
            byes: vec![0; entrants],
            length: if field.len() < 2 { 0 } else { rounds as usize },
            field,
            table_of: vec![0; entrants],
        }
    }

    /// Pairs the next round, if there is one, and awards its bye.
    pub(super) fn next_round(
        &mut self,
        config: &ScheduleConfig,
        tally: &mut Tally,
    ) -> Option<Vec<Series>> {
        if self.rounds.len() == self.length {
            return None;
        }
        let games = config.games_per_table();
        let ranking = tally.ranking_of(&self.field, |_| 0);
        let mut order: Vec<usize> = ranking.into_iter().map(|(_, entrant)| entrant).collect();
        let bye = self.take_bye(&mut order);
        if let Some(entrant) = bye {
            tally.award(entrant, games);
        }

        let halves: Vec<u64> =
            order.iter().map(|&entrant| tally.score(entrant).parts / (POINT / 2)).collect();
        let played = |one: usize, other: usize| tally.head_to_head(order[one], order[other]).games;
        let pairs =
            matching::pair(&halves, self.rounds.len(), |one, other| played(one, other) / games);
        let (mut tables, mut series) = (Vec::new(), Vec::new());
        for [one, other] in pairs {
            let (entrants, first) = ([order[one], order[other]], played(one, other));
            for entrant in entrants {
                self.table_of[entrant] = tables.len();
            }
            tables.push(TableScore::new(entrants, first));
            let (numbers, opening) = (first..first + games, config.opening);
            series.push(Series { group: Seating::new(entrants), numbers, opening });
        }
        self.rounds.push(SwissRound { tables, bye });
        Some(series)
    }

    /// Takes out of an odd field the lowest of those who have had the fewest byes.
    fn take_bye(&mut self, order: &mut Vec<usize>) -> Option<usize> {
        if order.len().is_multiple_of(2) {
            return None;
        }
        let at = (0..order.len()).rev().min_by_key(|&at| self.byes[order[at]])?;
        self.byes[order[at]] += 1;
        Some(order.remove(at))
    }

    pub(super) fn add(&mut self, fixture: &Fixture, record: &Record) {
        let at = self.table_of[fixture.seating.entrant(Seat::FIRST)];
        if let Some(table) = self.rounds.last_mut().and_then(|round| round.tables.get_mut(at)) {
            table.add(fixture, record);
        }
    }
}
