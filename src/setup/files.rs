//! The files that a command reads, and the guard that keeps it from writing over them.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Problem;
use super::word_list::ListFile;
use crate::text::{self, Decoded, Expect};

/// What has been gathered while a command was set up.
#[derive(Debug, Default)]
pub(crate) struct Context {
    /// Where paths are looked up before the working directory.
    pub(crate) folders: Vec<PathBuf>,
    /// Canonical paths.
    inputs: HashSet<PathBuf>,
    /// For the user, who should see them before the work starts.
    pub warnings: Vec<String>,
    /// The word game's list, if it is from a file.
    pub word_list: Option<Arc<ListFile>>,
}

impl Context {
    /// Reads a script or a RON file of at most `megabytes`, however it was saved.
    pub fn read_text(&mut self, path: &Path, megabytes: u64) -> io::Result<String> {
        Ok(text::decode(&self.read(path, megabytes)?, Expect::Western).text)
    }

    /// Reads a file of at most `megabytes`.
    pub fn read(&mut self, path: &Path, megabytes: u64) -> io::Result<Vec<u8>> {
        self.protect(path);
        if path.is_dir() {
            return Err(io::Error::other("it is a folder"));
        }
        let (mut bytes, most) = (Vec::new(), megabytes << 20);
        let file = File::open(path)?;
        let is_too_large = file.metadata()?.len() > most
            || file.take(most + 1).read_to_end(&mut bytes)? as u64 > most;
        if is_too_large {
            return Err(io::Error::new(
                io::ErrorKind::FileTooLarge,
                format!("it is larger than {megabytes} MB"),
            ));
        }
        Ok(bytes)
    }

    /// Decodes a word list or a spreadsheet, with a warning if it is not Unicode.
    pub fn decode(&mut self, path: &Path, bytes: &[u8], expect: Expect) -> Decoded {
        let decoded = text::decode(bytes, expect);
        if let Some(warning) = decoded.warning() {
            self.warn(format!("{} {warning}", path.display()));
        }
        decoded
    }

    /// Adds a warning, unless it is there already.
    pub fn warn(&mut self, warning: String) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    pub(crate) fn joined(mut self, other: Context) -> Context {
        self.folders.extend(other.folders);
        self.inputs.extend(other.inputs);
        self
    }

    /// Notes an existing file that is read in some other way, so that no output takes its place.
    pub fn protect(&mut self, path: &Path) {
        self.inputs.extend(path.canonicalize());
    }

    /// Refuses an output file that has been read.
    pub fn check_output(&self, path: &Path) -> Result<(), Problem> {
        if path.is_file() && path.canonicalize().is_ok_and(|path| self.inputs.contains(&path)) {
            let problem =
                Problem::new(format!("cannot write {}: this command reads it", path.display()));
            return Err(problem.help("choose another name for the output"));
        }
        Ok(())
    }
}

/// An I/O error without its number.
pub(crate) fn reason(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or(&text).to_lowercase().replace(" mb", " MB")
}

/// A path as it was typed, on any system.
pub(crate) fn portable(path: &str) -> PathBuf {
    if cfg!(windows) || Path::new(path).exists() {
        path.into()
    } else {
        path.replace('\\', "/").into()
    }
}

/// The entries of a folder in natural order, hidden ones apart.
pub(crate) fn entries(folder: &Path) -> Vec<PathBuf> {
    let listing = fs::read_dir(if folder == Path::new("") { Path::new(".") } else { folder });
    let mut paths: Vec<_> = listing
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| folder.join(entry.file_name()))
        .collect();
    paths.retain(|path| !is_clutter(path));
    sort_naturally(&mut paths);
    paths
}

pub(crate) fn sort_naturally(paths: &mut [PathBuf]) {
    paths.sort_by(|a, b| {
        natord::compare_ignore_case(&a.to_string_lossy(), &b.to_string_lossy())
            .then_with(|| a.cmp(b))
    });
}

pub(crate) fn file_name(path: &Path) -> String {
    decode_name(path.file_name().unwrap_or_default())
}

/// A name that is not UTF-8 is read in a code page, so that it stays apart from others.
pub(crate) fn decode_name(name: &std::ffi::OsStr) -> String {
    let decoded = || text::decode(name.as_encoded_bytes(), Expect::Western).text;
    name.to_str().map_or_else(decoded, String::from)
}

pub(crate) fn is_clutter(path: &Path) -> bool {
    let name = file_name(path);
    name.starts_with('.') || name == "__MACOSX"
}

/// The fix for a file that does not exist, if one beside it has nearly its name.
pub(crate) fn near_miss(path: &Path) -> Option<String> {
    let (wanted, folder) = (file_name(path), path.parent()?);
    let names: Vec<_> = entries(folder).iter().map(|path| file_name(path)).collect();
    let is_disguised = |name: &&String| {
        [".txt", ".lua.txt"]
            .iter()
            .any(|ending| name.eq_ignore_ascii_case(&format!("{wanted}{ending}")))
    };
    if let Some(name) = names.iter().find(is_disguised) {
        let meant = &name[..name.len() - ".txt".len()];
        return Some(format!(
            "there is a {} beside it: an editor added .txt, so rename it to {meant}",
            folder.join(name).display()
        ));
    }
    let others = || names.iter().map(String::as_str).filter(|name| *name != wanted);
    let lacks_ending = |name: &&str| name.rsplit_once('.').is_some_and(|(stem, _)| stem == wanted);
    let meant = others().find(lacks_ending).or_else(|| text::closest(&wanted, others()))?;
    Some(format!("did you mean `{}`?", folder.join(meant).display()))
}
