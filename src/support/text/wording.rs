//! Numbers and lists as people read them.

/// A number with commas as thousands separators.
pub(crate) fn grouped(number: impl Into<u64>) -> String {
    let mut digits = number.into().to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

/// "1 game", "2,000 games".
pub(crate) fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// "a", "a or b", "a, b or c", with any word for "or".
pub(crate) fn listed(items: impl IntoIterator<Item = impl AsRef<str>>, last_word: &str) -> String {
    let items: Vec<_> = items.into_iter().collect();
    let items: Vec<_> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {last_word} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The moves on a line, separated by spaces or commas, up to any `#` comment.
pub(crate) fn move_words(line: &str) -> impl Iterator<Item = &str> {
    let moves = line.split('#').next().unwrap_or_default();
    moves.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_lists_read_well() {
        assert_eq!([0u64, 999, 1000, 1_234_567].map(grouped), ["0", "999", "1,000", "1,234,567"]);
        assert_eq!([1, 2000].map(|count| counted(count, "game")), ["1 game", "2,000 games"]);
        assert_eq!(
            [1, 2, 3].map(|count| listed(&["a", "b", "c"][..count], "or")),
            ["a", "a or b", "a, b or c"]
        );
    }
}
