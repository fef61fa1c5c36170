//! Writes every output file, so that it replaces the old one whole or not at all.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use same_file::Handle;
use tempfile::NamedTempFile;

use super::{Problem, files};

const TEMP_PREFIX: &str = ".ttt-";
const TEMP_SUFFIX: &str = ".part";
/// A temporary file is written in one go, so one of this age belongs to no running command.
const ABANDONED_AFTER: Duration = Duration::from_secs(600);

/// Who may use a file. On Windows a file has the permissions of its folder.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Access {
    /// Whoever could use the old file, or else whoever the umask allows.
    Usual,
    /// The same, and a new file can be run.
    Executable,
    /// Its owner alone, for source, seeds, keys and marks.
    Private,
}

/// Writes a file, and the folders that lead to it. A file with these bytes is not written again.
pub(crate) fn write(path: &Path, bytes: &[u8], access: Access) -> Result<(), Problem> {
    write_with(path, bytes, access, true)
}

/// The same for one of thousands of files that can be made again. It does not wait for the disk,
/// so a power cut may empty the file, though a full disk or a kill cannot.
pub(crate) fn write_unsynced(path: &Path, bytes: &[u8], access: Access) -> Result<(), Problem> {
    write_with(path, bytes, access, false)
}

fn write_with(path: &Path, bytes: &[u8], access: Access, syncs: bool) -> Result<(), Problem> {
    let is_as_long = |old: fs::Metadata| old.is_file() && old.len() == bytes.len() as u64;
    let written =
        if path.metadata().is_ok_and(is_as_long) && fs::read(path).is_ok_and(|old| old == bytes) {
            restrict(path, access)
        } else {
            replace(path, access, syncs, |file| file.write_all(bytes))
        };
    written.map_err(|error| Problem::unwritable(path, &error))
}

/// Writes a file unless there is one, and tells whether it did.
pub(crate) fn write_new(path: &Path, bytes: &[u8], access: Access) -> Result<bool, Problem> {
    let attempt = || {
        let mut temp = temp_beside(path, access)?;
        temp.as_file_mut().write_all(bytes)?;
        match temp.persist_noclobber(path) {
            Err(failure) if failure.error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
            persisted => persisted.map(|_| true).map_err(|failure| failure.error),
        }
    };
    attempt().map_err(|error| Problem::unwritable(path, &error))
}

/// Replaces the file that `path` leads to with the rest of `source`.
pub(crate) fn copy(mut source: impl Read, path: &Path, access: Access) -> io::Result<()> {
    replace(path, access, true, |file| io::copy(&mut source, file).map(drop))
}

/// Has `fill` write a temporary file, and renames that to where `path` leads.
fn replace(
    path: &Path,
    access: Access,
    syncs: bool,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    if is_stream(path) {
        return fill(&mut open_existing(path)?);
    }
    let (target, old) = target_of(path)?;
    let mut temp = temp_beside(&target, access)?;
    fill(temp.as_file_mut())?;
    if let Some(old) = old {
        if access != Access::Private {
            // Some file systems have no permissions to set.
            _ = temp.as_file().set_permissions(old);
        }
        if syncs {
            // Else a power cut could keep the renaming and lose the bytes.
            temp.as_file().sync_data()?;
        }
    }
    temp.persist(target).map(drop).map_err(|failure| failure.error)
}

/// Finds out before a long job whether its output can be written, and changes no file.
pub(crate) fn check_writable(path: &Path) -> Result<(), Problem> {
    let attempt = || if is_stream(path) { Ok(()) } else { spool_for(path).map(drop) };
    attempt().map_err(|error| Problem::unwritable(path, &error))
}

/// Makes a folder for files that are named by students' ids. A new one is its owner's alone.
pub(crate) fn create_private_folder(path: &Path) -> Result<(), Problem> {
    let create = || fs::create_dir_all(path).and_then(|()| restrict(path, Access::Private));
    if path.is_dir() { Ok(()) } else { create().map_err(|error| Problem::unwritable(path, &error)) }
}

/// Takes away what others may do with an existing file or folder, if it is private.
pub(crate) fn restrict(path: &Path, access: Access) -> io::Result<()> {
    let permissions = path.metadata()?.permissions();
    #[cfg(unix)]
    if access == Access::Private {
        use std::os::unix::fs::PermissionsExt;
        // This fails for another user's file, and on a file system with no permissions.
        _ = fs::set_permissions(path, fs::Permissions::from_mode(permissions.mode() & 0o700));
    }
    #[cfg(not(unix))]
    let _ = (permissions, access);
    Ok(())
}

/// Whether this is a temporary file that a killed command left behind.
pub(crate) fn is_temp_file(path: &Path) -> bool {
    let name = files::file_name(path);
    name.starts_with(TEMP_PREFIX) && name.ends_with(TEMP_SUFFIX)
}

/// An output that is written piece by piece, and replaces the old one at [`Output::finish`].
pub(crate) struct Output {
    path: PathBuf,
    access: Access,
    /// The output itself if that is a stream. Else it has no name, so Ctrl-C leaves nothing.
    file: BufWriter<File>,
    is_stream: bool,
}

impl Output {
    pub fn create(path: &Path, access: Access) -> Result<Output, Problem> {
        let is_stream = is_stream(path);
        let file = if is_stream { open_existing(path) } else { spool_for(path) };
        let file = BufWriter::new(file.map_err(|error| Problem::unwritable(path, &error))?);
        Ok(Output { path: path.into(), access, file, is_stream })
    }

    /// Adds what `part` writes.
    #[inline]
    pub fn append(
        &mut self,
        part: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<(), Problem> {
        part(&mut self.file).map_err(|error| Problem::unwritable(&self.path, &error))
    }

    pub fn finish(self) -> Result<(), Problem> {
        let Output { path, access, file, is_stream } = self;
        let attempt = || {
            let mut spool = file.into_inner()?;
            if is_stream {
                return Ok(());
            }
            spool.rewind()?;
            copy(spool, &path, access)
        };
        attempt().map_err(|error| Problem::unwritable(&path, &error))
    }
}

/// Whether `path` is a pipe, a device or our own standard output, none of which can be replaced.
fn is_stream(path: &Path) -> bool {
    let is_ours = || {
        let ours = [Handle::stdout(), Handle::stderr()];
        Handle::from_path(path).is_ok_and(|file| ours.into_iter().flatten().any(|it| it == file))
    };
    path.metadata().is_ok_and(|file| !file.is_dir() && (!file.is_file() || is_ours()))
}

fn open_existing(path: &Path) -> io::Result<File> {
    File::options().append(true).open(path)
}

/// Where `path` leads, and the permissions of the file there. A read-only file is refused.
fn target_of(path: &Path) -> io::Result<(PathBuf, Option<fs::Permissions>)> {
    match open_existing(path) {
        Ok(old) => Ok((path.canonicalize()?, Some(old.metadata()?.permissions()))),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok((path.into(), None)),
        Err(error) => Err(error),
    }
}

fn spool_for(path: &Path) -> io::Result<File> {
    tempfile::tempfile_in(folder_for(&target_of(path)?.0)?)
}

/// The folder that holds `path`, which is made if it is missing.
fn folder_for(path: &Path) -> io::Result<PathBuf> {
    let folder = Path::new(".").join(path.parent().unwrap_or(Path::new("")));
    fs::create_dir_all(&folder).map(|()| folder)
}

fn temp_beside(path: &Path, access: Access) -> io::Result<NamedTempFile> {
    let mut options = File::options();
    options.write(true).create_new(true);
    let mode = match access {
        Access::Usual => 0o666,
        Access::Executable => 0o777,
        Access::Private => 0o600,
    };
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, mode);
    #[cfg(not(unix))]
    let _ = mode;
    let mut builder = tempfile::Builder::new();
    builder.prefix(TEMP_PREFIX).suffix(TEMP_SUFFIX);
    let folder = folder_for(path)?;
    remove_abandoned(&folder);
    builder.make_in(folder, |temp| options.open(temp))
}

/// Removes the temporary files of killed commands. A folder is searched once, since thousands of
/// files may be written into it.
fn remove_abandoned(folder: &Path) {
    static SEARCHED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !SEARCHED.lock().is_ok_and(|mut searched| searched.insert(folder.into())) {
        return;
    }
    let age = |path: &Path| path.metadata().ok()?.modified().ok()?.elapsed().ok();
    for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        if is_temp_file(&path) && age(&path) > Some(ABANDONED_AFTER) {
            _ = fs::remove_file(path);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(folder: &Path) -> Vec<String> {
        fs::read_dir(folder).unwrap().map(|it| files::file_name(&it.unwrap().path())).collect()
    }

    #[test]
    fn a_failed_or_abandoned_output_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("marks.csv");
        write(&path, b"old", Access::Usual).unwrap();

        let half = |file: &mut File| {
            file.write_all(b"ne")?;
            Err(io::ErrorKind::StorageFull.into())
        };
        assert!(replace(&path, Access::Usual, true, half).is_err());
        let mut abandoned = Output::create(&path, Access::Usual).unwrap();
        abandoned.append(|file| file.write_all(&[b'x'; 100_000])).unwrap();
        assert!(!write_new(&path, b"new", Access::Usual).unwrap());
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(names(folder.path()), ["marks.csv"]);

        abandoned.finish().unwrap();
        assert_eq!(fs::read(&path).unwrap(), [b'x'; 100_000]);
    }

    #[test]
    fn the_next_write_removes_what_a_killed_command_left_long_ago() {
        let folder = tempfile::tempdir().unwrap();
        let now = std::time::SystemTime::now();
        let then = now - 2 * ABANDONED_AFTER;
        for (name, time) in [(".ttt-a.part", then), (".ttt-b.part", now), ("own.part", then)] {
            File::create(folder.path().join(name)).unwrap().set_modified(time).unwrap();
        }
        write(&folder.path().join("new"), b"new", Access::Usual).unwrap();
        let mut left = names(folder.path());
        left.sort();
        assert_eq!(left, [".ttt-b.part", "new", "own.part"]);
    }

    #[cfg(unix)]
    #[test]
    fn links_and_permissions_stay_but_a_private_file_is_closed_to_others() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (file, link) = (folder.path().join("file"), folder.path().join("link"));
        let mode = || file.metadata().unwrap().permissions().mode() & 0o777;
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o664)).unwrap();
        symlink(&file, &link).unwrap();

        write(&link, b"new", Access::Usual).unwrap();
        assert_eq!((fs::read(&file).unwrap(), mode()), (b"new".into(), 0o664));
        assert!(link.is_symlink());
        for bytes in [b"new", b"key"] {
            fs::set_permissions(&file, fs::Permissions::from_mode(0o664)).unwrap();
            write(&link, bytes, Access::Private).unwrap();
            assert_eq!(mode(), 0o600);
        }
    }
}
