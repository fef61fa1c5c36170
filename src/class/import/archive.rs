//! Lists and reads a zip or a folder, within limits. Nothing is ever extracted by its own name.

use std::fs::{self, File};
use std::io::{BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use zip::ZipArchive;
use zip::result::ZipError;

use super::{Note, names};
use crate::class::disguise::disguise;
use crate::setup::{bot_files, files};
use crate::text;

const MAX_ENTRIES: usize = 200_000;
const MAX_DEPTH: usize = 32;
const LINK: &str = "it is a link, and links are not followed";

/// A file of an archive.
pub(super) struct Entry {
    pub path: Vec<String>,
    /// As the archive claims.
    pub size: u64,
    content: Content,
}

enum Content {
    Disk(PathBuf),
    Zipped(usize),
    /// Why it is not to be read.
    Barred(String),
    /// It may be all that there is of a student.
    EmptyFolder,
}

trait Source: Read + Seek {}
impl<T: Read + Seek> Source for T {}

/// The files of a zip or a folder in order of their paths, without clutter.
#[derive(Default)]
pub(super) struct Archive {
    pub entries: Vec<Entry>,
    /// On entries that are not listed.
    pub dropped: Vec<Note>,
    /// The first path that is not UTF-8. A zip does not say what else it is, so it may be misread.
    pub doubtful_name: Option<String>,
    /// That of its file or folder.
    stem: String,
    zip: Option<ZipArchive<Box<dyn Source>>>,
}

impl Entry {
    pub fn shown(&self) -> String {
        self.path.join("/")
    }

    fn empty_folder(path: Vec<String>) -> Entry {
        Entry { path, size: 0, content: Content::EmptyFolder }
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.content, Content::EmptyFolder)
    }

    pub fn barred(&self) -> Option<&str> {
        if let Content::Barred(why) = &self.content { Some(why) } else { None }
    }
}

impl Archive {
    /// A folder is listed without `skipped`, which is where the output goes.
    pub fn open(path: &Path, skipped: Option<&Path>) -> Result<Archive, String> {
        let archive = if path.is_dir() {
            Archive::of_folder(path, skipped)?
        } else if path.exists() && !path.is_file() {
            return Err("it is neither a zip file nor a folder".into());
        } else {
            let file = File::open(path).map_err(|error| files::reason(&error))?;
            Archive::of_zip(Box::new(BufReader::new(file)))?
        };
        Ok(Archive { stem: names::composed(&bot_files::stem(&bot_files::root(path))), ..archive })
    }

    /// Moves every entry into a folder with the archive's own name.
    pub fn put_in_own_folder(&mut self) {
        self.entries.iter_mut().for_each(|entry| entry.path.insert(0, self.stem.clone()));
    }

    pub fn of_bytes(bytes: Vec<u8>) -> Result<Archive, String> {
        Archive::of_zip(Box::new(Cursor::new(bytes)))
    }

    fn of_zip(mut zip: Box<dyn Source>) -> Result<Archive, String> {
        let mut start = Vec::new();
        _ = zip.by_ref().take(8).read_to_end(&mut start);
        let unreadable = |_| match disguise(&start) {
            _ if start.starts_with(b"PK") => "the zip is damaged or cut short".into(),
            Some(kind) => format!("it is {kind}, not a zip file"),
            None => "it is not a zip file".to_owned(),
        };
        let zip = ZipArchive::new(zip).map_err(unreadable)?;
        if zip.len() > MAX_ENTRIES {
            return Err(too_many());
        }
        let (mut entries, mut dropped, mut doubtful_name) = (Vec::new(), Vec::new(), None);
        if zip.has_duplicate_names() {
            dropped
                .push(Note::new("*", "of files in the zip with one name, only the last is used"));
        }
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index).map_err(unreadable)?;
            let name = entry.name().map_err(unreadable)?.into_owned();
            match names::split(&name) {
                None if name.ends_with(['/', '\\']) => {}
                None => dropped.push(Note::new(name, "its path leads out of the zip")),
                Some(path) if path.iter().any(|part| names::is_clutter(part)) => {
                    let parts = path.into_iter().take_while(|part| !names::is_clutter(part));
                    entries.push(Entry::empty_folder(parts.collect()));
                }
                Some(path) if name.ends_with(['/', '\\']) => {
                    entries.push(Entry::empty_folder(path))
                }
                Some(path) if path.len() > MAX_DEPTH => dropped.push(Note::new(name, too_deep())),
                Some(path) => {
                    if entry.name_raw() != name.as_bytes() {
                        doubtful_name.get_or_insert(name);
                    }
                    let size = entry.size();
                    let content = match entry {
                        _ if entry.is_symlink() => Content::Barred(LINK.into()),
                        _ if entry.encrypted() => Content::Barred("it needs a password".into()),
                        _ => Content::Zipped(index),
                    };
                    entries.push(Entry { path, size, content });
                }
            }
        }
        let entries = tidied(entries);
        Ok(Archive { entries, dropped, doubtful_name, stem: String::new(), zip: Some(zip) })
    }

    fn of_folder(root: &Path, skipped: Option<&Path>) -> Result<Archive, String> {
        let skipped = skipped.and_then(|path| same_file::Handle::from_path(path).ok());
        let is_skipped =
            |path: &Path| skipped.is_some() && same_file::Handle::from_path(path).ok() == skipped;
        let (mut entries, mut seen) = (Vec::new(), 0);
        let mut folders = vec![(Vec::<String>::new(), root.to_owned())];
        while let Some((prefix, folder)) = folders.pop() {
            let barred = |path, why| Entry { path, size: 0, content: Content::Barred(why) };
            let listing = match fs::read_dir(&folder) {
                Ok(listing) => listing,
                Err(error) if prefix.is_empty() => return Err(files::reason(&error)),
                Err(error) => {
                    entries.push(barred(prefix, files::reason(&error)));
                    continue;
                }
            };
            entries.push(Entry::empty_folder(prefix.clone()));
            for item in listing.flatten() {
                seen += 1;
                if seen > MAX_ENTRIES {
                    return Err(too_many());
                }
                let name = names::composed(&item.file_name().to_string_lossy());
                if names::is_clutter(&name) {
                    continue;
                }
                let path = [&prefix[..], &[name]].concat();
                match item.metadata() {
                    Ok(it) if it.is_symlink() => entries.push(barred(path, LINK.into())),
                    Ok(it) if it.is_dir() && is_skipped(&item.path()) => {}
                    Ok(it) if it.is_dir() && path.len() < MAX_DEPTH => {
                        folders.push((path, item.path()));
                    }
                    Ok(it) if it.is_dir() => {
                        entries.push(barred(path, too_deep()));
                    }
                    Ok(it) if it.is_file() => {
                        let content = Content::Disk(item.path());
                        entries.push(Entry { path, size: it.len(), content });
                    }
                    Ok(_) => entries.push(barred(path, "it is not an ordinary file".into())),
                    Err(error) => entries.push(barred(path, files::reason(&error))),
                }
            }
        }
        Ok(Archive { entries: tidied(entries), ..Archive::default() })
    }

    /// The bytes of an entry of at most `megabytes`, whatever size it claims.
    pub fn read(&mut self, index: usize, megabytes: u64) -> Result<Vec<u8>, String> {
        let (entry, most) = (&self.entries[index], megabytes << 20);
        let too_large = || format!("it is larger than {megabytes} MB");
        if entry.size > most {
            return Err(too_large());
        }
        let mut bytes = Vec::new();
        match &entry.content {
            Content::Barred(why) => return Err(why.clone()),
            Content::EmptyFolder => return Err("it is a folder".into()),
            Content::Disk(path) => File::open(path)
                .and_then(|file| file.take(most + 1).read_to_end(&mut bytes))
                .map_err(|error| files::reason(&error)),
            Content::Zipped(index) => (self.zip.as_mut().ok_or(ZipError::FileNotFound))
                .and_then(|zip| zip.by_index(*index))
                .and_then(|file| Ok(file.take(most + 1).read_to_end(&mut bytes)?))
                .map_err(|error| match error {
                    ZipError::Io(_) | ZipError::InvalidArchive(_) => "it is damaged".into(),
                    _ => "it is compressed in an unusual way: zip it again with Deflate".into(),
                }),
        }?;
        if bytes.len() as u64 > most { Err(too_large()) } else { Ok(bytes) }
    }
}

/// Sorts entries, and drops each folder that turns out to hold something.
fn tidied(mut entries: Vec<Entry>) -> Vec<Entry> {
    entries.retain(|entry| !entry.path.is_empty());
    entries.sort_by(|a, b| (&a.path, !a.is_folder()).cmp(&(&b.path, !b.is_folder())));
    entries.reverse();
    entries.dedup_by(|entry, next| entry.is_folder() && next.path.starts_with(&entry.path));
    entries.reverse();
    entries
}

fn too_deep() -> String {
    format!("it is {MAX_DEPTH} folders deep")
}

fn too_many() -> String {
    format!("it holds more than {}", text::counted(MAX_ENTRIES, "file"))
}
