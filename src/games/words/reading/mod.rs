//! Finds the words in the text of a file, and says what it left out.

mod affixes;
mod dictionary;
mod language;
mod layout;
mod names;
mod skipped;

use std::borrow::Cow;

pub(crate) use affixes::Affixes;
pub(crate) use skipped::{Reason, Skipped};

use self::language::Language;
use self::names::Names;
use super::WordList;
use super::list::{Builder, MAX_TEXT_BYTES};
use super::spelling::Spelling;

const NO_BREAK_SPACES: [char; 2] = ['\u{a0}', '\u{202f}'];

/// A file that should hold words.
#[derive(Clone, Copy, Default)]
pub(crate) struct Source<'a> {
    pub text: &'a str,
    /// If its name ends in `.dic`, the rest of it, which is usually a language's code.
    pub dic_name: Option<&'a str>,
    /// From the `.aff` file that belongs to it.
    pub affixes: Option<&'a Affixes>,
}

/// How a file was taken to be laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Format {
    /// Words alone.
    Words,
    /// On some lines, a word and then its meaning.
    Meanings,
    /// A Hunspell dictionary.
    Hunspell,
}

/// A list, and how it was read.
#[derive(Debug, PartialEq)]
pub(crate) struct Reading {
    pub list: WordList,
    pub format: Format,
    pub skipped: Skipped,
}

/// Why a text is no word list.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ReadError {
    #[error("the word list holds no words: write one to a line")]
    Empty,
    #[error("the word list holds no word of 2 to 32 letters and nothing else: {0}")]
    NoUsableWord(Skipped),
    #[error("the word list is too large")]
    TooLarge,
}

/// Reads a plain list in any of the usual layouts, or the stems of a Hunspell dictionary.
pub(crate) fn read(source: Source<'_>) -> Result<Reading, ReadError> {
    let Source { text, dic_name, affixes } = source;
    if text.len() > MAX_TEXT_BYTES {
        return Err(ReadError::TooLarge);
    }
    // Word processors put no-break spaces around dashes and colons.
    let spaced = text.contains(NO_BREAK_SPACES).then(|| text.replace(NO_BREAK_SPACES, " "));
    let text = spaced.as_deref().unwrap_or(text);
    let mut skipped = Skipped::default();
    let (entries, format) = match dictionary::is_dictionary(source) {
        true => (dictionary::stems(text, affixes, &mut skipped), Format::Hunspell),
        false => layout::entries(text, &mut skipped),
    };
    let stated = Language::stated_in(text).or(affixes.and_then(Affixes::language));
    let named = dic_name.map(Language::of_code).filter(|&language| language != Language::Other);
    let language = stated.or(named).unwrap_or_else(|| Language::guess(&entries));
    let names = Names::of(&entries, format, language, stated.is_some());
    let mut builder = Builder::new(match language {
        Language::Turkish => Spelling::Turkish,
        Language::German | Language::Other => Spelling::Standard,
    });
    for entry in entries {
        if names.includes(entry) {
            skipped.note(Reason::Name, entry);
        } else if let Err(why) = builder.add(&visible(entry, affixes)) {
            skipped.note(why.into(), entry);
        }
    }
    match builder.finish() {
        Some(list) => Ok(Reading { list, format, skipped }),
        None if skipped.is_empty() => Err(ReadError::Empty),
        None => Err(ReadError::NoUsableWord(skipped)),
    }
}

/// An entry without the characters that come unseen with copied text, or that its `.aff` ignores.
fn visible<'a>(entry: &'a str, affixes: Option<&Affixes>) -> Cow<'a, str> {
    let is_ignored = |c: char| {
        matches!(c, '\u{ad}' | '\u{200e}' | '\u{200f}' | '\u{2060}')
            || affixes.is_some_and(|affixes| affixes.ignores(c))
    };
    if entry.contains(is_ignored) { entry.replace(is_ignored, "").into() } else { entry.into() }
}

/// The lines that are neither blank nor comments.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    // Files that were joined together have a byte order mark in the middle.
    let lines = text.split(['\n', '\r', '\u{feff}']);
    lines.filter(|line| line.trim_start().starts_with(|c| c != '#' && c != '/'))
}

fn before<'a>(text: &'a str, marks: &[char]) -> &'a str {
    text.find(marks).map_or(text, |at| &text[..at])
}

impl WordList {
    /// The text of a file that is read as this same list.
    pub fn to_file(&self) -> String {
        let words: Vec<_> = self.text().lines().collect();
        let heading = match (self.is_turkish(), Language::guess(&words)) {
            (true, _) => "# language: tr\n",
            // The code for an undetermined language.
            (false, Language::Turkish) => "# language: und\n",
            (false, _) => "",
        };
        [heading, self.text()].concat()
    }

    /// The list in a plain file with this text.
    #[cfg(test)]
    pub fn of(text: &str) -> WordList {
        read(Source { text, ..Source::default() }).unwrap().list
    }
}

#[cfg(test)]
mod tests;
