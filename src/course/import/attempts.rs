//! Sorts a download's files by student and attempt.

use std::collections::BTreeMap;

use super::archive::Archive;
use super::claims::Claim;
use super::{Note, Platform, Refusal, metadata, owners, receipts};
use crate::support::text;

/// The files that a student handed in at one time.
pub(super) struct Batch {
    pub claim: Claim,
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
pub(super) fn of_each_student(
    archive: &mut Archive,
    platform: Platform,
    wrapper: &[String],
) -> Result<(Vec<Vec<Batch>>, Vec<Note>), Refusal> {
    let (mut notes, mut found, depth) = (Vec::new(), Vec::new(), wrapper.len());
    let mut metadata = None;
    let claims = platform.claims(archive, wrapper);
    owners::check_namesakes(platform, claims.iter().flatten())?;
    for (index, (entry, claim)) in archive.entries.iter().zip(claims).enumerate() {
        let is_called = |name: &str| entry.path.last().is_some_and(|it| it == name);
        match claim {
            Some(claim) => {
                let own = [claim.file.clone()].into_iter().filter(|file| !file.is_empty());
                let path = own.chain(entry.path[depth + 1..].iter().cloned()).collect();
                let number = if platform == Platform::Canvas { claim.upload } else { 0 };
                let (source, uploads) =
                    (entry.path[..=depth].join("/"), vec![Upload { entry: index, path, number }]);
                found.push(Batch { claim, source, uploads });
            }
            None if is_called(metadata::FILE) => metadata = Some(index),
            None if entry.is_folder() || platform == Platform::D2l && is_called("index.html") => {}
            None => notes.push(Note::new(entry.shown(), "its name does not say whose it is")),
        }
    }
    match platform {
        Platform::Blackboard => receipts::read(archive, &mut found),
        Platform::Gradescope if !found.is_empty() => {
            found = name_submitters(archive, metadata, found, &mut notes)?;
        }
        _ => {}
    }
    let students = grouped(found);
    students.iter().try_for_each(|attempts| check_order(attempts))?;
    Ok((students, notes))
}

/// Joins the files of each attempt.
fn grouped(found: Vec<Batch>) -> Vec<Vec<Batch>> {
    let mut students = BTreeMap::<String, BTreeMap<_, Batch>>::new();
    for mut part in found {
        let Claim { id, time, stamp, is_late, .. } = &part.claim;
        let attempts = students.entry(id.clone()).or_default();
        let key = (time.map(|time| time.sort_key()), *is_late, stamp.clone());
        if let Some(mut other) = attempts.remove(&key) {
            other.uploads.append(&mut part.uploads);
            if part.claim.upload > other.claim.upload || other.claim.name.is_empty() {
                other.claim = part.claim;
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
fn check_order(attempts: &[Batch]) -> Result<(), Refusal> {
    let mut unread =
        attempts.iter().map(|it| &it.claim).filter(|it| it.time.is_none() && !it.stamp.is_empty());
    let (Some(one), Some(other)) = (unread.next(), unread.next()) else { return Ok(()) };
    let [name, one, other] = [&one.name, &one.stamp, &other.stamp].map(|it| text::one_line(it, 60));
    Err(Refusal::new(
        format!("it is unclear which attempt of {name} is newer, `{one}` or `{other}`"),
        "set your account's language to English and download it again, or delete the older attempts",
    ))
}

/// Names each submission for those who handed it in.
fn name_submitters(
    archive: &mut Archive,
    metadata: Option<usize>,
    found: Vec<Batch>,
    notes: &mut Vec<Note>,
) -> Result<Vec<Batch>, Refusal> {
    let submitters = metadata.map(|index| metadata::read(archive, index)).transpose();
    let submitters = submitters.map_err(|why| format!("in {}, {why}", metadata::FILE))?;
    let Some(submitters) = submitters.filter(|all| !all.is_empty()) else {
        return Err(Refusal::new(
            format!("it has no {} that says whose the submissions are", metadata::FILE),
            "import the whole export from Gradescope; to take the folders' names for ids, add \
             --platform folders",
        ));
    };
    let folders = grouped(found).into_iter().flatten();
    let mut folders: BTreeMap<_, _> = folders.map(|it| (it.claim.id.clone(), it)).collect();
    let mut attempts = Vec::new();
    for (folder, claim) in submitters {
        let (source, uploads) =
            folders.remove(&folder).map_or((folder, Vec::new()), |it| (it.source, it.uploads));
        attempts.push(Batch { claim, source, uploads });
    }
    for attempt in folders.into_values() {
        let why = format!("{} does not say whose it is, so it keeps this name", metadata::FILE);
        notes.push(Note::new(&attempt.source, why));
        attempts.push(attempt);
    }
    Ok(attempts)
}
