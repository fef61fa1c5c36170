//! A word list, indexed for lookups and for the solver.

use std::fmt;
use std::io::read_to_string;
use std::sync::{Arc, LazyLock};

use flate2::read::GzDecoder;
use serde::Serialize;

use super::alphabet::{self, Alphabet};
use super::codes::Codes;
use super::reading::SkipReason;
use super::spelling::{self, Spelling};
use super::trie::{self, Prefix, Trie};
use super::{MAX_LETTERS, MIN_LETTERS, WordMove};
use crate::rules::Letter;

static BUILT_IN: LazyLock<WordList> =
    LazyLock::new(|| WordList::unpack(include_bytes!("../../../data/words.txt.gz")));
static COMMON: LazyLock<WordList> =
    LazyLock::new(|| WordList::unpack(include_bytes!("../../../data/common-words.txt.gz")));

/// Keeps every offset within 31 bits, even if normal form and codes each triple the text.
pub(super) const MAX_TEXT_BYTES: usize = 200 << 20;

/// A set of words in normal form, indexed in the order of their keys. Clones share it.
#[derive(Clone)]
pub(crate) struct WordList {
    data: Arc<ListData>,
    pub(super) is_built_in: bool,
}

struct ListData {
    spelling: Spelling,
    /// One word to a line.
    text: String,
    /// Where each line starts, and where the last ends.
    starts: Vec<u32>,
    /// Whether every word is its own key.
    words_are_keys: bool,
    alphabet: Alphabet,
    codes: Codes,
    /// Of the keys.
    trie: Trie,
}

/// One of the letters that a list's tiles show.
#[derive(Serialize)]
pub(crate) struct LetterStats {
    pub letter: Letter,
    /// How often the list uses it.
    pub count: u64,
    /// What it is worth unless `letter_values` says otherwise.
    pub value: u32,
}

/// Collects the words of a list, in any order and letter case.
pub(super) struct Builder {
    spelling: Spelling,
    /// A line for each word: its key and, if the word differs from that, a tab and the word.
    lines: String,
}

impl Builder {
    pub fn new(spelling: Spelling) -> Builder {
        Builder { spelling, lines: String::new() }
    }

    pub fn add(&mut self, text: &str) -> Result<(), SkipReason> {
        let (spelling, lines) = (self.spelling, &mut self.lines);
        if text.len() > spelling::MAX_BYTES {
            return Err(SkipReason::TooLong);
        }
        let start = lines.len();
        spelling.push_normalized(text, lines);
        match check(spelling, &lines[start..]) {
            Ok(None) => {}
            Ok(Some(key)) => lines.insert_str(start, &(key + "\t")),
            Err(why) => {
                lines.truncate(start);
                return Err(why);
            }
        }
        lines.push('\n');
        Ok(())
    }

    /// The list, if it has a word. Of those that the same tiles spell, it keeps one.
    pub fn finish(self) -> Option<WordList> {
        // Tabs and line ends sort before any letter, so a key still comes before its extensions.
        let mut lines: Vec<&str> = self.lines.split_inclusive('\n').collect();
        lines.sort_unstable();
        let (text, keys) = if self.lines.contains('\t') {
            let (mut text, mut keys, mut last) = (String::new(), String::new(), "");
            for line in lines.into_iter().map(|line| line.trim_end_matches('\n')) {
                let (key, word) = line.split_once('\t').unwrap_or((line, line));
                if key != std::mem::replace(&mut last, key) {
                    text.extend([word, "\n"]);
                    keys.extend([key, "\n"]);
                }
            }
            (text, Some(keys))
        } else {
            lines.dedup();
            let text = lines.concat();
            drop(lines);
            (text, None)
        };
        drop(self.lines);
        (!text.is_empty()).then(|| WordList::new(self.spelling, text, keys))
    }
}

/// Checks that tiles spell a word in normal form, and gives its key if that differs from it.
fn check(spelling: Spelling, word: &str) -> Result<Option<String>, SkipReason> {
    let key = spelling.key(word);
    let letters = if key.chars().all(spelling::is_simple_letter) {
        key.chars().count()
    } else {
        let count = |count, tile| spelling.letter(tile).map(|_| count + 1);
        spelling.tiles(&key).try_fold(0, count).map_err(|_| SkipReason::NotLetters)?
    };
    // Odd runs of marks can compose in another way when they are read again.
    let round_trips = |text: &str| spelling.key(&spelling.normalize(text)) == key;
    let is_stable = || {
        word.chars().all(spelling::is_whole_tile)
            || (spelling.normalize(word) == word && (key == word || round_trips(&key)))
    };
    if letters < MIN_LETTERS {
        Err(SkipReason::TooShort)
    } else if letters > MAX_LETTERS || word.len().max(key.len()) > WordList::MAX_WORD_BYTES {
        Err(SkipReason::TooLong)
    } else if !is_stable() {
        Err(SkipReason::NotLetters)
    } else {
        Ok((key != word).then(|| key.into_owned()))
    }
}

impl WordList {
    /// No word or key is longer.
    pub const MAX_WORD_BYTES: usize = 255;

    /// The English list built into the binary. It is unpacked when first asked for.
    pub fn built_in() -> WordList {
        WordList { is_built_in: true, ..BUILT_IN.clone() }
    }

    /// The common words of the built-in list.
    pub fn common() -> WordList {
        COMMON.clone()
    }

    /// The packed lists are in normal form already, and a test checks that.
    fn unpack(packed: &[u8]) -> WordList {
        let text = read_to_string(GzDecoder::new(packed)).unwrap_or_default();
        WordList::new(Spelling::Standard, text, None)
    }

    /// `keys` has a line for each line of `text`, unless they are the same.
    fn new(spelling: Spelling, text: String, keys: Option<String>) -> WordList {
        let ends = (1..).zip(text.bytes()).filter(|&(_, byte)| byte == b'\n');
        let starts = [0].into_iter().chain(ends.map(|(end, _)| end)).collect();
        let (words_are_keys, keys) = (keys.is_none(), keys.as_deref().unwrap_or(&text));
        let chars = alphabet::count_chars(keys);
        let alphabet = Alphabet::of(keys, &chars, spelling);
        let codes = Codes::new(chars.into_iter().map(|(c, _)| c).collect());
        let mut spellings = Vec::with_capacity(keys.len());
        if keys.is_ascii() && codes.are_single() {
            spellings.extend(keys.bytes().map(|byte| codes.of_ascii(byte).unwrap_or(trie::END)));
        } else {
            keys.chars().for_each(|c| match codes.of(c) {
                Some(codes) => spellings.extend(codes),
                None => spellings.push(trie::END),
            });
        }
        let trie = Trie::new(spellings);
        let data = ListData { spelling, text, starts, words_are_keys, alphabet, codes, trie };
        WordList { data: Arc::new(data), is_built_in: false }
    }

    /// How many words it holds.
    pub fn len(&self) -> usize {
        self.data.starts.len() - 1
    }

    /// The words as plain text: sorted, one to a line.
    pub fn text(&self) -> &str {
        &self.data.text
    }

    /// Whether `I` is the capital of `ı` in it.
    pub fn is_turkish(&self) -> bool {
        self.spelling() == Spelling::Turkish
    }

    /// The letters that its tiles show, in order.
    pub fn letter_stats(&self) -> Vec<LetterStats> {
        let alphabet = self.alphabet();
        let kind = |(letter, count)| LetterStats { letter, count, value: alphabet.value(letter) };
        alphabet.counts().map(kind).collect()
    }

    /// Whether the list holds this word, in any letter case.
    pub fn is_word(&self, text: &str) -> bool {
        self.index_of(text).is_some()
    }

    /// Whether any word starts with this text or is this text, in any letter case.
    pub fn is_prefix(&self, text: &str) -> bool {
        self.follow(text).is_some()
    }

    /// The move that `text` stands for. A word of the list is spelled as the list has it.
    pub fn read_move(&self, text: &str) -> WordMove {
        let may_differ = !(self.data.words_are_keys && text.is_ascii());
        match may_differ.then(|| self.index_of_typed(text.trim())).flatten() {
            Some(index) => WordMove::listed(self.word(index)),
            None => WordMove::read(text, self.spelling()),
        }
    }

    /// As [`Self::index_of`], but Greek in capitals may omit its accent, as it usually does.
    fn index_of_typed(&self, text: &str) -> Option<u32> {
        let is_capitals = text.len() <= WordList::MAX_WORD_BYTES
            && self.spelling() != Spelling::Engine1
            && text.chars().all(|c| matches!(c, 'Α'..='Ϋ'));
        let with_accent = |(at, vowel): (usize, &str)| {
            let (start, end) = text.split_at(at + vowel.len());
            self.index_of(&format!("{start}\u{301}{end}"))
        };
        let mut vowels = text.match_indices(|c| is_capitals && "ΑΕΗΙΟΥΩΪΫ".contains(c));
        self.index_of(text).or_else(|| vowels.find_map(with_accent))
    }

    pub(super) fn index_of(&self, text: &str) -> Option<u32> {
        self.follow(text)?.word()
    }

    pub(super) fn word(&self, index: u32) -> &str {
        let start = |index: u32| self.data.starts[index as usize] as usize;
        &self.data.text[start(index)..start(index + 1) - 1]
    }

    /// The tiles that spell the word with this index.
    pub(super) fn letters_of(&self, index: u32) -> Vec<Letter> {
        let key = self.spelling().key(self.word(index));
        self.spelling().tiles(&key).filter_map(Letter::new).collect()
    }

    pub(super) fn spelling(&self) -> Spelling {
        self.data.spelling
    }

    pub(super) fn alphabet(&self) -> &Alphabet {
        &self.data.alphabet
    }

    pub(super) fn codes(&self) -> &Codes {
        &self.data.codes
    }

    pub(super) fn trie(&self) -> &Trie {
        &self.data.trie
    }

    fn follow(&self, text: &str) -> Option<Prefix> {
        let ListData { spelling, codes, trie, .. } = &*self.data;
        if text.len() > spelling::MAX_BYTES {
            None
        } else if codes.are_single() && spelling.is_ascii(text) {
            let step =
                |prefix, byte: u8| trie.step(prefix, codes.of_ascii(byte.to_ascii_lowercase())?);
            text.bytes().try_fold(trie.root(), step)
        } else {
            let step = |prefix, c| trie.follow(prefix, codes.of(c)?);
            spelling.key(&spelling.normalize(text)).chars().try_fold(trie.root(), step)
        }
    }
}

impl PartialEq for WordList {
    fn eq(&self, other: &WordList) -> bool {
        Arc::ptr_eq(&self.data, &other.data)
            || (self.spelling() == other.spelling() && self.text() == other.text())
    }
}

impl Eq for WordList {}

impl fmt::Debug for WordList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "WordList({} words)", self.len())
    }
}
