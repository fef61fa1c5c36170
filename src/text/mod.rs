//! Text as people save it, and text that is safe to show.

mod safe;
mod saved;
mod slips;
mod wording;

pub(crate) use safe::{harmless, one_line, shell_word};
pub(crate) use saved::{decode, is_binary};
pub(crate) use slips::closest;
pub(crate) use wording::{counted, grouped, listed};
