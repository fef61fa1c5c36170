//! Unpacks a tar, which may be compressed.

use std::cell::Cell;
use std::collections::HashSet;
use std::io::{self, Read, Write};

use tar::EntryType;
use tempfile::SpooledTempFile;

use super::raw_names::{self, RawEntry};
use super::{Archive, Content, LINK, MAX_ENTRIES, SPECIAL, Source, UnpackLimit, too_many};
use crate::support::files;

/// More goes to a temporary file. No submission is this large, so a full disk costs no student.
const IN_MEMORY: usize = 128 << 20;
/// The `tar` crate holds a file's headers in memory, however long they are.
const MAX_HEADER: u64 = 1 << 20;
const MAX_NAME: usize = 4096;
/// Twice what `xz -9` needs.
const MAX_XZ_KILOBYTES: u32 = 130 << 10;
const DAMAGED: &str = "the tar is damaged or cut short";

#[derive(Clone, Copy)]
pub(super) enum Compression {
    None,
    Gzip,
    Bzip2,
    Xz,
}

impl Compression {
    /// The compression of a file with these first bytes, unless it cannot be a tar.
    pub fn of(start: &[u8]) -> Option<Compression> {
        match start {
            _ if start.get(257..262) == Some(b"ustar") => Some(Compression::None),
            [0x1f, 0x8b, ..] => Some(Compression::Gzip),
            [b'B', b'Z', b'h', ..] => Some(Compression::Bzip2),
            [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => Some(Compression::Xz),
            _ => None,
        }
    }

    pub fn reader(self, source: Box<dyn Source>) -> Box<dyn Read> {
        match self {
            Compression::None => Box::new(source),
            Compression::Gzip => Box::new(flate2::read::MultiGzDecoder::new(source)),
            Compression::Bzip2 => Box::new(bzip2::read::MultiBzDecoder::new(source)),
            Compression::Xz => {
                Box::new(lzma_rust2::XzReader::new_mem_limit(source, true, MAX_XZ_KILOBYTES))
            }
        }
    }
}

/// Fails where the tar ends early, or goes past `end`. It shares its counts with [`unpack`].
struct LimitedReader<'a> {
    inner: &'a mut dyn Read,
    position: &'a Cell<u64>,
    end: &'a Cell<u64>,
}

impl Read for LimitedReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.inner.read(buffer)?;
        self.position.set(self.position.get() + count as u64);
        // A whole tar ends with a block of zeros, after which nothing more is asked for.
        if count == 0 && !buffer.is_empty() || self.position.get() > self.end.get() {
            return Err(io::ErrorKind::InvalidData.into());
        }
        Ok(count)
    }
}

pub(super) fn unpack(
    mut reader: Box<dyn Read>,
    budget: &mut UnpackLimit,
) -> Result<Archive, String> {
    let (position, end, mut spool) = (Cell::new(0), Cell::new(0), SpooledTempFile::new(IN_MEMORY));
    let metered = LimitedReader { inner: &mut reader, position: &position, end: &end };
    let members = read_members(metered, &mut spool, budget);
    budget.spend(position.get())?;
    let members = members?;
    // The checksum of the compression comes last.
    match io::copy(&mut reader.take(MAX_HEADER), &mut io::sink()) {
        Ok(padding) => budget.spend(padding)?,
        Err(_) => return Err(DAMAGED.into()),
    }

    let (members, guessed_name) = raw_names::decode(members);
    let mut archive = Archive { guessed_name, ..Archive::default() };
    let (mut seen, mut has_duplicates) = (HashSet::new(), false);
    // As `tar` itself does, it takes the last file of a name.
    for (name, size, content) in members.into_iter().rev() {
        let name = name.join("/");
        if matches!(content, Content::EmptyFolder) || seen.insert(name.clone()) {
            archive.add("tar", name, size, content);
        } else {
            has_duplicates = true;
        }
    }
    if has_duplicates {
        archive.note_duplicates("tar");
    }
    Ok(Archive { spool: Some(spool), ..archive.sorted() })
}

fn read_members(
    metered: LimitedReader<'_>,
    spool: &mut SpooledTempFile,
    budget: &UnpackLimit,
) -> Result<Vec<RawEntry>, String> {
    let (position, end) = (metered.position, metered.end);
    let allow = |bytes: u64| end.set((position.get() + bytes + MAX_HEADER).min(budget.left()));
    let (mut tar, mut members, mut spooled) = (tar::Archive::new(metered), Vec::new(), 0);
    let mut buffer = vec![0; 1 << 16];
    allow(0);
    for entry in tar.entries().map_err(|_| DAMAGED)? {
        let mut entry = entry.map_err(|_| DAMAGED)?;
        let (name, size) = (entry.path_bytes().into_owned(), entry.size());
        if size > budget.left().saturating_sub(position.get()) {
            return Err(budget.refusal());
        } else if members.len() == MAX_ENTRIES {
            return Err(too_many());
        } else if name.len() > MAX_NAME {
            return Err(DAMAGED.into());
        }
        allow(size);
        let content = match entry.header().entry_type() {
            EntryType::XGlobalHeader => continue,
            EntryType::Directory => Content::EmptyFolder,
            EntryType::Link | EntryType::Symlink => Content::Unreadable(LINK.into()),
            EntryType::Regular | EntryType::Continuous => Content::Spooled(spooled),
            _ => Content::Unreadable(SPECIAL.into()),
        };
        if matches!(content, Content::Spooled(_)) {
            while let count @ 1.. = entry.read(&mut buffer).map_err(|_| DAMAGED)? {
                spool.write_all(&buffer[..count]).map_err(|error| {
                    format!("it cannot be unpacked to a temporary file: {}", files::reason(&error))
                })?;
                spooled += count as u64;
            }
            allow(0);
        }
        members.push((name, size, content));
    }
    Ok(members)
}
