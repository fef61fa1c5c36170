//! Stands in for a file system that has no locks.

use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

/// Has this thread, and what it starts, get the answer of a file system that has no locks.
pub fn lose_locks() {
    let is = |command: i32| {
        let test =
            SeccompCondition::new(1, SeccompCmpArgLen::Dword, SeccompCmpOp::Eq, command as u64);
        SeccompRule::new(vec![test.unwrap()]).unwrap()
    };
    let locks = [libc::F_GETLK, libc::F_SETLK, libc::F_SETLKW].map(is);
    let calls = [(libc::SYS_flock, vec![]), (libc::SYS_fcntl, locks.into())];
    let (refusal, arch) = (SeccompAction::Errno(libc::ENOLCK as u32), std::env::consts::ARCH);
    let filter =
        SeccompFilter::new(calls.into(), SeccompAction::Allow, refusal, arch.try_into().unwrap());
    seccompiler::apply_filter(&BpfProgram::try_from(filter.unwrap()).unwrap()).unwrap();
}
