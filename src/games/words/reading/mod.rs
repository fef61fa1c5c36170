//! Finds the words in the text of a file, and says what it left out.

mod affixes;
mod dictionary;
mod language;
mod layout;
mod names;
mod skipped;
mod table;

use std::borrow::Cow;

pub(crate) use affixes::Affixes;
pub(crate) use skipped::{SkipReason, Skipped};

use self::language::Language;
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

/// The kind of file that a list was read from.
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
    /// The guesses that the user should check. Each follows the file's name.
    pub advice: Vec<String>,
}

/// Reads a plain list in any of the usual layouts, or the stems of a Hunspell dictionary.
pub(crate) fn read(source: Source<'_>) -> Result<Reading, String> {
    let Source { text, dic_name, affixes } = source;
    if text.len() > MAX_TEXT_BYTES {
        return Err("it is too large".into());
    }
    // Word processors put no-break spaces around dashes and colons.
    let spaced = text.contains(NO_BREAK_SPACES).then(|| text.replace(NO_BREAK_SPACES, " "));
    let text = spaced.as_deref().unwrap_or(text);
    let (mut skipped, mut advice) = (Skipped::default(), Vec::new());
    let is_dictionary = dictionary::is_dictionary(source);
    let column;
    let entries = if is_dictionary {
        dictionary::stems(text, affixes, &mut skipped)
    } else {
        column = table::word_column(text, &mut skipped);
        layout::entries(column.as_deref().unwrap_or(text), &mut skipped, &mut advice)
    };

    let stated = Language::stated_in(text).or(affixes.and_then(|it| it.language));
    let language = stated.or(dic_name.and_then(Language::of_file_name));
    let language = language.unwrap_or_else(|| Language::guess(&entries));
    let is_turkish = language == Language::Turkish;
    if is_turkish && stated.is_none() && entries.iter().any(|entry| entry.contains('I')) {
        let fix = "if it is not, start it with a line such as `# language: en`";
        advice.push(format!("was read as Turkish, where I is the capital of ı; {fix}"));
    }
    let is_name = names::name_test(&entries, is_dictionary, language, stated.is_some());
    let mut builder = Builder::new(if is_turkish { Spelling::Turkish } else { Spelling::Standard });
    for entry in entries {
        if is_name(entry) {
            skipped.add(SkipReason::Name, entry);
        } else if let Err(reason) = builder.add(&visible(entry, affixes)) {
            skipped.add(reason, entry);
        }
    }

    let Some(list) = builder.finish() else {
        return Err(match Vec::from_iter(skipped.describe(3)).join("; ") {
            skipped if skipped.is_empty() => "it holds no words".into(),
            skipped => format!("it holds no word of 2 to 32 letters: skipped {skipped}"),
        });
    };
    let format = match skipped.groups().any(|(reason, _)| reason == SkipReason::Meaning) {
        _ if is_dictionary => Format::Hunspell,
        true => Format::Meanings,
        false => Format::Words,
    };
    Ok(Reading { list, format, skipped, advice })
}

/// An entry without the invisible characters of copied text, and those that its `.aff` ignores.
fn visible<'a>(entry: &'a str, affixes: Option<&Affixes>) -> Cow<'a, str> {
    let is_ignored = |c: char| {
        matches!(c, '\u{ad}' | '\u{200e}' | '\u{200f}' | '\u{2060}')
            || affixes.is_some_and(|affixes| affixes.ignored.contains(&c))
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

fn has_letter(text: &str) -> bool {
    text.contains(char::is_alphabetic)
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
