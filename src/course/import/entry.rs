//! Finds the script that a submission starts from.

use std::collections::HashSet;

use super::collect::LuaFile;
use super::names;
use crate::course::kit;

const MAX_COPIES: usize = 4;

/// The modules that any of the files asks for.
pub(super) struct RequiredModules {
    pub paths: HashSet<String>,
    /// The last part of each path, in lower case.
    stems: HashSet<String>,
}

impl RequiredModules {
    pub fn by(files: &[LuaFile]) -> RequiredModules {
        let paths: HashSet<_> = files.iter().flat_map(|file| file.requires.clone()).collect();
        let stems = paths.iter().filter_map(|path| path.rsplit('/').next());
        RequiredModules { stems: stems.map(str::to_ascii_lowercase).collect(), paths }
    }

    pub fn names(&self, stem: &str) -> bool {
        self.stems.contains(&stem.to_ascii_lowercase())
    }

    pub fn has(&self, file: &LuaFile) -> bool {
        let is_package = file.stem == "init" && file.folder.last().is_some_and(|it| self.names(it));
        is_package || self.names(&file.stem)
    }
}

fn is_main(file: &LuaFile) -> bool {
    file.stem.eq_ignore_ascii_case("main")
}

pub(super) fn could_start(file: &LuaFile) -> bool {
    is_main(file) || file.has_move
}

/// The files with the best evidence of being the entry script. `is_incomplete` says that some file could not be
/// read, and so a mere helper is not to be taken for the bot.
pub(super) fn entry_scripts<'a>(
    files: &'a [LuaFile],
    required: &RequiredModules,
    is_incomplete: bool,
) -> Vec<&'a LuaFile> {
    let signs: [&dyn Fn(&LuaFile) -> bool; 4] = [
        &|file| is_main(file) || file.has_move && !required.has(file),
        &|file| file.has_move,
        &|file| !is_incomplete && !required.has(file),
        &|_| !is_incomplete,
    ];
    let mut choices = signs.iter().map(|sign| files.iter().filter(|file| sign(file)).collect());
    let mut entries: Vec<&LuaFile> = choices.find(|it: &Vec<_>| !it.is_empty()).unwrap_or_default();
    let top = shared_folder(&entries);
    if entries.iter().any(|file| is_main(file) && file.folder == top) {
        entries.retain(|file| is_main(file) && file.folder == top);
    }
    let copy =
        (2..=MAX_COPIES).contains(&entries.len()).then(|| fullest_copy(&entries, files, required));
    copy.flatten().map_or(entries, |entry| vec![entry])
}

/// Of several scripts that could be the bot, the outermost if it has the name that the handout
/// asks for. A numbered copy beside it may be the newer one, so then there is none.
pub(super) fn as_in_handout<'a>(entries: &[&'a LuaFile]) -> Option<&'a LuaFile> {
    let is_so_named = |file: &&&LuaFile| {
        names::stems(&file.stem).any(|stem| format!("{stem}.lua").eq_ignore_ascii_case(kit::BOT))
    };
    let top = shared_folder(entries);
    let mut named = entries.iter().filter(|file| file.folder == top).filter(is_so_named);
    named.next().filter(|_| named.next().is_none()).copied()
}

/// The same bot, uploaded both loose and zipped, is not ambiguous. This is the copy that has
/// all the modules of the others, if there is one.
fn fullest_copy<'a>(
    entries: &[&'a LuaFile],
    files: &[LuaFile],
    required: &RequiredModules,
) -> Option<&'a LuaFile> {
    let modules = |entry: &LuaFile| -> HashSet<_> {
        let within = |it: &LuaFile| {
            Some((
                it.folder.strip_prefix(&entry.folder[..])?.to_vec(),
                it.stem.clone(),
                it.bytes.clone(),
            ))
        };
        let is_elsewhere = |it: &&LuaFile| {
            entries.iter().any(|other| {
                other.folder.len() > entry.folder.len() && it.folder.starts_with(&other.folder)
            })
        };
        files.iter().filter(|it| required.has(it) && !is_elsewhere(it)).filter_map(within).collect()
    };
    let copies: Vec<_> = entries.iter().map(|&entry| (entry, modules(entry))).collect();
    let (fullest, all) = copies.iter().max_by_key(|(_, modules)| modules.len())?;
    let is_copy = |(entry, modules): &(&LuaFile, HashSet<_>)| {
        entry.bytes == fullest.bytes && modules.is_subset(all)
    };
    copies.iter().all(is_copy).then_some(fullest)
}

/// The innermost folder that holds all of `files`.
pub(super) fn shared_folder<'a>(files: &[&'a LuaFile]) -> &'a [String] {
    let shared = |one: &'a [String], other: &'a [String]| {
        &one[..one.iter().zip(other).take_while(|(a, b)| a == b).count()]
    };
    files.iter().map(|file| &file.folder[..]).reduce(shared).unwrap_or_default()
}
