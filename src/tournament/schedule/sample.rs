//! Draws tables at which every entrant sits equally often.

use std::collections::HashSet;

use crate::arbiter::Seating;
use crate::rules::Rng;
use crate::tournament::pairs::Pairs;

/// How many of those waiting are considered for a seat.
const CANDIDATES: usize = 48;

/// The tables that it takes for each of `entrants` to sit at `tables` or more, all equally often.
pub(in crate::tournament) fn sample_size(entrants: usize, seats: usize, tables: u32) -> u64 {
    if entrants < seats {
        return 0;
    }
    let (entrants, seats) = (entrants as u64, seats as u64);
    let mut places = entrants * u64::from(tables);
    while places % seats != 0 {
        places += entrants;
    }
    places / seats
}

/// `count` different tables of the entrants from 0 to `entrants`, each of whom sits equally often
/// and meets many different opponents. That many such tables must exist.
pub(super) fn draw(entrants: usize, seats: usize, count: usize, rng: &mut Rng) -> Vec<Seating> {
    let mut sample = Sample::new(entrants);
    let mut everyone: Vec<usize> = (0..entrants).collect();
    let mut queue = Vec::with_capacity(count * seats);
    while queue.len() < count * seats {
        rng.shuffle(&mut everyone);
        queue.extend(&everyone);
    }
    for start in (0..count * seats).step_by(seats) {
        let mut table = sample.least_met(&mut queue[start..], seats);
        while !sample.is_new(&table) {
            table = sorted((0..seats).map(|seat| {
                everyone.swap(seat, seat + rng.below(entrants - seat));
                everyone[seat]
            }));
        }
        sample.push(table);
    }
    sample.even_out(count * seats / entrants.max(1));
    sample.tables
}

struct Sample {
    tables: Vec<Seating>,
    taken: HashSet<Seating>,
    /// By entrant.
    table_counts: Vec<usize>,
    /// How often two have met, under the lower of them.
    met: Pairs<u32>,
}

impl Sample {
    fn new(entrants: usize) -> Sample {
        let (table_counts, met) = (vec![0; entrants], Pairs::new(entrants));
        Sample { tables: Vec::new(), taken: HashSet::new(), table_counts, met }
    }

    /// Moves to the front of `queue` a table of entrants who have seldom met. As the queue runs
    /// out, it may be one that cannot be used.
    fn least_met(&self, queue: &mut [usize], seats: usize) -> Seating {
        for seat in 1..seats {
            let (seated, waiting) = queue.split_at_mut(seat);
            let acquaintance = |candidate: usize| {
                let whole = || sorted(seated.iter().copied().chain([candidate]));
                if seated.contains(&candidate) || seat + 1 == seats && !self.is_new(&whole()) {
                    return u32::MAX;
                }
                let met = |&other: &usize| self.met.get(other.min(candidate), other.max(candidate));
                seated.iter().filter_map(met).sum()
            };
            let mut best = (u32::MAX, 0);
            for (at, &candidate) in waiting.iter().enumerate().take(CANDIDATES) {
                best = best.min((acquaintance(candidate), at));
                if best.0 == 0 {
                    break;
                }
            }
            waiting.swap(0, best.1);
        }
        sorted(queue[..seats].iter().copied())
    }

    /// Whether the table seats nobody twice and has not been drawn.
    fn is_new(&self, table: &Seating) -> bool {
        table.entrants().is_sorted_by(|one, next| one < next) && !self.taken.contains(table)
    }

    fn push(&mut self, table: Seating) {
        for (seat, entrant) in table.entrants().enumerate() {
            self.table_counts[entrant] += 1;
            for opponent in table.entrants().skip(seat + 1) {
                *self.met.entry(entrant, opponent) += 1;
            }
        }
        self.taken.insert(table);
        self.tables.push(table);
    }

    /// Hands seats from those with more than `due` to those with fewer. This ends: one who sits
    /// more often than another has more tables without the other than the reverse, so one of them
    /// is new with the other in its place.
    fn even_out(&mut self, due: usize) {
        let mut turns = (0..self.tables.len()).cycle();
        for short in 0..self.table_counts.len() {
            while self.table_counts[short] < due
                && let Some(at) = turns.next()
            {
                let table = self.tables[at];
                let without = |spare| {
                    sorted(table.entrants().map(|other| if other == spare { short } else { other }))
                };
                let can_leave =
                    |&spare: &usize| self.table_counts[spare] > due && self.is_new(&without(spare));
                let Some(spare) = table.entrants().find(can_leave) else { continue };
                self.taken.remove(&table);
                self.taken.insert(without(spare));
                self.tables[at] = without(spare);
                self.table_counts[spare] -= 1;
                self.table_counts[short] += 1;
            }
        }
    }
}

fn sorted(entrants: impl Iterator<Item = usize>) -> Seating {
    let mut entrants: Vec<usize> = entrants.collect();
    entrants.sort_unstable();
    Seating::new(entrants)
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::tournament::schedule::group_count;

    #[test]
    fn the_size_is_rounded_up_until_all_sit_equally_often() {
        assert_eq!(sample_size(120, 3, 40), 1600);
        assert_eq!(sample_size(5, 2, 3), 10);
        assert_eq!(sample_size(7, 3, 1), 7);
        assert_eq!(sample_size(6, 4, 1), 3);
    }

    #[test]
    fn every_possible_size_gives_different_tables_and_equal_sittings() {
        for (entrants, seats) in (2..10).flat_map(|all| (2..=all.min(8)).map(move |n| (all, n))) {
            let counts = 0..=group_count(entrants, seats) as usize;
            for count in counts.filter(|count| count * seats % entrants == 0) {
                let tables = draw(entrants, seats, count, &mut Rng::new(count as u64));
                assert_eq!(tables.iter().collect::<HashSet<_>>().len(), count);
                for entrant in 0..entrants {
                    let own = tables.iter().filter(|t| t.entrants().any(|other| other == entrant));
                    assert_eq!(own.count() * entrants, count * seats);
                }
            }
        }
    }

    #[test]
    fn opponents_are_spread_widely() {
        let mut met: HashMap<[usize; 2], u32> = HashMap::new();
        for table in draw(120, 3, 1600, &mut Rng::new(1)) {
            let seated: Vec<usize> = table.entrants().collect();
            for pair in [[0, 1], [0, 2], [1, 2]] {
                *met.entry(pair.map(|seat| seated[seat])).or_default() += 1;
            }
        }
        // Of 4,800 meetings, blind chance would make about 3,500 the first of their pair.
        assert!(met.len() > 4700, "{}", met.len());
    }
}
