//! Where output goes, and what that place can show.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};

use crate::report::render::Layout;
use crate::report::render::style::{NOTABLE, paint, plain};
use crate::support::text;

/// Standard output or standard error. Colours are dropped where they are not wanted.
#[derive(Clone, Copy)]
pub(crate) struct Console {
    is_error: bool,
    /// Whether a person is looking, at a terminal that can move its cursor.
    pub is_terminal: bool,
    pub has_colour: bool,
}

impl Console {
    pub fn output() -> Console {
        Console::of(false, io::stdout().is_terminal(), AutoStream::choice(&io::stdout()))
    }

    pub fn error() -> Console {
        Console::of(true, io::stderr().is_terminal(), AutoStream::choice(&io::stderr()))
    }

    /// Where text for people goes: out of the way of JSON, if that is asked for.
    pub fn for_people(is_json: bool) -> Console {
        if is_json { Console::error() } else { Console::output() }
    }

    fn of(is_error: bool, is_terminal: bool, colours: ColorChoice) -> Console {
        let is_terminal = is_terminal && supports_ansi(is_error);
        Console { is_error, is_terminal, has_colour: is_terminal && colours != ColorChoice::Never }
    }

    pub fn print(self, text: impl Display) -> io::Result<()> {
        let text = text.to_string();
        if self.has_colour { self.write(&text) } else { self.write(&plain(&text)) }
    }

    pub fn line(self, text: impl Display) -> io::Result<()> {
        self.print(format_args!("{text}\n"))
    }

    /// Prints the one object that `--json` asks for.
    pub fn json(self, value: &impl serde::Serialize) -> io::Result<()> {
        self.write(&(serde_json::to_string(value)? + "\n"))
    }

    /// Moves the cursor or erases, on a terminal alone.
    pub(super) fn control(self, sequence: &str) -> io::Result<()> {
        if self.is_terminal { self.write(sequence) } else { Ok(()) }
    }

    /// What text for this console must fit.
    pub fn layout(self) -> Layout {
        Layout { is_terminal: self.is_terminal, columns: self.size().0 }
    }

    /// Columns and rows.
    pub(super) fn size(self) -> (usize, usize) {
        let size = terminal_size::terminal_size().filter(|_| self.is_terminal);
        size.map_or((80, 24), |(columns, rows)| (columns.0.into(), rows.0.into()))
    }

    /// Rust hands a Windows console Unicode, so its code page does not matter.
    fn write(self, text: &str) -> io::Result<()> {
        let out: &mut dyn Write =
            if self.is_error { &mut io::stderr().lock() } else { &mut io::stdout().lock() };
        out.write_all(text.as_bytes())?;
        out.flush()
    }
}

/// Whether the terminal behind standard error, or else standard output, acts on escape sequences.
fn supports_ansi(#[cfg_attr(not(windows), expect(unused))] is_error: bool) -> bool {
    // Each stream of a Windows console has to be asked, and the oldest consoles refuse.
    #[cfg(windows)]
    {
        use winapi_util::console::Console;
        if let Ok(mut console) = if is_error { Console::stderr() } else { Console::stdout() } {
            return console.set_virtual_terminal_processing(true).is_ok();
        }
    }
    std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// Tells the user something that is no result. Nothing is lost if it cannot be shown.
pub(crate) fn note(text: impl Display) {
    _ = Console::error().line(text);
}

pub(crate) fn warn(warning: &str) {
    note(format_args!("{}: {}", paint(NOTABLE, "warning"), text::one_line(warning, 1000)));
}
