//! Sorts a download's files by student and attempt.

use std::collections::BTreeMap;

use super::archive::Archive;
use super::naming::NameInfo;
use super::{Note, Platform, blackboard, gradescope, owners};
use crate::support::{Problem, text};

/// The files that a student handed in at one time.
#[derive(Default)]
pub(super) struct PackedAttempt {
    pub info: NameInfo,
    /// What the download calls it.
    pub source: String,
    pub uploads: Vec<Upload>,
}

/// One file of an attempt.
#[derive(Clone)]
pub(super) struct Upload {
    /// Its number in the archive.
    pub entry: usize,
    /// Its path, less what the platform put in front.
    pub path: Vec<String>,
    /// Canvas's number for it, which also says that Canvas may have renamed it. Else 0.
    pub number: u64,
}

/// Each student's attempts, the oldest first, and a note on each file that is nobody's.
pub(super) fn by_student(
    archive: &mut Archive,
    platform: Platform,
    wrapper: &[String],
) -> Result<(Vec<Vec<PackedAttempt>>, Vec<Note>), Problem> {
    let (mut notes, mut found, depth) = (Vec::new(), Vec::new(), wrapper.len());
    let mut metadata = None;
    let infos = platform.parse_names(archive, wrapper);
    owners::check_unique_ids(platform, infos.iter().flatten())?;
    for (index, (entry, info)) in archive.entries.iter().zip(infos).enumerate() {
        let is_called = |name: &str| entry.path.last().is_some_and(|it| it == name);
        match info {
            Some(info) => {
                let own = [info.file.clone()].into_iter().filter(|file| !file.is_empty());
                let path = own.chain(entry.path[depth + 1..].iter().cloned()).collect();
                let number = if platform == Platform::Canvas { info.upload } else { 0 };
                let (source, uploads) =
                    (entry.path[..=depth].join("/"), vec![Upload { entry: index, path, number }]);
                found.push(PackedAttempt { info, source, uploads });
            }
            None if is_called(gradescope::FILE) => metadata = Some(index),
            None if entry.is_folder() || platform == Platform::D2l && is_called("index.html") => {}
            None => notes.push(Note::new(entry.shown(), "its name does not say whose it is")),
        }
    }
    match platform {
        Platform::Blackboard => blackboard::read(archive, &mut found),
        Platform::Gradescope if !found.is_empty() => {
            let folders = grouped(found).into_iter().flatten();
            found = gradescope::add_submitters(archive, metadata, folders, &mut notes)?;
        }
        _ => {}
    }
    let students = grouped(found);
    students.iter().try_for_each(|attempts| check_order(attempts))?;
    Ok((students, notes))
}

/// Joins the files of each attempt.
fn grouped(found: Vec<PackedAttempt>) -> Vec<Vec<PackedAttempt>> {
    let mut students = BTreeMap::<String, BTreeMap<_, PackedAttempt>>::new();
    for mut part in found {
        let NameInfo { id, time, stamp, is_late, .. } = &part.info;
        let attempts = students.entry(id.clone()).or_default();
        let key = (time.map(|time| time.sort_key()), *is_late, stamp.clone());
        if let Some(mut other) = attempts.remove(&key) {
            other.uploads.append(&mut part.uploads);
            if part.info.upload > other.info.upload || other.info.name.is_empty() {
                other.info = part.info;
            }
            part = other;
        }
        attempts.insert(key, part);
    }
    let mut students: Vec<_> = students.into_iter().collect();
    students.sort_by(|(a, _), (b, _)| natord::compare_ignore_case(a, b));
    students.into_iter().map(|(_, attempts)| attempts.into_values().collect()).collect()
}

/// Attempts whose times could not be read have no newest.
fn check_order(attempts: &[PackedAttempt]) -> Result<(), Problem> {
    let mut unread =
        attempts.iter().map(|it| &it.info).filter(|it| it.time.is_none() && !it.stamp.is_empty());
    let (Some(one), Some(other)) = (unread.next(), unread.next()) else { return Ok(()) };
    let [name, one, other] = [&one.name, &one.stamp, &other.stamp].map(|it| text::one_line(it, 60));
    Err(Problem::new(
        format!("it is unclear which attempt of {name} is newer, `{one}` or `{other}`")).help(
        "set your account's language to English and download it again, or delete the older attempts",
    ))
}
