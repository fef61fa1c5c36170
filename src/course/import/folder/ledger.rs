//! What `import` stores beside the bots, to know its students and its own files again.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{ClassWriter, Group, LatePolicy, StudentRecord, ledger_v1};
use crate::config::class_folder::{self, LEDGER};
use crate::course::import::names;
use crate::support::{Problem, files, text};

/// Raised when an older program could no longer read the file correctly.
const FORMAT: u64 = 2;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Ledger {
    #[serde(flatten)]
    pub policy: LatePolicy,
    /// The digest of each download so far, by which an old one is recognised.
    pub(super) downloads: BTreeSet<String>,
    pub groups: Vec<Group>,
}

/// A ledger as it is stored.
#[derive(Serialize)]
struct Stored<'a> {
    format: u64,
    #[serde(flatten)]
    ledger: &'a Ledger,
}

impl Ledger {
    pub fn is_in(folder: &Path) -> bool {
        class_folder::is_imported(folder)
    }

    /// An empty one if nothing has been imported into `folder`.
    pub fn read(folder: &Path) -> Result<Ledger, Problem> {
        #[derive(Deserialize)]
        struct Head {
            format: u64,
        }
        let path = folder.join(LEDGER);
        if !Ledger::is_in(folder) {
            return Ok(Ledger::default());
        }
        let unreadable = |why: String| {
            Problem::new(format!("cannot read {}: {why}", path.display()))
                .help("delete it and import again, which sets aside any file that differs")
        };
        let bytes = fs::read(&path).map_err(|error| unreadable(files::reason(&error)))?;
        let text = text::decode(&bytes, text::Expect::Western).text;
        let ledger = match serde_json::from_str(&text).map(|head: Head| head.format) {
            Ok(format) if format > FORMAT => {
                let title = format!("{} was imported by a newer ttt", folder.display());
                return Err(Problem::new(title).help("update ttt, or import into a new folder"));
            }
            Ok(1) => ledger_v1::read(&text),
            _ => serde_json::from_str(&text),
        };
        let ledger: Ledger = ledger.map_err(|error| unreadable(error.to_string()))?;
        if ledger.groups.iter().any(|group| group.members.is_empty()) {
            return Err(unreadable("a group has no members".into()));
        }
        ledger.students().try_for_each(check).map_err(unreadable)?;
        Ok(ledger)
    }

    pub fn students(&self) -> impl Iterator<Item = &StudentRecord> {
        self.groups.iter().flat_map(|group| &group.members)
    }

    pub(super) fn write(&self, writer: &ClassWriter) -> Result<(), Problem> {
        let bytes = serde_json::to_vec_pretty(&Stored { format: FORMAT, ledger: self });
        writer.write(LEDGER, &bytes.map_err(Problem::new)?)
    }
}

/// A student's paths say what is written and deleted.
fn check(student: &StudentRecord) -> Result<(), String> {
    if student.counted >= student.attempts.len() {
        return Err(format!("{} has no attempt that counts", student.id));
    }
    let is_inside = |path: &String| {
        names::split(path).is_some_and(|parts| parts.first().is_some_and(|it| !it.contains(':')))
    };
    let stored = student.attempts.iter().map(|attempt| attempt.folder.clone());
    let files = student.attempts.iter().flat_map(|attempt| attempt.files.keys());
    let files = files.map(|file| format!("{}/{file}", student.folder));
    let mut paths = [student.folder.clone()].into_iter().chain(stored).chain(files);
    match paths.find(|path| !is_inside(path)) {
        Some(path) => Err(format!("{path} is not inside the folder")),
        None => Ok(()),
    }
}
