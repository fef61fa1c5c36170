//! How a game stands, and how it ended.

use serde::{Deserialize, Serialize};

use super::Seat;

/// Whether a game goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// This seat is to move.
    Turn(Seat),
    /// The game has ended.
    Over(Outcome),
}

/// The place of each seat in a finished game. Tied seats share a place, and a seat that
/// forfeited comes last and never has place 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Outcome {
    /// 0 past the last seat.
    places: [u8; Seat::MAX],
}

impl Outcome {
    /// Ranks the seats by score, highest first. `None` stands for a forfeit.
    #[inline]
    pub(crate) fn by_score(scores: &[Option<u64>]) -> Outcome {
        let mut places = [0; Seat::MAX];
        for (place, score) in places.iter_mut().zip(scores) {
            let ahead = scores.iter().filter(|other| *other > score).count() as u8;
            *place = 1 + ahead.max(score.is_none().into());
        }
        Outcome { places }
    }

    /// A win for one of `seats`, or a draw among them all.
    #[inline]
    pub(crate) fn won_by(winner: Option<Seat>, seats: usize) -> Outcome {
        let tied = 0x0101_0101_0101_0101_u64 >> (8 * (Seat::MAX - seats));
        let behind = winner.map_or(0, |winner| tied ^ 1 << (8 * winner.index()));
        Outcome { places: (tied + behind).to_le_bytes() }
    }

    /// The places, from 1, by seat.
    #[inline]
    pub fn places(&self) -> &[u8] {
        &self.places[..self.places.iter().take_while(|&&place| place != 0).count()]
    }

    /// The seats in first place: one after a win, several after a draw, none if all forfeited.
    #[inline]
    pub fn leaders(&self) -> impl Iterator<Item = Seat> + use<> {
        let places = self.places;
        Seat::all(Seat::MAX).filter(move |seat| places[seat.index()] == 1)
    }

    /// The seat that is alone in first place.
    #[inline]
    pub fn winner(&self) -> Option<Seat> {
        let mut leaders = self.leaders();
        leaders.next().filter(|_| leaders.next().is_none())
    }

    /// The seat's share of the game's one point.
    pub fn points(&self, seat: Seat) -> f64 {
        if self.places[seat.index()] == 1 { 1.0 / self.leaders().count() as f64 } else { 0.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forfeits_come_last_and_never_first() {
        let places = |scores: &[Option<u64>]| Outcome::by_score(scores).places().to_vec();
        assert_eq!(places(&[Some(0), Some(1), Some(0)]), [2, 1, 2]);
        assert_eq!(places(&[Some(0), None, Some(0)]), [1, 3, 1]);
        assert_eq!(places(&[None, Some(0), Some(1)]), [3, 2, 1]);
        assert_eq!(places(&[None, None]), [2, 2]);
    }

    #[test]
    fn a_win_or_a_draw_is_a_ranking_by_score() {
        for seats in 2..=Seat::MAX {
            for winner in Seat::all(seats).map(Some).chain([None]) {
                let scores: Vec<_> =
                    Seat::all(seats).map(|seat| Some((Some(seat) == winner).into())).collect();
                assert_eq!(Outcome::won_by(winner, seats), Outcome::by_score(&scores));
            }
        }
    }

    #[test]
    fn first_place_shares_the_point() {
        let draw = Outcome::by_score(&[Some(3), Some(1), Some(3)]);
        assert_eq!(Seat::all(3).map(|seat| draw.points(seat)).collect::<Vec<_>>(), [0.5, 0.0, 0.5]);
        assert_eq!(draw.winner(), None);
        assert_eq!(Outcome::by_score(&[None, Some(0)]).winner(), Seat::from_number(2));
    }
}
