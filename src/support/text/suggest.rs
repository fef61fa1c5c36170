//! Finds the word that a mistyped one stands for.

/// The candidate that `typed` is most likely a typo of.
pub(crate) fn closest<'a>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    const LONGEST: usize = 64;
    let plain = |text: &str| text.to_lowercase().replace(['_', '-', ' '], "");
    let typed = plain(&typed[..typed.floor_char_boundary(LONGEST)]);
    // Two changes turn most short words into others.
    let allowed = [0, 0, 1, 1, 1].get(typed.chars().count()).copied().unwrap_or(2);
    let distance = |candidate: &str| {
        let candidate = plain(candidate);
        let is_start = typed.len().min(candidate.len()) >= 4
            && (candidate.starts_with(&typed) || typed.starts_with(&candidate));
        let distance = strsim::osa_distance(&typed, &candidate);
        if is_start { distance.min(allowed) } else { distance }
    };
    let scored = candidates
        .into_iter()
        .filter(|candidate| candidate.len() <= LONGEST)
        .map(|candidate| (distance(candidate), candidate));
    scored
        .filter(|(distance, _)| *distance <= allowed)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, best)| best)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typos_find_their_word() {
        let words = ["size", "in_a_row", "roster", "seed", "strategist"];
        let found = ["sise", "InARow", "rooster", "strat", "x", "side", "size2", "sums"]
            .map(|typed| closest(typed, words));
        assert_eq!(
            found,
            [
                Some("size"),
                Some("in_a_row"),
                Some("roster"),
                Some("strategist"),
                None,
                Some("size"),
                Some("size"),
                None
            ]
        );
    }
}
