//! A word list as a tree of prefixes, walked one [code](super::codes) at a time.

use std::ops::Range;

/// Follows each word among a trie's spellings.
pub(super) const END: u8 = u8::MAX;

/// Marks a link into the spellings.
const TAIL: u32 = 1 << 31;
const NO_WORD: u32 = u32::MAX;

/// Only prefixes that several words share have children stored. The rest of a word is read from
/// its spelling, so that memory follows the number of words and not their length.
pub(super) struct Trie {
    /// The root comes first, and siblings are adjacent, in the order of their codes.
    nodes: Vec<Prefix>,
    spellings: Vec<u8>,
}

/// The start of one word or more.
#[derive(Clone, Copy, Default)]
pub(super) struct Prefix {
    /// A bit for each code that can follow.
    next: u64,
    /// The first child or, with [`TAIL`], where the only word continues in the spellings.
    link: u32,
    /// The word that ends here or, with [`TAIL`], the only word.
    word: u32,
}

impl Prefix {
    /// A bit for each code that can follow.
    #[inline]
    pub fn next_codes(self) -> u64 {
        self.next
    }

    /// The index of the word that this prefix is.
    #[inline]
    pub fn word(self) -> Option<u32> {
        let is_whole = if self.link & TAIL == 0 { self.word != NO_WORD } else { self.next == 0 };
        is_whole.then_some(self.word)
    }
}

impl Trie {
    /// `spellings` holds the codes of distinct, sorted words, each followed by [`END`].
    pub fn new(spellings: Vec<u8>) -> Trie {
        let words = spellings.split_inclusive(|&code| code == END);
        let starts: Vec<u32> = words
            .scan(0, |at, word| Some(std::mem::replace(at, *at + word.len() as u32)))
            .collect();
        let mut trie = Trie { nodes: vec![Prefix::default()], spellings };
        trie.nodes[0] = trie.build_node(&starts, 0..starts.len(), 0);
        trie.nodes.shrink_to_fit();
        trie
    }

    /// The empty prefix.
    pub fn root(&self) -> Prefix {
        self.nodes[0]
    }

    /// `prefix` and one more code, if any word starts so.
    #[inline]
    pub fn step(&self, prefix: Prefix, code: u8) -> Option<Prefix> {
        let bit = 1 << code;
        if prefix.next & bit == 0 {
            None
        } else if prefix.link & TAIL != 0 {
            Some(self.tail((prefix.link & !TAIL) + 1, prefix.word))
        } else {
            Some(self.nodes[(prefix.link + (prefix.next & (bit - 1)).count_ones()) as usize])
        }
    }

    /// `prefix` and these codes, if any word starts so.
    pub fn follow(&self, prefix: Prefix, codes: impl IntoIterator<Item = u8>) -> Option<Prefix> {
        codes.into_iter().try_fold(prefix, |prefix, code| self.step(prefix, code))
    }

    #[inline]
    fn tail(&self, at: u32, word: u32) -> Prefix {
        let code = self.spellings[at as usize];
        Prefix { next: if code == END { 0 } else { 1 << code }, link: TAIL | at, word }
    }

    /// The node for `words`, which share their first `depth` codes. Stores all below it.
    fn build_node(&mut self, starts: &[u32], mut words: Range<usize>, depth: u32) -> Prefix {
        if words.len() == 1 {
            return self.tail(starts[words.start] + depth, words.start as u32);
        }
        let code_of = |trie: &Trie, word: usize| trie.spellings[(starts[word] + depth) as usize];
        let mut word = NO_WORD;
        if !words.is_empty() && code_of(self, words.start) == END {
            word = words.start as u32;
            words.start += 1;
        }
        let next = words.clone().fold(0u64, |set, word| set | 1 << code_of(self, word));
        let children = self.nodes.len()..self.nodes.len() + next.count_ones() as usize;
        self.nodes.resize(children.end, Prefix::default());
        for child in children.clone() {
            let code = code_of(self, words.start);
            let end = words.clone().find(|&word| code_of(self, word) != code).unwrap_or(words.end);
            self.nodes[child] = self.build_node(starts, words.start..end, depth + 1);
            words.start = end;
        }
        Prefix { next, link: children.start as u32, word }
    }
}
