//! Adds up games, and ranks the entrants by them.

use std::cmp::Reverse;

use super::Score;
use super::pairs::Pairs;
use super::score::POINT;
use crate::arbiter::{Fixture, Record};
use crate::rules::Seat;

/// What each leader gets, by the number of leaders.
const SHARES: [u64; Seat::MAX + 1] =
    [0, POINT, POINT / 2, POINT / 3, POINT / 4, POINT / 5, POINT / 6, POINT / 7, POINT / 8];

/// How one entrant fared in the games that it shared with one opponent.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct HeadToHead {
    pub games: u64,
    pub parts: u64,
    /// The games in which it had the better place.
    pub ahead: u64,
}

/// The running totals of a match or a tournament.
#[derive(Clone, Debug)]
pub(crate) struct Tally {
    seats: usize,
    scores: Vec<Score>,
    /// By entrant, then by seat.
    seat_scores: Vec<Score>,
    meetings: Pairs<HeadToHead>,
}

impl Tally {
    pub fn new(entrants: usize, seats: usize) -> Tally {
        Tally {
            seats,
            scores: vec![Score::default(); entrants],
            seat_scores: vec![Score::default(); entrants * seats],
            meetings: Pairs::new(entrants),
        }
    }

    /// Counts a finished game. It allocates only when two entrants first meet.
    #[inline]
    pub fn add(&mut self, fixture: &Fixture, record: &Record) {
        let seated = |seat: usize| fixture.seating.entrant(Seat::at(seat));
        match *record.outcome.places() {
            // With the length known, the loops of the commonest case unroll.
            [first, second] => self.add_places(&[first, second], seated),
            ref places => self.add_places(places, seated),
        }
        for forfeit in &record.forfeits {
            if let Some(entrant) = fixture.seating.entrants().nth(forfeit.seat.index()) {
                self.scores[entrant].forfeits += 1;
                self.seat_scores[entrant * self.seats + forfeit.seat.index()].forfeits += 1;
            }
        }
    }

    #[inline(always)]
    fn add_places(&mut self, places: &[u8], seated: impl Fn(usize) -> usize) {
        let share = SHARES[places.iter().filter(|&&place| place == 1).count()];
        for (seat, &place) in places.iter().enumerate() {
            let (entrant, parts) = (seated(seat), u64::from(place == 1) * share);
            self.scores[entrant].add(parts);
            self.seat_scores[entrant * self.seats + seat].add(parts);
            for other in 0..places.len() - 1 {
                let other = other + usize::from(other >= seat);
                let meeting = self.meetings.entry(entrant, seated(other));
                meeting.games += 1;
                meeting.parts += parts;
                meeting.ahead += u64::from(place < places[other]);
            }
        }
    }

    /// Gives whole points for no game.
    pub(super) fn award(&mut self, entrant: usize, points: u64) {
        self.scores[entrant].parts += points * POINT;
    }

    pub(super) fn head_to_head(&self, entrant: usize, opponent: usize) -> HeadToHead {
        self.meetings.get(entrant, opponent).copied().unwrap_or_default()
    }

    pub fn score(&self, entrant: usize) -> &Score {
        &self.scores[entrant]
    }

    pub fn score_in_seat(&self, entrant: usize, seat: Seat) -> &Score {
        &self.seat_scores[entrant * self.seats + seat.index()]
    }

    /// Each rank, from 1, with its entrant, best first. Tied points are split by the points
    /// scored against the others who are tied, then by the points of the opponents beaten (once
    /// for each game). What is still tied shares a rank.
    ///
    /// Only `field` is ranked, and a higher `tier` comes before any points. Those who
    /// share a rank stay in the order of `field`.
    pub(super) fn ranking_of(
        &self,
        field: &[usize],
        tier: impl Fn(usize) -> usize,
    ) -> Vec<(usize, usize)> {
        let points = |entrant: usize| self.scores[entrant].parts;
        let mut totals = vec![None; self.scores.len()];
        for &entrant in field {
            totals[entrant] = Some((tier(entrant), points(entrant)));
        }
        let sort_key = |entrant: usize| {
            let (mut head_to_head, mut beaten) = (0, 0);
            for (opponent, meeting) in self.meetings.of(entrant) {
                if totals[opponent] == totals[entrant] {
                    head_to_head += meeting.parts;
                }
                beaten += u128::from(meeting.ahead) * u128::from(points(opponent));
            }
            (totals[entrant], head_to_head, beaten)
        };
        ranked(field.iter().map(|&entrant| (sort_key(entrant), entrant)).collect())
    }
}

/// Ranks entrants by sort key, highest first. Equals share a rank and keep their order.
pub(super) fn ranked<M: Ord + Copy>(mut merits: Vec<(M, usize)>) -> Vec<(usize, usize)> {
    merits.sort_by_key(|&(sort_key, _)| Reverse(sort_key));
    let mut ranking = Vec::with_capacity(merits.len());
    for equals in merits.chunk_by(|one, other| one.0 == other.0) {
        let rank = ranking.len() + 1;
        ranking.extend(equals.iter().map(|&(_, entrant)| (rank, entrant)));
    }
    ranking
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tournament::testing::{fixture, record};

    /// A tally of two-seat games, each given as its winner and its loser.
    fn after_wins(entrants: usize, wins: &[[usize; 2]]) -> Tally {
        let mut tally = Tally::new(entrants, 2);
        for pair in wins {
            tally.add(&fixture(pair), &record(&[Some(1), Some(0)]));
        }
        tally
    }

    #[test]
    fn first_place_splits_the_point_and_a_forfeit_is_a_loss() {
        let mut tally = Tally::new(3, 3);
        tally.add(&fixture(&[0, 1, 2]), &record(&[Some(0), Some(0), None]));
        tally.add(&fixture(&[1, 2, 0]), &record(&[Some(0), Some(0), Some(1)]));
        tally.add(&fixture(&[2, 0, 1]), &record(&[None, None, None]));
        let counts = |s: &Score| ([s.games, s.wins, s.draws, s.losses, s.forfeits], s.points());
        assert_eq!(counts(tally.score(0)), ([3, 1, 1, 1, 1], 1.5));
        assert_eq!(counts(tally.score(2)), ([3, 0, 0, 3, 2], 0.0));
        assert_eq!(counts(tally.score_in_seat(0, Seat::at(2))), ([1, 1, 0, 0, 0], 1.0));
        assert_eq!(counts(tally.score_in_seat(2, Seat::FIRST)), ([1, 0, 0, 1, 1], 0.0));
    }

    #[test]
    fn seven_sevenths_are_exactly_one_point() {
        let mut tally = Tally::new(7, 7);
        for _ in 0..7 {
            tally.add(&fixture(&[0, 1, 2, 3, 4, 5, 6]), &record(&[Some(0); 7]));
        }
        assert_eq!(tally.score(3).points(), 1.0);
    }

    #[test]
    fn head_to_head_comes_before_the_opponents_beaten() {
        // 0 and 1 have a point each. 0 beat the leader, but lost to 1.
        let tally = after_wins(4, &[[1, 0], [0, 2], [2, 3], [2, 3]]);
        assert_eq!(tally.ranking_of(&[0, 1, 2, 3], |_| 0), [(1, 2), (2, 1), (3, 0), (4, 3)]);
    }

    #[test]
    fn the_opponents_beaten_split_those_who_never_met() {
        let tally = after_wins(4, &[[0, 3], [1, 2], [2, 3], [2, 3]]);
        assert_eq!(tally.ranking_of(&[0, 1, 2, 3], |_| 0), [(1, 2), (2, 1), (3, 0), (4, 3)]);
    }

    #[test]
    fn what_is_still_tied_shares_a_rank() {
        let tally = after_wins(4, &[[1, 2], [2, 3], [3, 1]]);
        assert_eq!(tally.ranking_of(&[0, 1, 2, 3], |_| 0), [(1, 1), (1, 2), (1, 3), (4, 0)]);
    }
}
