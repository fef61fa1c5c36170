//! Lock files, which keep a second process out.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;

use same_file::Handle;

/// Creates and locks a file, which the holder may delete when it is done. `None` if another process
/// holds the lock. On a file system with no locks, the file is only opened.
pub(crate) fn try_lock(path: &Path) -> io::Result<Option<Handle>> {
    loop {
        let file = File::options().append(true).create(true).open(path)?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Ok(None);
        }
        // Its last holder may have removed it since it was opened.
        let held = Handle::from_file(file)?;
        if Handle::from_path(path).is_ok_and(|present| present == held) {
            return Ok(Some(held));
        }
    }
}
