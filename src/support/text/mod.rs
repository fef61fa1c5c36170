//! Text as people save it, and text that is safe to show.

mod encoding;
mod safe;
mod suggest;
mod wording;

pub(crate) use encoding::{Decoded, Expect, decode, is_binary};
pub(crate) use safe::{harmless, html, one_line, shell_word, static_page};
pub(crate) use suggest::closest;
pub(crate) use wording::{counted, grouped, listed, move_words};
