//! The clock of people's rounds of words.

use std::time::{Duration, Instant};

use crate::rules::Seat;

pub(crate) struct Clock {
    /// The time for each round.
    pub length: Duration,
    state: State,
}

enum State {
    Unused,
    Running { seat: Seat, end: Instant },
    Stopped { left: Duration },
}

impl Clock {
    pub fn new(length: Duration) -> Clock {
        Clock { length, state: State::Unused }
    }

    pub fn start(&mut self, seat: Seat) {
        self.state = State::Running { seat, end: Instant::now() + self.length };
    }

    /// Stops it, unless its round is that of the seat to move.
    pub fn stop_unless(&mut self, turn: Option<Seat>) {
        if self.seat().is_some_and(|seat| Some(seat) != turn) {
            self.state = State::Stopped { left: self.left() };
        }
    }

    /// Whose round is running.
    pub fn seat(&self) -> Option<Seat> {
        if let State::Running { seat, .. } = self.state { Some(seat) } else { None }
    }

    /// What is left of the running round, or was left of the latest.
    pub fn left(&self) -> Duration {
        match self.state {
            State::Unused => self.length,
            State::Running { end, .. } => end.saturating_duration_since(Instant::now()),
            State::Stopped { left } => left,
        }
    }

    pub fn is_unused(&self) -> bool {
        matches!(self.state, State::Unused)
    }

    pub fn has_run_out(&self) -> bool {
        self.left().is_zero()
    }
}
