//! The entries of a file that are not in its word list.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::games::words::MAX_LETTERS;
use crate::support::text;

/// Why an entry is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SkipReason {
    NotLetters,
    TooShort,
    TooLong,
    /// A meaning, note or other column beside a word.
    Meaning,
    /// A proper name or an abbreviation, judging by its capitals.
    Name,
    /// Its `.aff` file marks it as a misspelling.
    Forbidden,
    /// Its `.aff` file allows it only with an affix, or in a compound.
    WordPart,
}

impl SkipReason {
    /// The text that follows a number of entries, and the advice that follows their sample.
    fn wording(self) -> (&'static str, &'static str) {
        match self {
            SkipReason::NotLetters => ("with a character that is not a letter", ""),
            SkipReason::TooShort => ("of under 2 tiles", ""),
            SkipReason::TooLong => ("of over 32 tiles", ""),
            SkipReason::Meaning => {
                ("read as a meaning or note", "; to keep such words, put each on its own line")
            }
            SkipReason::Name => (
                "with capitals, read as a name or abbreviation",
                "; to keep such words, write them in lower case, or start a German list with \
                 `# language: de`",
            ),
            SkipReason::Forbidden => ("that the .aff file forbids", ""),
            SkipReason::WordPart => ("that the .aff file allows only as part of a word", ""),
        }
    }
}

/// Entries by reason, one to a line, shortened and safe to print.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Skipped(BTreeMap<SkipReason, String>);

impl Skipped {
    pub(super) fn add(&mut self, reason: SkipReason, entry: &str) {
        self.0.entry(reason).or_default().extend([&text::one_line(entry, MAX_LETTERS), "\n"]);
    }

    /// Adds the text beside a word, unless it is only numbers and punctuation.
    pub(super) fn add_meaning(&mut self, text: &str) {
        if let Some(start) = text.find(char::is_alphabetic) {
            self.add(SkipReason::Meaning, text[start..].trim_end());
        }
    }

    /// Each reason, with its entries in the file's order.
    pub fn groups(&self) -> impl Iterator<Item = (SkipReason, std::str::Lines<'_>)> {
        self.0.iter().map(|(&reason, entries)| (reason, entries.lines()))
    }

    /// For each reason, a text such as `2 entries of under 2 tiles (a, i)`.
    pub fn describe(&self, sample_size: usize) -> impl Iterator<Item = String> {
        self.groups().map(move |(reason, entries)| {
            let (count, (why, advice)) = (entries.clone().count(), reason.wording());
            let more = (count > sample_size).then_some("...");
            let sample = Vec::from_iter(entries.take(sample_size).chain(more)).join(", ");
            let noun = if count == 1 { "entry" } else { "entries" };
            format!("{} {noun} {why} ({sample}){advice}", text::grouped(count as u64))
        })
    }
}
