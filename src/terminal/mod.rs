//! What people see and type in a terminal. It draws scenes and knows no rules.

mod board;
mod console;
mod failure;
mod human;
mod keyboard;
mod letters;
mod progress;
pub(crate) mod results;
mod round;
mod seated;
mod standings;
pub(crate) mod style;
pub(crate) mod tools;
mod viewer;
mod watch;

pub(crate) use board::draw;
pub(crate) use console::{Console, note, plain, warn};
pub(crate) use failure::describe_fault;
pub(crate) use letters::draw_words;
pub(crate) use progress::Progress;
pub(crate) use seated::Seated;
pub(crate) use standings::{plain_table, standings_table};
pub(crate) use style::{BOLD, paint, seat_style};
pub(crate) use viewer::Viewer;
pub(crate) use watch::GameView;
