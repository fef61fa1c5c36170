//! Brings a class's folder up to date with a download.
//!
//! Every attempt is stored as it came, under `.attempts`. A student's own folder holds a copy of the
//! one that counts, which the teacher may edit. An import can stop at any point, because it
//!
//! 1. marks the class as unfinished, so that nothing plays or grades it;
//! 2. stores the new attempts, and updates `names.csv`, which only adds to what was there;
//! 3. records the attempts, and which students' folders are about to be replaced;
//! 4. replaces those, which can be done again from the stored attempts;
//! 5. records that, and removes the marker.

mod attempt;
mod install;
mod ledger;
mod ledger_v1;
mod merge;
mod names_file;
mod pseudonyms;
mod student;
#[cfg(test)]
mod tests;
mod writer;

use std::collections::{HashMap, HashSet};
use std::path::Path;

pub(crate) use attempt::{Attempt, LatePolicy};
pub(crate) use ledger::Ledger;
use merge::Merge;
pub(crate) use pseudonyms::draw as draw_pseudonym;
pub(crate) use student::{Group, StudentRecord};
use writer::ClassWriter;

use super::{Download, Note, Platform, Time};
use crate::config::bot_files;
use crate::support::{Inputs, Problem};

/// What an import did to a student's folder.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Change {
    New,
    Updated,
    Unchanged,
}

/// One entrant's folder, after the import.
pub(crate) struct Imported {
    pub group: Group,
    pub change: Change,
    /// Why it holds no bot.
    pub problem: Option<String>,
    /// The files that the teacher has added or edited, and that stay.
    pub kept: Vec<Note>,
    /// Those that another attempt has displaced.
    pub set_aside: Vec<Note>,
}

/// What an import did.
pub(crate) struct Update {
    pub entrants: Vec<Imported>,
    pub policy: LatePolicy,
    /// The groups whose members or ids have changed.
    pub regrouped: Vec<Note>,
    /// What is set aside outside the students' folders.
    pub set_aside: Vec<Note>,
    pub warnings: Vec<String>,
}

/// `due` and `accept_late` hold until another `due`, or another `accept_late`, is given.
pub(crate) fn update(
    root: &Path,
    mut download: Download,
    due: Option<Time>,
    accept_late: Option<bool>,
) -> Result<Update, Problem> {
    // A refusal leaves the class untouched. The ledger is read again once it is locked.
    merge::check_ids(root, &Ledger::read(root)?, &download)?;
    let writer = ClassWriter::start(root)?;
    let old = Ledger::read(root)?;
    let accept_late = accept_late.unwrap_or(due.is_none() && old.policy.accept_late);
    let due =
        if download.platform == Platform::Host { download.due } else { due.or(old.policy.due) };
    let policy = LatePolicy { due, accept_late };
    let downloads = old.downloads.iter().cloned().chain([download.digest()]).collect();

    let extensions = std::mem::take(&mut download.extensions);
    let (mut students, regrouped) = Merge::run(&writer, &old, download)?;
    let before: HashMap<_, _> = old.students().map(|it| (it.folder.as_str(), it)).collect();
    let installed =
        |folder: &str| before.get(folder).filter(|it| it.is_installed).map(|it| it.attempt());
    let deleted = deleted_by_teacher(&writer, &old);
    for student in students.extract_if(.., |student| student.attempts.is_empty()) {
        writer.set_aside_from_class(&student.folder)?;
    }
    students.retain(|it| it.is_downloaded() || !deleted.contains(&it.folder));
    for student in &mut students {
        student.due = extensions.get(&student.id).copied().or(student.due);
        let installed = installed(&student.folder);
        let has_bot = bot_files::is_bot(&writer.path(&student.folder));
        student.counted =
            policy.of(student).choose(&student.attempts, installed.filter(|_| has_bot));
        student.is_installed = installed.is_some_and(|it| it.is_same_work(student.attempt()));
        let is_kept = |it: &&Attempt| student.attempts.iter().any(|own| own.folder == it.folder);
        if let Some(attempt) = installed.filter(is_kept) {
            attempt.store_from(&writer, &student.folder)?;
        }
    }

    let mut ledger = Ledger { policy, downloads, groups: Group::form(students) };
    let mut inputs = Inputs::default();
    names_file::update(&writer, &mut inputs, &mut ledger.groups, &old)?;
    ledger.write(&writer)?;

    let mut entrants = Vec::new();
    for group in &mut ledger.groups {
        group.members[1..].iter().try_for_each(|it| writer.set_aside_from_class(&it.folder))?;
        let student = &mut group.members[0];
        let install::Installed { is_changed, has_bot, kept, set_aside } =
            install::install(&writer, student, installed(&student.folder))?;
        student.is_installed = true;
        let was_late =
            before.get(student.folder.as_str()).map(|it| old.policy.of(it).is_late(it.attempt()));
        let change = match was_late {
            None => Change::New,
            Some(was) if is_changed || was != policy.of(student).is_late(student.attempt()) => {
                Change::Updated
            }
            Some(_) => Change::Unchanged,
        };
        let problem = (!has_bot).then(|| student.problem());
        entrants.push(Imported { group: group.clone(), change, problem, kept, set_aside });
    }
    ledger.write(&writer)?;
    let set_aside = writer.list_set_aside();
    writer.finish()?;
    Ok(Update { entrants, policy, regrouped, set_aside, warnings: inputs.warnings })
}

/// The folder names of all members of the groups whose folders the teacher has deleted.
fn deleted_by_teacher<'a>(writer: &ClassWriter, ledger: &'a Ledger) -> HashSet<&'a String> {
    let deleted = ledger.groups.iter().filter(|group| {
        group.first().is_installed && writer.path(&group.first().folder).symlink_metadata().is_err()
    });
    deleted.flat_map(|group| &group.members).map(|student| &student.folder).collect()
}
