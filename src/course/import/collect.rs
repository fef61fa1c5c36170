//! Takes the Lua files out of one student's uploads, and out of the archives among them.

use std::collections::{HashMap, HashSet};

use super::archive::{Archive, UnpackLimit};
use super::attempts::Upload;
use super::entry::RequiredModules;
use super::{Note, names};
use crate::bots::lua::outline;
use crate::config::bot_files::{self, MAX_BOT_MEGABYTES, MAX_FILE_MEGABYTES};
use crate::course::file_type::file_type;
use crate::course::{kit, similarity};
use crate::support::text;

const MAX_FILES: usize = 5000;
const MAX_ARCHIVE_MEGABYTES: u64 = 64;
const MAX_NESTING: usize = 3;
/// The limit on Lua files in one attempt, used or not.
const MAX_LUA_MEGABYTES: u64 = 16;

pub(super) const REPLACED: &str = "a later upload replaces it";

/// A Lua file as it was handed in, and what its code defines and requires.
pub(super) struct LuaFile {
    /// The folders and archives around it.
    pub folder: Vec<String>,
    pub stem: String,
    /// Where it is in the download.
    pub source: String,
    pub bytes: Vec<u8>,
    /// As [`Upload::number`].
    pub number: u64,
    pub requires: Vec<String>,
    pub has_move: bool,
    /// Whether it is marked as an editor's definitions, as a real module may be too.
    pub is_meta: bool,
    /// The starter or the example that it is an unchanged copy of.
    pub original: Option<&'static str>,
}

#[derive(Default)]
pub(super) struct Collector {
    pub files: Vec<LuaFile>,
    /// Unusable files that may have been the bot.
    pub failures: Vec<Note>,
    /// Files of other kinds.
    pub others: Vec<Note>,
    pub budget: UnpackLimit,
    /// Whether a text file that defines `move` is taken for a script.
    takes_text: bool,
    lua_bytes: u64,
    seen: usize,
}

impl Collector {
    /// Fails if a limit is passed.
    pub fn gather(&mut self, archive: &mut Archive, uploads: &[Upload]) -> Result<(), String> {
        self.add_uploads(archive, uploads)?;
        // Some editors save a script as `bot.txt`, or with no ending.
        if self.files.is_empty() && self.failures.is_empty() {
            let mut again =
                Collector { takes_text: true, budget: self.budget, ..Default::default() };
            let is_found = again.add_uploads(archive, uploads).is_ok() && !again.files.is_empty();
            self.budget = again.budget;
            if is_found {
                *self = again;
            }
        }
        Ok(())
    }

    /// Adds the loose scripts among `earlier` uploads that belong to the same bot: the modules that
    /// it requires, and the entry script if only modules were uploaded again.
    pub fn complete<'a>(
        &mut self,
        archive: &mut Archive,
        earlier: impl Iterator<Item = &'a Upload>,
    ) {
        let mut seen: HashSet<_> = self.files.iter().map(|file| file.stem.clone()).collect();
        let mut old = Collector { budget: self.budget, ..Collector::default() };
        for upload in earlier.filter(|_| !self.files.is_empty()) {
            if let [name] = &upload.path[..]
                && names::lua_stem(name).is_some_and(|stem| seen.insert(stem.into()))
                && old.add(archive, upload, "", 0).is_err()
            {
                break;
            }
        }
        self.budget = old.budget;
        let required = RequiredModules::by(&old.files);
        if self.files.iter().all(|file| file.folder.is_empty() && required.has(file)) {
            let is_entry = |file: &mut LuaFile| !file.requires.is_empty() && !required.has(file);
            self.files.extend(old.files.extract_if(.., is_entry).next());
        }
        loop {
            let (required, count) = (RequiredModules::by(&self.files), self.files.len());
            self.files.extend(old.files.extract_if(.., |file| required.has(file)));
            if self.files.len() == count {
                return;
            }
        }
    }

    fn add_uploads(&mut self, archive: &mut Archive, uploads: &[Upload]) -> Result<(), String> {
        // Canvas numbers a zip that is uploaded again, as it does a script.
        let zip_name = |upload: &Upload| {
            let stem = names::archive_stem(upload.path.last()?).filter(|_| upload.number > 0)?;
            names::stems(stem).last().map(String::from)
        };
        let mut zips: Vec<_> =
            uploads.iter().filter_map(|it| Some((zip_name(it)?, it.number))).collect();
        zips.sort();
        let latest: HashMap<_, _> = zips.into_iter().collect();
        for upload in uploads {
            if zip_name(upload).is_some_and(|name| latest[&name] > upload.number) {
                self.others.push(Note::new(archive.entries[upload.entry].shown(), REPLACED));
            } else {
                self.add(archive, upload, "", 0)?;
            }
        }
        Ok(())
    }

    fn add(
        &mut self,
        archive: &mut Archive,
        upload: &Upload,
        within: &str,
        nesting: usize,
    ) -> Result<(), String> {
        self.seen += 1;
        if self.seen > MAX_FILES {
            return Err(format!("it holds more than {}", text::counted(MAX_FILES, "file")));
        }
        let entry = &archive.entries[upload.entry];
        let source = format!("{within}{}", entry.shown());
        if let Some(why) = entry.why_unreadable() {
            self.failures.push(Note::new(source, why));
            return Ok(());
        }
        let Some((name, folder)) = upload.path.split_last() else { return Ok(()) };
        if entry.is_folder() || upload.path.iter().any(|part| names::is_clutter(part)) {
            return Ok(());
        }
        let text_stem = names::text_stem(name).filter(|_| self.takes_text);
        let outcome = if let Some(stem) = names::lua_stem(name).or(text_stem) {
            let bytes = self.read(archive, upload, MAX_FILE_MEGABYTES)?;
            self.lua_bytes += bytes.as_ref().map_or(0, |bytes| bytes.len() as u64);
            if self.lua_bytes > MAX_LUA_MEGABYTES << 20 {
                return Err(format!("its Lua files come to more than {MAX_BOT_MEGABYTES} MB"));
            }
            let file = bytes.and_then(|bytes| read_lua(bytes, folder, stem, &source));
            if self.takes_text && !matches!(&file, Ok(Some(file)) if file.has_move) {
                self.note_other(name, source);
                return Ok(());
            }
            file.map(|it| self.files.extend(it.map(|it| LuaFile { number: upload.number, ..it })))
        } else if names::archive_stem(name).is_none() {
            self.note_other(name, source);
            return Ok(());
        } else if nesting == MAX_NESTING {
            Err(format!("archives are opened only {MAX_NESTING} deep"))
        } else {
            let bytes = self.read(archive, upload, MAX_ARCHIVE_MEGABYTES)?;
            let inner = bytes.and_then(|bytes| Archive::of_bytes(bytes, &mut self.budget));
            self.budget.spend(0)?;
            match inner {
                Ok(inner) => {
                    Ok(self.add_archive(inner, upload, &format!("{source}/"), nesting + 1)?)
                }
                Err(why) => Err(why),
            }
        };
        self.failures.extend(outcome.err().map(|why| Note::new(source, why)));
        Ok(())
    }

    fn note_other(&mut self, name: &str, source: String) {
        if !kit::is_own_file(name) {
            self.others.push(Note::new(source, "it is not a .lua file"));
        }
    }

    fn add_archive(
        &mut self,
        mut zip: Archive,
        outer: &Upload,
        within: &str,
        nesting: usize,
    ) -> Result<(), String> {
        let placed = |note: Note| Note { file: format!("{within}{}", note.file), ..note };
        self.failures.extend(zip.dropped.drain(..).map(placed));
        (0..zip.entries.len()).try_for_each(|entry| {
            let path = [&outer.path[..], &zip.entries[entry].path].concat();
            self.add(&mut zip, &Upload { entry, path, number: 0 }, within, nesting)
        })
    }

    /// The outer error ends the submission, and the inner one only this file.
    fn read(
        &mut self,
        archive: &mut Archive,
        upload: &Upload,
        megabytes: u64,
    ) -> Result<Result<Vec<u8>, String>, String> {
        let (bytes, most) = (archive.read(upload.entry, megabytes), megabytes << 20);
        let cost = match &bytes {
            Ok(bytes) => bytes.len() as u64,
            Err(_) if archive.entries[upload.entry].size > most => 0,
            // It may have been unpacked up to the limit before it failed.
            Err(_) => most,
        };
        self.budget.spend(cost).map(|()| bytes)
    }
}

/// What a file is, if it is not the plain `text` that it was decoded to.
pub(super) fn why_not_text(bytes: &[u8], text: &str) -> Option<&'static str> {
    file_type(bytes).or(text::is_binary(text).then_some("a binary file"))
}

/// `None` for an editor's definitions.
fn read_lua(
    bytes: Vec<u8>,
    folder: &[String],
    stem: &str,
    source: &str,
) -> Result<Option<LuaFile>, String> {
    let text = text::decode(&bytes, text::Expect::Western).text;
    if let Some(kind) = why_not_text(&bytes, &text) {
        return Err(format!("it is {kind} that was named .lua, and a bot must be plain text"));
    }
    if stem.ends_with(".d") {
        return Ok(None);
    }
    let tokens = outline::tokens(&text);
    let original =
        similarity::fingerprint(&tokens).and_then(|print| similarity::handed_out(&print));
    Ok(Some(LuaFile {
        folder: folder.into(),
        stem: stem.into(),
        source: source.into(),
        bytes,
        number: 0,
        is_meta: bot_files::is_marked_as_definitions(&text),
        requires: outline::required(&tokens),
        has_move: outline::defines_move(&tokens) || outline::returns_function(&tokens),
        original,
    }))
}
