//! Ratings on the Elo scale, from a Bradley-Terry fit of all the games at once.

mod curvature;
mod fit;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::fit::{Link, Model};
use super::Estimate;
use super::estimate::{ELO_PER_LOGIT, Z_95};
use super::pairs::Pairs;
use super::schedule::group_count;
use crate::arbiter::{Fixture, Record};
use crate::rules::Seat;

/// The mean rating of a gauntlet's fixed opponents, or else of the field.
const ZERO_POINT: f64 = 1500.0;
/// The rating of the first reference.
const REFERENCE_POINT: f64 = 1000.0;
/// The standard deviation of the normal prior, in Elo. It weighs less than one game.
const PRIOR_SPREAD: f64 = 400.0;

/// Whole numbers, so that the order of the games cannot change a bit.
#[derive(Clone, Copy, Debug, Default)]
struct Comparisons {
    count: u64,
    /// Two for each that the first of the pair won, one for each that was tied.
    halves: u64,
}

#[derive(Debug, Default)]
pub(super) struct Ratings {
    pub by_entrant: Vec<Option<Estimate>>,
    /// The players that they are measured from, in roster order.
    pub anchors: Vec<usize>,
    /// The mean rating of those, or else of the field.
    pub zero_point: f64,
}

impl Ratings {
    /// Moves all the ratings alike, so that `reference` has its fixed one.
    fn measure_from(&mut self, reference: usize) {
        let Some(Estimate { value, .. }) = self.by_entrant[reference] else { return };
        for Estimate { value: own, low, high } in self.by_entrant.iter_mut().flatten() {
            [*own, *low, *high] = [*own, *low, *high].map(|elo| elo - value + REFERENCE_POINT);
        }
        (self.anchors, self.zero_point) = (vec![reference], REFERENCE_POINT);
    }
}

/// Rates players outside a tournament. The first `anchors` of them have a mean rating of 1500, and
/// each range is that of the distance from the others' mean. A game is each seat's player, its
/// place, and whether it forfeited.
pub(crate) fn rate<G: Iterator<Item = (usize, u8, bool)> + Clone>(
    players: usize,
    anchors: usize,
    seats: usize,
    games: impl Iterator<Item = G>,
) -> Vec<Option<Estimate>> {
    let (all, mut data) =
        (Vec::from_iter(0..players), RatingData::new((0..players).collect(), seats));
    games.for_each(|game| data.add_places(game));
    let mut ratings = data.ratings(&all[anchors..], &[], &all[..anchors], |_| false).by_entrant;
    let fixed = Vec::from_iter(ratings[..anchors].iter().flatten().map(|it| it.value));
    let shift = fixed.iter().map(|value| (ZERO_POINT - value) / fixed.len() as f64).sum::<f64>();
    for Estimate { value, low, high } in ratings.iter_mut().flatten() {
        [*value, *low, *high] = [*value, *low, *high].map(|elo| elo + shift);
    }
    ratings
}

/// The games that count towards the ratings.
#[derive(Debug)]
pub(super) struct RatingData {
    /// By entrant: its index in the shuffled roster. All sums run in that order.
    sort_keys: Arc<[usize]>,
    /// The pairs at a table, which together weigh one game.
    pairs_per_game: f64,
    /// By sort key, under the lower of the two.
    comparisons: Pairs<Comparisons>,
}

impl RatingData {
    pub fn new(sort_keys: Arc<[usize]>, seats: usize) -> RatingData {
        let comparisons = Pairs::new(sort_keys.len());
        RatingData { sort_keys, pairs_per_game: group_count(seats, 2) as f64, comparisons }
    }

    /// Counts each pair at the table by its places, unless both forfeited.
    pub fn add(&mut self, fixture: &Fixture, record: &Record) {
        let seated = Seat::all(Seat::MAX).zip(fixture.seating.entrants());
        self.add_places(
            seated.zip(record.outcome.places()).map(|((seat, entrant), &place)| {
                (entrant, place, record.forfeit_of(seat).is_some())
            }),
        );
    }

    /// The same, given each seat's entrant, its place, and whether it forfeited.
    #[inline]
    fn add_places(&mut self, seated: impl Iterator<Item = (usize, u8, bool)> + Clone) {
        let seated =
            seated.map(|(entrant, place, forfeited)| (self.sort_keys[entrant], place, forfeited));
        for (first, place, forfeited) in seated.clone() {
            for (second, their_place, they_forfeited) in seated.clone() {
                if first < second && !(forfeited && they_forfeited) {
                    let pair = self.comparisons.entry(first, second);
                    pair.count += 1;
                    pair.halves += u64::from(place <= their_place) + u64::from(place < their_place);
                }
            }
        }
    }

    /// Rates each of `field` of whom anything is known, without the games of those left out.
    /// The zero point is the mean of `fixed`, or if there are none the mean of `field`. Each
    /// interval is that of the distance from it. `references` are rated too, and the first of
    /// them then sets the zero point.
    pub fn ratings(
        &self,
        field: &[usize],
        fixed: &[usize],
        references: &[usize],
        is_left_out: impl Fn(usize) -> bool,
    ) -> Ratings {
        let players = self.sort_keys.len();
        let mut counts = vec![false; players];
        for (entrant, &index) in self.sort_keys.iter().enumerate() {
            counts[index] = !is_left_out(entrant);
        }
        let mut links = self.links();
        links.retain(|link| counts[link.first] && counts[link.second]);
        let mut is_known = vec![false; players];
        for link in &links {
            (is_known[link.first], is_known[link.second]) = (true, true);
        }
        let known = |entrants: &[usize]| {
            let mut known = entrants.to_vec();
            known.retain(|&entrant| is_known[self.sort_keys[entrant]]);
            known.sort_unstable_by_key(|&entrant| self.sort_keys[entrant]);
            known
        };
        let (mut anchors, mut by_entrant) = (known(fixed), vec![None; players]);
        let (field, rated) = (known(field), [known(field), known(references)].concat());
        // One alone would be its own mean, whatever its games were.
        if rated.is_empty() || rated.len() + anchors.len() < 2 {
            return Ratings { by_entrant, anchors: Vec::new(), zero_point: ZERO_POINT };
        }
        let in_mean = if field.len() < 2 { rated.len() } else { field.len() };

        let sort_keys = |entrants: &[usize]| -> Vec<usize> {
            entrants.iter().map(|&entrant| self.sort_keys[entrant]).collect()
        };
        let prior = (ELO_PER_LOGIT / PRIOR_SPREAD) * (ELO_PER_LOGIT / PRIOR_SPREAD);
        let model = Model { players, links, prior, anchors: sort_keys(&anchors) };
        for (&entrant, strength) in rated.iter().zip(model.fit(&sort_keys(&rated), in_mean)) {
            let value = ZERO_POINT + ELO_PER_LOGIT * strength.above_mean;
            let margin = Z_95 * ELO_PER_LOGIT * strength.error;
            by_entrant[entrant] =
                Some(Estimate { value, low: value - margin, high: value + margin });
        }
        anchors.sort_unstable();
        let mut ratings = Ratings { by_entrant, anchors, zero_point: ZERO_POINT };
        references.first().inspect(|&&first| ratings.measure_from(first));
        ratings
    }

    fn links(&self) -> Vec<Link> {
        let links_of = |first| {
            self.comparisons.of(first).map(move |(second, pair)| Link {
                first,
                second,
                games: pair.count as f64 / self.pairs_per_game,
                points: pair.halves as f64 / 2.0 / self.pairs_per_game,
            })
        };
        (0..self.sort_keys.len()).flat_map(links_of).collect()
    }
}
