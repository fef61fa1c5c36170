//! A move of the word game.

use std::fmt;

use super::spelling::{self, Spelling};

const STOP_TEXT: &str = ".";

/// A move of [`Words`](super::Words): a word, or stopping, which is written `.`.
///
/// ```
/// use ttt::games::WordMove;
///
/// assert_eq!(WordMove::new(" Tea\n").word(), Some("tea"));
/// assert_eq!(WordMove::new("."), WordMove::STOP);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WordMove(Option<String>);

impl WordMove {
    /// Ends the seat's round.
    pub const STOP: WordMove = WordMove(None);

    /// The move that `text` stands for, in any letter case. Text that cannot be a word is cut
    /// short and cleared of white space, and is refused when it is played.
    pub fn new(text: &str) -> WordMove {
        WordMove::read(text, Spelling::Standard)
    }

    pub(super) fn read(text: &str, spelling: Spelling) -> WordMove {
        if text.len() > spelling::MAX_BYTES {
            return WordMove(Some(spelling::excerpt(text)));
        }
        let word = spelling.normalize(text.trim());
        WordMove((word != STOP_TEXT).then(|| spelling::excerpt(&word)))
    }

    /// A word as its list spells it.
    pub(crate) fn listed(word: &str) -> WordMove {
        WordMove(Some(word.into()))
    }

    /// The word in lower case, or `None` for stopping.
    pub fn word(&self) -> Option<&str> {
        self.0.as_deref()
    }

    pub(super) fn as_str(&self) -> &str {
        self.word().unwrap_or(STOP_TEXT)
    }
}

impl fmt::Display for WordMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
