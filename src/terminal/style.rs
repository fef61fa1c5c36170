//! Colours. Each stands beside a mark or a word, so nothing is told by colour alone.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

use crate::rules::Seat;

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const NOTABLE: Style = AnsiColor::Yellow.on_default().bold();

/// The terminal's own palette, which its user has made legible on its background.
const SEAT_COLOURS: [AnsiColor; Seat::MAX] = [
    AnsiColor::Red,
    AnsiColor::Cyan,
    AnsiColor::Yellow,
    AnsiColor::Green,
    AnsiColor::Magenta,
    AnsiColor::Blue,
    AnsiColor::BrightRed,
    AnsiColor::BrightBlue,
];

pub(crate) fn seat_style(seat: Seat) -> Style {
    SEAT_COLOURS[seat.index()].on_default().bold()
}

/// The seat's colour as a background.
pub(crate) fn seat_fill(seat: Seat) -> Style {
    AnsiColor::Black.on(SEAT_COLOURS[seat.index()])
}

pub(crate) fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// Pads `text` on the right to this many columns.
pub(crate) fn padded(text: &str, columns: usize) -> String {
    format!(
        "{text}{}",
        " ".repeat(columns.saturating_sub(unicode_width::UnicodeWidthStr::width(text)))
    )
}
