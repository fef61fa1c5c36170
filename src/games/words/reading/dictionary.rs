//! The stems of a Hunspell `.dic` file.

use std::collections::{HashMap, HashSet};

use super::{Affixes, SkipReason, Skipped, Source, before, lines};

/// Whether the text is a dictionary, and not a plain list that starts with its length.
pub(super) fn is_dictionary(Source { text, dic_name, affixes }: Source<'_>) -> bool {
    let has_flags = || lines(text).any(|line| before(line, &['#']).contains('/'));
    affixes.is_some()
        || (lines(text).next().is_some_and(is_count) && (dic_name.is_some() || has_flags()))
}

/// Whether this is the line that starts a dictionary.
fn is_count(line: &str) -> bool {
    let mut fields = before(line, &['#']).split_whitespace().peekable();
    fields.peek().is_some() && fields.take(3).all(|field| field.parse::<u64>().is_ok())
}

/// The stems that are words by themselves.
pub(super) fn stems<'a>(
    text: &'a str,
    affixes: Option<&Affixes>,
    skipped: &mut Skipped,
) -> Vec<&'a str> {
    let mut lines = lines(text).peekable();
    lines.next_if(|line| is_count(line));
    // A line that starts with a tab has no stem, and serves as a comment.
    let entries = lines.map(entry).filter(|(stem, _)| !stem.is_empty());
    let Some(affixes) = affixes else { return entries.map(|(stem, _)| stem).collect() };

    let (mut stems, mut forbidden, mut usages) = (Vec::new(), HashSet::new(), HashMap::new());
    for (stem, flags) in entries {
        match usages.entry(flags).or_insert_with(|| affixes.usage(flags)).skip_reason(stem) {
            None => stems.push(stem),
            Some(reason) => {
                forbidden.extend((reason == SkipReason::Forbidden).then_some(stem));
                skipped.add(reason, stem);
            }
        }
    }
    // A forbidden word may have another line, for the sake of its affixes.
    stems.retain(|stem| !forbidden.contains(stem));
    stems
}

/// A line's stem and flags. Its other fields follow a tab, or start with a tag such as `po:`.
fn entry(line: &str) -> (&str, &str) {
    let line = before(line, &['\t']);
    let starts_field = |&(at, _): &(usize, &str)| {
        let rest = &line.as_bytes()[at + 1..];
        rest.starts_with(b"#") || rest.get(2) == Some(&b':')
    };
    let line = line.match_indices(' ').find(starts_field).map_or(line, |(at, _)| &line[..at]);
    match line.split_once('/') {
        // A stem with an escaped slash keeps the backslash, and so is skipped.
        Some((stem, flags)) => (stem.trim(), before(flags, &[' '])),
        None => (line.trim(), ""),
    }
}
