//! Separates the words of a plain list from their meanings, counts and notes.

use std::collections::HashSet;

use unicode_normalization::char::is_combining_mark;

use super::{SkipReason, Skipped, has_letter, lines};
use crate::games::words::spelling::is_simple_letter;
use crate::support::text;

/// How many lines decide a file's layout.
const SAMPLE_LINES: usize = 1000;
/// Fewer lines are no evidence that a file has a column of meanings.
const MIN_ROWS: usize = 3;

/// These start a meaning, unless the file uses them between words. One without white space also
/// occurs inside words, as in Swedish `tv:n`, so a tenth of the lines must have it.
const MEANING_MARKS: [&str; 15] =
    ["\t", "- ", " -", "– ", " –", ": ", "> ", ":", "：", "=", "＝", "|", "—", "–", "→"];
/// These start a meaning only if most lines have a phrase or a column of labels after them.
const WEAK_MARKS: [&str; 6] = [",", ";", "，", "،", "  ", "-"];
/// What separates words, besides white space.
const SEPARATORS: [char; 8] = [',', ';', '،', '؛', '，', '；', '、', '\u{200b}'];
const QUOTES: [char; 6] = ['"', '“', '”', '„', '«', '»'];
const PARTS_OF_SPEECH: [&str; 11] =
    ["n.", "v.", "vi.", "vt.", "adj.", "adv.", "prep.", "conj.", "pron.", "interj.", "pl."];

/// How the lines of one file are laid out.
#[derive(Default)]
struct Layout {
    /// What starts a meaning.
    meaning_marks: Vec<&'static str>,
    /// What separates words in this file, besides the usual separators.
    separators: Vec<char>,
}

/// The entries that are meant as words. Adds to `advice` if some of them may be meanings.
pub(super) fn entries<'a>(
    text: &'a str,
    skipped: &mut Skipped,
    advice: &mut Vec<String>,
) -> Vec<&'a str> {
    let sample: Vec<_> = lines(text).take(SAMPLE_LINES).map(content).collect();
    let layout = Layout::of(&sample);
    let (mut entries, mut doubtful) = (Vec::new(), Vec::new());
    for (index, line) in lines(text).enumerate() {
        if is_word(line) {
            entries.push(line);
            continue;
        }
        let (start, (words, meaning)) = (entries.len(), layout.split(content(line)));
        layout.push_words(words, &mut entries, skipped);
        skipped.add_meaning(meaning);
        let is_word_count = index == 0 && line.trim().parse::<u64>().is_ok();
        if entries.len() == start && !is_word_count {
            skipped.add(SkipReason::NotLetters, line.trim());
        } else if index < SAMPLE_LINES && may_have_meaning(words, &entries[start..]) {
            doubtful.push(words);
        }
    }
    if doubtful.len() >= 2 && 2 * doubtful.len() > sample.len() {
        advice.push(format!(
            "has lines such as \"{}\", and all their words were kept; to keep only the first, \
             start the file with the header \"word meaning\", separated as its other lines are",
            text::one_line(doubtful[0], 60)
        ));
    }
    entries
}

impl Layout {
    fn of(lines: &[&str]) -> Layout {
        let mut layout = Layout::default();
        let with = |mark| Vec::from_iter(lines.iter().copied().filter(|it| it.contains(mark)));
        for mark in MEANING_MARKS {
            let rows = with(mark);
            if separates_words(&rows, mark) {
                layout.separators.extend(mark.chars().filter(|&c| c != '-'));
            } else if mark.contains(char::is_whitespace) || 10 * rows.len() >= lines.len() {
                layout.meaning_marks.push(mark);
            }
        }
        let starts: Vec<_> = lines.iter().map(|line| layout.split(line).0).collect();
        let is_most = |count| count >= MIN_ROWS && 2 * count > lines.len();
        layout.meaning_marks.extend(WEAK_MARKS.into_iter().filter(|mark| {
            let split = |row| cells(row, mark, mark.starts_with(SEPARATORS));
            let rows: Vec<_> =
                starts.iter().copied().filter(|it| it.contains(mark)).map(split).collect();
            is_most(rows.iter().filter(|cells| is_word_and_phrase(cells)).count())
                || (is_most(rows.len()) && has_label_column(&rows))
        }));
        let headwords = lines.iter().filter(|line| has_capital_headword(line)).count();
        if headwords >= 2 && 2 * headwords > with(" ").len() {
            layout.meaning_marks.push(" ");
        }
        layout
    }

    /// A line's words, and their meaning.
    fn split<'a>(&self, line: &'a str) -> (&'a str, &'a str) {
        let starts = self.meaning_marks.iter().filter_map(|mark| line.find(mark));
        line.split_at(starts.min().unwrap_or(line.len()))
    }

    /// Adds the words of `text`, up to a note that ends them.
    fn push_words<'a>(&self, mut text: &'a str, entries: &mut Vec<&'a str>, skipped: &mut Skipped) {
        let ends_token = |c: char| is_separator(c) || self.separators.contains(&c);
        let mut is_first = true;
        loop {
            text = text.trim_start_matches(ends_token);
            let token = text.split(ends_token).next().unwrap_or_default();
            let is_note = token.starts_with(['(', '（', '[', '{', '<'])
                || (token.starts_with('/') && token.len() > 1)
                || PARTS_OF_SPEECH.contains(&token);
            if token.is_empty() {
                return;
            } else if is_note && !is_first {
                // More words follow in `cat (pet), cow (farm)`, but not in `cat (n.) a pet`.
                let closed = text.split_once([')', '）', ']']);
                let closed = closed.filter(|(_, rest)| rest.trim_start().starts_with(SEPARATORS));
                let (note, rest) = closed.unwrap_or((text, ""));
                skipped.add_meaning(note);
                text = rest;
            } else {
                let token = before_bracket(token);
                // Hunspell's flags follow a slash.
                let (entry, flags) = token.split_once('/').unwrap_or((token, ""));
                entries.extend(has_letter(entry).then(|| unquote(entry).trim_matches(QUOTES)));
                skipped.add_meaning(flags);
                (text, is_first) = (&text[token.len()..], false);
            }
        }
    }
}

/// A line without its comment, and without a number or bullet in front.
fn content(line: &str) -> &str {
    let starts_token = |&(at, _): &(usize, &str)| line[..at].ends_with(is_separator);
    let line = line.match_indices('#').find(starts_token).map_or(line, |(at, _)| &line[..at]);
    let lead = &line[..line.find(char::is_alphabetic).unwrap_or(line.len())];
    let is_number = lead.contains(char::is_numeric) && lead.ends_with(['.', ')']);
    line[lead.trim_end_matches(|c| !is_number && !is_separator(c)).len()..].trim_end()
}

/// The parts of a line that have letters, split at `mark` and optionally at the usual separators.
fn cells<'a>(line: &'a str, mark: &str, at_separators: bool) -> Vec<&'a str> {
    let split = |cell: &'a str| cell.split(move |c| at_separators && SEPARATORS.contains(&c));
    let cells = line.split(mark).flat_map(split).map(|cell| unquote(cell.trim()));
    cells.filter(|cell| has_letter(cell)).collect()
}

/// Whether most rows are like `cat | cow | dog`, `pets: cat, dog` or `Pets: cat dog hen`.
fn separates_words(rows: &[&str], mark: &str) -> bool {
    let is_colon = mark.starts_with([':', '：']);
    let rows: Vec<_> = rows.iter().map(|row| cells(row, mark, is_colon)).collect();
    let has_words = |cells: &&Vec<&str>| cells.iter().skip(1).filter(|it| is_word(it)).count() >= 2;
    // Unlike meanings, the words after titles seldom repeat and are seldom short.
    let mut seen = HashSet::new();
    let titled = rows.iter().filter(|cells| match cells[..] {
        [title, words] if is_colon && title.starts_with(char::is_uppercase) => {
            let mut is_new = |word| is_word(word) && word.len() > 2 && seen.insert(word);
            words.split_whitespace().count() >= 3 && words.split_whitespace().all(&mut is_new)
        }
        _ => false,
    });
    let lists = titled.count() + rows.iter().filter(has_words).count();
    2 * lists > rows.len() && !has_label_column(&rows)
}

/// Whether the cells are like `boat, small vessel`, and not like `cat, guinea pig, dog`.
fn is_word_and_phrase(cells: &[&str]) -> bool {
    matches!(cells, [word, phrase, rest @ ..]
        if is_word(word) && is_phrase(phrase) && !rest.iter().any(|cell| is_word(cell)))
}

/// Whether a column repeats a few values, as a column of parts of speech does.
fn has_label_column(rows: &[Vec<&str>]) -> bool {
    (1..=2).any(|column| {
        let pairs = rows.iter().filter_map(|cells| Some((*cells.first()?, *cells.get(column)?)));
        let (words, labels): (HashSet<_>, HashSet<_>) = pairs.unzip();
        words.len() >= MIN_ROWS.max(2 * labels.len()) && 2 * words.len() > rows.len()
    })
}

/// Whether the line is like `BOAT small vessel`.
fn has_capital_headword(line: &str) -> bool {
    line.split_once(' ').is_some_and(|(first, rest)| {
        is_word(first)
            && !first.contains(char::is_lowercase)
            && first.chars().filter(|c| c.is_uppercase()).count() > 1
            && rest.contains(|c: char| c.is_alphabetic() && !c.is_uppercase())
    })
}

/// Whether a line that gave `entries` is like `Hund,dog`, `cat a pet` or `cat,noun,small pet`.
fn may_have_meaning(line: &str, entries: &[&str]) -> bool {
    entries.len() == 2
        || entries.iter().skip(1).any(|entry| entry.len() == 1)
        || cells(line, ":", true).iter().skip(1).any(|cell| is_phrase(cell))
}

/// `boat` of `boat(n)`, but all of `colo(u)r`.
fn before_bracket(token: &str) -> &str {
    let start = token.find(['(', '（', '[']).filter(|&at| has_letter(&token[..at]));
    let is_inside = token.split_once([')', ']']).is_some_and(|(_, rest)| has_letter(rest));
    start.filter(|_| !is_inside).map_or(token, |at| &token[..at])
}

/// `cat` of `"cat"`, `'cat'` or `["cat"`, but all of `'tis`.
fn unquote(token: &str) -> &str {
    let is_quote = |c| QUOTES.contains(&c) || matches!(c, '\'' | '‘' | '’');
    let inner = token.trim_matches(['[', ']', '{', '}']).strip_prefix(is_quote);
    inner.and_then(|inner| inner.strip_suffix(is_quote)).unwrap_or(token)
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || SEPARATORS.contains(&c)
}

fn is_word(text: &str) -> bool {
    !text.is_empty()
        && text.chars().all(|c| is_simple_letter(c) || c.is_alphabetic() || is_combining_mark(c))
}

fn is_phrase(text: &str) -> bool {
    text.split_whitespace().filter(|it| has_letter(it) && !it.starts_with('(')).count() > 1
}
