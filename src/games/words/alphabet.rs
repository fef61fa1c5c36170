//! The letters of a word list: how common each is, and what it is worth.

use std::collections::HashMap;

use super::spelling::{self, Spelling};
use crate::rules::{Letter, Rng};

/// The values of `a` to `z`.
const ENGLISH_VALUES: [u32; 26] =
    [1, 4, 4, 2, 1, 4, 3, 4, 1, 10, 5, 1, 3, 1, 1, 4, 10, 1, 1, 1, 2, 4, 4, 8, 4, 10];

/// Any other letter's value, by its minimum share of the list's letters, in
/// thousandths. The steps follow those of English.
const VALUES_BY_SHARE: [(u64, u32); 6] = [(45, 1), (30, 2), (22, 3), (10, 4), (6, 5), (3, 8)];
const RAREST_VALUE: u32 = 10;

/// What the tiles of a list can show.
pub(super) struct Alphabet {
    /// Sorted.
    letters: Vec<Letter>,
    /// By letter: how often the list uses it and all those before it.
    running_totals: Vec<u64>,
}

/// Each character of `keys`, which has one on each line, and how often it is used. They are sorted.
pub(super) fn count_chars(keys: &str) -> Vec<(char, u64)> {
    let mut counts = vec![0u64; 128];
    for c in keys.chars().filter(|&c| c != '\n') {
        if counts.len() <= c as usize {
            counts.resize(c as usize + 1, 0);
        }
        counts[c as usize] += 1;
    }
    let used = (0..).zip(counts).filter(|&(_, count)| count > 0);
    used.filter_map(|(point, count)| Some((char::from_u32(point)?, count))).collect()
}

impl Alphabet {
    /// The letters of `keys`, whose characters have been counted.
    pub fn of(keys: &str, chars: &[(char, u64)], spelling: Spelling) -> Alphabet {
        if chars.iter().all(|&(c, _)| spelling::is_whole_tile(c)) {
            return Alphabet::new(chars.iter().map(|&(c, count)| (c.into(), count)).collect());
        }
        let mut counts = HashMap::<&str, u64>::new();
        for tile in keys.lines().flat_map(|key| spelling.tiles(key)) {
            *counts.entry(tile).or_default() += 1;
        }
        let letter = |(tile, count)| Some((Letter::new(tile)?, count));
        Alphabet::new(counts.into_iter().filter_map(letter).collect())
    }

    fn new(mut counts: Vec<(Letter, u64)>) -> Alphabet {
        counts.sort_unstable();
        let mut total = 0;
        let with_total = |(letter, count)| {
            total += count;
            (letter, total)
        };
        let (letters, running_totals) = counts.into_iter().map(with_total).unzip();
        Alphabet { letters, running_totals }
    }

    /// Each letter, in order, and how often the list uses it.
    pub fn counts(&self) -> impl ExactSizeIterator<Item = (Letter, u64)> {
        self.letters.iter().enumerate().map(|(at, &letter)| (letter, self.count(at)))
    }

    /// A random letter, weighted by its frequency in the list.
    pub fn draw(&self, rng: &mut Rng) -> Letter {
        let roll = rng.up_to(self.total().saturating_sub(1));
        let at = self.running_totals.partition_point(|&total| total <= roll);
        self.letters.get(at).copied().unwrap_or_else(|| char::REPLACEMENT_CHARACTER.into())
    }

    /// What a letter is worth unless the setup says otherwise.
    pub fn value(&self, letter: Letter) -> u32 {
        if let Some(c @ 'a'..='z') = letter.ascii() {
            return ENGLISH_VALUES[c as usize - 'a' as usize];
        }
        let at = self.letters.binary_search(&letter);
        let share = at.map_or(0, |at| self.count(at) * 1000 / self.total());
        let step = VALUES_BY_SHARE.iter().find(|&&(least, _)| share >= least);
        step.map_or(RAREST_VALUE, |&(_, value)| value)
    }

    fn count(&self, at: usize) -> u64 {
        self.running_totals[at] - at.checked_sub(1).map_or(0, |before| self.running_totals[before])
    }

    fn total(&self) -> u64 {
        self.running_totals.last().copied().unwrap_or(0)
    }
}
