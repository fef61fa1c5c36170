//! The words that count.

use std::borrow::Cow;
use std::fmt;
use std::io::read_to_string;
use std::sync::{Arc, LazyLock};

use flate2::read::GzDecoder;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::alphabet::Alphabet;
use super::trie::{self, Prefix, Trie};
use super::{Skipped, entries, spelling};

static BUILT_IN: LazyLock<WordList> =
    LazyLock::new(|| WordList::unpack(include_bytes!("../../../data/words.txt.gz")));
static COMMON: LazyLock<WordList> =
    LazyLock::new(|| WordList::unpack(include_bytes!("../../../data/common-words.txt.gz")));

/// Keeps every offset within 31 bits, even if normal form triples the text.
const MAX_TEXT_BYTES: usize = 256 << 20;

/// Letters beyond [`Alphabet::MAX`] are dropped if at most one word in this many needs them.
const WORDS_PER_STRAY: usize = 20;

/// A set of words in normal form, numbered in sorted order. Clones share it.
#[derive(Clone)]
pub(crate) struct WordList {
    index: Arc<Index>,
    is_built_in: bool,
}

struct Index {
    /// One word to a line.
    text: String,
    /// Where each line starts, and where the last ends.
    starts: Vec<u32>,
    alphabet: Alphabet,
    trie: Trie,
}

/// Why a text is no word list.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum WordListError {
    #[error("the word list holds no words: write one to a line")]
    Empty,
    #[error("the word list holds no word of 2 to 32 letters and nothing else: {0}")]
    NoUsableWord(Skipped),
    #[error("the word list has {0} different letters, and tiles can show 64: keep to one alphabet")]
    TooManyLetters(usize),
    #[error("the word list is too large")]
    TooLarge,
}

impl WordList {
    /// The English list that the binary carries. It is unpacked when first asked for.
    pub fn built_in() -> WordList {
        WordList { is_built_in: true, ..BUILT_IN.clone() }
    }

    /// The everyday words of the built-in list.
    pub fn common() -> WordList {
        COMMON.clone()
    }

    /// Reads words in any case and order, parted by white space, commas or semicolons, or a
    /// Hunspell `.dic`, whose affixes are not applied. `#` starts a comment.
    pub fn parse(text: &str) -> Result<(WordList, Skipped), WordListError> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(WordListError::TooLarge);
        }
        let mut skipped = Skipped::default();
        let words = entries::sorted_words(text, &mut skipped);
        match (words.is_empty(), skipped.count) {
            (true, 0) => return Err(WordListError::Empty),
            (true, _) => return Err(WordListError::NoUsableWord(skipped)),
            (false, _) => {}
        }
        let (alphabet, distinct) = Alphabet::of(&words);
        if distinct <= Alphabet::MAX {
            return Ok((WordList::new(words, alphabet), skipped));
        }
        let kept = without_strays(&words, &alphabet, &mut skipped);
        let kept = kept.ok_or(WordListError::TooManyLetters(distinct))?;
        // Counted again, so that the list deals the same once it is written out and read back.
        let (alphabet, _) = Alphabet::of(&kept);
        Ok((WordList::new(kept, alphabet), skipped))
    }

    /// The packed lists are in normal form already, and tests hold them to that.
    fn unpack(packed: &[u8]) -> WordList {
        let text = read_to_string(GzDecoder::new(packed)).unwrap_or_default();
        let (alphabet, _) = Alphabet::of(&text);
        WordList::new(text, alphabet)
    }

    fn new(text: String, alphabet: Alphabet) -> WordList {
        let ends = (1..).zip(text.bytes()).filter(|&(_, byte)| byte == b'\n');
        let starts = [0].into_iter().chain(ends.map(|(end, _)| end)).collect();
        let trie = Trie::new(text.chars().map(|c| alphabet.code(c).unwrap_or(trie::END)).collect());
        let index = Index { text, starts, alphabet, trie };
        WordList { index: Arc::new(index), is_built_in: false }
    }

    /// How many words it holds.
    pub fn len(&self) -> usize {
        self.index.starts.len() - 1
    }

    /// The words as plain text: sorted, one to a line.
    pub fn text(&self) -> &str {
        &self.index.text
    }

    /// Whether the list holds this word, in any letter case.
    pub fn is_word(&self, text: &str) -> bool {
        self.number_of(text).is_some()
    }

    /// Whether any word starts with this text or is this text, in any letter case.
    pub fn is_prefix(&self, text: &str) -> bool {
        self.follow(text).is_some()
    }

    pub(super) fn number_of(&self, text: &str) -> Option<u32> {
        self.follow(text)?.word()
    }

    pub(super) fn word(&self, number: u32) -> &str {
        let start = |number: u32| self.index.starts[number as usize] as usize;
        &self.index.text[start(number)..start(number + 1) - 1]
    }

    pub(super) fn alphabet(&self) -> &Alphabet {
        &self.index.alphabet
    }

    pub(super) fn trie(&self) -> &Trie {
        &self.index.trie
    }

    fn follow(&self, text: &str) -> Option<Prefix> {
        let step = |prefix, letter| self.trie().step(prefix, self.alphabet().code(letter)?);
        if text.len() > spelling::MAX_BYTES {
            None
        } else if text.is_ascii() {
            text.chars().map(|c| c.to_ascii_lowercase()).try_fold(self.trie().root(), step)
        } else {
            spelling::normal(text).try_fold(self.trie().root(), step)
        }
    }
}

/// The words that `alphabet` spells, if the others are only a few loan words and symbols.
fn without_strays(words: &str, alphabet: &Alphabet, skipped: &mut Skipped) -> Option<String> {
    let (mut kept, before) = (String::new(), skipped.count);
    for word in words.lines() {
        if word.chars().all(|letter| alphabet.code(letter).is_some()) {
            kept.extend([word, "\n"]);
        } else {
            skipped.note(word);
        }
    }
    (skipped.count - before <= words.lines().count() / WORDS_PER_STRAY).then_some(kept)
}

impl PartialEq for WordList {
    fn eq(&self, other: &WordList) -> bool {
        Arc::ptr_eq(&self.index, &other.index) || self.text() == other.text()
    }
}

impl Eq for WordList {}

impl fmt::Debug for WordList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "WordList({} words)", self.len())
    }
}

/// A list as it is stored, or sent to a worker.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Stored<'a> {
    BuiltIn,
    Words(Cow<'a, str>),
}

impl Serialize for WordList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // A worker is this same program, but a file may be read by one with another list.
        let is_known = self.is_built_in && !serializer.is_human_readable();
        let stored = if is_known { Stored::BuiltIn } else { Stored::Words(self.text().into()) };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for WordList {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<WordList, D::Error> {
        match Stored::deserialize(deserializer)? {
            Stored::BuiltIn => Ok(WordList::built_in()),
            Stored::Words(text) => {
                WordList::parse(&text).map(|(list, _)| list).map_err(de::Error::custom)
            }
        }
    }
}
