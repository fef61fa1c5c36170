//! How a player fails.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::rules::{Illegal, Seat};

/// The kind of a player's failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Reason {
    /// It failed before its first move, whatever the cause.
    Load,
    /// Its answer was not a legal move.
    Illegal,
    /// It raised an error.
    Error,
    /// It spent its budget of steps.
    Steps,
    /// It was over its memory limit after a full collection.
    Memory,
    /// The watchdog stopped it.
    Clock,
    /// The process that ran it died.
    Crash,
    /// An external program answered too late.
    Time,
}

impl Reason {
    /// The name in logs and messages.
    pub fn name(self) -> &'static str {
        match self {
            Reason::Load => "load",
            Reason::Illegal => "illegal",
            Reason::Error => "error",
            Reason::Steps => "steps",
            Reason::Memory => "memory",
            Reason::Clock => "clock",
            Reason::Crash => "crash",
            Reason::Time => "time",
        }
    }

    /// Whether the same game fails in the same way on any machine.
    pub fn is_reproducible(self) -> bool {
        !matches!(self, Reason::Clock | Reason::Crash | Reason::Time)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A player's failure. It displays as what went wrong, then what to do about it.
///
/// ```
/// use ttt::arbiter::{Fault, Reason};
///
/// let fault = Fault::new(Reason::Error, "the book has no such line").advise("Add one.");
/// assert_eq!(fault.to_string(), "the book has no such line. Add one.");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault(Box<Details>);

// Boxed, so that a player's answer is two words wide.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Details {
    reason: Reason,
    message: String,
    advice: Option<String>,
    /// A file within the bot, and a line of it.
    location: Option<(String, u32)>,
    /// Whether the rules refused a well-formed move.
    is_refusal: bool,
}

impl Fault {
    /// A failure of this kind, and what went wrong.
    pub fn new(reason: Reason, message: impl Into<String>) -> Fault {
        Fault(Box::new(Details {
            reason,
            message: message.into(),
            advice: None,
            location: None,
            is_refusal: false,
        }))
    }

    /// Adds what the player's author should do about it.
    #[must_use]
    pub fn advise(mut self, advice: impl Into<String>) -> Fault {
        self.0.advice = Some(advice.into());
        self
    }

    /// The kind of failure.
    pub fn reason(&self) -> Reason {
        self.0.reason
    }

    /// What went wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to do about it.
    pub fn advice(&self) -> Option<&str> {
        self.0.advice.as_deref()
    }

    /// The line of the script at which it failed.
    pub fn line(&self) -> Option<u32> {
        self.location().map(|(_, line)| line)
    }

    pub(crate) fn location(&self) -> Option<(&str, u32)> {
        self.0.location.as_ref().map(|(file, line)| (file.as_str(), *line))
    }

    pub(crate) fn is_refusal(&self) -> bool {
        self.0.is_refusal
    }

    pub(crate) fn refusing(mut self, is_refusal: bool) -> Fault {
        self.0.is_refusal = is_refusal;
        self
    }

    pub(crate) fn at(mut self, location: Option<(String, u32)>) -> Fault {
        self.0.location = location;
        self
    }

    pub(crate) fn reworded(mut self, message: String) -> Fault {
        self.0.message = message;
        self
    }

    /// The same failure while loading. Reasons that are not reproducible are kept.
    pub(crate) fn while_loading(mut self) -> Fault {
        if self.0.reason.is_reproducible() {
            self.0.reason = Reason::Load;
        }
        self
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.advice() {
            Some(advice) => write!(f, "{}. {advice}", self.message().trim_end_matches('.')),
            None => f.write_str(self.message()),
        }
    }
}

impl std::error::Error for Fault {}

impl From<Illegal> for Fault {
    #[cold]
    fn from(illegal: Illegal) -> Fault {
        let fault = Fault::new(Reason::Illegal, illegal.to_string()).refusing(true);
        fault.advise(match illegal {
            Illegal::Floating { .. } => "Return one of the legal moves, which a script finds in game.moves, or a column's letter such as \"d\". A number alone is a cell in reading order, not a column, and row 1 is the top.",
            _ => "Return one of the legal moves, which a script finds in game.moves.",
        })
    }
}

/// A seat's failure in a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Forfeit {
    /// The seat that failed.
    pub seat: Seat,
    /// How many moves had been made, the opening included.
    pub after: usize,
    /// How it failed.
    pub fault: Fault,
}
