//! Lists and reads a zip, a tar or a folder, within limits. Nothing is extracted by its own name.

mod folder;
mod raw_names;
mod tar;
mod zip;

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use tempfile::SpooledTempFile;

use super::{Note, names};
use crate::config::bot_files;
use crate::support::{files, text};

const MAX_ENTRIES: usize = 200_000;
const MAX_DEPTH: usize = 32;
const LINK: &str = "it is a link, and links are not followed";
const SPECIAL: &str = "it is not an ordinary file";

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
    /// Where it starts in the spool.
    Spooled(u64),
    /// Why it is not to be read.
    Unreadable(String),
    /// It may be all that there is of a student.
    EmptyFolder,
}

trait Source: Read + Seek {}
impl<T: Read + Seek> Source for T {}

/// The files of a zip, a tar or a folder in order of their paths, without clutter.
#[derive(Default)]
pub(super) struct Archive {
    pub entries: Vec<Entry>,
    /// The entries that are not listed.
    pub dropped: Vec<Note>,
    /// The first path that is not UTF-8. Nothing says what else it is, so it may be misread.
    pub guessed_name: Option<String>,
    /// Whether several files have one path. Only the last of them is listed.
    pub has_duplicates: bool,
    /// The first file that was damaged or could not be read, and why.
    pub read_failure: Option<String>,
    /// The stem of its file or folder.
    pub stem: String,
    zip: Option<::zip::ZipArchive<Box<dyn Source>>>,
    /// A tar's files, unpacked: a compressed tar can only be read from start to end.
    spool: Option<SpooledTempFile>,
}

/// How much has been unpacked, and how much may be.
#[derive(Clone, Copy)]
pub(super) struct UnpackLimit {
    /// In bytes.
    pub used: u64,
    megabytes: u64,
}

impl Default for UnpackLimit {
    /// The limit for one attempt.
    fn default() -> UnpackLimit {
        UnpackLimit::of(128)
    }
}

impl UnpackLimit {
    pub fn of(megabytes: u64) -> UnpackLimit {
        UnpackLimit { used: 0, megabytes }
    }

    fn left(&self) -> u64 {
        (self.megabytes << 20).saturating_sub(self.used)
    }

    /// Counts more bytes, and fails once there are too many.
    pub fn spend(&mut self, bytes: u64) -> Result<(), String> {
        self.used += bytes;
        if self.used > self.megabytes << 20 { Err(self.refusal()) } else { Ok(()) }
    }

    fn refusal(&self) -> String {
        match self.megabytes {
            megabytes @ ..1024 => format!("it unpacks to more than {megabytes} MB"),
            megabytes => format!("it unpacks to more than {} GB", megabytes >> 10),
        }
    }
}

impl Entry {
    pub fn shown(&self) -> String {
        self.path.join("/")
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.content, Content::EmptyFolder)
    }

    pub fn why_unreadable(&self) -> Option<&str> {
        if let Content::Unreadable(why) = &self.content { Some(why) } else { None }
    }
}

impl Archive {
    /// A folder is listed without `skipped`, which is where the output goes. A tar is unpacked at
    /// once, within `budget`.
    pub fn open(
        path: &Path,
        skipped: Option<&Path>,
        mut budget: UnpackLimit,
    ) -> Result<Archive, String> {
        let archive = if path.is_dir() {
            folder::list(path, skipped)?
        } else if path.exists() && !path.is_file() {
            return Err("it is neither an archive nor a folder".into());
        } else {
            let file = File::open(path).map_err(|error| files::reason(&error))?;
            Archive::of_source(Box::new(BufReader::new(file)), &mut budget)?
        };
        Ok(Archive { stem: names::composed(&names::stem(&bot_files::root(path))), ..archive })
    }

    pub fn of_bytes(bytes: Vec<u8>, budget: &mut UnpackLimit) -> Result<Archive, String> {
        Archive::of_source(Box::new(Cursor::new(bytes)), budget)
    }

    /// Goes by the first bytes, since browsers and people rename archives.
    fn of_source(mut source: Box<dyn Source>, budget: &mut UnpackLimit) -> Result<Archive, String> {
        let mut start = Vec::new();
        let peeked = source.by_ref().take(512).read_to_end(&mut start);
        peeked.and_then(|_| source.rewind()).map_err(|error| files::reason(&error))?;
        match tar::Compression::of(&start) {
            Some(compression) => tar::unpack(compression.reader(source), budget),
            None => zip::list(source, &start),
        }
    }

    /// Moves every entry into a folder with the archive's own name.
    pub fn put_in_own_folder(&mut self) {
        self.entries.iter_mut().for_each(|entry| entry.path.insert(0, self.stem.clone()));
    }

    /// Lists a file of a `kind` of archive, whose `name` may be anything.
    fn add(&mut self, kind: &str, name: String, size: u64, content: Content) {
        let folder = |path| Entry { path, size: 0, content: Content::EmptyFolder };
        let is_folder = matches!(content, Content::EmptyFolder) || name.ends_with(['/', '\\']);
        match names::split(&name) {
            None if is_folder => {}
            None => self.dropped.push(Note::new(name, format!("its path leads out of the {kind}"))),
            Some(path) if is_folder || path.iter().any(|part| names::is_clutter(part)) => {
                let parts = path.into_iter().take_while(|part| !names::is_clutter(part));
                self.entries.push(folder(parts.collect()));
            }
            Some(path) if path.len() > MAX_DEPTH => self.dropped.push(Note::new(name, too_deep())),
            Some(path) => self.entries.push(Entry { path, size, content }),
        }
    }

    fn note_duplicates(&mut self, kind: &str) {
        self.has_duplicates = true;
        let why = format!("of files in the {kind} with one name, only the last is used");
        self.dropped.push(Note::new("*", why));
    }

    /// Sorts the entries, and drops each folder that turns out to hold something.
    fn sorted(mut self) -> Archive {
        let entries = &mut self.entries;
        entries.retain(|entry| !entry.path.is_empty());
        entries.sort_by(|a, b| (&a.path, !a.is_folder()).cmp(&(&b.path, !b.is_folder())));
        entries.reverse();
        entries.dedup_by(|entry, next| entry.is_folder() && next.path.starts_with(&entry.path));
        entries.reverse();
        self
    }

    /// Has `read` take as much of an entry as it wants.
    pub fn stream<T>(
        &mut self,
        index: usize,
        read: impl FnOnce(&mut dyn Read) -> io::Result<T>,
    ) -> Result<T, String> {
        let entry = &self.entries[index];
        let result = match (&entry.content, &mut self.zip, &mut self.spool) {
            (Content::Disk(path), ..) => File::open(path).and_then(|mut file| read(&mut file)),
            (Content::Zipped(index), Some(zip), _) => {
                let result = zip.by_index(*index).and_then(|mut file| Ok(read(&mut file)?));
                result.map_err(|_| io::Error::other("it is damaged"))
            }
            (Content::Spooled(start), _, Some(spool)) => {
                spool.seek(SeekFrom::Start(*start)).and_then(|_| read(&mut spool.take(entry.size)))
            }
            _ => return Err(entry.why_unreadable().unwrap_or("it is a folder").into()),
        };
        result.map_err(|error| files::reason(&error)).inspect_err(|why| {
            self.read_failure.get_or_insert_with(|| format!("{}: {why}", entry.shown()));
        })
    }

    /// The bytes of an entry of at most `megabytes`, whatever size it claims.
    pub fn read(&mut self, index: usize, megabytes: u64) -> Result<Vec<u8>, String> {
        let (most, mut bytes) = (megabytes << 20, Vec::new());
        if self.entries[index].size > most
            || self.stream(index, |file| file.take(most + 1).read_to_end(&mut bytes))? as u64 > most
        {
            return Err(format!("it is larger than {megabytes} MB"));
        }
        Ok(bytes)
    }
}

fn too_deep() -> String {
    format!("it is {MAX_DEPTH} folders deep")
}

fn too_many() -> String {
    format!("it holds more than {}", text::counted(MAX_ENTRIES, "file"))
}
