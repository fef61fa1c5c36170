//! Detects the games that could only be copies of an earlier one.

use std::collections::HashSet;

use crate::arbiter::{Fixture, Record, Seating};
use crate::rules::seed::mix;

/// The most starts that are remembered, in about 75 MB. Past it the memory begins afresh, which
/// costs little, because a table plays its games in a row.
const MAX_STARTS: usize = 7_000_000;
const MAX_REPEATS: u64 = 50;

/// Finds repeats: games with the seating and opening of an earlier one, among players who have
/// never drawn a random number.
///
/// That nobody drew one in this game is not enough. A bot that drew one only as it won would have
/// each win counted every time, and each loss once.
#[derive(Debug)]
pub(crate) struct Repeats {
    pub count: u64,
    /// The games among such players, repeats included.
    pub without_chance: u64,
    deals_boards: bool,
    /// Fingerprints of the seatings and openings of those games.
    starts: HashSet<u64>,
    /// A bit for each entrant who has drawn a number.
    has_drawn: Vec<u64>,
}

impl Repeats {
    /// With `deals_boards`, the board that was dealt is part of the opening.
    pub fn new(deals_boards: bool) -> Repeats {
        let has_drawn = vec![0; Seating::MAX_ENTRANTS.div_ceil(64)];
        Repeats { count: 0, without_chance: 0, deals_boards, starts: HashSet::new(), has_drawn }
    }

    /// Notes a game, and says whether it is a repeat.
    #[inline]
    pub fn note(&mut self, fixture: &Fixture, record: &Record) -> bool {
        for (seat, entrant) in fixture.seating.entrants().enumerate() {
            self.has_drawn[entrant / 64] |= u64::from(record.drew >> seat & 1) << (entrant % 64);
        }
        if record.drew != 0 || !self.is_deterministic(fixture) {
            return false;
        }
        if self.starts.len() == MAX_STARTS {
            self.starts.clear();
        }
        let is_repeat = !self.starts.insert(self.fingerprint(fixture, record));
        self.without_chance += 1;
        self.count += u64::from(is_repeat);
        is_repeat
    }

    /// Whether none of its players has drawn a number in the games so far.
    #[inline]
    pub fn is_deterministic(&self, fixture: &Fixture) -> bool {
        fixture
            .seating
            .entrants()
            .all(|entrant| self.has_drawn[entrant / 64] >> (entrant % 64) & 1 == 0)
    }

    /// Whether one seating can start in more than one way, given the length of its opening.
    pub fn can_vary(&self, opening: u32) -> bool {
        self.deals_boards || opening > 0
    }

    /// After how many repeated pairs in a row the openings of this length count as used up.
    pub fn patience(&self, opening: u32) -> u64 {
        if self.can_vary(opening) { MAX_REPEATS } else { 1 }
    }

    fn fingerprint(&self, fixture: &Fixture, record: &Record) -> u64 {
        let seated = fixture.seating.entrants().map(|entrant| entrant as u64);
        start_fingerprint(seated, self.deals_boards.then_some(fixture.deal.board_seed), record)
    }
}

/// Equal for games with the same players in the same seats, the same opening and the same board.
pub(crate) fn start_fingerprint(
    seated: impl Iterator<Item = u64>,
    board: Option<u64>,
    record: &Record,
) -> u64 {
    let opening = record.moves().take(record.opening as usize);
    let text = opening.flat_map(|played| played.bytes().chain([b' '])).map(u64::from);
    seated.chain(text).fold(mix(board.unwrap_or(0)), |hash, value| mix(hash ^ value))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arbiter::Deal;
    use crate::tournament::testing::fixture;

    fn game(moves: &str, opening: u32, drew: u8) -> Record {
        Record { moves: moves.into(), opening, drew, ..Record::default() }
    }

    #[test]
    fn a_repeat_has_the_same_seating_and_opening_and_no_chance() {
        let mut repeats = Repeats::new(false);
        let (ours, swapped) = (fixture(&[0, 1]), fixture(&[1, 0]));
        assert!(!repeats.note(&ours, &game("a1 b2 c3 ", 2, 0)));
        assert!(!repeats.note(&swapped, &game("a1 b2 c3 ", 2, 0)));
        assert!(!repeats.note(&ours, &game("b2 a1 c3 ", 2, 0)));
        let other_seeds = Fixture { deal: Deal::new(5), number: 2, ..ours };
        assert!(repeats.note(&other_seeds, &game("a1 b2 c1 ", 2, 0)));
        assert_eq!((repeats.count, repeats.without_chance), (1, 4));
    }

    #[test]
    fn a_player_who_draws_numbers_in_some_games_has_all_of_them_counted() {
        let mut repeats = Repeats::new(false);
        let (won, lost, others) = (fixture(&[70, 1]), fixture(&[1, 70]), fixture(&[1, 2]));
        for round in 0..2 {
            assert!(!repeats.note(&won, &game("a1 ", 0, 0b01)));
            assert!(!repeats.note(&lost, &game("a1 ", 0, 0)));
            assert_eq!(repeats.note(&others, &game("a1 ", 0, 0)), round == 1);
        }
    }

    #[test]
    fn a_dealt_board_is_part_of_the_opening() {
        let mut repeats = Repeats::new(true);
        let dealt = |seed| Fixture { deal: Deal::new(seed), ..fixture(&[0, 1]) };
        let found = [1, 2, 1].map(|seed| repeats.note(&dealt(seed), &game("tea ", 0, 0)));
        assert_eq!(found, [false, false, true]);
    }
}
