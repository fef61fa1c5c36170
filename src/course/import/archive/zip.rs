//! Lists and reads a zip.

use std::io::{self, Read};

use zip::ZipArchive;
use zip::result::ZipError;

use super::{Archive, Content, LINK, MAX_ENTRIES, Source, too_many};
use crate::course::file_type::file_type;

/// `start` is its first bytes, which say what else it is if it is no zip.
pub(super) fn list(source: Box<dyn Source>, start: &[u8]) -> Result<Archive, String> {
    let unreadable = |_| match file_type(start) {
        _ if start.starts_with(b"PK") => "the zip is damaged or cut short".into(),
        Some(kind) => format!("it is {kind}, not a zip or a tar"),
        None => "it is not a zip or a tar".to_owned(),
    };
    let (zip, mut archive) = (ZipArchive::new(source).map_err(unreadable)?, Archive::default());
    if zip.len() > MAX_ENTRIES {
        return Err(too_many());
    }
    if zip.has_duplicate_names() {
        archive.note_duplicates("zip");
    }
    for index in 0..zip.len() {
        let entry = zip.by_index_data(index).map_err(unreadable)?;
        let name = entry.name().map_err(unreadable)?.into_owned();
        let content = match entry {
            _ if entry.is_symlink() => Content::Barred(LINK.into()),
            _ if entry.encrypted() => Content::Barred("it needs a password".into()),
            _ => Content::Zipped(index),
        };
        if entry.name_raw() != name.as_bytes() {
            archive.doubtful_name.get_or_insert(name.clone());
        }
        archive.add("zip", name, entry.size(), content);
    }
    Ok(Archive { zip: Some(zip), ..archive.tidied() })
}

pub(super) fn stream<T>(
    zip: &mut ZipArchive<Box<dyn Source>>,
    index: usize,
    read: impl FnOnce(&mut dyn Read) -> io::Result<T>,
) -> Result<T, String> {
    use zip::CompressionMethod as Method;
    const KNOWN: [Method; 6] = [
        Method::STORE,
        Method::DEFLATE,
        Method::DEFLATE64,
        Method::BZIP2,
        Method::LZMA,
        Method::XZ,
    ];
    let is_known = zip.by_index_data(index).is_ok_and(|file| KNOWN.contains(&file.compression()));
    let result: Result<T, ZipError> = zip.by_index(index).and_then(|mut file| Ok(read(&mut file)?));
    result.map_err(|_| match is_known {
        true => "it is damaged".into(),
        false => "it is compressed in an unusual way: zip it again with Deflate".into(),
    })
}
