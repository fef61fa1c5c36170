//! Lists a folder as an archive.

use std::path::Path;

use same_file::Handle;
use walkdir::WalkDir;

use super::raw_names;
use super::{Archive, Content, Entry, LINK, MAX_DEPTH, MAX_ENTRIES, SPECIAL, too_deep, too_many};
use crate::course::import::names;
use crate::support::files;

pub(super) fn list(root: &Path, skipped: Option<&Path>) -> Result<Archive, String> {
    let skipped = skipped.and_then(|path| Handle::from_path(path).ok());
    let is_wanted = |item: &walkdir::DirEntry| {
        let is_skipped = || skipped.is_some() && Handle::from_path(item.path()).ok() == skipped;
        !(names::is_clutter(&item.file_name().to_string_lossy())
            || item.file_type().is_dir() && is_skipped())
    };
    let walk = WalkDir::new(root).min_depth(1).max_depth(MAX_DEPTH).sort_by_file_name();
    let (mut found, mut read_failure) = (Vec::new(), None);
    for item in walk.into_iter().filter_entry(is_wanted) {
        if found.len() == MAX_ENTRIES {
            return Err(too_many());
        }
        let (path, (size, content)) = match item.and_then(|it| Ok((describe(&it)?, it))) {
            Ok((description, item)) => (item.into_path(), description),
            Err(error) => {
                let why = error.io_error().map_or_else(|| error.to_string(), files::reason);
                match error.path().filter(|path| *path != root) {
                    Some(path) => {
                        read_failure.get_or_insert(format!("{}: {why}", path.display()));
                        (path.to_owned(), (0, Content::Unreadable(why)))
                    }
                    None => return Err(why),
                }
            }
        };
        let parts = path.strip_prefix(root).unwrap_or(&path).iter();
        let name = parts.map(|part| part.as_encoded_bytes()).collect::<Vec<_>>().join(&b'/');
        found.push((name, size, content));
    }
    let (found, guessed_name) = raw_names::decode(found);
    let entry = |(parts, size, content): (Vec<String>, _, _)| {
        let path = parts.iter().map(|part| names::composed(part)).collect();
        Entry { path, size, content }
    };
    let entries = found.into_iter().map(entry).collect();
    Ok(Archive { entries, guessed_name, read_failure, ..Archive::default() }.sorted())
}

fn describe(item: &walkdir::DirEntry) -> Result<(u64, Content), walkdir::Error> {
    Ok(match item.file_type() {
        kind if kind.is_file() => (item.metadata()?.len(), Content::Disk(item.path().into())),
        kind if kind.is_symlink() => (0, Content::Unreadable(LINK.into())),
        kind if kind.is_dir() && item.depth() < MAX_DEPTH => (0, Content::EmptyFolder),
        kind if kind.is_dir() => (0, Content::Unreadable(too_deep())),
        _ => (0, Content::Unreadable(SPECIAL.into())),
    })
}
