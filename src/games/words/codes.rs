//! Numbers the characters of a word list for its trie, whose nodes branch at most 64 ways.

/// The bits of one code.
const BITS: u32 = 6;

/// Each character is the digits, in base 64, of its index among the list's characters. So an
/// alphabet of up to 64 takes one code for a character, and codes sort as the text does.
pub(super) struct Codes {
    /// Sorted.
    chars: Vec<char>,
    ascii_indices: [Option<u8>; 128],
    digits: u32,
}

impl Codes {
    /// `chars` are sorted and distinct.
    pub fn new(chars: Vec<char>) -> Codes {
        let mut ascii_indices = [None; 128];
        for (&c, index) in chars.iter().take_while(|c| c.is_ascii()).zip(0..) {
            ascii_indices[c as usize] = Some(index);
        }
        let last = chars.len().saturating_sub(1).max(1);
        Codes { chars, ascii_indices, digits: last.ilog2() / BITS + 1 }
    }

    /// The codes of `c`, if the list uses it.
    #[inline]
    pub fn of(&self, c: char) -> Option<impl Iterator<Item = u8> + use<>> {
        let index = match self.ascii_indices.get(c as usize) {
            Some(&index) => usize::from(index?),
            None => self.chars.binary_search(&c).ok()?,
        };
        Some((0..self.digits).rev().map(move |digit| (index >> (BITS * digit)) as u8 % (1 << BITS)))
    }

    /// The code of an ASCII character, if the list uses it and it has only one.
    #[inline]
    pub fn of_ascii(&self, byte: u8) -> Option<u8> {
        *self.ascii_indices.get(usize::from(byte)).filter(|_| self.digits == 1)?
    }

    /// Whether each character has one code.
    #[inline]
    pub fn are_single(&self) -> bool {
        self.digits == 1
    }
}
