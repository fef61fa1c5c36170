//! Colours. Each stands beside a mark or a word, so nothing is told by colour alone.

use std::fmt::Display;

use anstyle::{Ansi256Color, Style};

use crate::rules::Seat;

// Middle tones, which can be read on white and on black. The usual yellow, green and cyan cannot.
const BLUE: Ansi256Color = Ansi256Color(32);
const ORANGE: Ansi256Color = Ansi256Color(166);
const GREEN: Ansi256Color = Ansi256Color(28);
const PURPLE: Ansi256Color = Ansi256Color(134);
const AMBER: Ansi256Color = Ansi256Color(136);
const TEAL: Ansi256Color = Ansi256Color(30);
const PINK: Ansi256Color = Ansi256Color(162);
const RED: Ansi256Color = Ansi256Color(167);
const BLACK: Ansi256Color = Ansi256Color(16);

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
pub(crate) const BAD: Style = RED.on_default().bold();
pub(crate) const GOOD: Style = GREEN.on_default().bold();
pub(crate) const NOTABLE: Style = AMBER.on_default().bold();

const SEAT_COLOURS: [Ansi256Color; Seat::MAX] =
    [BLUE, ORANGE, GREEN, PURPLE, AMBER, TEAL, PINK, RED];

pub(crate) fn seat_style(seat: Seat) -> Style {
    SEAT_COLOURS[seat.index()].on_default().bold()
}

/// The seat's colour as a background.
pub(crate) fn seat_fill(seat: Seat) -> Style {
    BLACK.on(SEAT_COLOURS[seat.index()])
}

pub(crate) fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// Text without its colours, or the spaces that only they made visible at the ends of lines.
pub(crate) fn plain(text: &str) -> String {
    let text = anstream::adapter::strip_str(text).to_string();
    let trimmed = |line: &str| {
        line.strip_suffix('\n')
            .map_or(line.into(), |line| format!("{}\n", line.trim_end_matches(' ')))
    };
    text.split_inclusive('\n').map(trimmed).collect()
}

/// Pads `text` on the right to this many columns.
pub(crate) fn padded(text: &str, columns: usize) -> String {
    format!(
        "{text}{}",
        " ".repeat(columns.saturating_sub(unicode_width::UnicodeWidthStr::width(text)))
    )
}

#[cfg(test)]
mod tests {
    /// By WCAG's measure, which asks 3 to 1 of bold text and marks.
    #[test]
    fn every_colour_stands_out_from_white_and_from_dark_grey() {
        let linear = |value: u8| ((f64::from(value) / 255.0 + 0.055) / 1.055).powf(2.4);
        for anstyle::Ansi256Color(number) in super::SEAT_COLOURS {
            let [red, green, blue] = [36, 6, 1].map(|step| {
                linear([0, 95, 135, 175, 215, 255][usize::from((number - 16) / step % 6)])
            });
            let light = 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
            assert!(1.05 / light >= 3.0 && light / (linear(30) + 0.05) >= 3.0, "{number}");
        }
    }
}
