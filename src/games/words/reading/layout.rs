//! Tells the words of a plain list from what stands beside them: meanings, counts and notes.

use std::collections::HashSet;

use unicode_normalization::char::is_combining_mark;

use super::{Format, Reason, Skipped, before, lines};
use crate::games::words::spelling::is_simple_letter;

/// How many lines are looked at to learn a file's layout.
const SURVEYED_LINES: usize = 1000;
/// Fewer lines than this are no evidence that a comma starts a meaning.
const FEWEST_CSV_LINES: usize = 3;

/// What may stand between a word and its meaning. One with no white space in it is also found
/// inside words, as in Swedish `tv:n`, and counts only where a tenth of the lines have it.
const MARKS: [&str; 13] = ["\t", "- ", " -", "– ", " –", ": ", "> ", ":", "=", "|", "—", "–", "→"];
/// What parts the words of a line, besides white space.
const SEPARATORS: [char; 8] = [',', ';', '،', '؛', '，', '；', '、', '\u{200b}'];
const QUOTES: [char; 6] = ['"', '“', '”', '„', '«', '»'];
const PARTS_OF_SPEECH: [&str; 11] =
    ["n.", "v.", "vi.", "vt.", "adj.", "adv.", "prep.", "conj.", "pron.", "interj.", "pl."];
/// The headings of the first two columns of a spreadsheet.
const WORD_HEADINGS: [&str; 3] = ["word", "words", "term"];
const OTHER_HEADINGS: [&str; 7] =
    ["meaning", "meanings", "definition", "definitions", "translation", "count", "frequency"];

/// How the lines of one file are laid out.
struct Layout {
    /// As in `BOAT small vessel`.
    has_capital_headwords: bool,
    /// As in `boat,small vessel`.
    is_csv: bool,
    /// The marks that start a meaning.
    meaning_marks: Vec<&'static str>,
    /// The characters of those that part words.
    word_marks: Vec<char>,
}

/// The entries that are meant as words, and whether any had a meaning beside it.
pub(super) fn entries<'a>(text: &'a str, skipped: &mut Skipped) -> (Vec<&'a str>, Format) {
    let mut lines = lines(text).peekable();
    lines.next_if(|line| is_heading(line));
    let first: Vec<_> = lines.by_ref().take(SURVEYED_LINES).collect();
    let layout = Layout::of(&first.iter().map(|line| content(line)).collect::<Vec<_>>());
    let (mut entries, mut format) = (Vec::new(), Format::Words);
    for (number, line) in first.into_iter().chain(lines).enumerate() {
        if is_word(line) {
            entries.push(line);
            continue;
        }
        let (count, (words, meaning)) = (entries.len(), layout.split(content(line)));
        let note = layout.push_words(words, &mut entries);
        if has_letter(meaning) || has_letter(note) {
            format = Format::Meanings;
        }
        let is_length = number == 0 && line.trim().parse::<u64>().is_ok();
        if entries.len() == count && !is_length {
            skipped.note(Reason::NotLetters, line.trim());
        }
    }
    (entries, format)
}

impl Layout {
    fn of(lines: &[&str]) -> Layout {
        let count = |test: fn(&str) -> bool| lines.iter().filter(|line| test(line)).count();
        let (long, capital) =
            (count(|line| line.contains(char::is_whitespace)), count(has_headword));
        let csv = count(has_phrase_field);
        let mut layout = Layout {
            has_capital_headwords: capital >= 2 && 2 * capital > long,
            is_csv: csv >= FEWEST_CSV_LINES && 2 * csv > lines.len(),
            meaning_marks: Vec::new(),
            word_marks: Vec::new(),
        };
        for mark in MARKS {
            let rows: Vec<_> = lines.iter().copied().filter(|line| line.contains(mark)).collect();
            if is_table_of_words(&rows, mark) {
                layout.word_marks.extend(mark.chars().filter(|&c| c != '-'));
            } else if mark.contains(char::is_whitespace) || 10 * rows.len() >= lines.len() {
                layout.meaning_marks.push(mark);
            }
        }
        layout
    }

    /// A line's words, and their meaning.
    fn split<'a>(&self, line: &'a str) -> (&'a str, &'a str) {
        let marks = self.meaning_marks.iter().map(|mark| line.find(mark));
        let others = [
            line.find(char::is_whitespace).filter(|_| self.has_capital_headwords),
            line.find(SEPARATORS).filter(|_| self.is_csv),
        ];
        line.split_at(marks.chain(others).flatten().min().unwrap_or(line.len()))
    }

    /// Adds the words of `text`, and gives the rest of it from the note that ends them.
    fn push_words<'a>(&self, mut text: &'a str, entries: &mut Vec<&'a str>) -> &'a str {
        let parts_words = |c: char| is_separator(c) || self.word_marks.contains(&c);
        let mut is_first = true;
        loop {
            text = text.trim_start_matches(parts_words);
            let (token, rest) = text.split_at(text.find(parts_words).unwrap_or(text.len()));
            let is_note = token.starts_with(['(', '[', '{', '<'])
                || (token.starts_with('/') && token.len() > 1)
                || PARTS_OF_SPEECH.contains(&token);
            if token.is_empty() {
                return "";
            } else if is_note && !is_first {
                // More words follow in `cat (pet), cow (farm)`, but not in `cat (n.) a pet`.
                match text.split_once([')', ']']) {
                    Some((_, rest)) if rest.trim_start().starts_with(SEPARATORS) => text = rest,
                    _ => return text,
                }
            } else {
                // Hunspell's flags follow a slash.
                let entry = before(token, &['/']).trim_matches(QUOTES);
                entries.extend(has_letter(entry).then_some(entry));
                (text, is_first) = (rest, false);
            }
        }
    }
}

/// A line without its comment, and without a number or bullet in front.
fn content(line: &str) -> &str {
    let starts_token = |&(at, _): &(usize, &str)| line[..at].ends_with(is_separator);
    let line = line.match_indices('#').find(starts_token).map_or(line, |(at, _)| &line[..at]);
    let lead = &line[..line.find(char::is_alphabetic).unwrap_or(line.len())];
    line[lead.trim_end_matches(|c| !is_separator(c)).len()..].trim_end()
}

fn is_heading(line: &str) -> bool {
    let is_among = |field: Option<&str>, headings: &[&str]| {
        let field = field.unwrap_or_default().trim().trim_matches(QUOTES);
        headings.iter().any(|heading| heading.eq_ignore_ascii_case(field))
    };
    let mut fields = line.split(['\t', ',', ';']);
    is_among(fields.next(), &WORD_HEADINGS) && is_among(fields.next(), &OTHER_HEADINGS)
}

/// Whether a word in capitals is followed by text that is not.
fn has_headword(line: &str) -> bool {
    line.split_once(char::is_whitespace).is_some_and(|(first, rest)| {
        is_word(first)
            && !first.contains(char::is_lowercase)
            && first.chars().filter(|c| c.is_uppercase()).count() > 1
            && rest.contains(|c: char| c.is_alphabetic() && !c.is_uppercase())
    })
}

/// Whether a field of one word is followed, next or next but one, by a field of several.
fn has_phrase_field(line: &str) -> bool {
    let words = |field: &str| field.split_whitespace().filter(|it| has_letter(it)).count();
    let mut fields = line.split(SEPARATORS).map(words);
    fields.next() == Some(1) && fields.take(2).any(|words| words > 1)
}

/// Whether `mark` parts words in these lines, as in `cat | cow | dog` or `pets: cat, dog`.
fn is_table_of_words(rows: &[&str], mark: &str) -> bool {
    let is_after_title = |c: char| mark.starts_with(':') && SEPARATORS.contains(&c);
    let (mut tables, mut cells) = (0, Vec::new());
    for row in rows {
        let own = row.split(mark).flat_map(|cell| cell.split(is_after_title)).map(str::trim);
        let own: Vec<_> = own.filter(|cell| !cell.is_empty()).collect();
        if own.len() >= 3 && own[1..].iter().all(|cell| is_word(cell)) {
            tables += 1;
            cells.extend(own);
        }
    }
    // A column of parts of speech repeats itself.
    let distinct = cells.iter().collect::<HashSet<_>>().len();
    2 * tables > rows.len() && 5 * distinct >= 4 * cells.len()
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || SEPARATORS.contains(&c)
}

fn is_word(text: &str) -> bool {
    !text.is_empty()
        && text.chars().all(|c| is_simple_letter(c) || c.is_alphabetic() || is_combining_mark(c))
}

fn has_letter(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}
