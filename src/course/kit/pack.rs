//! Packs the files of a course's folder that are meant for students.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::{Component, Path, PathBuf};

use pulldown_cmark::{Event, Parser, Tag};
use zip::write::SimpleFileOptions;

use super::{BOT, FOR_STUDENTS, HANDOUT, PRACTICE, RUBRIC, STAFF_FILE};
use crate::bots::lua::outline::tokens;
use crate::config::options::OPENINGS;
use crate::config::{MatchSpec, RULES_FILE, bot_files};
use crate::course::rubric::{Rubric, StaffFile};
use crate::support::text::{self, Expect};
use crate::support::{Inputs, Problem, Trust, files};

const MAX_MEGABYTES: u64 = 64;
/// The folders of a kit that hold the staff's files and the students' work.
const PRIVATE_FOLDERS: [&str; 3] = ["staff", "class", "results"];

/// What students get.
pub(crate) struct Pack {
    /// By name within the zip.
    pub files: BTreeMap<String, Vec<u8>>,
    /// Every file that was looked at, and the warnings.
    pub inputs: Inputs,
}

impl Pack {
    pub fn gather(folder: &Path) -> Result<Pack, Problem> {
        if [HANDOUT, BOT, RUBRIC].iter().all(|name| !folder.join(name).is_file()) {
            let title = format!("{} has no kit", files::shown(folder));
            return Err(Problem::new(title).help("run this in the folder that `ttt init` wrote"));
        }
        let mut inputs = Inputs::default();
        let (named, staff_file) = named_files(folder, &mut inputs)?;
        let private = private_folders(folder, &staff_file);
        let staff = StaffFile::read(&staff_file, &mut inputs)?;
        // A short number turns up in any file by chance.
        let seed = staff.map(|it| it.seeds.first).filter(|&seed| u32::try_from(seed).is_err());
        let mut packed = BTreeMap::new();
        for path in named.iter().filter(|path| !is_same(path, &staff_file)) {
            let shown = files::shown(path);
            if is_within(&private, path) {
                inputs.protect(path);
                inputs.warn(format!(
                    "{shown} is private, and is left out: what names it will not work for students"
                ));
                continue;
            }
            let name = name_within(folder, path).ok_or_else(|| {
                Problem::new(format!("{shown} is named in the kit, but is outside its folder"))
                    .help("copy it into the folder, and name it by its path there")
            })?;
            let bytes = inputs.read(path, MAX_MEGABYTES).map_err(|it| unreadable(path, &it))?;
            if seed.is_some_and(|seed| contains_number(&bytes, seed)) {
                return Err(Problem::new(format!("{shown} contains the staff's seed"))
                    .help("remove it there, or give the staff file another"));
            }
            if name == BOT && !is_starter(&text::decode(&bytes, Expect::Western).text) {
                inputs.warn(format!(
                    "{shown} is not the starter that `ttt init` wrote: check that it is not your \
                     own solution"
                ));
            }
            packed.insert(name, bytes);
        }
        Ok(Pack { files: packed, inputs })
    }

    /// The same files always give the same bytes.
    pub fn to_zip(&self) -> zip::result::ZipResult<Vec<u8>> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        let options =
            SimpleFileOptions::DEFAULT.compression_method(zip::CompressionMethod::Deflated);
        for (name, bytes) in &self.files {
            zip.start_file(name, options.unix_permissions(0o644))?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }
}

/// The scripts that the kit in `folder` gives to students, but for a starter that is unchanged. The
/// staff file is not opened.
pub(crate) fn given_scripts(folder: &Path) -> Vec<PathBuf> {
    let (mut named, staff_file) = named_files(folder, &mut Inputs::default())
        .unwrap_or_else(|_| (vec![folder.join(BOT)], folder.join(STAFF_FILE)));
    let private = private_folders(folder, &staff_file);
    named.dedup();
    named.retain(|path| {
        bot_files::is_lua(path)
            && !bot_files::is_definitions(path)
            && !is_within(&private, path)
            && Inputs::default().read_text(path, MAX_MEGABYTES).is_ok_and(|it| !is_starter(&it))
    });
    named
}

/// The files for students and those that they name, in order. Then where the staff file would be.
fn named_files(folder: &Path, inputs: &mut Inputs) -> Result<(Vec<PathBuf>, PathBuf), Problem> {
    let has = |name: &str| Some(folder.join(name)).filter(|it| it.is_file());
    let mut staff_file = folder.join(STAFF_FILE);
    let mut named = Vec::from_iter(FOR_STUDENTS.into_iter().filter_map(has));
    // Nothing is played, so no external program runs.
    let trusting = || Inputs::trusting(Trust::Files, false);
    if let Some(path) = has(RUBRIC) {
        let rubric = Rubric::read_for_practice(&path, trusting())?;
        named.extend(rubric.inputs.paths().map(PathBuf::from));
        staff_file = rubric.staff_path.unwrap_or(staff_file);
    }
    for path in [RULES_FILE, PRACTICE].into_iter().filter_map(has) {
        let own = &mut trusting();
        let spec = MatchSpec::read(&path, own)?;
        if path.ends_with(PRACTICE) { spec.plan(own) } else { spec.plan_for_tool(&[], own) }?;
        named.extend(own.paths().map(PathBuf::from));
        // A tool does not read the book.
        named.extend(spec.settings.file(&OPENINGS).map(|book| folder.join(book)));
    }
    if let Some(path) = has(HANDOUT) {
        let text = inputs.read_text(&path, MAX_MEGABYTES).map_err(|it| unreadable(&path, &it))?;
        named.extend(links(&text).map(|link| folder.join(link)).filter(|it| it.is_file()));
    }
    named.sort();
    Ok((named, staff_file))
}

/// Whether it is a game's starter, but for comments and spacing.
fn is_starter(source: &str) -> bool {
    crate::games::starters().any(|starter| tokens(starter) == tokens(source))
}

/// Those that students must not get. They are canonical, so that no link leads into one.
fn private_folders(folder: &Path, staff_file: &Path) -> Vec<PathBuf> {
    // An empty path cannot be made canonical.
    let root = folder.join(".").canonicalize().unwrap_or_default();
    let of_staff = staff_file.parent().map(PathBuf::from);
    let folders = PRIVATE_FOLDERS.iter().map(|name| folder.join(name)).chain(of_staff);
    folders.flat_map(|it| it.canonicalize()).filter(|it| !root.starts_with(it)).collect()
}

fn is_within(folders: &[PathBuf], path: &Path) -> bool {
    path.canonicalize().is_ok_and(|path| folders.iter().any(|it| path.starts_with(it)))
}

fn contains_number(bytes: &[u8], number: u64) -> bool {
    // Zeros are those of UTF-16.
    String::from_utf8_lossy(bytes).replace(['_', ',', '\0'], "").contains(&number.to_string())
}

fn is_same(one: &Path, other: &Path) -> bool {
    same_file::is_same_file(one, other).unwrap_or(false)
}

fn unreadable(path: &Path, error: &std::io::Error) -> Problem {
    Problem::new(format!("cannot read {}: {}", path.display(), files::reason(error)))
        .help("fix that, or take it out of the kit")
}

/// The targets of a page's links and pictures.
fn links(markdown: &str) -> impl Iterator<Item = String> {
    Parser::new(markdown).filter_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
            Some(dest_url.split('#').next()?.replace("%20", " "))
        }
        _ => None,
    })
}

fn name_within(folder: &Path, path: &Path) -> Option<String> {
    let [folder, path] = [folder, path].map(std::path::absolute);
    let (folder, path) = (folder.ok()?, path.ok()?);
    let relative = path.strip_prefix(folder).ok()?;
    let is_inside = relative.components().all(|part| matches!(part, Component::Normal(_)));
    is_inside.then(|| bot_files::module_path(relative))
}
