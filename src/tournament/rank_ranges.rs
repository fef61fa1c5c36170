//! How high and how low each entrant could truly rank.

use super::Row;

/// Gives each row that has a rating the range of its rank: below all who are surely stronger, and
/// above all who are surely weaker. Surely means that the 95% range of the difference lacks 0.
pub(super) fn set(rows: &mut [Row]) {
    let squared = |row: &Row| row.rating.map(|it| (it.value, (it.high - it.value).powi(2)));
    let rated: Vec<_> = rows.iter().filter_map(squared).collect();
    // Errors from a common mean pull opposite ways, which matters in a small field.
    let widening = rated.len() as f64 / (rated.len() as f64 - 1.0).max(1.0);
    for row in rows {
        let Some((value, own)) = squared(row) else { continue };
        let (mut stronger, mut weaker) = (0, 0);
        for &(other, theirs) in &rated {
            let is_sure = (other - value).powi(2) > widening * (own + theirs);
            stronger += usize::from(is_sure && other > value);
            weaker += usize::from(is_sure && other < value);
        }
        // Where points decide the ranks, one may lie outside what the ratings say.
        row.rank_range = Some([row.rank.min(1 + stronger), row.rank.max(rated.len() - weaker)]);
    }
}
