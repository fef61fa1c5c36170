//! Keeps two runs out of one results file.

use std::fs;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::error::in_use;
use crate::support::{Problem, lock};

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
        let held = lock::try_lock(path.as_ref()).map_err(unwritable)?;
        Ok(Lock { path: path.into(), _held: held.ok_or_else(|| in_use(results, "another run"))? })
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}
