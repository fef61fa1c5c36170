//! A running program: lines to it, lines from it within a time limit, and what it prints.

use std::io::{self, Write};
use std::process::Child;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use super::pipes::Pipes;
use super::readiness::Readiness;
use super::{Launch, Lines};
use crate::arbiter::{Fault, Reason, cut_middle};
use crate::bots::lua::library::MAX_PRINTED;
use crate::sandbox::keeper;
use crate::support::text;

/// How long a program has to end by itself once it is told to.
const TIME_TO_END: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stream {
    Output,
    Errors,
}

/// Dropping it ends the program and all that it has started.
pub(super) struct Process {
    // Fields are dropped in this order, and the keeper waits for the input to close.
    pipes: Option<Pipes>,
    keeper: Keeper,
    pub readiness: Readiness,
    lines: Lines,
    printed: String,
    /// What stands before each line of the dialogue, if that is shown.
    label: Option<String>,
}

struct Keeper(Child);

/// The time that a program has for one answer.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    start: Instant,
    limit: Duration,
    /// Whether its output has been read once more after the limit.
    has_run_out: bool,
}

impl Clock {
    pub fn start(limit: Duration) -> Clock {
        Clock { start: Instant::now(), limit, has_run_out: false }
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    /// Leaves at most this much time.
    pub fn shorten(&mut self, left: Duration) {
        self.limit = self.limit.min(self.start.elapsed() + left);
    }
}

impl Process {
    pub fn start(command: &[String], launch: &Launch) -> io::Result<Process> {
        static STARTED: AtomicU32 = AtomicU32::new(1);
        let mut keeper = Keeper(keeper::start(&launch.executable, &command[1..], &launch.folder)?);
        let Child { stdin, stdout, stderr, .. } = &mut keeper.0;
        let (Some(input), Some(output), Some(errors)) =
            (stdin.take(), stdout.take(), stderr.take())
        else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        let label = launch.shows_dialogue.then(|| STARTED.fetch_add(1, Ordering::Relaxed));
        let label = label.map(|number| format!("[{number}]"));
        show(label.as_deref(), '$', &command.join(" "));
        let pipes = Some(Pipes::new(input, output, errors)?);
        let readiness = Readiness::new(keeper.0.id());
        Ok(Process {
            pipes,
            keeper,
            readiness,
            lines: Lines::default(),
            printed: String::new(),
            label,
        })
    }

    /// Never waits for the program to read it.
    pub fn send(&mut self, lines: &str) {
        show(self.label.as_deref(), '>', lines);
        self.pipes.iter_mut().for_each(|pipes| pipes.send(lines.as_bytes()));
    }

    /// The next line of its output. One that is waiting counts however late `ttt` itself is.
    pub fn read_line(&mut self, clock: &mut Clock) -> Result<String, Fault> {
        loop {
            if let Some(line) = self.lines.pop() {
                show(self.label.as_deref(), '<', &line);
                return Ok(line);
            }
            if clock.has_run_out {
                let limit = text::grouped(clock.limit.as_millis() as u64);
                let advice = match self.printed.len() >= MAX_PRINTED / 2 {
                    true => "It printed a great deal meanwhile: look for an endless loop.",
                    false => "Raise ms or margin, or end each answer with a new line and flush it.",
                };
                let message = format!("it gave no answer in {limit} ms");
                return Err(Fault::new(Reason::Time, message).advise(advice));
            }
            let left = clock.limit.saturating_sub(clock.start.elapsed());
            clock.has_run_out = left.is_zero();
            let take = |stream, bytes: &[u8]| match stream {
                Stream::Output => self.lines.add(bytes),
                Stream::Errors => {
                    let text = String::from_utf8_lossy(bytes);
                    show(self.label.as_deref(), '!', &text);
                    append(&mut self.printed, &text);
                }
            };
            if !self.pipes.as_mut().is_some_and(|pipes| pipes.receive(left, take)) {
                return Err(self.crash());
            }
        }
    }

    /// Adds a line to its prints.
    pub fn print(&mut self, line: &str) {
        append(&mut self.printed, line);
        self.printed.push('\n');
    }

    /// What it has printed since the last call.
    pub fn take_printed(&mut self) -> String {
        let printed = std::mem::take(&mut self.printed).replace("\r\n", "\n");
        let mut printed = text::harmless(&printed).into_owned();
        if !printed.is_empty() && !printed.ends_with('\n') {
            printed.push('\n');
        }
        cut_middle(&mut printed, MAX_PRINTED);
        printed
    }

    /// Sends `lines`, and gives the program a moment to end by itself.
    pub fn end_with(mut self, lines: &str) {
        self.send(lines);
        let mut clock = Clock::start(TIME_TO_END);
        while self.read_line(&mut clock).is_ok() {}
    }

    fn crash(&mut self) -> Fault {
        self.pipes = None;
        let how = match keeper::stop(&mut self.keeper.0) {
            Some(code) if cfg!(unix) && (1..=64).contains(&(code - keeper::SIGNALLED)) => {
                format!("was ended by signal {}", code - keeper::SIGNALLED)
            }
            Some(code) => format!("ended with status {code}"),
            None => "was killed".into(),
        };
        let last = self.printed.trim_end().lines().next_back();
        let last = last.map(|line| format!(", after printing: {}", text::one_line(line, 200)));
        Fault::new(Reason::Crash, format!("the program {how}{}", last.unwrap_or_default()))
            .advise("--dialogue shows all that it was sent and all that it wrote.")
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        keeper::stop(&mut self.0);
    }
}

fn append(printed: &mut String, text: &str) {
    *printed += text;
    if printed.len() > 4 * MAX_PRINTED {
        cut_middle(printed, MAX_PRINTED);
    }
}

/// Copies part of the dialogue to standard error, if it has a label.
fn show(label: Option<&str>, direction: char, lines: &str) {
    if let Some(label) = label {
        let line = |line| format!("{label} {direction} {}\n", text::one_line(line, 500));
        _ = io::stderr().write_all(lines.lines().map(line).collect::<String>().as_bytes());
    }
}
