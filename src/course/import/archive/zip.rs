//! Lists and reads a zip.

use zip::{CompressionMethod as Method, ZipArchive};

use super::{Archive, Content, LINK, MAX_ENTRIES, Source, too_many};
use crate::course::file_type::file_type;

const METHODS: [Method; 6] =
    [Method::STORE, Method::DEFLATE, Method::DEFLATE64, Method::BZIP2, Method::LZMA, Method::XZ];

/// `start` is its first bytes, which say what else it is if it is not a zip.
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
            _ if entry.is_symlink() => Content::Unreadable(LINK.into()),
            _ if entry.encrypted() => Content::Unreadable("it needs a password".into()),
            _ if !METHODS.contains(&entry.compression()) => Content::Unreadable(
                "it is compressed in an unusual way: zip it again with Deflate".into(),
            ),
            _ => Content::Zipped(index),
        };
        if entry.name_raw() != name.as_bytes() {
            archive.guessed_name.get_or_insert(name.clone());
        }
        archive.add("zip", name, entry.size(), content);
    }
    Ok(Archive { zip: Some(zip), ..archive.sorted() })
}
