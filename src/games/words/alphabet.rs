//! The letters of a word list: how common each is, and what it is worth.

use std::cmp::Reverse;

use crate::rules::Rng;

/// The values of `a` to `z`.
const STATED_VALUES: [u32; 26] =
    [1, 4, 4, 2, 1, 4, 3, 4, 1, 10, 5, 1, 3, 1, 1, 4, 10, 1, 1, 1, 2, 4, 4, 8, 4, 10];

/// Any other letter's value, by the least share of the list's letters, in thousandths, that it
/// makes up. The steps follow those of English.
const VALUES_BY_SHARE: [(u64, u32); 6] = [(45, 1), (30, 2), (22, 3), (10, 4), (6, 5), (3, 8)];
const RAREST_VALUE: u32 = 10;

/// Letters in order. Each one's position is its code.
pub(super) struct Alphabet {
    /// Each letter, and how often the list uses it.
    letters: Vec<(char, u64)>,
    total: u64,
    ascii_codes: [Option<u8>; 128],
}

impl Alphabet {
    /// A set of letters is one machine word.
    pub const MAX: usize = 64;

    /// The commonest letters of `text`, which has a word on each line, and how many different
    /// ones it has in all.
    pub fn of(text: &str) -> (Alphabet, usize) {
        let mut counts = vec![0u64; 128];
        for c in text.chars().filter(|&c| c != '\n') {
            if counts.len() <= c as usize {
                counts.resize(c as usize + 1, 0);
            }
            counts[c as usize] += 1;
        }
        let used = (0..).zip(counts).filter(|&(_, count)| count > 0);
        let mut letters: Vec<_> =
            used.filter_map(|(point, count)| Some((char::from_u32(point)?, count))).collect();
        let distinct = letters.len();
        letters.sort_by_key(|&(_, count)| Reverse(count));
        letters.truncate(Alphabet::MAX);
        letters.sort_unstable();
        let mut ascii_codes = [None; 128];
        for (code, &(letter, _)) in (0..).zip(&letters) {
            if letter.is_ascii() {
                ascii_codes[letter as usize] = Some(code);
            }
        }
        let total = letters.iter().map(|&(_, count)| count).sum();
        (Alphabet { letters, total, ascii_codes }, distinct)
    }

    #[inline]
    pub fn code(&self, letter: char) -> Option<u8> {
        self.ascii_codes.get(letter as usize).copied().unwrap_or_else(|| {
            self.letters.binary_search_by_key(&letter, |&(own, _)| own).ok().map(|code| code as u8)
        })
    }

    /// A letter, as likely as it is common in the list.
    pub fn draw(&self, rng: &mut Rng) -> char {
        let mut ticket = rng.up_to(self.total.saturating_sub(1));
        for &(letter, count) in &self.letters {
            match ticket.checked_sub(count) {
                Some(rest) => ticket = rest,
                None => return letter,
            }
        }
        char::REPLACEMENT_CHARACTER
    }

    /// What a letter is worth unless the set-up says otherwise.
    pub fn value(&self, letter: char) -> u32 {
        if letter.is_ascii_lowercase() {
            return STATED_VALUES[letter as usize - 'a' as usize];
        }
        let share = self.code(letter).map_or(0, |code| {
            let (_, count) = self.letters[usize::from(code)];
            count * 1000 / self.total
        });
        let step = VALUES_BY_SHARE.iter().find(|&&(least, _)| share >= least);
        step.map_or(RAREST_VALUE, |&(_, value)| value)
    }
}
