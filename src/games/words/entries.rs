//! Picks the words out of a text file, however it is laid out.

use std::fmt;

use super::{MAX_LETTERS, MIN_LETTERS, spelling};

/// The entries of a word list that tiles cannot spell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Skipped {
    pub count: usize,
    /// The first few, cut short and safe to print.
    pub samples: Vec<String>,
}

impl Skipped {
    const SAMPLES: usize = 5;

    pub(super) fn note(&mut self, entry: &str) {
        self.count += 1;
        if self.samples.len() < Skipped::SAMPLES {
            self.samples.push(spelling::excerpt(entry));
        }
    }
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries = if self.count == 1 { "entry" } else { "entries" };
        write!(f, "skipped {} {entries} that tiles cannot spell", self.count)?;
        if !self.samples.is_empty() {
            let more = if self.count > self.samples.len() { ", ..." } else { "" };
            write!(f, " ({}{more})", self.samples.join(", "))?;
        }
        Ok(())
    }
}

/// The usable words of `text` in normal form, sorted and without repeats, one to a line.
pub(super) fn sorted_words(text: &str, skipped: &mut Skipped) -> String {
    let mut unsorted = String::with_capacity(text.len() + 1);
    for entry in entries(text) {
        let start = unsorted.len();
        if entry.len() <= spelling::MAX_BYTES {
            spelling::push_normal(entry, &mut unsorted);
        }
        if is_spellable(&unsorted[start..]) {
            unsorted.push('\n');
        } else {
            unsorted.truncate(start);
            skipped.note(entry);
        }
    }
    // A line's end sorts before any letter, so a word still comes before its extensions.
    let mut lines: Vec<&str> = unsorted.split_inclusive('\n').collect();
    lines.sort_unstable();
    lines.dedup();
    lines.concat()
}

fn is_spellable(word: &str) -> bool {
    word.chars().all(char::is_alphabetic)
        && (MIN_LETTERS..=MAX_LETTERS).contains(&word.chars().count())
}

fn entries(text: &str) -> impl Iterator<Item = &str> {
    let is_comment = |line: &str| line.trim_start().starts_with(['#', '/']);
    // Files that were joined together have a byte-order mark in the middle.
    let lines = text.split(['\n', '\r', '\u{feff}']);
    let mut lines =
        lines.filter(move |line| !line.trim().is_empty() && !is_comment(line)).peekable();
    let is_hunspell = lines.next_if(|line| is_count(line)).is_some();
    lines.flat_map(move |line| {
        // Hunspell's affix flags follow a slash, and its other fields a tab or a tag like `po:`.
        let line = if is_hunspell { before(line, &['/', '\t']) } else { line };
        line.split(|c: char| c.is_whitespace() || c == ',' || c == ';')
            .take_while(move |entry| {
                !(entry.starts_with('#') || is_hunspell && entry.contains(':'))
            })
            .map(|entry| before(entry, &['/']).trim_matches('"'))
            .filter(|entry| !entry.is_empty())
    })
}

/// Whether this is the line that starts a Hunspell dictionary.
fn is_count(line: &str) -> bool {
    before(line, &['#']).trim().parse::<u64>().is_ok()
}

fn before<'a>(text: &'a str, marks: &[char]) -> &'a str {
    text.find(marks).map_or(text, |at| &text[..at])
}
