//! The mark that a seat puts on the board.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// The longest emoji sequences take 35 bytes; more than this is a pile of accents.
const MAX_BYTES: usize = 40;

/// The mark that a seat puts on the board: one visible character, emoji included.
///
/// ```
/// use ttt::rules::Piece;
///
/// let fox: Piece = "🦊".parse()?;
/// assert_eq!((fox.to_string().as_str(), fox.width()), ("🦊", 2));
/// assert!("XO".parse::<Piece>().is_err());
/// # Ok::<(), ttt::rules::PieceError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(try_from = "String")]
pub struct Piece(String);

/// Why a text cannot be a [`Piece`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PieceError {
    /// It is empty, white space or a control character.
    #[error("a piece must be visible")]
    Invisible,
    /// It is more than one character.
    #[error("a piece is one character")]
    TooLong,
}

impl Piece {
    /// The pieces that `seats` seats get unless they are given others: `X`, `O`, `@` and so on.
    pub fn defaults(seats: usize) -> Vec<Piece> {
        "XO@#$%&+".chars().take(seats).map(|mark| Piece(mark.into())).collect()
    }

    /// The piece as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The columns that it takes in a terminal.
    pub fn width(&self) -> usize {
        self.0.width()
    }
}

impl FromStr for Piece {
    type Err = PieceError;

    fn from_str(text: &str) -> Result<Piece, PieceError> {
        if text.len() > MAX_BYTES || text.graphemes(true).count() > 1 {
            Err(PieceError::TooLong)
        } else if text.width() == 0 || text.chars().any(|c| c.is_whitespace() || c.is_control()) {
            Err(PieceError::Invisible)
        } else {
            Ok(Piece(text.into()))
        }
    }
}

impl TryFrom<String> for Piece {
    type Error = PieceError;

    fn try_from(text: String) -> Result<Piece, PieceError> {
        text.parse()
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_piece_is_one_visible_character() {
        for (text, width) in [("X", 1), ("e\u{301}", 1), ("猫", 2), ("❤️", 2), ("👩‍🚀", 2), ("🇮🇹", 2)]
        {
            assert_eq!(text.parse::<Piece>().map(|piece| piece.width()), Ok(width), "{text}");
        }
        for text in ["", " ", "\u{a0}", "\x1b", "\u{200b}", "\u{202e}", "\u{301}"] {
            assert_eq!(text.parse::<Piece>(), Err(PieceError::Invisible), "{text:?}");
        }
        assert_eq!("XO".parse::<Piece>(), Err(PieceError::TooLong));
    }
}
