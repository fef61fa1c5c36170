//! Takes a bot's files from a student.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::sync::Mutex;

use super::lock;
use crate::bots::SourceFiles;
use crate::config::bot_files::{self, MAX_BOT_FILES, MAX_DEPTH};
use crate::course::import::{self, Submission};
use crate::support::{Problem, text};

/// Of all the files of one version.
pub(crate) const MAX_BYTES: usize = 1 << 20;

/// Zips are unpacked one at a time, which bounds the memory that they take.
static UNPACKING: Mutex<()> = Mutex::new(());

/// A bot's text by its path within the bot.
pub(crate) type Files = BTreeMap<String, String>;

/// Refuses files that could not be written to a folder on every system, and read from it again.
pub(crate) fn checked_source(files: Files) -> Result<SourceFiles, Problem> {
    if files.len() > MAX_BOT_FILES || files.values().map(String::len).sum::<usize>() > MAX_BYTES {
        return Err(Problem::new(format!("a bot here has at most 1 MB in {MAX_BOT_FILES} files"))
            .help("leave out the files that it does not need"));
    }
    if !files.contains_key(SourceFiles::ENTRY) {
        return Err(Problem::new("the bot has no main.lua")
            .help("give that name to the file that defines move"));
    }
    let names: HashSet<_> = files.keys().map(|path| path.to_lowercase()).collect();
    let is_valid = |path: &&String| {
        let is_within_a_file = |(at, _)| names.contains(&path[..at].to_lowercase());
        path.ends_with(".lua")
            && !path.ends_with(".d.lua")
            && path.len() <= 200
            && path.split('/').count() <= MAX_DEPTH
            && path.split('/').all(import::is_portable)
            && !path.match_indices('/').any(is_within_a_file)
    };
    if let Some(path) = files.keys().find(|path| !is_valid(path)) {
        return Err(Problem::new(format!("a file cannot be called {}", text::one_line(path, 60)))
            .help("choose a short name of letters, digits and _ that ends in .lua"));
    }
    if names.len() < files.len() {
        return Err(
            Problem::new("two files have the same name but for capitals").help("rename one")
        );
    }
    // As a file is read from disk, so that the final plays the same bot.
    let read = |(path, source): (String, String)| {
        (path, text::decode(source.as_bytes(), text::Expect::Western).text)
    };
    Ok(source_of(files.into_iter().map(read).collect()))
}

/// Files that were checked.
pub(super) fn source_of(files: Files) -> SourceFiles {
    let is_folder = files.len() > 1;
    let title = if is_folder { "my_bot" } else { SourceFiles::ENTRY }.into();
    SourceFiles { title, is_folder, files, refusal: None }
}

/// The bot in a script or an archive called `name`.
pub(crate) fn read_upload(name: &str, bytes: Vec<u8>) -> Result<SourceFiles, Problem> {
    let script = match import::is_archive(Path::new(name)) {
        true => {
            let _turn = lock(&UNPACKING);
            Submission::of_zip(bytes, (MAX_BYTES >> 20) as u64)
        }
        false => Submission::of_script(bytes),
    };
    let SourceFiles { files, refusal, .. } = script.script("");
    let Some(why) = refusal else { return checked_source(files) };
    let fix = match bot_files::is_lua(Path::new(name)) {
        true => "save it as plain text",
        false => "upload a .lua file, or a zip of the bot's folder",
    };
    Err(Problem::new(format!("{} cannot be used: {why}", text::one_line(name, 100))).help(fix))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_names_that_any_folder_can_hold_are_taken() {
        let with = |paths: &[&str]| {
            let paths = paths.iter().chain(&["main.lua"]);
            checked_source(paths.map(|&path| (path.into(), String::new())).collect()).is_ok()
        };
        assert!(with(&["lib/évaluer.lua", "lib.lua"]));
        for path in ["../a.lua", "/a.lua", "a\\b.lua", "con.lua", ".a.lua", "a.txt", "Main.lua"] {
            assert!(!with(&[path]), "{path}");
        }
        assert!(!with(&["a.lua", "A.lua/b.lua"]));
    }
}
