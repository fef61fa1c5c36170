//! A child's three streams, none of which can block its parent. Windows cannot poll a pipe, so each
//! has a thread, which ends with the child.

use std::io::{self, Read, Write};
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::Duration;

use super::process::Stream;

pub(super) struct Pipes {
    input: Sender<Vec<u8>>,
    received: Receiver<(Stream, Vec<u8>)>,
}

impl Pipes {
    pub fn new(
        mut input: ChildStdin,
        output: ChildStdout,
        errors: ChildStderr,
    ) -> io::Result<Pipes> {
        let ((sender, unsent), (reader, received)) = (mpsc::channel(), mpsc::sync_channel(4));
        let write = move || unsent.iter().try_for_each(|bytes: Vec<u8>| input.write_all(&bytes));
        thread::Builder::new().spawn(write)?;
        forward(output, Stream::Output, reader.clone())?;
        forward(errors, Stream::Errors, reader)?;
        Ok(Pipes { input: sender, received })
    }

    pub fn send(&mut self, bytes: &[u8]) {
        _ = self.input.send(bytes.into());
    }

    /// Waits at most `time` for something to `take`. It is false once the output has ended.
    pub fn receive(&mut self, time: Duration, mut take: impl FnMut(Stream, &[u8])) -> bool {
        let first = self.received.recv_timeout(time);
        let is_open = first != Err(RecvTimeoutError::Disconnected);
        for (stream, bytes) in first.into_iter().chain(self.received.try_iter().take(4)) {
            take(stream, &bytes);
        }
        is_open
    }
}

fn forward(
    mut pipe: impl Read + Send + 'static,
    stream: Stream,
    sender: SyncSender<(Stream, Vec<u8>)>,
) -> io::Result<()> {
    let read = move || {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(count @ 1..) = pipe.read(&mut buffer)
            && sender.send((stream, buffer[..count].into())).is_ok()
        {}
    };
    thread::Builder::new().spawn(read).map(drop)
}
