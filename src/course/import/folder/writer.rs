//! Every change that an import makes to a class's folder. Each is made whole or not at all.

use std::fs::{self, DirBuilder};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;
use walkdir::WalkDir;

use super::attempt::STORE;
use crate::config::class_folder::UNFINISHED;
use crate::course::import::{Note, names};
use crate::support::output::{self, Access};
use crate::support::{Problem, files, lock};

/// Ends the name of what is set aside, which is then no script. A number may follow.
const SET_ASIDE: &str = ".set-aside";

/// A class's folder, which is marked as unfinished until [`ClassWriter::finish`].
pub(super) struct ClassWriter {
    root: PathBuf,
    /// The marker file, locked to keep a second import out.
    _marker: Handle,
}

impl ClassWriter {
    pub fn start(root: &Path) -> Result<ClassWriter, Problem> {
        change(root, || make_private_root(root))?;
        let marker = root.join(UNFINISHED);
        let was_interrupted = marker.exists();
        let Some(_marker) = change(&marker, || lock::try_lock(&marker))? else {
            let title = format!("another import into {} is running", root.display());
            return Err(Problem::new(title).help("wait until it ends"));
        };
        let writer = ClassWriter { root: root.into(), _marker };
        if was_interrupted {
            let walks = [WalkDir::new(root).max_depth(1), WalkDir::new(writer.path(STORE))];
            let mut temporary =
                walks.into_iter().flatten().flatten().filter(|it| output::is_temp_file(it.path()));
            temporary.try_for_each(|file| writer.remove(file.path()))?;
        }
        Ok(writer)
    }

    pub fn finish(self) -> Result<(), Problem> {
        self.remove(&self.path(UNFINISHED))
    }

    /// The path of a `name` within the class's folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn make_folder(&self, path: &Path) -> Result<(), Problem> {
        if path.is_dir() { Ok(()) } else { change(path, || private_folders().create(path)) }
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<(), Problem> {
        let path = self.path(name);
        self.make_folder(path.parent().unwrap_or(&self.root))?;
        apply(|| output::write(&path, bytes, Access::Private))
    }

    /// Writes a file that is missing, if there are `bytes` for it, and returns whether it did. A
    /// power cut can leave a new file empty, so an empty one counts as missing.
    pub fn add<B: AsRef<[u8]>>(
        &self,
        name: &str,
        bytes: impl FnOnce() -> Option<B>,
    ) -> Result<bool, Problem> {
        let size = self.path(name).metadata().ok().map(|file| file.len());
        let bytes = if size.unwrap_or(0) == 0 { bytes() } else { None };
        match bytes.filter(|bytes| size.is_none() || !bytes.as_ref().is_empty()) {
            Some(bytes) => self.write(name, bytes.as_ref()).map(|()| true),
            None => Ok(false),
        }
    }

    pub fn remove(&self, path: &Path) -> Result<(), Problem> {
        change(path, || fs::remove_file(path))
    }

    /// Renames what is at `path`, so that it is not part of a bot.
    pub fn set_aside(&self, path: &Path) -> Result<(), Problem> {
        let new = name_aside(path, "");
        change(path, || fs::rename(path, new))
    }

    /// Renames what has a `name` in the class's own folder, if anything has. It is hidden too, or
    /// else it would be one more student.
    pub fn set_aside_from_class(&self, name: &str) -> Result<(), Problem> {
        let path = self.path(name);
        if path.symlink_metadata().is_err() {
            return Ok(());
        }
        change(&path, || fs::rename(&path, name_aside(&path, ".")))
    }

    /// Keeps the `bytes` of a file in the class's own folder, before that is replaced.
    pub fn set_copy_aside(&self, name: &str, bytes: &[u8]) -> Result<(), Problem> {
        self.write(&files::file_name(&name_aside(&self.path(name), ".")), bytes)
    }

    /// Notes on what is set aside in the class's own folder.
    pub fn list_set_aside(&self) -> Vec<Note> {
        let note = |item: walkdir::DirEntry| {
            let name = files::file_name(item.path());
            let original = self.path(original_name(name.strip_prefix('.')?)?);
            let what = match item.file_type() {
                kind if kind.is_dir() => "its student's group has changed, so the folder",
                kind if kind.is_symlink() => "a link with this name",
                _ => "the earlier file with this name",
            };
            let message = format!("{what} is set aside as {}", item.path().display());
            Some(Note::at(&original, message))
        };
        let walk = WalkDir::new(&self.root).min_depth(1).max_depth(1).sort_by_file_name();
        walk.into_iter().flatten().filter_map(note).collect()
    }
}

/// What a file was called before it was set aside, if it was.
pub(super) fn original_name(name: &str) -> Option<&str> {
    names::stems(name).find_map(|name| name.strip_suffix(SET_ASIDE))
}

fn name_aside(path: &Path, prefix: &str) -> PathBuf {
    let name = format!("{prefix}{}{SET_ASIDE}", files::file_name(path));
    let numbered = (2..).map(|number| format!("{name}-{number}"));
    let mut choices = [name.clone()].into_iter().chain(numbered).map(|it| path.with_file_name(it));
    choices.find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}

fn private_folders() -> DirBuilder {
    let mut builder = DirBuilder::new();
    builder.recursive(true);
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder
}

fn make_private_root(root: &Path) -> io::Result<()> {
    root.parent().map_or(Ok(()), fs::create_dir_all)?;
    private_folders().create(root)?;
    // A folder with the sticky bit, such as /tmp, is everyone's.
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::mode(&root.metadata()?) & 0o1000 != 0 {
        return Ok(());
    }
    output::restrict(root, Access::Private)
}

fn change<T>(path: &Path, work: impl FnOnce() -> io::Result<T>) -> Result<T, Problem> {
    apply(|| work().map_err(|error| Problem::unwritable(path, &error)))
}

/// Every change goes through here, so that tests can interrupt an import before each one.
fn apply<T>(change: impl FnOnce() -> Result<T, Problem>) -> Result<T, Problem> {
    #[cfg(test)]
    super::tests::count_change()?;
    change().map_err(|problem| {
        problem.help(
            "check that the disk has room, that you may write there, and that no program has the \
             file open; then import again, which finishes the job",
        )
    })
}
