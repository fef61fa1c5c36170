//! What a worker asks of the operating system: a page shared with its parent, and confinement.
//!
//! Each restriction is taken where the system has it. Lua has no way to the outside in any case,
//! so they only guard against a fault in the VM itself.

use std::fs::File;
use std::io;
use std::sync::atomic::AtomicU64;

/// A file that has no name and vanishes with its last user.
pub(crate) fn nameless_file() -> io::Result<File> {
    // In memory where possible, so that a full disk does not stop workers from starting.
    #[cfg(target_os = "linux")]
    if let Ok(file) = rustix::fs::memfd_create("ttt", rustix::fs::MemfdFlags::CLOEXEC) {
        return Ok(file.into());
    }
    tempfile::tempfile()
}

/// Maps the start of the file that is this process's standard error, for the rest of its life.
#[expect(unsafe_code, reason = "shared memory")]
pub(crate) fn share_standard_error(bytes: usize) -> io::Result<&'static [AtomicU64]> {
    let map =
        std::mem::ManuallyDrop::new(memmap2::MmapOptions::new().len(bytes).map_raw(&io::stderr())?);
    // SAFETY: the map is page-aligned, this long and never unmapped. The parent sized the file,
    // and only reads it.
    Ok(unsafe { std::slice::from_raw_parts(map.as_mut_ptr().cast(), bytes / size_of::<u64>()) })
}

/// Gives up files and the network. It must come before any thread is started, as each inherits it.
pub(crate) fn drop_file_access() {
    #[cfg(target_os = "linux")]
    linux::drop_file_access();
}

/// Gives up every system call that playing does not need, in all threads. They must be running.
pub(crate) fn restrict_system_calls() {
    #[cfg(target_os = "linux")]
    drop(linux::filter_system_calls());
}

#[cfg(target_os = "linux")]
mod linux {
    use std::collections::BTreeMap;
    use std::error::Error;

    use landlock::{ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, Scope};
    use rustix::process::{Resource, Rlimit, Signal, set_parent_process_death_signal, setrlimit};
    use seccompiler::{
        BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
        SeccompRule,
    };

    pub fn drop_file_access() {
        // This reaches even a worker that is stopped, and so cannot see its input close.
        _ = set_parent_process_death_signal(Some(Signal::KILL));
        _ = deny_everything_with_landlock();
        for (resource, most) in
            [(Resource::Core, 0), (Resource::Fsize, 4096), (Resource::Nofile, 0)]
        {
            _ = setrlimit(resource, Rlimit { current: Some(most), maximum: Some(most) });
        }
    }

    fn deny_everything_with_landlock() -> Result<(), landlock::RulesetError> {
        let ruleset = Ruleset::default()
            .handle_access(AccessFs::from_all(ABI::V6))?
            .handle_access(AccessNet::from_all(ABI::V6))?
            .scope(Scope::from_all(ABI::V6))?;
        ruleset.create()?.restrict_self().map(drop)
    }

    pub fn filter_system_calls() -> Result<(), Box<dyn Error>> {
        let only_if = |argument, test, value| -> Result<_, Box<dyn Error>> {
            let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value)?;
            Ok(vec![SeccompRule::new(vec![condition])?])
        };
        let anonymous = libc::MAP_ANONYMOUS as u64;
        let mut allowed = BTreeMap::from([
            (libc::SYS_read, only_if(0, SeccompCmpOp::Eq, 0)?),
            (libc::SYS_write, only_if(0, SeccompCmpOp::Le, 2)?),
            (libc::SYS_writev, only_if(0, SeccompCmpOp::Le, 2)?),
            (libc::SYS_mmap, only_if(3, SeccompCmpOp::MaskedEq(anonymous), anonymous)?),
        ]);
        let memory = [
            libc::SYS_brk,
            libc::SYS_madvise,
            libc::SYS_mprotect,
            libc::SYS_mremap,
            libc::SYS_munmap,
        ];
        let waiting = [
            libc::SYS_futex,
            libc::SYS_sched_yield,
            libc::SYS_nanosleep,
            libc::SYS_clock_nanosleep,
        ];
        let ending =
            [libc::SYS_exit, libc::SYS_exit_group, libc::SYS_sigaltstack, libc::SYS_rt_sigaction];
        let signals = [libc::SYS_rt_sigprocmask, libc::SYS_rt_sigreturn, libc::SYS_restart_syscall];
        let others = [libc::SYS_clock_gettime, libc::SYS_getrandom];
        let always = [&memory[..], &waiting, &ending, &signals, &others].concat();
        allowed.extend(always.into_iter().map(|call| (call, Vec::new())));
        let refusal = SeccompAction::Errno(libc::EPERM as u32);
        let filter = SeccompFilter::new(
            allowed,
            refusal,
            SeccompAction::Allow,
            std::env::consts::ARCH.try_into()?,
        )?;
        Ok(seccompiler::apply_filter_all_threads(&BpfProgram::try_from(filter)?)?)
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::net::TcpListener;
    use std::process::Command;

    /// Confinement cannot be undone, so this test runs itself again in a process of its own.
    #[test]
    fn a_confined_process_opens_no_file_socket_or_program() {
        let this = std::env::current_exe().unwrap();
        let attempts = || {
            let file = std::fs::File::open(&this).is_ok();
            [
                file,
                TcpListener::bind("127.0.0.1:0").is_ok(),
                Command::new(&this).arg("--list").output().is_ok(),
            ]
        };
        match std::env::var("CONFINE_WITH").as_deref() {
            Ok("files") => super::drop_file_access(),
            Ok(_) => super::restrict_system_calls(),
            Err(_) => {
                assert_eq!(attempts(), [true; 3]);
                for means in ["files", "system calls"] {
                    let name = "a_confined_process_opens_no_file_socket_or_program";
                    let status = Command::new(&this)
                        .arg(name)
                        .env("CONFINE_WITH", means)
                        .output()
                        .unwrap()
                        .status;
                    assert_eq!(status.code(), Some(42), "{means}");
                }
                return;
            }
        }
        std::process::exit(if attempts() == [false; 3] { 42 } else { 1 });
    }
}
