//! Names from an archive, made valid for any file system.

use std::collections::HashSet;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use crate::config::bot_files;
use crate::support::files;
use crate::support::spreadsheet::is_digits;

/// In bytes. It leaves room for a number and an ending on any file system.
const MAX_LENGTH: usize = 100;

/// The parts of an entry's path. `None` if it is absolute or climbs out of its folder.
pub(super) fn split(name: &str) -> Option<Vec<String>> {
    let has_drive =
        matches!(name.as_bytes(), [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic());
    let parts = name.split(['/', '\\']).filter(|part| !["", "."].contains(part));
    let parts: Vec<String> = parts.map(composed).collect();
    let leaves = has_drive || name.starts_with(['/', '\\']) || parts.iter().any(|it| it == "..");
    (!leaves).then_some(parts)
}

/// macOS stores an accent apart from its letter.
pub(super) fn composed(name: &str) -> String {
    name.nfc().collect()
}

/// What systems and tools leave in folders, and nobody hands in on purpose.
pub(super) fn is_clutter(part: &str) -> bool {
    let is_one_of = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(part));
    part.starts_with('.')
        || part.ends_with('~')
        || is_one_of(&["__MACOSX", "Thumbs.db", "desktop.ini"])
}

/// A name that is valid on Windows too, and is not hidden. A name that is so already stays.
pub(super) fn portable(name: &str) -> String {
    let is_invalid = |c: char| "<>:\"/\\|?*".contains(c) || c.is_control();
    let name = name[..name.floor_char_boundary(MAX_LENGTH)].replace(is_invalid, "_");
    let name = name.trim_start().trim_end_matches(|c: char| c == '.' || c.is_whitespace());
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_uppercase();
    let is_device = ["CON", "PRN", "AUX", "NUL"].contains(&stem.as_str())
        || matches!(stem.as_bytes(), [b'C', b'O', b'M', n] | [b'L', b'P', b'T', n] if n.is_ascii_digit());
    if is_device || stem.is_empty() || is_clutter(name) {
        format!("_{}", name.replace('~', "_"))
    } else {
        name.into()
    }
}

/// Whether every system can give a file or a folder this name, and an import would keep it.
pub(crate) fn is_portable(name: &str) -> bool {
    portable(name) == name && composed(name) == name
}

/// `name`, or with a number if `reserve` finds it taken. `reserve` gets it in lower case, as
/// many file systems see it.
pub(super) fn unique(name: &str, mut reserve: impl FnMut(String) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{name}-{number}"));
    let mut choices = [name.to_owned()].into_iter().chain(numbered);
    choices.find(|choice| reserve(choice.to_lowercase())).unwrap_or_default()
}

/// A different file's stem for each of `ids`.
pub(crate) fn file_names(ids: &[&str]) -> Vec<String> {
    let mut taken = HashSet::new();
    ids.iter().map(|id| unique(&portable(id), |name| taken.insert(name))).collect()
}

/// Whether a file is named as a zip or a tar is.
pub(crate) fn is_archive(path: &Path) -> bool {
    archive_stem(&files::file_name(path)).is_some()
}

/// The name of the bot in a script, a folder or an archive.
pub(crate) fn stem(path: &Path) -> String {
    let name = files::file_name(path);
    archive_stem(&name).filter(|_| !path.is_dir()).map_or_else(|| bot_files::stem(path), Into::into)
}

/// The stem of a zip or a tar. A browser numbers a copy of `hw.tar.gz` as `hw.tar (1).gz`.
pub(super) fn archive_stem(name: &str) -> Option<&str> {
    bot_files::ARCHIVE_ENDINGS.iter().find_map(|ending| without(name, ending)).or_else(|| {
        let numbered = [".gz", ".bz2", ".xz"].iter().find_map(|ending| without(name, ending))?;
        stems(numbered).find_map(|stem| without(stem, ".tar"))
    })
}

/// A file's name less `ending`, in any letter case.
pub(super) fn without<'a>(name: &'a str, ending: &str) -> Option<&'a str> {
    let (stem, end) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
    end.eq_ignore_ascii_case(ending).then_some(stem)
}

/// The stem of a Lua file, which an editor may have given a second ending.
pub(super) fn lua_stem(name: &str) -> Option<&str> {
    let stem = without(without(name, ".txt").unwrap_or(name), ".lua")?;
    // Windows hides endings, so people type one that is there already.
    Some(without(stem, ".lua").unwrap_or(stem))
}

/// The stem of a file that is `.txt` or has no ending.
pub(super) fn text_stem(name: &str) -> Option<&str> {
    without(name, ".txt").or(Some(name).filter(|name| !name.contains('.')))
}

/// A stem, and then what it was before each `-1` or `-<uuid>` of Canvas, or ` (1)` of a browser.
pub(super) fn stems(stem: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::successors(Some(stem), |stem| unnumbered(stem))
}

/// A stem as it was before each `(1)` of a browser or of Drive.
pub(super) fn before_copying(stem: &str) -> &str {
    stems(stem).find(|stem| !stem.ends_with(')')).unwrap_or(stem)
}

fn unnumbered(stem: &str) -> Option<&str> {
    let (body, opening) = stem.strip_suffix(')').map_or((stem, '-'), |body| (body, '('));
    let numbered = body.rsplit_once(opening).filter(|(_, it)| is_digits(it) && it.len() <= 3);
    let rest = without_uuid(stem).or(numbered.map(|(rest, _)| rest))?;
    Some(rest.trim_end()).filter(|rest| !rest.is_empty())
}

fn without_uuid(stem: &str) -> Option<&str> {
    const SHAPE: &str = "-00000000-0000-0000-0000-000000000000";
    let (rest, end) = stem.split_at_checked(stem.len().checked_sub(SHAPE.len())?)?;
    let fits = |(byte, shape): (u8, u8)| byte == shape || shape == b'0' && byte.is_ascii_hexdigit();
    end.bytes().zip(SHAPE.bytes()).all(fits).then_some(rest)
}

/// The longest prefix, up to a `separator`, that all of the `sorted` names have.
pub(super) fn shared_prefix<'a>(
    mut sorted: impl DoubleEndedIterator<Item = &'a String>,
    separator: char,
) -> Option<&'a str> {
    let first = sorted.next()?;
    let last = sorted.next_back().unwrap_or(first);
    first.rmatch_indices(separator).map(|(at, _)| &first[..=at]).find(|it| last.starts_with(it))
}
