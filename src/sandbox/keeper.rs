//! The process between `ttt` and an external program. It ends the program, and all that the program
//! has started, when either the program or `ttt` ends, even if `ttt` is killed.
//!
//! A keeper is this same executable. It hands its own three streams to the program, and never
//! reads them.

use std::env;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{self, Child, Command, ExitCode, Stdio};

/// The argument that makes this program a keeper.
pub(crate) const ARGUMENT: &str = "--keeper";
/// Holds the id of the `ttt` that started it. Arguments alone therefore run no command.
const PARENT_VARIABLE: &str = "TTT_KEEPER_FOR";
/// A keeper's exit status is its program's, or this plus the signal that ended the program.
pub(crate) const SIGNALLED: i32 = 128;

/// The executable of this process.
pub(crate) fn own_executable() -> io::Result<PathBuf> {
    let path = env::current_exe()?;
    // The file may have been replaced while this process ran.
    Ok(if cfg!(target_os = "linux") && !path.exists() { "/proc/self/exe".into() } else { path })
}

/// Keeps Ctrl-C from reaching the process, where it would be taken for a bot's crash.
pub(crate) fn in_own_group(command: &mut Command) -> &mut Command {
    #[cfg(windows)]
    return std::os::windows::process::CommandExt::creation_flags(
        command,
        windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP,
    );
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0)
}

/// Starts a program in `folder`, with pipes for its streams. Gives its keeper.
pub(crate) fn start(program: &Path, arguments: &[String], folder: &Path) -> io::Result<Child> {
    let mut command = Command::new(own_executable()?);
    command.arg(ARGUMENT).arg(program).args(arguments).current_dir(folder);
    command.env(PARENT_VARIABLE, process::id().to_string());
    in_own_group(&mut command).stdin(Stdio::piped()).stdout(Stdio::piped());
    command.stderr(Stdio::piped()).spawn()
}

/// Ends a program whose input has been closed, and gives its keeper's exit status.
pub(crate) fn stop(keeper: &mut Child) -> Option<i32> {
    // On Unix, closing the input was the order to stop.
    if cfg!(windows) {
        _ = keeper.kill();
    }
    keeper.wait().ok()?.code()
}

/// The keeper's main function.
pub(crate) fn serve() -> ExitCode {
    let (mut words, parent) = (env::args_os().skip(2), env::var(PARENT_VARIABLE).ok());
    let (Some(program), Some(parent)) = (words.next(), parent.and_then(|id| id.parse().ok()))
    else {
        eprintln!("only ttt itself starts keepers");
        return ExitCode::from(2);
    };
    let mut command = Command::new(&program);
    command.args(words).env_remove(PARENT_VARIABLE);
    process::exit(keep(&mut command, parent).unwrap_or_else(|error| {
        eprintln!("cannot start {}: {error}", program.display());
        127
    }))
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "signals")]
fn keep(command: &mut Command, _parent: u32) -> io::Result<i32> {
    use rustix::event::{PollFd, PollFlags, poll};
    use rustix::process::{self, Pid, Signal, WaitOptions};

    #[cfg(target_os = "linux")]
    {
        // The program's orphans then become children of this process.
        _ = process::set_child_subreaper(Some(process::getpid()));
        let die_with_keeper = || Ok(process::set_parent_process_death_signal(Some(Signal::KILL))?);
        // SAFETY: the closure makes one system call, and allocates nothing.
        unsafe { std::os::unix::process::CommandExt::pre_exec(command, die_with_keeper) };
    }
    let program = Pid::from_child(&in_own_group(command).spawn()?);
    // `killall ttt` must leave this process to clean up.
    for signal in [libc::SIGHUP, libc::SIGINT, libc::SIGTERM] {
        // SAFETY: no handler is installed.
        unsafe { libc::signal(signal, libc::SIG_IGN) };
    }
    let watcher = std::thread::Builder::new().spawn(move || {
        let input = io::stdin();
        let mut watched = [PollFd::new(&input, PollFlags::HUP)];
        while watched[0].revents().is_empty() {
            _ = poll(&mut watched, None);
        }
        _ = process::kill_process(program, Signal::KILL);
    });
    let mut status = None;
    while watcher.is_ok()
        && status.is_none()
        && let Ok(ended) = rustix::io::retry_on_intr(|| process::wait(WaitOptions::empty()))
    {
        status = ended.filter(|(child, _)| *child == program).map(|(_, status)| status);
    }
    _ = process::kill_process_group(program, Signal::KILL);
    #[cfg(target_os = "linux")]
    kill_orphans();
    watcher?;
    let signalled = status.and_then(|it| it.terminating_signal()).map(|it| SIGNALLED + it);
    Ok(signalled.or(status.and_then(|it| it.exit_status())).unwrap_or(1))
}

/// Ends the descendants that have left the program's group, a generation at a time.
#[cfg(target_os = "linux")]
fn kill_orphans() {
    use rustix::process::{self, Pid, Signal, WaitOptions};

    let own_id = std::process::id().to_string();
    let child = |entry: std::fs::DirEntry| {
        let id = entry.file_name().to_str()?.parse().ok()?;
        let stat = std::fs::read(entry.path().join("stat")).ok()?;
        // After the name, which may hold anything, come the state and the parent.
        let fields = stat.rsplit(|&byte| byte == b')').next()?;
        let parent = fields.split(|&byte| byte == b' ').nth(2)?;
        Pid::from_raw(id).filter(|_| parent == own_id.as_bytes())
    };
    // This fails once there are no children.
    while let Ok(ended) = process::wait(WaitOptions::NOHANG) {
        if ended.is_none() {
            let children = std::fs::read_dir("/proc").into_iter().flatten().flatten();
            let kill = |child: &Pid| process::kill_process(*child, Signal::KILL).is_ok();
            if children.filter_map(child).filter(kill).count() == 0 {
                return;
            }
            _ = process::wait(WaitOptions::empty());
        }
    }
}

/// This process joins a job that its descendants cannot leave, and that ends them when it ends.
#[cfg(windows)]
#[expect(unsafe_code, reason = "job objects")]
fn keep(command: &mut Command, parent: u32) -> io::Result<i32> {
    use std::os::windows::io::AsRawHandle;
    use std::ptr::null;

    use windows_sys::Win32::System::JobObjects as jobs;
    use windows_sys::Win32::System::Threading as threading;

    let mut limits = jobs::JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags = jobs::JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        | jobs::JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    let (class, size) = (jobs::JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
    // SAFETY: `limits` is of this class and size, and a null handle only makes a call fail. The
    // handles stay open until the process ends.
    let parent = unsafe {
        let job = jobs::CreateJobObjectW(null(), null());
        let parent = threading::OpenProcess(threading::PROCESS_SYNCHRONIZE, 0, parent);
        let is_ready = !parent.is_null()
            && jobs::SetInformationJobObject(job, class, (&raw const limits).cast(), size) != 0
            && jobs::AssignProcessToJobObject(job, threading::GetCurrentProcess()) != 0;
        is_ready.then_some(parent).ok_or_else(io::Error::last_os_error)?
    };
    let mut program = command.spawn()?;
    let either = [parent, program.as_raw_handle()];
    // SAFETY: both handles are open.
    unsafe { threading::WaitForMultipleObjects(2, either.as_ptr(), 0, threading::INFINITE) };
    Ok(program.try_wait()?.and_then(|status| status.code()).unwrap_or(1))
}
