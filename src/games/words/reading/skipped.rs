//! The entries of a file that are not in its word list.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use crate::games::words::list::Unspellable;
use crate::games::words::spelling;
use crate::support::text;

/// Why an entry is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reason {
    NotLetters,
    TooShort,
    TooLong,
    /// A proper name or an abbreviation, to judge by its capitals.
    Name,
    /// Its `.aff` file marks it as a misspelling.
    Forbidden,
    /// Its `.aff` file allows it only with an affix, or in a compound.
    WordPart,
}

impl From<Unspellable> for Reason {
    fn from(why: Unspellable) -> Reason {
        match why {
            Unspellable::NotLetters => Reason::NotLetters,
            Unspellable::TooShort => Reason::TooShort,
            Unspellable::TooLong => Reason::TooLong,
        }
    }
}

/// It reads on from a number of entries.
impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Reason::NotLetters => "with a character that is not a letter",
            Reason::TooShort => "of under 2 tiles",
            Reason::TooLong => "of over 32 tiles",
            Reason::Name => "with capitals, taken for names or abbreviations",
            Reason::Forbidden => "that the .aff file forbids",
            Reason::WordPart => "that the .aff file allows only as part of a word",
        })
    }
}

/// Entries by the reason that they were left out, cut short and safe to print.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Skipped(BTreeMap<Reason, Group>);

/// The entries that were left out for one reason.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Group {
    pub count: usize,
    /// One to a line.
    entries: String,
}

impl Skipped {
    pub(super) fn note(&mut self, reason: Reason, entry: &str) {
        let group = self.0.entry(reason).or_default();
        group.count += 1;
        group.entries.extend([&spelling::excerpt(entry), "\n"]);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn groups(&self) -> impl Iterator<Item = (Reason, &Group)> {
        self.0.iter().map(|(&reason, group)| (reason, group))
    }
}

impl Group {
    /// In the order of the file.
    pub fn entries(&self) -> impl Iterator<Item = &str> {
        self.entries.lines()
    }

    /// As in `1,200 entries`.
    pub fn counted(&self) -> String {
        let entries = if self.count == 1 { "entry" } else { "entries" };
        format!("{} {entries}", text::grouped(self.count as u64))
    }

    /// The first few entries, as in `it's, x-ray, ...`.
    pub fn sample(&self, most: usize) -> String {
        let more = (self.count > most).then_some("...");
        self.entries().take(most).chain(more).collect::<Vec<_>>().join(", ")
    }
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let describe = |(reason, group): (Reason, &Group)| {
            format!("{} {reason} ({})", group.counted(), group.sample(3))
        };
        write!(f, "skipped {}", text::listed(self.groups().map(describe), "and"))
    }
}
