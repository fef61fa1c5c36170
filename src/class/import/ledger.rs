//! What `import` stores beside the bots, to know its students and its own files again.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Deadline, Platform, names};
use crate::setup::{Problem, files};

/// Raised when an older program could no longer read the file rightly.
const FORMAT: u64 = 1;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Ledger {
    format: u64,
    /// The latest `--due`, which holds until another is given.
    pub(super) due: Option<Deadline>,
    pub students: Vec<Student>,
    /// The SHA-256 of each file as it was last imported, by its path within the class's folder.
    pub(super) files: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Student {
    /// As the platform has it.
    pub id: String,
    pub name: String,
    /// `None` in format 1.
    pub platform: Option<Platform>,
    /// Everyone who handed it in, if the download lists them.
    #[serde(default)]
    pub members: Vec<Member>,
    /// The id, unless that is unfit for a folder's name.
    pub folder: String,
    pub late: bool,
    /// Why the submission made no bot.
    pub problem: Option<String>,
}

/// One of the students who handed in a submission.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Member {
    pub id: String,
    pub name: String,
}

impl Student {
    pub fn title(&self) -> String {
        crate::class::title(&self.id, &self.name)
    }
}

impl Ledger {
    const FILE: &str = ".ttt-import.json";

    pub fn is_in(folder: &Path) -> bool {
        folder.join(Ledger::FILE).is_file()
    }

    /// An empty one if nothing has been imported into `folder`.
    pub fn read(folder: &Path) -> Result<Ledger, Problem> {
        #[derive(Deserialize)]
        struct Head {
            format: u64,
        }
        let path = folder.join(Ledger::FILE);
        if !Ledger::is_in(folder) {
            return Ok(Ledger::default());
        }
        let unreadable = |why: String| {
            Problem::new(format!("cannot read {}: {why}", path.display()))
                .help("delete it and import again, which keeps any file that differs")
        };
        let bytes = fs::read(&path).map_err(|error| unreadable(files::reason(&error)))?;
        let text = crate::text::decode(&bytes, crate::text::Expect::Western).text;
        if serde_json::from_str(&text).is_ok_and(|head: Head| head.format > FORMAT) {
            let title = format!("{} was imported by a newer ttt", folder.display());
            return Err(Problem::new(title).help("update ttt, or import into a new folder"));
        }
        let ledger: Ledger =
            serde_json::from_str(&text).map_err(|error| unreadable(error.to_string()))?;
        // Its paths say what is written and deleted.
        let is_inside = |path: &&String| {
            names::split(path)
                .is_some_and(|parts| parts.first().is_some_and(|it| !it.contains(':')))
        };
        let folders = ledger.students.iter().map(|student| &student.folder);
        match ledger.files.keys().chain(folders).find(|path| !is_inside(path)) {
            Some(path) => Err(unreadable(format!("{path} is not inside the folder"))),
            None => Ok(ledger),
        }
    }

    /// Replaces the file whole, or not at all.
    pub(super) fn write(&mut self, folder: &Path) -> Result<(), Problem> {
        self.format = FORMAT;
        let (path, draft) = (folder.join(Ledger::FILE), folder.join(".ttt-import.part"));
        let write = || -> io::Result<()> {
            _ = fs::remove_file(&draft);
            fs::File::create_new(&draft)?.write_all(&serde_json::to_vec_pretty(self)?)?;
            fs::rename(&draft, &path)
        };
        write().map_err(|error| Problem::unwritable(&path, &error))
    }
}
