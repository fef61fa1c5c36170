//! The names in a download. Each line of the input is that of a file in a zip.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use zip::write::SimpleFileOptions;

use super::accepted;
use crate::course::import::{Change, Download, Imported, update};

const BOT: &[u8] = b"function move(game) return game.moves[1] end";
const METADATA: &[u8] = b"submission_11:\n  :submitters:\n  - :sid: 7\n";
const MOST_FILES: usize = 12;

pub(super) fn check(bytes: &[u8]) -> bool {
    let folder = tempfile::tempdir().unwrap();
    let [archive, outer, class] =
        ["download.zip", "outer", "outer/class"].map(|name| folder.path().join(name));
    let mut zip = zip::ZipWriter::new(File::create(&archive).unwrap());
    let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for name in String::from_utf8_lossy(bytes).lines().take(MOST_FILES) {
        if zip.start_file(name, options).is_ok() {
            zip.write_all(if name.ends_with(".yml") { METADATA } else { BOT }).unwrap();
        }
    }
    zip.finish().unwrap();

    let read = || Download::read(&archive, None, &class);
    let Some(download) = accepted(read()) else { return false };
    // No student's choice of names may stop the import of a class.
    let imported = update(&class, download, None, None).unwrap().entrants;
    assert_eq!(fs::read_dir(&outer).unwrap().count(), 1);
    assert_portable(&class, &mut HashSet::new());
    let folders: HashSet<_> =
        imported.iter().map(|it| it.group.first().folder.to_lowercase()).collect();
    assert_eq!(folders.len(), imported.len());
    for Imported { group, problem, .. } in &imported {
        let has_bot = class.join(&group.first().folder).join("main.lua").is_file();
        assert_eq!(has_bot, problem.is_none(), "{group:?}");
    }
    for again in update(&class, read().unwrap(), None, None).unwrap().entrants {
        assert_eq!((again.change, again.kept), (Change::Unchanged, Vec::new()));
    }
    true
}

/// Windows could hold each name, and no two files' paths differ only in letter case. Two folders
/// may: there they become one, and no file is lost.
fn assert_portable(folder: &Path, files: &mut HashSet<String>) {
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap().to_lowercase();
        let is_unfit = name.contains(|c: char| c.is_control() || "<>:\"\\|?*".contains(c))
            || name.ends_with(['.', ' '])
            || ["con", "nul", "aux", "prn", "com1"].contains(&name.split('.').next().unwrap());
        assert!(!is_unfit, "{:?}", entry.path());
        if entry.path().is_dir() {
            assert_portable(&entry.path(), files);
        } else {
            assert!(files.insert(entry.path().to_string_lossy().to_lowercase()), "{entry:?}");
        }
    }
}
