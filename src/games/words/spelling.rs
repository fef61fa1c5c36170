//! How text becomes a word, and a word becomes tiles.
//!
//! A word is shown in *normal form*: composed (NFC) and in lower case. It is compared by its
//! *key*, which is what its tiles spell: `φως` has the key `φωσ`, and the tiles `φ`, `ω` and `σ`.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

use super::MAX_LETTERS;
use crate::rules::Letter;

/// No word is longer than this however it is composed, so longer text need not be read.
pub(super) const MAX_BYTES: usize = 16 * MAX_LETTERS;

/// Forms that Unicode keeps for old documents, and what people type for them: Latin ligatures,
/// the `i` that software makes of `İ`, and Malayalam's chillu letters.
const OLD_FORMS: [(&str, &str); 15] = [
    ("ĳ", "ij"),
    ("ﬀ", "ff"),
    ("ﬁ", "fi"),
    ("ﬂ", "fl"),
    ("ﬃ", "ffi"),
    ("ﬄ", "ffl"),
    ("ﬅ", "st"),
    ("ﬆ", "st"),
    ("i\u{307}", "i"),
    ("ണ്\u{200d}", "ൺ"),
    ("ന്\u{200d}", "ൻ"),
    ("ര്\u{200d}", "ർ"),
    ("ല്\u{200d}", "ൽ"),
    ("ള്\u{200d}", "ൾ"),
    ("ക്\u{200d}", "ൿ"),
];

/// The rules of spelling that a word list follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spelling {
    Standard,
    /// `I` is the capital of `ı`, and `İ` of `i`.
    Turkish,
    /// Of the lists that engine 1 stored: each character is a tile, and every sigma is `σ`.
    Engine1,
}

impl Spelling {
    /// `text` in normal form.
    pub fn normalize(self, text: &str) -> String {
        let mut word = String::with_capacity(text.len());
        self.push_normalized(text, &mut word);
        word
    }

    /// Appends `text` in normal form.
    pub fn push_normalized(self, text: &str, out: &mut String) {
        if self.is_ascii(text) {
            let start = out.len();
            out.push_str(text);
            out[start..].make_ascii_lowercase();
        } else if text.chars().all(is_plain) {
            out.extend(text.chars().map(|c| self.lower(c)));
        } else {
            out.push_str(&self.normalize_slow(text));
        }
    }

    pub(super) fn normalize_slow(self, text: &str) -> String {
        // Some accents compose only with a small letter, hence the second pass.
        let mut word: String = text.nfc().map(|c| self.lower(c)).nfc().collect();
        if self == Spelling::Engine1 {
            return word;
        }
        if word.contains(['ĳ', '\u{307}', '\u{200d}']) || word.contains(|c| c >= 'ﬀ') {
            let replace = |word: String, &(old, new): &(&str, &str)| word.replace(old, new);
            word = OLD_FORMS.iter().fold(word, replace).nfc().collect();
        }
        if word.ends_with('σ') {
            word.pop();
            word.push('ς');
        }
        word
    }

    /// Whether ASCII's lower case is all that it takes to get the key of `text`.
    #[inline]
    pub fn is_ascii(self, text: &str) -> bool {
        text.is_ascii() && (self != Spelling::Turkish || !text.contains('I'))
    }

    /// The key of a word in normal form.
    pub fn key(self, word: &str) -> Cow<'_, str> {
        if self == Spelling::Engine1 || word.chars().all(is_simple_letter) {
            return word.into();
        }
        let tile_chars = || {
            let before = std::iter::once(' ').chain(word.chars());
            word.chars().zip(before).filter_map(|(c, before)| tile_char(c, before))
        };
        if tile_chars().eq(word.chars()) { word.into() } else { tile_chars().nfc().collect() }
    }

    /// The text of each tile that spells `key`.
    pub fn tiles(self, mut key: &str) -> impl Iterator<Item = &str> {
        std::iter::from_fn(move || {
            let mut chars = key.chars();
            let first = chars.next()?;
            let is_alone = self == Spelling::Engine1
                || (is_whole_tile(first) && chars.next().is_none_or(is_whole_tile));
            let tile;
            (tile, key) = key.split_at(if is_alone { first.len_utf8() } else { tile_end(key) });
            Some(tile)
        })
    }

    /// A tile's text as a letter, or else its first invalid character.
    pub fn letter(self, tile: &str) -> Result<Letter, char> {
        let is_wrong = |&(at, c): &(usize, char)| match at {
            0 if self == Spelling::Engine1 => !c.is_alphabetic(),
            0 => !c.is_alphabetic() || (!is_whole_tile(c) && is_combining_mark(c)),
            _ => {
                at + c.len_utf8() > Letter::MAX_BYTES
                    || !(c.is_alphabetic() || is_combining_mark(c))
            }
        };
        match tile.char_indices().find(is_wrong) {
            Some((_, wrong)) => Err(wrong),
            None => Letter::new(tile).ok_or(char::REPLACEMENT_CHARACTER),
        }
    }

    /// A letter as its tile is drawn: the capital, unless that would be read as another letter,
    /// as `SS` would for `ß`.
    pub fn capital(self, letter: Letter) -> Letter {
        match letter.ascii() {
            Some('i') if self == Spelling::Turkish => 'İ'.into(),
            Some(c) => c.to_ascii_uppercase().into(),
            // Georgian has capitals for headings alone.
            None if letter.as_str().starts_with(|c| matches!(c, 'ა'..='ჿ')) => letter,
            None => {
                let capital: String = letter.as_str().to_uppercase().nfc().collect();
                let is_same = self.key(&self.normalize(&capital)) == letter.as_str();
                Letter::new(&capital).filter(|_| is_same).unwrap_or(letter)
            }
        }
    }

    fn lower(self, c: char) -> char {
        match c {
            'I' if self == Spelling::Turkish => 'ı',
            'ς' => 'σ',
            _ => c.to_lowercase().next().unwrap_or(c),
        }
    }
}

/// The character that a tile has for `c`. There is none for marks that writers may leave out.
fn tile_char(c: char, before: char) -> Option<char> {
    match c {
        // Letters that have another form at the end of a word.
        'ς' => Some('σ'),
        'ך' => Some('כ'),
        'ם' => Some('מ'),
        'ן' => Some('נ'),
        'ף' => Some('פ'),
        'ץ' => Some('צ'),
        // Joiners, and Arabic's stroke for stretching a word.
        '\u{200c}' | '\u{200d}' | '\u{640}' => None,
        // The vowel points of Arabic and Hebrew, and Cyrillic's stress marks.
        '\u{64b}'..='\u{652}' | '\u{670}' => None,
        '\u{591}'..='\u{5c7}' if is_combining_mark(c) => None,
        '\u{301}' if matches!(before, 'а'..='ґ') => None,
        _ => Some(c),
    }
}

/// Where the first tile of `key` ends. A tile is a grapheme cluster, but a mark never starts one,
/// as some of Burmese would, and the vowel *am* of Thai and Lao is a letter of its own.
fn tile_end(key: &str) -> usize {
    let mut clusters = key.grapheme_indices(true).skip(1);
    let next = clusters.find(|(_, cluster)| !cluster.starts_with(is_combining_mark));
    let tile = &key[..next.map_or(key.len(), |(start, _)| start)];
    let am = tile.char_indices().skip(1).find(|&(_, c)| matches!(c, 'ำ' | 'ຳ'));
    am.map_or(tile.len(), |(start, _)| start)
}

/// Whether two such characters side by side are sure to be two tiles. It saves time, and need
/// not know all of them.
pub(super) fn is_whole_tile(c: char) -> bool {
    matches!(c, ..'\u{300}' | '\u{370}'..='\u{481}' | 'א'..='ת' | '一'..='鿿' | '가'..='힣')
}

/// Whether this is a Latin or Cyrillic letter, which is a tile and its own key. It saves time.
#[inline]
pub(super) fn is_simple_letter(c: char) -> bool {
    matches!(c, 'a'..='z' | 'A'..='Z' | 'À'..='Ö' | 'Ø'..='ö' | 'ø'..='ɏ' | 'Ѐ'..='ҁ')
}

/// Whether lower case is all that normal form does to this character.
fn is_plain(c: char) -> bool {
    matches!(c, ..'Ĳ' | 'Ĵ'..'\u{300}' | '\u{400}'..='\u{481}')
}

/// `text` as it is safe to show: one short line with no white space.
pub(super) fn excerpt(text: &str) -> String {
    let is_hidden = |c: char| {
        c.is_whitespace()
            || c.is_control()
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let start = &text[..text.floor_char_boundary(MAX_BYTES)];
    let end = match start.len() <= MAX_LETTERS {
        true => start.len(),
        false => start.graphemes(true).take(MAX_LETTERS).map(str::len).sum(),
    };
    let visible = text[..end].chars().map(|c| if is_hidden(c) { '_' } else { c });
    visible.chain((end < text.len()).then_some('…')).collect()
}
