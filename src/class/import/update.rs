//! Brings a class's folder up to date with a download, and leaves the teacher's changes alone.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::path::Path;

use sha2::{Digest, Sha256};

use super::claims::Claim;
use super::{Deadline, Download, Ledger, Note, Student, Work, names};
use crate::lua::Script;
use crate::report;
use crate::setup::{Problem, files, labels};

/// Stands in the folder of a student who has no bot.
const REASON_FILE: &str = "NOT-IMPORTED.txt";

/// What an import did to a student's folder.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Change {
    New,
    Updated,
    Unchanged,
}

/// One student of a download, after the import.
pub(crate) struct Imported {
    /// With no problem if there is a bot, be it thanks to the teacher.
    pub student: Student,
    /// What the download calls the submission.
    pub source: String,
    pub change: Change,
    /// On files of the download that are not used.
    pub unused: Vec<Note>,
    /// On files that the teacher has added or edited.
    pub kept: Vec<Note>,
}

/// Gives the download's students, and notes on what else was left alone.
pub(crate) fn update(
    root: &Path,
    download: Download,
    due: Option<Deadline>,
) -> Result<(Vec<Imported>, Vec<Note>), Problem> {
    let mut ledger = Ledger::read(root)?;
    ledger.due = due.or(ledger.due);
    fs::create_dir_all(root).map_err(|error| Problem::unwritable(root, &error))?;
    let mut taken: HashSet<_> = ledger.students.iter().map(|it| it.folder.to_lowercase()).collect();
    taken.insert(labels::FILE.into());
    let mut absent: HashMap<_, _> =
        ledger.students.drain(..).map(|student| (student.id.clone(), student)).collect();
    let (mut folder, mut notes) = (Folder { root, hashes: &mut ledger.files }, Vec::new());
    let mut imported = Vec::new();
    for mut work in download.work {
        let claim = &mut work.claim;
        claim.is_late |= ledger.due.as_ref().is_some_and(|due| due.is_missed_at(&claim.time));
        let before = absent.remove(&claim.id);
        let fresh = || names::unique(&names::portable(&claim.id), |name| taken.insert(name));
        let name = before.as_ref().map_or_else(fresh, |student| student.folder.clone());
        imported.push(folder.take(work, name, before)?);
    }
    ledger.students.extend(imported.iter().map(|it| it.student.clone()));
    let mut absent: Vec<_> = absent.into_values().collect();
    absent.retain(|student| root.join(&student.folder).exists());
    absent.sort_by(|a, b| a.folder.cmp(&b.folder));
    for student in absent {
        notes.push(folder.note(&student.folder, "it is kept, though not in this download"));
        ledger.students.push(student);
    }
    ledger.students.sort_by(|a, b| natord::compare_ignore_case(&a.folder, &b.folder));
    let rows = ledger.students.iter().map(|it| vec![it.folder.clone(), it.name.clone()]);
    let names = report::spreadsheet([vec!["name".into(), "label".into()]].into_iter().chain(rows))?;
    folder.put(labels::FILE, Some(&names), &mut notes)?;
    ledger.write(root)?;
    Ok((imported, notes))
}

/// A class's folder, and what was imported into it.
struct Folder<'a> {
    root: &'a Path,
    hashes: &'a mut BTreeMap<String, String>,
}

impl Folder<'_> {
    fn take(
        &mut self,
        work: Work,
        folder: String,
        before: Option<Student>,
    ) -> Result<Imported, Problem> {
        let Work { platform, claim, source, mut submission } = work;
        let (Claim { id, name, members, is_late, .. }, platform) = (claim, Some(platform));
        let prefix = format!("{folder}/");
        let has_teachers_bot = {
            let entry = format!("{prefix}{}", Script::ENTRY);
            let bytes = fs::read(self.root.join(&entry)).ok();
            bytes.is_some_and(|bytes| self.hashes.get(&entry) != Some(&hash(&bytes)))
        };
        let problem = submission.problem.filter(|_| !has_teachers_bot);
        let reason = problem.as_ref().map(|why| format!("{source}: {why}\n").into_bytes());
        submission.files.extend(reason.map(|reason| (REASON_FILE.into(), reason)));

        let mut files: BTreeMap<_, _> = submission
            .files
            .iter()
            .map(|(path, it)| (format!("{prefix}{path}"), Some(it)))
            .collect();
        let known = self.hashes.range(prefix.clone()..).map(|(path, _)| path);
        for path in known.take_while(|path| path.starts_with(&prefix)) {
            files.entry(path.clone()).or_default();
        }
        let (mut kept, mut is_changed) = (Vec::new(), false);
        // What is gone goes first: a new file may have its name in another letter case.
        let (gone, present): (Vec<_>, Vec<_>) = files.iter().partition(|(_, it)| it.is_none());
        for (path, bytes) in gone.into_iter().chain(present) {
            is_changed |= self.put(path, bytes.map(Vec::as_slice), &mut kept)?;
        }
        self.note_additions(&folder, &|path| files.contains_key(path), &mut kept);
        let change = match before {
            None => Change::New,
            Some(before) if is_changed || before.late != is_late => Change::Updated,
            Some(_) => Change::Unchanged,
        };
        let student = Student { id, name, platform, members, folder, late: is_late, problem };
        Ok(Imported { student, source, change, unused: submission.notes, kept })
    }

    /// Writes a file, or with no `bytes` deletes it, unless the teacher has had a hand in it. Tells
    /// whether it did.
    fn put(
        &mut self,
        name: &str,
        bytes: Option<&[u8]>,
        kept: &mut Vec<Note>,
    ) -> Result<bool, Problem> {
        let (path, wanted) = (self.root.join(name), bytes.map(hash));
        if let Some(obstacle) = self.obstacle(name) {
            let note =
                self.note(obstacle, "a link or another file has this name, and is left alone");
            kept.extend((!kept.contains(&note)).then_some(note));
            return Ok(false);
        }
        let (present, imported) = (fs::read(&path).ok().map(|it| hash(&it)), self.hashes.get(name));
        if present != wanted && present.is_some() && present.as_ref() != imported {
            let why = match (imported, &wanted) {
                (None, _) => "you added it, so it is kept in place of the download's",
                _ if imported == wanted.as_ref() => "you edited it, so it is kept",
                _ => "you edited it, so it is kept, though the download has changed it too",
            };
            kept.push(self.note(name, why));
            return Ok(false);
        }
        let folder = path.parent().unwrap_or(self.root);
        let done = match bytes {
            _ if present == wanted => Ok(()),
            Some(bytes) => fs::create_dir_all(folder).and_then(|()| fs::write(&path, bytes)),
            None => fs::remove_file(&path),
        };
        done.map_err(|error| Problem::unwritable(&path, &error))?;
        let is_changed = present != wanted;
        match wanted {
            Some(hash) => self.hashes.insert(name.into(), hash),
            None => self.hashes.remove(name),
        };
        Ok(is_changed)
    }

    /// The part of a path that is a link, or a file where a folder should be, or the reverse.
    fn obstacle<'a>(&self, name: &'a str) -> Option<&'a str> {
        let ends = name.match_indices('/').map(|(at, _)| at).chain([name.len()]);
        ends.map(|end| &name[..end]).find(|part| {
            let is_fit = |it: fs::Metadata| if *part == name { it.is_file() } else { it.is_dir() };
            !self.root.join(part).symlink_metadata().map_or(true, is_fit)
        })
    }

    fn note_additions(&self, folder: &str, is_own: &dyn Fn(&str) -> bool, kept: &mut Vec<Note>) {
        if !self.root.join(folder).symlink_metadata().is_ok_and(|it| it.is_dir()) {
            return;
        }
        for path in files::entries(&self.root.join(folder)) {
            let name = format!("{folder}/{}", names::composed(&files::file_name(&path)));
            if path.is_dir() {
                self.note_additions(&name, is_own, kept);
            } else if !is_own(&name) {
                kept.push(self.note(&name, "you added it, so it is kept"));
            }
        }
    }

    fn note(&self, name: &str, message: &str) -> Note {
        Note::new(self.root.join(name).display().to_string(), message)
    }
}

fn hash(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}
