//! What is said around a tournament, and stored games as people read them.

mod games;
mod notices;
mod progress;

pub(crate) use games::{GameList, show_game};
pub(crate) use notices::{describe_run, note_stored, print_overview};
pub(crate) use progress::RunProgress;
