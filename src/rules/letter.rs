//! The text on one tile of a letter grid.

use std::cmp::Ordering;
use std::fmt;

use serde::{Serialize, Serializer};

/// What a reader takes for one letter, which may be several characters, as in `च्चा`. It is kept
/// inline, so that dealing and drawing a grid allocate nothing for its tiles.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub struct Letter {
    bytes: [u8; Letter::MAX_BYTES],
    length: u8,
}

impl Letter {
    /// The longest conjuncts in use have ten characters of three bytes.
    pub(crate) const MAX_BYTES: usize = 31;

    /// `None` if the text is too long.
    pub(crate) fn new(text: &str) -> Option<Letter> {
        let mut bytes = [0; Letter::MAX_BYTES];
        bytes.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
        Some(Letter { bytes, length: text.len() as u8 })
    }

    #[inline]
    pub(crate) fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.length.into()]
    }

    pub(crate) fn as_str(&self) -> &str {
        str::from_utf8(self.as_bytes()).unwrap_or_default()
    }

    /// The character, if it is one of ASCII's and has no marks.
    #[inline]
    pub(crate) fn ascii(&self) -> Option<char> {
        (self.length == 1).then_some(self.bytes[0].into())
    }
}

impl From<char> for Letter {
    fn from(c: char) -> Letter {
        let mut bytes = [0; Letter::MAX_BYTES];
        let length = c.encode_utf8(&mut bytes).len() as u8;
        Letter { bytes, length }
    }
}

impl Ord for Letter {
    fn cmp(&self, other: &Letter) -> Ordering {
        self.as_bytes().cmp(other.as_bytes())
    }
}

impl PartialOrd for Letter {
    fn partial_cmp(&self, other: &Letter) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Letter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Letter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

impl Serialize for Letter {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}
