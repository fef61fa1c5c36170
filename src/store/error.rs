//! What can go wrong with a results file, and what to do about it.

use std::fmt::Display;
use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;

use rusqlite::{ErrorCode, ffi};

use crate::support::{Problem, files};

/// What can go wrong within an open file. [`explain`] adds its name.
#[derive(Debug, thiserror::Error)]
pub(super) enum StoreError {
    #[error(transparent)]
    Sql(#[from] rusqlite::Error),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error("{0}")]
    Damage(&'static str),
}

pub(super) fn explain(path: &Path, cause: StoreError) -> Problem {
    let StoreError::Sql(rusqlite::Error::SqliteFailure(error, _)) = &cause else {
        return damaged(path, cause);
    };
    let lock_failures = [ffi::SQLITE_IOERR_LOCK, ffi::SQLITE_IOERR_RDLOCK];
    match error.code {
        _ if lock_failures.contains(&error.extended_code.get()) => without_locks(path),
        // SQLite takes some refusals to lock at all for another's lock.
        ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked if lacks_locks(path) => {
            without_locks(path)
        }
        ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked => in_use(path, "another program"),
        ErrorCode::DiskFull | ErrorCode::SystemIoFailure => {
            Problem::new(format!("cannot continue with {}: {cause}", path.display())).help(
                "make room on the disk, then run the same command again: the games so far are kept",
            )
        }
        ErrorCode::OutOfMemory => {
            Problem::new(format!("cannot continue with {}: {cause}", path.display()))
                .help("close other programs, or raise the limit on memory (ulimit -v)")
        }
        ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied => {
            Problem::unwritable(path, &io::ErrorKind::PermissionDenied.into())
        }
        _ => damaged(path, cause),
    }
}

fn lacks_locks(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::Error(_))))
}

fn without_locks(path: &Path) -> Problem {
    Problem::new(format!("cannot use {}: its file system has no locks", path.display())).help(
        "keep the results file on a local disk, as with --results /tmp/class.db, and copy it \
         afterwards; or ask for locks to be switched on (lockd for NFS, the flock option for Lustre)",
    )
}

pub(super) fn unreadable(path: &Path, error: &io::Error) -> Problem {
    let title =
        format!("cannot read the results file {}: {}", path.display(), files::reason(error));
    let near = (!path.exists()).then(|| files::near_miss(path)).flatten();
    Problem::new(title).help(near.unwrap_or("name a file such as results/class.db".into()))
}

pub(super) fn damaged(path: &Path, why: impl Display) -> Problem {
    Problem::new(format!("the results file {} is damaged: {why}", path.display())).help(
        "restore it from a backup, or move it away and run the match again with the same seed",
    )
}

pub(super) fn in_use(path: &Path, user: &str) -> Problem {
    Problem::new(format!("the results file {} is in use by {user}", path.display()))
        .help("wait for that to end, or choose another file")
}
