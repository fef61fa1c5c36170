//! What people see and type in a terminal. It draws scenes and knows no rules.

mod console;
mod human;
mod keyboard;
mod progress;
pub(crate) mod results;
mod round;
mod seat_labels;
mod standings;
pub(crate) mod tools;
mod viewer;
mod watch;

pub(crate) use console::{Console, note, warn};
pub(crate) use progress::Progress;
pub(crate) use seat_labels::SeatLabels;
pub(crate) use standings::{plain_table, standings_table};
pub(crate) use viewer::Viewer;
pub(crate) use watch::GameView;

pub(crate) use crate::report::render::style::{self, BOLD, paint, plain, seat_style};
pub(crate) use crate::report::render::{describe_fault, draw, draw_words};
