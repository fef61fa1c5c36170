//! Brings a class's folder up to date with a download.
//!
//! Every attempt is stored as it came, under `.attempts`. A student's own folder holds a copy of the
//! one that counts, which the teacher may edit. An import can stop at any point, because it
//!
//! 1. marks the class as unfinished, so that nothing plays or grades it;
//! 2. stores the new attempts, and updates `names.csv`, which only adds to what was there;
//! 3. records the attempts, and which students' folders are about to be replaced;
//! 4. replaces those, which can be done again from the stored attempts;
//! 5. records that, and takes the mark away.

mod attempt;
mod disk;
mod groups;
mod ledger;
mod ledger_v1;
mod names_file;
mod placing;
mod pseudonyms;
mod student;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};
use std::path::Path;

pub(crate) use attempt::{Attempt, LatePolicy};
use disk::Disk;
pub(crate) use ledger::Ledger;
pub(crate) use student::{Member, Student};

use super::download::Work;
use super::{Deadline, Download, Note, Platform, names};
use crate::config::labels;
use crate::support::{Inputs, Problem};

/// What an import did to a student's folder.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Change {
    New,
    Updated,
    Unchanged,
}

/// One student of the class, after the import.
pub(crate) struct Imported {
    pub student: Student,
    /// The position of the download's newest attempt among the student's. `None` if the download
    /// has no work of theirs.
    pub downloaded: Option<usize>,
    pub change: Change,
    /// Why their folder holds no bot.
    pub problem: Option<String>,
    /// On files that the teacher has added or edited, and that stay in place.
    pub kept: Vec<Note>,
    /// On those that another attempt has displaced.
    pub set_aside: Vec<Note>,
}

/// What an import did.
pub(crate) struct Update {
    pub students: Vec<Imported>,
    pub policy: LatePolicy,
    /// On what is set aside outside the students' folders.
    pub set_aside: Vec<Note>,
    pub warnings: Vec<String>,
}

/// A student while the import runs.
struct Entry {
    student: Student,
    /// The attempt that was in their folder, if one was whole there.
    placed: Option<Attempt>,
    /// `None` for a newcomer.
    was_late: Option<bool>,
    /// The download's newest attempt.
    downloaded: Option<Attempt>,
}

/// `due` and `accept_late` hold until another `due`, or another `accept_late`, is given.
pub(crate) fn update(
    root: &Path,
    download: Download,
    due: Option<Deadline>,
    accept_late: Option<bool>,
) -> Result<Update, Problem> {
    // A class that cannot be read is left untouched.
    Ledger::read(root)?;
    let disk = Disk::start(root)?;
    let Ledger { policy: before, students } = Ledger::read(root)?;
    let kept_choice = due.is_none() && before.accept_late;
    let policy =
        LatePolicy { due: due.or(before.due), accept_late: accept_late.unwrap_or(kept_choice) };

    let entries = take_in(&disk, students, download, before)?;
    let is_present = |entry: &Entry| {
        let is_deleted = disk.path(&entry.student.folder).symlink_metadata().is_err();
        entry.downloaded.is_some() || entry.placed.is_none() || !is_deleted
    };
    let (mut entries, deleted): (Vec<_>, Vec<_>) = entries.into_iter().partition(is_present);
    let joined = groups::resolve(&mut entries);
    for entry in &joined {
        disk.set_aside_from_class(&entry.student.folder)?;
    }
    entries.sort_by(|Entry { student: a, .. }, Entry { student: b, .. }| {
        natord::compare_ignore_case(&a.id, &b.id).then_with(|| a.id.cmp(&b.id))
    });
    for Entry { student, placed, .. } in &mut entries {
        student.counted = policy.choose(&student.attempts);
        student.is_placed = placed.as_ref().is_some_and(|it| it.is_same_work(student.attempt()));
    }

    let mut inputs = Inputs::default();
    let gone: Vec<_> = deleted.iter().chain(&joined).map(|entry| &entry.student).collect();
    let mut students: Vec<_> = entries.iter().map(|entry| entry.student.clone()).collect();
    names_file::update(&disk, &mut inputs, &mut students, &gone)?;
    let mut ledger = Ledger { policy, students };
    ledger.write(&disk)?;

    let mut imported = Vec::new();
    for (student, entry) in ledger.students.iter_mut().zip(entries) {
        let placing::Placed { is_changed, has_bot, kept, set_aside } =
            placing::place(&disk, student, entry.placed.as_ref())?;
        student.is_placed = true;
        let change = match entry.was_late {
            None => Change::New,
            Some(was) if is_changed || was != policy.is_late(student.attempt()) => Change::Updated,
            Some(_) => Change::Unchanged,
        };
        let downloaded = entry.downloaded.map(|newest| {
            student.attempts.iter().rposition(|it| it.is_same(&newest)).unwrap_or(student.counted)
        });
        let (problem, student) = ((!has_bot).then(|| student.problem()), student.clone());
        imported.push(Imported { student, downloaded, change, problem, kept, set_aside });
    }
    ledger.write(&disk)?;
    let set_aside = disk.list_set_aside();
    disk.finish()?;
    Ok(Update { students: imported, policy, set_aside, warnings: inputs.warnings })
}

/// Adds the download's attempts to those of the `students` so far, and stores them.
fn take_in(
    disk: &Disk,
    students: Vec<Student>,
    download: Download,
    before: LatePolicy,
) -> Result<Vec<Entry>, Problem> {
    let mut taken: HashSet<_> = students.iter().map(|it| it.folder.to_lowercase()).collect();
    taken.insert(labels::FILE.into());
    let mut known: HashMap<_, _> = students.iter().map(|it| it.id.clone()).zip(0..).collect();
    let mut entries: Vec<_> = students.into_iter().map(|it| Entry::of(it, disk, before)).collect();
    for work in download.work {
        // Format 1 took a whole repository's name for the id.
        let repository = work.attempts.last().and_then(|it| it.source.rsplit('/').next());
        let repository = repository.filter(|_| download.platform == Platform::Github);
        let found = known.remove(&work.id).or_else(|| known.remove(repository?));
        let at = found.unwrap_or_else(|| {
            let folder = names::unique(&names::portable(&work.id), |name| taken.insert(name));
            let student = Student::new(folder);
            entries.push(Entry { student, placed: None, was_late: None, downloaded: None });
            entries.len() - 1
        });
        entries[at].add(disk, work, download.platform, before)?;
    }
    for Entry { student, placed, .. } in &entries {
        let is_listed = |it: &&Attempt| student.attempts.iter().any(|own| own.folder == it.folder);
        if let Some(placed) = placed.as_ref().filter(is_listed) {
            placed.store_from(disk, &student.folder)?;
        }
    }
    Ok(entries)
}

impl Entry {
    /// Attempts whose stored copies were deleted are forgotten.
    fn of(mut student: Student, disk: &Disk, policy: LatePolicy) -> Entry {
        let counted = student.attempt().clone();
        student.attempts.retain(|it| it.is_same(&counted) || disk.path(&it.folder).is_dir());
        let was_late = Some(policy.is_late(&counted));
        Entry { placed: student.is_placed.then_some(counted), student, was_late, downloaded: None }
    }

    fn add(
        &mut self,
        disk: &Disk,
        work: Work,
        platform: Platform,
        before: LatePolicy,
    ) -> Result<(), Problem> {
        let Entry { student, downloaded, .. } = self;
        let mut is_newest = false;
        for unpacked in work.attempts {
            let attempt = Attempt::store(disk, &student.folder, unpacked)?;
            *downloaded = Some(attempt.clone());
            is_newest = attempt.add_to(&mut student.attempts, before) + 1 == student.attempts.len();
        }
        // Work that came by mail, and is imported from a folder, says less about its student.
        let says_less = platform == Platform::Folders && student.id == work.id;
        if !says_less && (is_newest || student.platform.is_none()) {
            (student.id, student.name) = (work.id, work.name);
            (student.platform, student.members) = (Some(platform), work.members);
        }
        Ok(())
    }
}
