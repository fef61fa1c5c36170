//! Lines that a person types.

use std::io::{self, BufRead, IsTerminal, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::Console;
use crate::executor::WorkerError;
use crate::support::text;

const MAX_LINE: u64 = 4096;

/// The result of waiting for a line.
pub(super) enum Typed {
    Line(String),
    /// The input has ended.
    End,
    NothingYet,
}

/// Standard input, read on a thread of its own so that a clock can run meanwhile.
pub(super) struct Keyboard {
    lines: Receiver<String>,
    /// Whether what is typed shows by itself.
    echoes: bool,
}

impl Keyboard {
    /// The keyboard that `slot` holds, which is opened if there is none yet.
    pub fn get_or_open(slot: &mut Option<Keyboard>) -> Result<&mut Keyboard, WorkerError> {
        let keyboard = slot.take().map_or_else(Keyboard::open, Ok)?;
        Ok(slot.insert(keyboard))
    }

    fn open() -> io::Result<Keyboard> {
        let (sender, lines) = mpsc::sync_channel(0);
        thread::Builder::new().spawn(move || {
            let mut input = io::stdin().lock();
            loop {
                let mut bytes = Vec::new();
                let length = input.by_ref().take(MAX_LINE).read_until(b'\n', &mut bytes);
                let line = text::decode(&bytes, text::Expect::Western).text;
                if !matches!(length, Ok(1..)) || sender.send(line.trim().to_owned()).is_err() {
                    return;
                }
            }
        })?;
        Ok(Keyboard { lines, echoes: io::stdin().is_terminal() })
    }

    /// Waits for a line after a prompt, and leaves the cursor below it.
    pub fn read(&self, console: Console, timeout: Duration) -> io::Result<Typed> {
        match self.lines.recv_timeout(timeout) {
            Ok(line) if self.echoes => Ok(Typed::Line(line)),
            Ok(line) => console.line(text::one_line(&line, 80)).map(|()| Typed::Line(line)),
            Err(RecvTimeoutError::Timeout) => Ok(Typed::NothingYet),
            Err(RecvTimeoutError::Disconnected) => console.line("").map(|()| Typed::End),
        }
    }

    pub fn is_live(&self) -> bool {
        self.echoes
    }

    /// Drops a line that was begun and not ended.
    pub fn discard(&self) {
        #[cfg(unix)]
        if self.echoes {
            _ = rustix::termios::tcflush(io::stdin(), rustix::termios::QueueSelector::IFlush);
        }
    }
}
