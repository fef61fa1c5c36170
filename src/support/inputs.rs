//! The files that a command reads, and the guard that keeps it from writing over them.

use std::any::Any;
use std::collections::{BTreeSet, HashSet};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::text::{self, Decoded, Expect};
use super::{Origin, Problem, files};

/// Reads the files of one command, and notes which they were and what was odd in them.
#[derive(Debug, Default)]
pub(crate) struct Inputs {
    /// Where paths are looked up before the working directory.
    pub(crate) folders: Vec<PathBuf>,
    /// Canonical paths.
    read: HashSet<PathBuf>,
    /// The files that were opened, as they were named.
    opened: BTreeSet<PathBuf>,
    /// For the user, who should see them before the work starts.
    pub warnings: Vec<String>,
    /// The rules file that was read, if one was.
    pub rules_file: Option<PathBuf>,
    /// What a game made of the file that its settings name. If it is there, it is not read again.
    pub game_file: Option<Arc<dyn Any + Send + Sync>>,
    pub trust: Trust,
    /// Whether the dialogue with external programs is shown.
    pub shows_dialogue: bool,
}

/// Which of the external programs that a command's players name may run. They have no sandbox.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Trust {
    /// None: the names may have come from anyone.
    #[default]
    Nothing,
    /// Those that the user has typed on the command line.
    CommandLine,
    /// Those too that are written in the user's files.
    Files,
}

impl Inputs {
    pub fn trusting(trust: Trust, shows_dialogue: bool) -> Inputs {
        Inputs { trust, shows_dialogue, ..Inputs::default() }
    }

    /// Reads a script or a RON file of at most `megabytes`, however it was saved.
    pub fn read_text(&mut self, path: &Path, megabytes: u64) -> io::Result<String> {
        let bytes = self.read(path, megabytes)?;
        Ok(self.decode(path, &bytes, Expect::Western).text)
    }

    /// Reads a file of at most `megabytes`.
    pub fn read(&mut self, path: &Path, megabytes: u64) -> io::Result<Vec<u8>> {
        self.protect(path);
        if path.is_dir() {
            return Err(io::Error::other("it is a folder"));
        }
        let (mut bytes, most) = (Vec::new(), megabytes << 20);
        let file = File::open(path)?;
        self.opened.insert(path.into());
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

    /// The files that have been opened so far.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.opened.iter().map(PathBuf::as_path)
    }

    /// Decodes a file, with a warning if it is not Unicode.
    pub fn decode(&mut self, path: &Path, bytes: &[u8], expect: Expect) -> Decoded {
        let decoded = text::decode(bytes, expect);
        if let Some(warning) = &decoded.warning {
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

    /// Where to look for what was written in a file, or else on the command line.
    pub fn places(&self, is_from_file: bool) -> Vec<PathBuf> {
        let (files, here) = (self.folders.iter().cloned(), std::iter::once(PathBuf::new()));
        if is_from_file { files.chain(here).collect() } else { here.chain(files).collect() }
    }

    /// The way from the working directory to a file that was named at `origin`.
    pub fn locate(&self, written: &str, origin: &Origin) -> PathBuf {
        let (path, places) = (files::portable(written), self.places(origin.file().is_some()));
        places.iter().map(|place| place.join(&path)).find(|it| it.exists()).unwrap_or(path)
    }

    /// Notes an existing file that is read in some other way, so that no output takes its place.
    pub fn protect(&mut self, path: &Path) {
        self.read.extend(path.canonicalize());
    }

    /// A hash of what the files that were read hold now.
    pub fn digest(&self) -> String {
        let hashes =
            self.read.iter().map(|path| Sha256::digest(std::fs::read(path).unwrap_or_default()));
        let all = BTreeSet::from_iter(hashes).iter().fold(Sha256::new(), Digest::chain_update);
        format!("{:x}", all.finalize())
    }

    /// Refuses an output file that has been read.
    pub fn check_output(&self, path: &Path) -> Result<(), Problem> {
        if path.is_file() && path.canonicalize().is_ok_and(|path| self.read.contains(&path)) {
            let problem =
                Problem::new(format!("cannot write {}: this command reads it", path.display()));
            return Err(problem.help("choose another name for the output"));
        }
        Ok(())
    }
}
