//! Small operations on bit sets.

/// The positions of the set bits of `word`, lowest first.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        position
    })
}

/// Whether a set of any size has this member.
#[inline]
pub(crate) fn has(words: &[u64], member: usize) -> bool {
    words[member / 64] >> (member % 64) & 1 != 0
}

/// The words of the set of those numbers below `count` that pass `test`.
pub(crate) fn set_of(count: usize, test: impl Fn(usize) -> bool) -> impl Iterator<Item = u64> {
    (0..count).step_by(64).map(move |first| {
        let members = (first..count.min(first + 64)).filter(|&member| test(member));
        members.fold(0, |word, member| word | 1 << (member - first))
    })
}

/// A 1 in every byte.
pub(crate) const BYTES: u64 = u64::MAX / 255;
/// The top bit of every byte.
pub(crate) const TOPS: u64 = 128 * BYTES;

/// The top bit of each byte of `word` that is no more than `most`. All must be below 128.
#[inline]
pub(crate) fn bytes_up_to(word: u64, most: u64) -> u64 {
    ((most | 128) * BYTES - word) & TOPS
}

/// For each set of nine bits: the positions of its members, and in the last byte their count.
static MEMBERS: [[u8; 10]; 512] = {
    let mut table = [[0; 10]; 512];
    let mut entry = 0;
    while entry < 512 * 9 {
        let (set, position) = (entry / 9, entry % 9);
        if set >> position & 1 != 0 {
            table[set][table[set][9] as usize] = position as u8;
            table[set][9] += 1;
        }
        entry += 1;
    }
    table
};

/// How many of the low nine bits are set. A table beats `count_ones` on a baseline x86-64.
#[inline]
pub(crate) fn count_of_nine(set: u16) -> usize {
    MEMBERS[usize::from(set & 511)][9].into()
}

/// The position of the `n`th set bit among the low nine, from 0.
#[inline]
pub(crate) fn nth_of_nine(set: u16, n: usize) -> usize {
    MEMBERS[usize::from(set & 511)][n].into()
}

/// The position of the `n`th set bit of `words`, from 0. There must be more than `n`.
#[inline(always)]
pub(crate) fn nth(words: &[u64], mut n: usize) -> usize {
    let mut index = 0;
    while index + 1 < words.len() && n >= words[index].count_ones() as usize {
        n -= words[index].count_ones() as usize;
        index += 1;
    }
    let (mut word, mut base) = (words[index], index * 64);
    while n >= count_of_nine(word as u16) && word != 0 {
        n -= count_of_nine(word as u16);
        word >>= 9;
        base += 9;
    }
    base + nth_of_nine(word as u16, n)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rng;

    #[test]
    fn nth_agrees_with_a_scan() {
        let mut rng = Rng::new(1);
        for length in (1..=4).cycle().take(200) {
            let words: Vec<u64> =
                (0..length).map(|_| rng.bits() & rng.bits() << rng.below(64)).collect();
            let scan = (0..length * 64).filter(|bit| words[bit / 64] >> (bit % 64) & 1 != 0);
            for (n, position) in scan.enumerate() {
                assert_eq!(nth(&words, n), position);
            }
        }
    }
}
