//! Paths and folders, as users name them.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::text::{self, Expect};

/// An I/O error without its number.
pub(crate) fn reason(error: &io::Error) -> String {
    let text = error.to_string();
    match text.split_once(" (os error") {
        Some((said, _)) => said.to_lowercase(),
        None => text,
    }
}

/// A path as it was typed, on any system.
pub(crate) fn portable(path: &str) -> PathBuf {
    if cfg!(windows) || Path::new(path).exists() {
        path.into()
    } else {
        path.replace('\\', "/").into()
    }
}

/// The entries of a folder in natural order, hidden ones apart.
pub(crate) fn entries(folder: &Path) -> Vec<PathBuf> {
    let listing = fs::read_dir(if folder == Path::new("") { Path::new(".") } else { folder });
    let mut paths: Vec<_> = listing
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| folder.join(entry.file_name()))
        .collect();
    paths.retain(|path| !is_clutter(path));
    sort_naturally(&mut paths);
    paths
}

pub(crate) fn sort_naturally(paths: &mut [PathBuf]) {
    paths.sort_by(|a, b| {
        natord::compare_ignore_case(&a.to_string_lossy(), &b.to_string_lossy())
            .then_with(|| a.cmp(b))
    });
}

pub(crate) fn file_name(path: &Path) -> String {
    decode_name(path.file_name().unwrap_or_default())
}

/// A path as a message shows it.
pub(crate) fn shown(path: &Path) -> String {
    text::one_line(&path.to_string_lossy(), 500)
}

/// A name that is not UTF-8 is read in a code page, so that it stays apart from others.
pub(crate) fn decode_name(name: &std::ffi::OsStr) -> String {
    let decoded = || text::decode(name.as_encoded_bytes(), Expect::Western).text;
    name.to_str().map_or_else(decoded, String::from)
}

pub(crate) fn is_clutter(path: &Path) -> bool {
    let name = file_name(path);
    name.starts_with('.') || name == "__MACOSX"
}

/// The fix for a file that does not exist, if an editor has added `.txt` to its name.
pub(crate) fn saved_as_text(path: &Path) -> Option<String> {
    let wanted = file_name(path);
    let has_extra_txt = |other: &PathBuf| {
        [".txt", ".lua.txt"]
            .iter()
            .any(|ending| file_name(other).eq_ignore_ascii_case(&format!("{wanted}{ending}")))
    };
    let other = entries(path.parent()?).into_iter().find(has_extra_txt)?;
    let meant = file_name(&other.with_extension(""));
    let shown = path.with_file_name(file_name(&other));
    Some(format!(
        "there is a {} beside it: an editor added .txt, so rename it to {meant}",
        shown.display()
    ))
}

/// The same, or else if one beside it has nearly its name.
pub(crate) fn near_miss(path: &Path) -> Option<String> {
    if let Some(fix) = saved_as_text(path) {
        return Some(fix);
    }
    let (wanted, folder) = (file_name(path), path.parent()?);
    let names: Vec<_> = entries(folder).iter().map(|path| file_name(path)).collect();
    let others = || names.iter().map(String::as_str).filter(|name| *name != wanted);
    let lacks_ending = |name: &&str| name.rsplit_once('.').is_some_and(|(stem, _)| stem == wanted);
    let meant = others().find(lacks_ending).or_else(|| text::closest(&wanted, others()))?;
    Some(format!("did you mean `{}`?", folder.join(meant).display()))
}
