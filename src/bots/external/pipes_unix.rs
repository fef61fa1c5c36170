//! A child's three streams, none of which can block its parent. One thread polls them all.

use std::io::{self, ErrorKind, Read, Write};
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};

use super::process::Stream;

pub(super) struct Pipes {
    input: ChildStdin,
    output: ChildStdout,
    errors: ChildStderr,
    /// What the child's input had no room for.
    unsent: Vec<u8>,
    buffer: Vec<u8>,
}

impl Pipes {
    pub fn new(input: ChildStdin, output: ChildStdout, errors: ChildStderr) -> io::Result<Pipes> {
        rustix::io::ioctl_fionbio(&input, true)?;
        Ok(Pipes { input, output, errors, unsent: Vec::new(), buffer: vec![0; 1 << 16] })
    }

    pub fn send(&mut self, bytes: &[u8]) {
        self.unsent.extend(bytes);
        match self.input.write(&self.unsent) {
            Ok(count) => drop(self.unsent.drain(..count)),
            Err(error) if error.kind() == ErrorKind::BrokenPipe => self.unsent.clear(),
            Err(_) => {}
        }
    }

    /// Waits at most `time` for something to `take`. It is false once the output has ended.
    pub fn receive(&mut self, time: Duration, mut take: impl FnMut(Stream, &[u8])) -> bool {
        // In this order, what was logged before an answer is never seen after it.
        let mut watched = [
            PollFd::new(&self.output, PollFlags::IN),
            PollFd::new(&self.errors, PollFlags::IN),
            PollFd::new(&self.input, PollFlags::OUT),
        ];
        let count = if self.unsent.is_empty() { 2 } else { 3 };
        _ = poll(&mut watched[..count], time.try_into().ok().as_ref());
        let [has_output, has_errors, has_room] = watched.map(|it| !it.revents().is_empty());
        if has_room {
            self.send(&[]);
        }
        if has_errors && let Ok(count) = self.errors.read(&mut self.buffer) {
            take(Stream::Errors, &self.buffer[..count]);
        }
        if has_output && let Ok(count) = self.output.read(&mut self.buffer) {
            take(Stream::Output, &self.buffer[..count]);
            return count > 0;
        }
        true
    }
}
