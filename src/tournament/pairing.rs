//! The games that one group of entrants plays.

use crate::arbiter::{Deal, Fixture, Seating};
use crate::rules::{Seat, seed};

/// A group of entrants who play one another, going through a cycle of seat orders.
#[derive(Clone, Debug)]
pub(crate) struct Pairing {
    cycle: Vec<Seating>,
    play_seed: u64,
    opening_seed: u64,
    board_seed: u64,
}

impl Pairing {
    /// A table whose first game has `first`'s seating. `names` are those of the whole roster.
    pub fn new(seed: u64, first: Seating, names: &[impl AsRef<str>]) -> Pairing {
        let mut present: Vec<&str> =
            first.entrants().map(|entrant| names[entrant].as_ref()).collect();
        present.sort_unstable();
        let table_seed = seed::named(seed, "table", present);
        let seats = first.seats();
        let order = |turn: usize| {
            let (shift, is_mirror) = (turn % seats, turn >= seats);
            let from =
                |seat: usize| (shift + if is_mirror { seats - 1 - seat } else { seat }) % seats;
            Seating::new((0..seats).map(|seat| first.entrant(Seat::at(from(seat)))))
        };
        Pairing {
            cycle: (0..Pairing::cycle_length(seats)).map(order).collect(),
            play_seed: seed::numbered(table_seed, 0),
            opening_seed: seed::numbered(table_seed, 1),
            board_seed: seed::concealed(seed),
        }
    }

    /// If `is_shared`, the same table with the openings that all others get from `seed`.
    #[must_use]
    pub fn sharing_openings(self, is_shared: bool, seed: u64) -> Pairing {
        let shared = || seed::concealed(seed::named(seed, "openings", []));
        Pairing { opening_seed: if is_shared { shared() } else { self.opening_seed }, ..self }
    }

    /// How many games a cycle has: the rotations, and with three seats their mirrors too.
    pub fn cycle_length(seats: usize) -> usize {
        if seats == 3 { 6 } else { seats }
    }

    /// The table's game with this number, from 0.
    #[inline]
    pub fn fixture(&self, number: u64, opening: u32) -> Fixture {
        let length = self.cycle.len() as u64;
        let cycle = number / length;
        let deal = Deal {
            play_seed: seed::numbered(self.play_seed, number),
            opening_seed: match opening {
                Deal::FROM_BOOK => cycle,
                _ => seed::numbered(self.opening_seed, cycle),
            },
            board_seed: seed::numbered(self.board_seed, cycle),
            opening,
        };
        Fixture { seating: self.cycle[(number % length) as usize], number, deal }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NAMES: [&str; 4] = ["a", "b", "c", "d"];

    fn orders(seats: usize) -> Vec<String> {
        let table = Pairing::new(1, Seating::new(0..seats), &NAMES);
        let order = |number| {
            table.fixture(number, 0).seating.entrants().map(|entrant| NAMES[entrant]).collect()
        };
        (0..=Pairing::cycle_length(seats) as u64).map(order).collect()
    }

    #[test]
    fn a_cycle_is_the_rotations_and_for_three_their_mirrors() {
        assert_eq!(orders(2), ["ab", "ba", "ab"]);
        assert_eq!(orders(3), ["abc", "bca", "cab", "cba", "acb", "bac", "abc"]);
        assert_eq!(orders(4), ["abcd", "bcda", "cdab", "dabc", "abcd"]);
    }

    #[test]
    fn randomness_follows_names_and_not_the_roster() {
        let here = Pairing::new(1, Seating::new([0, 1]), &["a", "b"]);
        let there = Pairing::new(1, Seating::new([2, 0]), &["b", "c", "a"]);
        assert_eq!(here.fixture(5, 2).deal, there.fixture(5, 2).deal);
    }

    #[test]
    fn a_cycle_shares_its_opening_and_all_tables_their_boards() {
        let table = Pairing::new(1, Seating::new([0, 1]), &NAMES);
        let [first, second, third] = [0, 1, 2].map(|number| table.fixture(number, 2).deal);
        let elsewhere = Pairing::new(1, Seating::new([2, 3]), &NAMES).fixture(0, 2).deal;
        assert_eq!(first.opening_seed, second.opening_seed);
        assert_ne!(first.play_seed, second.play_seed);
        assert_ne!(first.opening_seed, third.opening_seed);
        assert_ne!(first.opening_seed, elsewhere.opening_seed);
        assert_eq!(first.board_seed, elsewhere.board_seed);
        assert_ne!(first.board_seed, third.board_seed);
    }
}
