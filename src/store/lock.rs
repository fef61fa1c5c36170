//! Keeps two runs out of one results file.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::error::in_use;
use crate::support::Problem;

/// The system's lock on a file beside the results, which ends with its process however that does.
/// A lock on the results themselves would shut readers out, and on some systems SQLite too.
pub(super) struct Lock {
    path: PathBuf,
    _held: Handle,
}

impl Lock {
    pub fn take(results: &Path) -> Result<Lock, Problem> {
        let unwritable = |error| Problem::unwritable(results, &error);
        let mut path = results.canonicalize().map_err(unwritable)?.into_os_string();
        path.push("-lock");
        loop {
            let file = File::options().append(true).create(true).open(&path).map_err(unwritable)?;
            // Any other error means that there are no locks of this kind. SQLite has its own.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Err(in_use(results, "another run"));
            }
            // Its last holder may have removed it since it was opened.
            let held = Handle::from_file(file).map_err(unwritable)?;
            if Handle::from_path(&path).is_ok_and(|present| present == held) {
                return Ok(Lock { path: path.into(), _held: held });
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}
