//! What people see and type in a terminal. It draws scenes and knows no rules.

mod board;
mod console;
mod failure;
mod human;
mod keyboard;
mod letters;
mod progress;
mod round;
mod standings;
mod style;
mod viewer;
mod watch;

pub(crate) use board::draw;
pub(crate) use console::{Console, note, warn};
pub(crate) use failure::describe_fault;
pub(crate) use progress::Progress;
pub(crate) use standings::{plain_table, standings_table};
pub(crate) use style::{BOLD, DIM, paint, seat_style};
pub(crate) use viewer::{Seated, Viewer};
pub(crate) use watch::Theatre;
