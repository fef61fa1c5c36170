//! How high and how low each entrant could truly rank.

use super::{Estimate, Row};

/// The best and the worst rank of each: below all who are surely stronger, and above all who are
/// surely weaker. Surely means that the 95% range of the difference lacks 0.
pub(crate) fn rank_ranges(ratings: &[Estimate]) -> Vec<[usize; 2]> {
    let rated = Vec::from_iter(ratings.iter().map(|it| (it.value, (it.high - it.value).powi(2))));
    // Errors from a common mean pull opposite ways, which matters in a small field.
    let widening = rated.len() as f64 / (rated.len() as f64 - 1.0).max(1.0);
    let range = |&(value, own): &(f64, f64)| {
        let (mut stronger, mut weaker) = (0, 0);
        for &(other, theirs) in &rated {
            let is_sure = (other - value).powi(2) > widening * (own + theirs);
            stronger += usize::from(is_sure && other > value);
            weaker += usize::from(is_sure && other < value);
        }
        [1 + stronger, rated.len() - weaker]
    };
    rated.iter().map(range).collect()
}

/// Gives each row that has a rating the range of its rank.
pub(super) fn set(rows: &mut [Row]) {
    let ranges = rank_ranges(&Vec::from_iter(rows.iter().filter_map(|row| row.rating)));
    for (row, [best, worst]) in rows.iter_mut().filter(|row| row.rating.is_some()).zip(ranges) {
        // Where points decide the ranks, one may lie outside what the ratings say.
        row.rank_range = Some([row.rank.min(best), row.rank.max(worst)]);
    }
}
