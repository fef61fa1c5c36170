//! Tells which platform a download is from, and which folders are only wrapped around it.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt;

use super::archive::{Archive, Entry};
use super::claims::{self, Claim};
use super::{Submission, attempts, canvas};
use crate::class::kit;
use crate::lua::Script;

/// A way of naming students' files.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Platform {
    Canvas,
    Moodle,
    Blackboard,
    Gradescope,
    /// One folder, zip or .lua file for each student
    Folders,
}

impl Platform {
    /// The platforms with names of their own, the most distinctive first.
    const NAMED: [Platform; 4] =
        [Platform::Moodle, Platform::Blackboard, Platform::Gradescope, Platform::Canvas];

    /// Whose each entry is, by its name within the folder `wrapper`.
    pub(super) fn claims(self, entries: &[Entry], wrapper: &[String]) -> Vec<Option<Claim>> {
        let depth = wrapper.len();
        let names = entries.iter().map(|entry| entry.path.strip_prefix(wrapper)?.first());
        let of_canvas = names.clone().flatten().filter(|_| self == Platform::Canvas);
        let of_canvas = canvas::claims(of_canvas.map(String::as_str));
        let claim = |entry: &Entry, name: &str| match self {
            Platform::Canvas => of_canvas.get(name).cloned(),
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
        };
        entries.iter().zip(names).map(|(entry, name)| claim(entry, name?)).collect()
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

/// The platform of a download, unless one is `chosen`, and the folders around its students.
pub(super) fn lay_out(archive: &mut Archive, chosen: Option<Platform>) -> (Platform, Vec<String>) {
    let (platform, mut wrapper) = recognise(&archive.entries);
    let platform = chosen.unwrap_or(platform);
    // Then the last folder, or else the archive itself, is no wrapper but the only student's.
    if platform == Platform::Folders && is_one_bot(archive, &wrapper) && wrapper.pop().is_none() {
        archive.put_in_own_folder();
    }
    (platform, wrapper)
}

/// The platform that an archive is the download of several students from, if it is.
pub(super) fn of_class(archive: &mut Archive) -> Option<Platform> {
    let (platform, wrapper) = recognise(&archive.entries);
    let mut students = || attempts::latest_of_each(archive, platform, &wrapper);
    (platform != Platform::Folders && students().is_ok_and(|(all, _)| all.len() > 1))
        .then_some(platform)
}

/// What a platform makes of each name in the folder `wrapper`.
fn claims_in<'a>(
    entries: &'a [Entry],
    wrapper: &[String],
    platform: Platform,
) -> BTreeMap<&'a String, Claim> {
    let claims = entries.iter().zip(platform.claims(entries, wrapper));
    claims.filter_map(|(entry, claim)| Some((entry.path.get(wrapper.len())?, claim?))).collect()
}

/// Goes into folders that stand alone, until the names are a platform's or there are several.
fn recognise(entries: &[Entry]) -> (Platform, Vec<String>) {
    let mut wrapper = Vec::new();
    loop {
        let plain = claims_in(entries, &wrapper, Platform::Folders);
        let fits = |platform: &Platform| {
            let claims = claims_in(entries, &wrapper, *platform);
            let mut owners = HashMap::<_, HashSet<_>>::new();
            for claim in claims.values() {
                owners.entry(&claim.id).or_default().insert(&claim.name);
            }
            // `smith_2026_1_bot.lua` has the shape of Canvas's names, but 2026 is no one person.
            let is_chance = owners.len() * 2 <= owners.values().map(HashSet::len).sum();
            !is_chance && claims.len() * 2 >= plain.len()
        };
        if let Some(platform) = Platform::NAMED.into_iter().find(fits) {
            return (platform, wrapper);
        }
        match plain.first_key_value() {
            Some((&name, claim)) if plain.len() == 1 && claim.file.is_empty() => {
                wrapper.push(name.clone());
            }
            _ => return (Platform::Folders, wrapper),
        }
    }
}

/// Whether the folder `wrapper` holds one student's files, and not one for each student.
fn is_one_bot(archive: &mut Archive, wrapper: &[String]) -> bool {
    let names = claims_in(&archive.entries, wrapper, Platform::Folders);
    let has_entry = names.keys().any(|name| [Script::ENTRY, kit::BOT].contains(&name.as_str()));
    let is_wrapped = !wrapper.is_empty();
    if is_wrapped && names.len() <= 1 {
        return true;
    }
    // A folder around them speaks for one student, who may have left an older version in it.
    let is_few = |spare| spare <= usize::from(is_wrapped);
    has_entry && Submission::of_all(archive).spare_scripts.is_some_and(is_few)
}
