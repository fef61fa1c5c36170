//! Tells which platform a download is from, and sorts its files by student.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt;

use super::archive::{Archive, Entry};
use super::claims::{self, Claim};
use super::{Note, metadata};
use crate::text;

const MAX_METADATA_MEGABYTES: u64 = 64;

/// A way of naming students' files.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Platform {
    Canvas,
    Moodle,
    Blackboard,
    Gradescope,
    /// One folder, zip or .lua file for each student
    Folders,
}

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

impl Platform {
    /// The platforms with names of their own, the most distinctive first.
    const NAMED: [Platform; 4] =
        [Platform::Moodle, Platform::Blackboard, Platform::Gradescope, Platform::Canvas];

    fn claim(self, entry: &Entry, depth: usize) -> Option<Claim> {
        let name = entry.path.get(depth)?;
        match self {
            Platform::Canvas => claims::canvas(name),
            Platform::Moodle => claims::moodle(name),
            Platform::Blackboard => claims::blackboard(name),
            Platform::Gradescope => claims::gradescope(name),
            Platform::Folders => {
                let is_folder = entry.path.len() > depth + 1 || entry.is_folder();
                // A link may stand for a student's folder.
                claims::plain(name, false)
                    .filter(|_| !is_folder)
                    .or_else(|| claims::plain(name, is_folder || entry.barred().is_some()))
            }
        }
    }

    /// Whether it says when work was handed in.
    pub fn has_times(self) -> bool {
        matches!(self, Platform::Blackboard | Platform::Gradescope)
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Platform::Folders => f.write_str("plain folders"),
            named => write!(f, "{named:?}"),
        }
    }
}

/// The platform of a download, and the folders that are wrapped around it.
pub(super) fn recognise(entries: &[Entry]) -> (Platform, &[String]) {
    let (mut wrapper, mut outer): (&[String], &[String]) = (&[], &[]);
    loop {
        let depth = wrapper.len();
        let inside = || entries.iter().filter(|entry| entry.path.starts_with(wrapper));
        let claimed = |platform: Platform| -> BTreeMap<_, _> {
            inside()
                .filter_map(|it| Some((it.path.get(depth)?, (it, platform.claim(it, depth)?))))
                .collect()
        };
        let plain = claimed(Platform::Folders);
        let fits = |platform: &Platform| {
            let (claims, mut owners) = (claimed(*platform), HashMap::new());
            // `smith_2026_1_bot.lua` has the shape of Canvas's names, but 2026 is no one person.
            let is_shared = claims
                .values()
                .any(|(_, claim)| *owners.entry(&claim.id).or_insert(&claim.name) != &claim.name);
            let is_chance = is_shared && owners.len() * 2 <= claims.len();
            !claims.is_empty() && claims.len() * 2 >= plain.len() && !is_chance
        };
        if let Some(platform) = Platform::NAMED.into_iter().find(fits) {
            return (platform, wrapper);
        }
        let is_one_bot = plain.len() == 1 || plain.keys().any(|name| *name == "main.lua");
        match plain.values().next() {
            Some((entry, claim)) if plain.len() == 1 && claim.file.is_empty() => {
                (outer, wrapper) = (wrapper, &entry.path[..=depth]);
            }
            // The last folder was no wrapper, but the only student's.
            _ if is_one_bot || plain.is_empty() => return (Platform::Folders, outer),
            _ => return (Platform::Folders, wrapper),
        }
    }
}

/// Each student's latest attempt, and a note on each file that is nobody's.
pub(super) fn attempts(
    archive: &mut Archive,
    platform: Platform,
    wrapper: &[String],
) -> Result<(Vec<Attempt>, Vec<Note>), String> {
    let (mut notes, mut found, depth) = (Vec::new(), Vec::new(), wrapper.len());
    let mut metadata = None;
    for (index, entry) in archive.entries.iter().enumerate() {
        match platform.claim(entry, depth).filter(|_| entry.path.starts_with(wrapper)) {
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
        Platform::Blackboard => read_receipts(archive, &mut found),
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

/// Parts the user from the assignment, and takes names from the receipts. These are translated, so
/// only their layout is relied on.
fn read_receipts(archive: &mut Archive, found: &mut [Attempt]) {
    let (mut people, mut originals) = (HashMap::new(), HashMap::new());
    for receipt in found.iter_mut().filter(|part| part.claim.file.is_empty()) {
        let bytes = receipt.uploads.pop().and_then(|it| archive.read(it.entry, 1).ok());
        let text = text::decode(&bytes.unwrap_or_default());
        let values: Vec<_> =
            text.lines().filter_map(|line| Some(line.split_once(':')?.1.trim())).collect();
        let person = values.first().and_then(|line| line.strip_suffix(')')?.rsplit_once('('));
        if let Some((name, user)) = person
            && receipt.claim.id.ends_with(&format!("_{user}"))
        {
            people.insert(receipt.claim.id.clone(), (user.to_owned(), name.trim().to_owned()));
        }
        for pair in values.windows(2).filter(|pair| claims::blackboard(pair[1]).is_some()) {
            originals.insert(pair[1].to_owned(), pair[0].to_owned());
        }
    }
    let heads: BTreeSet<String> = found.iter().map(|part| part.claim.id.clone()).collect();
    let told = heads.iter().find_map(|head| head.strip_suffix(people.get(head)?.0.as_str()));
    let assignment = told.or_else(|| {
        let (first, last) = (heads.first()?, heads.last()?);
        let starts = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
        starts.into_iter().find(|start| last.starts_with(start))
    });
    for Attempt { claim, uploads, .. } in found {
        let user = claim.id.strip_prefix(assignment.unwrap_or_default()).unwrap_or(&claim.id);
        (claim.id, claim.name) =
            people.get(&claim.id).cloned().unwrap_or_else(|| (user.into(), user.into()));
        for Upload { entry, path, .. } in uploads {
            let original = archive.entries[*entry].path.last().and_then(|it| originals.get(it));
            if let (Some(original), [name]) = (original, &mut path[..]) {
                *name = original.rsplit(['/', '\\']).next().unwrap_or(original).into();
            }
        }
    }
}

/// Gives each submission to all who handed it in.
fn name_submitters(
    archive: &mut Archive,
    metadata: Option<usize>,
    found: Vec<Attempt>,
    notes: &mut Vec<Note>,
) -> Result<Vec<Attempt>, String> {
    let read =
        |index| metadata::submitters(&text::decode(&archive.read(index, MAX_METADATA_MEGABYTES)?));
    let submitters = metadata.map(read).transpose();
    let submitters = submitters.map_err(|why| format!("in {}, {why}", metadata::FILE))?;
    let mut folders: BTreeMap<_, _> = latest(found, Platform::Gradescope)
        .into_iter()
        .map(|it| (it.claim.id.clone(), it))
        .collect();
    let mut attempts = Vec::new();
    for (folder, claims) in submitters.into_iter().flatten().filter(|(_, it)| !it.is_empty()) {
        let (source, uploads) =
            folders.remove(&folder).map_or((folder, Vec::new()), |it| (it.source, it.uploads));
        attempts.extend(claims.into_iter().map(|claim| Attempt {
            claim,
            source: source.clone(),
            uploads: uploads.clone(),
            earlier: 0,
        }));
    }
    for attempt in folders.into_values() {
        let why = format!("{} does not say whose it is, so it keeps this name", metadata::FILE);
        notes.push(Note::new(&attempt.source, why));
        attempts.push(attempt);
    }
    Ok(attempts)
}
