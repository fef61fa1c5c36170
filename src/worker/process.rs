//! Starts a worker, talks to it, and finds out why it died.

use std::env;
use std::io::{self, BufReader};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use serde::de::DeserializeOwned;

use super::beacon::BeaconFile;
use super::protocol::{self, Forced, Request};
use crate::arbiter::Reason;
use crate::players::Terms;
use crate::text;

/// A command, such as an emulator, through which workers are started.
const WRAPPER_VARIABLE: &str = "TTT_WORKER_WRAPPER";
/// How many workers in a row may fail with no bot to blame.
pub(super) const ATTEMPTS: usize = 5;

/// Workers cannot run at all, whatever the bots do.
#[derive(Debug, thiserror::Error)]
#[error("cannot run Lua bots: {0}")]
pub(crate) struct WorkerError(pub(super) String);

/// A running worker. Dropping it ends the process.
pub(super) struct Process {
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    warden: Warden,
}

/// The thread that owns the child. Linux ends a worker when the thread that started it ends.
struct Warden(Option<(Sender<()>, JoinHandle<Death>)>);

/// Why a worker stopped answering.
#[derive(Default)]
pub(super) struct Death {
    /// The forfeit of the script that was running, if one was.
    pub blame: Option<Forced>,
    pub account: String,
}

impl Process {
    pub fn start(terms: &Terms) -> Result<Process, WorkerError> {
        let failed =
            |error: io::Error| WorkerError(format!("a worker process did not start: {error}"));
        let patience =
            terms.limits.cpu_time().clamp(Duration::from_secs(3), Duration::from_secs(10));
        let ((started, pipes), (dismiss, dismissed)) = (mpsc::channel(), mpsc::channel());
        let warden = thread::Builder::new().spawn(move || match spawn() {
            Ok((mut child, beacon)) => {
                _ = started.send(
                    child
                        .stdin
                        .take()
                        .zip(child.stdout.take())
                        .ok_or(io::ErrorKind::BrokenPipe.into()),
                );
                guard(child, beacon, &dismissed, patience)
            }
            Err(error) => {
                _ = started.send(Err(error));
                Death::default()
            }
        });
        let warden = Warden(Some((dismiss, warden.map_err(failed)?)));
        let (mut input, output) =
            pipes.recv().map_err(io::Error::other).flatten().map_err(failed)?;
        // If the worker is dead already, the next message finds that out.
        _ = protocol::send(&mut input, terms);
        Ok(Process { input, output: BufReader::new(output), warden })
    }

    pub fn send(&mut self, request: &Request) -> io::Result<()> {
        protocol::send(&mut self.input, request)
    }

    pub fn ask<T: DeserializeOwned>(&mut self, request: &Request) -> io::Result<T> {
        self.send(request)?;
        protocol::receive(&mut self.output)
    }

    /// Ends a worker that has failed with `error`.
    pub fn bury(mut self, error: &io::Error) -> Death {
        let death = self.warden.dismiss();
        Death { account: text::one_line(&format!("{error}; {}", death.account), 500), ..death }
    }
}

impl Warden {
    fn dismiss(&mut self) -> Death {
        let thread = self.0.take().map(|(_hangs_up_when_dropped, thread)| thread);
        thread.and_then(|thread| thread.join().ok()).unwrap_or_default()
    }
}

impl Drop for Warden {
    fn drop(&mut self) {
        self.dismiss();
    }
}

fn spawn() -> io::Result<(Child, BeaconFile)> {
    let mut program = env::current_exe()?;
    if cfg!(target_os = "linux") && !program.exists() {
        // The file was replaced while this process ran.
        program = "/proc/self/exe".into();
    }
    let wrapper = env::var(WRAPPER_VARIABLE).unwrap_or_default();
    let mut words = wrapper.split_whitespace().map(Into::into).chain([program]);
    let mut command = Command::new(words.next().unwrap_or_default());
    command.args(words).arg(super::ARGUMENT);
    // In its own group, Ctrl-C does not reach it, and is not taken for a bot's crash.
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(
            &mut command,
            CREATE_NEW_PROCESS_GROUP,
        );
    }
    #[cfg(unix)]
    {
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        if wrapper.is_empty() {
            command
                .env_clear()
                .envs(env::var_os("LD_LIBRARY_PATH").map(|path| ("LD_LIBRARY_PATH", path)));
        }
    }
    let (beacon, shared) = BeaconFile::new()?;
    Ok((command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(shared).spawn()?, beacon))
}

/// Waits until it is dismissed, or the worker's own watchdog has been silent for `patience`.
/// That is counted in rounds, so that a laptop's sleep is no silence.
fn guard(
    mut child: Child,
    mut beacon: BeaconFile,
    dismissed: &Receiver<()>,
    patience: Duration,
) -> Death {
    const ROUND: Duration = Duration::from_millis(250);
    let (mut pulse, mut silence) = (0, Duration::ZERO);
    while silence < patience && dismissed.recv_timeout(ROUND) == Err(RecvTimeoutError::Timeout) {
        let latest = beacon.read().map_or(pulse, |reading| reading.pulse);
        silence = if latest == pulse { silence + ROUND } else { Duration::ZERO };
        pulse = latest;
    }
    _ = child.kill();
    let status = child.wait().map_or_else(|error| error.to_string(), |status| status.to_string());
    let reading = beacon.read().unwrap_or_default();
    let reason = if reading.overdue.is_some() || silence >= patience {
        Reason::Clock
    } else {
        Reason::Crash
    };
    Death {
        blame: reading.overdue.or(reading.running).map(|moment| Forced { moment, reason }),
        account: format!("{status}; {}", reading.last_words),
    }
}
