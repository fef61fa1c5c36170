//! Starts a worker, talks to it, and finds out why it died.

use std::env;
use std::io::{self, BufReader};
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;

use super::protocol::{self, CallId, Request};
use super::status_page::{StatusFile, WorkerStatus};
use crate::bots::Program;
use crate::executor::GameConfig;
use crate::executor::error::{SystemLimit, WorkerError};
use crate::sandbox::keeper;
use crate::support::text;

/// A command, such as an emulator, through which workers are started.
const WRAPPER_VARIABLE: &str = "TTT_WORKER_WRAPPER";

/// A running worker. Dropping it ends the process.
pub(in crate::executor) struct Process {
    /// The program that it holds for each entrant.
    known: Vec<Option<Program>>,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    supervisor: Supervisor,
    started: Instant,
}

/// The thread that owns the child. Linux ends a worker when the thread that started it ends.
struct Supervisor(Option<(Sender<()>, JoinHandle<ExitInfo>)>);

/// How a process ended.
#[derive(Default)]
struct ExitInfo {
    status: Option<ExitStatus>,
    reading: WorkerStatus,
    /// Whether it was killed for giving no sign of life.
    was_silent: bool,
}

/// Why a worker stopped answering.
pub(super) struct WorkerExit {
    pub cause: Cause,
    pub details: String,
}

pub(super) enum Cause {
    /// A script took more CPU time than the rules allow.
    Overdue(CallId),
    /// The process itself failed while a script ran.
    Crashed(CallId),
    Limit(SystemLimit),
    /// It was killed or stopped from outside, or failed with no script running.
    Unknown,
}

impl Process {
    pub fn start(config: &GameConfig) -> Result<Process, WorkerError> {
        let timeout =
            config.limits.cpu_time().clamp(Duration::from_secs(3), Duration::from_secs(10));
        let ((started, pipes), (stop, stopped)) = (mpsc::channel(), mpsc::channel());
        let supervisor = thread::Builder::new().spawn(move || match spawn() {
            Ok((mut child, status_page)) => {
                _ = started.send(
                    child
                        .stdin
                        .take()
                        .zip(child.stdout.take())
                        .ok_or(io::ErrorKind::BrokenPipe.into()),
                );
                supervise(child, status_page, &stopped, timeout)
            }
            Err(error) => {
                _ = started.send(Err(error));
                ExitInfo::default()
            }
        });
        let supervisor = Supervisor(Some((stop, supervisor?)));
        let (mut input, output) = pipes.recv().map_err(io::Error::other).flatten()?;
        // If the worker is dead already, the next message finds that out.
        _ = protocol::send(&mut input, config);
        Ok(Process {
            started: Instant::now(),
            known: Vec::new(),
            input,
            output: BufReader::new(output),
            supervisor,
        })
    }

    /// Sends an entrant's program unless the process has it, and tells whether it did.
    #[inline]
    pub fn enter(&mut self, entrant: usize, program: &Program) -> io::Result<bool> {
        self.known.resize(self.known.len().max(entrant + 1), None);
        let is_new = self.known[entrant].as_ref() != Some(program);
        if is_new {
            self.send(&Request::Enter { entrant, program: program.clone() })?;
            self.known[entrant] = Some(program.clone());
        }
        Ok(is_new)
    }

    fn send(&mut self, request: &Request) -> io::Result<()> {
        protocol::send(&mut self.input, request)
    }

    pub fn ask<T: DeserializeOwned>(&mut self, request: &Request) -> io::Result<T> {
        self.send(request)?;
        protocol::receive(&mut self.output)
    }

    /// Ends a worker that has failed with `error`.
    pub(super) fn reap(mut self, error: &io::Error) -> WorkerExit {
        let ExitInfo { status, reading, was_silent } = self.supervisor.stop();
        let has_hung_up =
            matches!(error.kind(), io::ErrorKind::UnexpectedEof | io::ErrorKind::BrokenPipe);
        let own_status = status.filter(|_| has_hung_up && !was_silent);
        let cause = if let Some(call) = reading.overdue {
            Cause::Overdue(call)
        } else if let Some(limit) =
            own_status.and_then(|it| exceeded_limit(it, self.started.elapsed()))
        {
            Cause::Limit(limit)
        } else {
            let call = reading.running.filter(|_| own_status.is_some_and(is_crash));
            call.map_or(Cause::Unknown, Cause::Crashed)
        };
        let status = status.map_or("no exit status".into(), |status| status.to_string());
        let details = text::one_line(&format!("{error}; {status}; {}", reading.error_output), 500);
        WorkerExit { cause, details }
    }
}

/// Whether a process ended by a failure of its own, and not by a signal from outside.
fn is_crash(status: ExitStatus) -> bool {
    #[cfg(unix)]
    let is_fault = {
        use rustix::process::Signal;
        let faults =
            [Signal::SEGV, Signal::BUS, Signal::ILL, Signal::FPE, Signal::ABORT, Signal::TRAP];
        signal_of(status).is_some_and(|signal| faults.contains(&signal))
    };
    // The codes of Windows' exceptions have their top bit set.
    #[cfg(not(unix))]
    let is_fault = status.code().is_some_and(i32::is_negative);
    is_fault || status.code() == Some(super::serve::PANICKED)
}

#[cfg(unix)]
fn signal_of(status: ExitStatus) -> Option<rustix::process::Signal> {
    rustix::process::Signal::from_named_raw(std::os::unix::process::ExitStatusExt::signal(&status)?)
}

/// The limit in force that ends a process of this age in this way.
#[cfg(unix)]
fn exceeded_limit(status: ExitStatus, age: Duration) -> Option<SystemLimit> {
    use rustix::process::{Resource, Signal, getrlimit};
    match signal_of(status)? {
        Signal::XCPU | Signal::KILL => {
            let limit = getrlimit(Resource::Cpu).current;
            limit.filter(|&seconds| age.as_secs() + 1 >= seconds).map(SystemLimit::CpuSeconds)
        }
        // A failed allocation aborts, which looks like any other crash.
        _ if is_crash(status) => {
            let limits = [Resource::As, Resource::Data].map(|it| getrlimit(it).current);
            limits.into_iter().flatten().min().map(|bytes| SystemLimit::Megabytes(bytes >> 20))
        }
        _ => None,
    }
}

#[cfg(not(unix))]
fn exceeded_limit(_: ExitStatus, _: Duration) -> Option<SystemLimit> {
    None
}

impl Supervisor {
    fn stop(&mut self) -> ExitInfo {
        let thread = self.0.take().map(|(_hangs_up_when_dropped, thread)| thread);
        thread.and_then(|thread| thread.join().ok()).unwrap_or_default()
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        self.stop();
    }
}

fn spawn() -> io::Result<(Child, StatusFile)> {
    let program = keeper::own_executable()?;
    let wrapper = env::var(WRAPPER_VARIABLE).unwrap_or_default();
    let mut words = wrapper.split_whitespace().map(Into::into).chain([program]);
    let mut command = Command::new(words.next().unwrap_or_default());
    keeper::in_own_group(&mut command).args(words).arg(super::ARGUMENT);
    if cfg!(unix) && wrapper.is_empty() {
        let libraries = env::var_os("LD_LIBRARY_PATH").map(|path| ("LD_LIBRARY_PATH", path));
        command.env_clear().envs(libraries);
    }
    let (status_page, shared) = StatusFile::new()?;
    Ok((command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(shared).spawn()?, status_page))
}

/// Waits until it is stopped, or the worker's own watchdog has been silent for `timeout`.
/// That is counted in polls, so that a laptop's sleep does not count as silence.
fn supervise(
    mut child: Child,
    mut status_page: StatusFile,
    stopped: &Receiver<()>,
    timeout: Duration,
) -> ExitInfo {
    const POLL_INTERVAL: Duration = Duration::from_millis(250);
    let (mut heartbeat, mut silence) = (0, Duration::ZERO);
    while silence < timeout && stopped.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout)
    {
        let latest = status_page.read().map_or(heartbeat, |reading| reading.heartbeat);
        silence = if latest == heartbeat { silence + POLL_INTERVAL } else { Duration::ZERO };
        heartbeat = latest;
    }
    _ = child.kill();
    let status = child.wait().ok();
    ExitInfo {
        status,
        reading: status_page.read().unwrap_or_default(),
        was_silent: silence >= timeout,
    }
}
