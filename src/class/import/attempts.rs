//! Sorts a download's files by student, and keeps each one's latest attempt.

use std::collections::BTreeMap;

use super::archive::Archive;
use super::claims::Claim;
use super::{Note, Platform, metadata, receipts};
use crate::text;

const MAX_METADATA_MEGABYTES: u64 = 64;

/// One student's latest attempt.
pub(super) struct Attempt {
    pub claim: Claim,
    /// What the download calls it.
    pub source: String,
    pub uploads: Vec<Upload>,
    /// How many attempts came before it.
    pub earlier: usize,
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

/// Each student's latest attempt, and a note on each file that is nobody's.
pub(super) fn latest_of_each(
    archive: &mut Archive,
    platform: Platform,
    wrapper: &[String],
) -> Result<(Vec<Attempt>, Vec<Note>), String> {
    let (mut notes, mut found, depth) = (Vec::new(), Vec::new(), wrapper.len());
    let mut metadata = None;
    let claims = platform.claims(&archive.entries, wrapper);
    for (index, (entry, claim)) in archive.entries.iter().zip(claims).enumerate() {
        match claim {
            Some(claim) => {
                let own = [claim.file.clone()].into_iter().filter(|file| !file.is_empty());
                let path = own.chain(entry.path[depth + 1..].iter().cloned()).collect();
                let number = if platform == Platform::Canvas { claim.upload } else { 0 };
                let (source, uploads) =
                    (entry.path[..=depth].join("/"), vec![Upload { entry: index, path, number }]);
                found.push(Attempt { claim, source, uploads, earlier: 0 });
            }
            None if entry.path.ends_with(&[metadata::FILE.into()]) => metadata = Some(index),
            None if entry.is_folder() => {}
            None => notes.push(Note::new(entry.shown(), "its name does not say whose it is")),
        }
    }
    match platform {
        Platform::Blackboard => receipts::read(archive, &mut found),
        Platform::Gradescope => found = name_submitters(archive, metadata, found, &mut notes)?,
        _ => {}
    }
    Ok((latest(found, platform), notes))
}

fn latest(found: Vec<Attempt>, platform: Platform) -> Vec<Attempt> {
    let mut students = BTreeMap::<String, BTreeMap<_, Attempt>>::new();
    for mut part in found {
        let number = if platform == Platform::Gradescope { part.claim.upload } else { 0 };
        let attempts = students.entry(part.claim.id.clone()).or_default();
        let key = (part.claim.time.clone(), number);
        if let Some(mut other) = attempts.remove(&key) {
            other.uploads.append(&mut part.uploads);
            if part.claim.upload > other.claim.upload || other.claim.name.is_empty() {
                other.claim = part.claim;
            }
            part = other;
        }
        attempts.insert(key, part);
    }
    let last = |mut attempts: BTreeMap<_, Attempt>| {
        let (_, attempt) = attempts.pop_last()?;
        Some(Attempt { earlier: attempts.len(), ..attempt })
    };
    let mut attempts: Vec<_> = students.into_values().filter_map(last).collect();
    attempts.sort_by(|a, b| natord::compare_ignore_case(&a.claim.id, &b.claim.id));
    attempts
}

/// Names each submission for those who handed it in.
fn name_submitters(
    archive: &mut Archive,
    metadata: Option<usize>,
    found: Vec<Attempt>,
    notes: &mut Vec<Note>,
) -> Result<Vec<Attempt>, String> {
    let read = |index| {
        metadata::submitters(
            &text::decode(&archive.read(index, MAX_METADATA_MEGABYTES)?, text::Expect::Western)
                .text,
        )
    };
    let submitters = metadata.map(read).transpose();
    let submitters = submitters.map_err(|why| format!("in {}, {why}", metadata::FILE))?;
    let mut folders: BTreeMap<_, _> = latest(found, Platform::Gradescope)
        .into_iter()
        .map(|it| (it.claim.id.clone(), it))
        .collect();
    let mut attempts = Vec::new();
    for (folder, claim) in submitters.into_iter().flatten() {
        let (source, uploads) =
            folders.remove(&folder).map_or((folder, Vec::new()), |it| (it.source, it.uploads));
        attempts.push(Attempt { claim, source, uploads, earlier: 0 });
    }
    for attempt in folders.into_values() {
        let why = format!("{} does not say whose it is, so it keeps this name", metadata::FILE);
        notes.push(Note::new(&attempt.source, why));
        attempts.push(attempt);
    }
    Ok(attempts)
}
