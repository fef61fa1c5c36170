//! Reads a bot's files from disk.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::labels;
use crate::bots::SourceFiles;
use crate::support::{Inputs, files, text};

pub(crate) const MAX_FILE_MEGABYTES: u64 = 1;
pub(crate) const MAX_BOT_MEGABYTES: usize = 4;
pub(crate) const MAX_BOT_FILES: usize = 256;
/// How many files and folders of any kind are looked at, and how deep.
const MAX_ENTRIES: usize = 5000;
pub(crate) const MAX_DEPTH: usize = 8;

/// The endings of the archives that `import` and `grade` unpack.
pub(crate) const ARCHIVE_ENDINGS: [&str; 9] =
    [".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tbz2", ".tbz", ".tar.xz", ".txz"];

pub(crate) fn is_lua(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("lua"))
}

/// Whether this is a `.lua` file, or a folder that holds `main.lua` and is not a class.
pub(crate) fn is_bot(path: &Path) -> bool {
    is_lua(path) && path.is_file() || path.join(SourceFiles::ENTRY).is_file() && !is_class(path)
}

/// Whether a folder says that it holds several people's bots, by giving them labels.
pub(crate) fn is_class(folder: &Path) -> bool {
    folder.join(labels::FILE).is_file()
}

/// Whether this is a file that tells editors about `game`.
pub(crate) fn is_definitions(path: &Path) -> bool {
    let starts_with_meta = || {
        let mut start = Vec::new();
        _ = File::open(path).and_then(|file| file.take(1024).read_to_end(&mut start));
        is_marked_as_definitions(&text::decode(&start, text::Expect::Western).text)
    };
    is_lua(path)
        && path.is_file()
        && (files::file_name(path).ends_with(".d.lua") || starts_with_meta())
}

/// Whether a script starts with the mark of an editor's definitions.
pub(crate) fn is_marked_as_definitions(source: &str) -> bool {
    let mut start = source[..source.floor_char_boundary(1024)].lines();
    start.any(|line| line.replace(' ', "").starts_with("---@meta"))
}

/// The folder of a `main.lua`.
fn folder_of_entry(path: &Path) -> Option<&Path> {
    path.parent().filter(|_| files::file_name(path) == SourceFiles::ENTRY && path.is_file())
}

/// The file or folder that is the whole bot: `main.lua` means its folder, unless that is a class.
pub(crate) fn root(path: &Path) -> PathBuf {
    let root = folder_of_entry(path).filter(|folder| !is_class(folder)).unwrap_or(path);
    match root.file_name() {
        Some(_) => root.into(),
        None => Path::new(".").join(root).canonicalize().unwrap_or_else(|_| root.into()),
    }
}

/// The root of one of a pattern's `matches`. A `main.lua` beside other matched bots is a bot of its own.
pub(crate) fn matched_root(path: &Path, matches: &[PathBuf]) -> PathBuf {
    let has_neighbours = |folder| {
        let mut beside = matches.iter().filter(|it| *it != path && it.parent() == Some(folder));
        beside.any(|other| is_bot(other) && !is_definitions(other))
    };
    if folder_of_entry(path).is_some_and(has_neighbours) { path.into() } else { root(path) }
}

/// The root of one of the paths that were `typed`. If they take in every script and folder beside
/// it, they are what a shell makes of a pattern.
pub(crate) fn typed_root(path: &Path, typed: &[PathBuf]) -> PathBuf {
    let is_all_typed = |folder| {
        let typed: HashSet<_> = typed.iter().collect();
        files::entries(folder).iter().all(|it| typed.contains(it) || !is_lua(it) && !it.is_dir())
    };
    match folder_of_entry(path).is_some_and(is_all_typed) {
        true => matched_root(path, typed),
        false => root(path),
    }
}

/// A bot's name, from its root.
pub(crate) fn stem(root: &Path) -> String {
    if root.is_dir() {
        files::file_name(root)
    } else {
        files::decode_name(root.file_stem().unwrap_or_default())
    }
}

/// A bot whose files cannot be read is not an error in the match: it fails to load.
pub(crate) fn read(inputs: &mut Inputs, root: &Path) -> SourceFiles {
    let mut script = SourceFiles {
        title: files::file_name(root),
        is_folder: root.is_dir(),
        ..SourceFiles::default()
    };
    let listing = if script.is_folder {
        list_folder(root)
    } else {
        Ok(vec![(SourceFiles::ENTRY.into(), root.into())])
    };
    let taken = listing.and_then(|listing| {
        listing.into_iter().try_fold(0, |bytes, (name, path)| {
            let source = inputs.read_text(&path, MAX_FILE_MEGABYTES);
            let source = source.map_err(|error| {
                format!("cannot read {}: {}", script.name_of(&name), files::reason(&error))
            })?;
            let bytes = bytes + source.len();
            script.files.insert(name, source);
            let is_small = bytes <= MAX_BOT_MEGABYTES << 20;
            is_small
                .then_some(bytes)
                .ok_or_else(|| format!("its Lua files come to more than {MAX_BOT_MEGABYTES} MB"))
        })
    });
    if let Err(why) = taken {
        (script.files, script.refusal) = (Default::default(), Some(why));
    }
    script
}

/// The Lua files of a folder, by their names within the bot. Links are not followed: they could
/// lead to another student's work.
fn list_folder(root: &Path) -> Result<Vec<(String, PathBuf)>, String> {
    if root.join(SourceFiles::ENTRY).is_symlink() {
        return Err(
            "its main.lua is a link, which is not followed: put the file itself there".into()
        );
    }
    let mut listing = vec![(SourceFiles::ENTRY.to_owned(), root.join(SourceFiles::ENTRY))];
    let walk = WalkDir::new(root).min_depth(1).max_depth(MAX_DEPTH + 1).into_iter();
    for (seen, entry) in walk.filter_entry(|it| !files::is_clutter(it.path())).flatten().enumerate()
    {
        let name = module_path(entry.relative_path());
        let is_module = name != SourceFiles::ENTRY && !name.ends_with(".d.lua");
        if entry.file_type().is_file() && is_lua(entry.path()) && is_module {
            listing.push((name, entry.into_path()));
        }
        if seen >= MAX_ENTRIES || listing.len() > MAX_BOT_FILES {
            return Err(format!(
                "its folder holds more than {MAX_BOT_FILES} Lua files or {MAX_ENTRIES} files in \
                 all: give the bot a folder of its own"
            ));
        }
    }
    listing.sort();
    Ok(listing)
}

/// A path within a bot, with `/` between its parts on every system.
pub(crate) fn module_path(relative: &Path) -> String {
    relative.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}
