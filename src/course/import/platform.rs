//! Detects which platform a download is from, and which folders are only wrapped around it.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt;
use std::path::Path;

use super::archive::{Archive, Entry, UnpackLimit};
use super::naming::{self, NameInfo};
use super::{Submission, canvas, d2l, names, owners};
use crate::bots::SourceFiles;
use crate::course::kit;
use crate::support::Problem;

/// A way of naming students' files.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Platform {
    Canvas,
    Moodle,
    Blackboard,
    Gradescope,
    /// D2L Brightspace
    D2l,
    /// GitHub Classroom
    Github,
    /// One folder, archive or .lua file for each student
    Folders,
    /// The database of ttt host
    #[value(skip)]
    Host,
}

impl Platform {
    /// The platforms with names of their own, the most distinctive first.
    const NAMED: [Platform; 5] = [
        Platform::Moodle,
        Platform::Blackboard,
        Platform::D2l,
        Platform::Gradescope,
        Platform::Canvas,
    ];

    /// Whose each entry is, by its name within the folder `wrapper`.
    pub(super) fn parse_names(
        self,
        archive: &Archive,
        wrapper: &[String],
    ) -> Vec<Option<NameInfo>> {
        let (entries, depth) = (&archive.entries, wrapper.len());
        let names = entries.iter().map(|entry| entry.path.strip_prefix(wrapper)?.first());
        let all = names.clone().flatten().map(String::as_str);
        let (together, prefix) = match self {
            Platform::Canvas => (canvas::parse_names(all), String::new()),
            Platform::D2l => (d2l::parse_names(all), String::new()),
            Platform::Github => (HashMap::new(), checkout_prefix(archive, wrapper)),
            _ => Default::default(),
        };
        let plain = |entry: &Entry, name: &str| {
            let is_folder = entry.path.len() > depth + 1 || entry.is_folder();
            // A link may stand for a student's folder.
            naming::plain(name, false)
                .filter(|_| !is_folder)
                .or_else(|| naming::plain(name, is_folder || entry.why_unreadable().is_some()))
        };
        let info = |entry: &Entry, name: &str| match self {
            Platform::Canvas | Platform::D2l => together.get(name).cloned(),
            Platform::Moodle => naming::moodle(name),
            Platform::Blackboard => naming::blackboard(name),
            Platform::Gradescope => naming::gradescope(name),
            // A repository that was renamed keeps its name.
            Platform::Github => plain(entry, name).map(|whole| {
                let login = whole.id.strip_prefix(&prefix).filter(|login| !login.is_empty());
                let id = login.unwrap_or(&whole.id).to_owned();
                NameInfo { name: id.clone(), id, ..whole }
            }),
            Platform::Folders | Platform::Host => plain(entry, name),
        };
        entries.iter().zip(names).map(|(entry, name)| info(entry, name?)).collect()
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Platform::Folders => f.write_str("plain folders"),
            Platform::Host => f.write_str("the class server"),
            Platform::D2l => f.write_str("D2L"),
            Platform::Github => f.write_str("GitHub Classroom"),
            named => write!(f, "{named:?}"),
        }
    }
}

/// The platform of a download, unless one is `chosen`, and the folders around its students.
pub(super) fn detect(
    archive: &mut Archive,
    chosen: Option<Platform>,
) -> Result<(Platform, Vec<String>), Problem> {
    let (platform, mut wrapper) = recognise(archive);
    let platform = chosen.unwrap_or(platform);
    if platform != Platform::Folders {
        return Ok((platform, wrapper));
    }
    if chosen.is_none() {
        owners::check_copies(
            &parse_top_level(archive, &wrapper, platform),
            archive.has_duplicates,
        )?;
    }
    if is_one_bot(archive, &wrapper) {
        // Then the last folder, or else the archive itself, is not a wrapper but the only student's.
        if wrapper.pop().is_none() {
            archive.put_in_own_folder();
        }
    } else if chosen.is_none() {
        owners::check_usual_names(&parse_top_level(archive, &wrapper, platform))?;
    }
    Ok((platform, wrapper))
}

/// The platform that an archive or a folder is a whole class's download from, if it is one that
/// cannot be graded as it is.
pub(in crate::course) fn platform_of(path: &Path) -> Option<Platform> {
    let archive = Archive::open(path, None, UnpackLimit::default()).ok()?;
    of_class(&archive).filter(|&platform| platform != Platform::Github || !path.is_dir())
}

/// The platform that an archive is the download of several students from, if it is.
pub(super) fn of_class(archive: &Archive) -> Option<Platform> {
    let (platform, wrapper) = recognise(archive);
    let infos = parse_top_level(archive, &wrapper, platform);
    let ids: HashSet<_> = infos.values().map(|info| &info.id).collect();
    (platform != Platform::Folders && ids.len() > 1).then_some(platform)
}

/// What a platform makes of each name in the folder `wrapper`.
fn parse_top_level<'a>(
    archive: &'a Archive,
    wrapper: &[String],
    platform: Platform,
) -> BTreeMap<&'a String, NameInfo> {
    let infos = archive.entries.iter().zip(platform.parse_names(archive, wrapper));
    infos.filter_map(|(entry, info)| Some((entry.path.get(wrapper.len())?, info?))).collect()
}

/// `bot-`, if the folder is GitHub Classroom's `bot-submissions` and most of its names start so.
fn assignment_prefix(archive: &Archive, wrapper: &[String]) -> Option<String> {
    let folder = wrapper.last().unwrap_or(&archive.stem);
    let prefix = folder.strip_suffix("submissions").filter(|it| it.ends_with('-'))?;
    let names = parse_top_level(archive, wrapper, Platform::Folders);
    let checkouts = names.keys().filter(|name| name.starts_with(prefix)).count();
    (checkouts * 2 > names.len()).then(|| prefix.into())
}

/// What stands before each login. If the folder was renamed, it is what all names start with.
fn checkout_prefix(archive: &Archive, wrapper: &[String]) -> String {
    let all = parse_top_level(archive, wrapper, Platform::Folders).into_keys();
    let shared = || names::shared_prefix(all, '-').map(String::from);
    assignment_prefix(archive, wrapper).or_else(shared).unwrap_or_default()
}

/// Goes into folders that stand alone, until the names are a platform's or there are several.
fn recognise(archive: &Archive) -> (Platform, Vec<String>) {
    let mut wrapper = Vec::new();
    loop {
        let plain = parse_top_level(archive, &wrapper, Platform::Folders);
        let fits = |platform: &Platform| {
            let infos = parse_top_level(archive, &wrapper, *platform);
            let mut owners = HashMap::<_, HashSet<_>>::new();
            for info in infos.values() {
                owners.entry(&info.id).or_default().insert(&info.name);
            }
            // `smith_2026_1_bot.lua` has the shape of Canvas's names, but 2026 is not one person.
            let is_chance = owners.len() * 2 <= owners.values().map(HashSet::len).sum();
            let is_chance = is_chance && (*platform != Platform::D2l || infos.is_empty());
            !is_chance && infos.len() * 2 >= plain.len()
        };
        if let Some(platform) = Platform::NAMED.into_iter().find(fits) {
            return (platform, wrapper);
        }
        let is_github = assignment_prefix(archive, &wrapper).is_some();
        match plain.first_key_value() {
            // A zip may have the name of the one folder in it.
            Some((&name, _)) if is_github && !name.ends_with("-submissions") => {
                return (Platform::Github, wrapper);
            }
            Some((&name, info)) if plain.len() == 1 && info.file.is_empty() => {
                wrapper.push(name.clone());
            }
            _ => return (Platform::Folders, wrapper),
        }
    }
}

/// Whether the folder `wrapper` holds one student's files, and not one for each student.
fn is_one_bot(archive: &mut Archive, wrapper: &[String]) -> bool {
    let names = parse_top_level(archive, wrapper, Platform::Folders);
    let has_entry =
        names.keys().any(|name| [SourceFiles::ENTRY, kit::BOT].contains(&name.as_str()));
    let is_wrapped = !wrapper.is_empty();
    if is_wrapped && names.len() <= 1 {
        return true;
    }
    // A folder around them speaks for one student, who may have left an older version in it.
    let is_few = |spare| spare <= usize::from(is_wrapped);
    has_entry && Submission::of_all(archive).spare_scripts.is_some_and(is_few)
}
