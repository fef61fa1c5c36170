//! Decodes the paths in a tar or a folder, which are bytes.

use super::Content;
use crate::support::text::{self, Expect};

/// How many names the encoding is guessed from.
const SAMPLE: usize = 1000;

/// A file's path, size and content.
pub(super) type RawEntry<Path = Vec<u8>> = (Path, u64, Content);

/// Decodes all names that are not UTF-8 in one encoding, so that different names stay different.
/// Returns the entries with the parts of their paths, and the first such name.
pub(super) fn decode(entries: Vec<RawEntry>) -> (Vec<RawEntry<Vec<String>>>, Option<String>) {
    let parts = entries.iter().flat_map(|(path, ..)| path.split(|&byte| byte == b'/'));
    let others: Vec<_> = parts.filter(|part| str::from_utf8(part).is_err()).take(SAMPLE).collect();
    let expect = Expect::Declared(text::decode(&others.join(&b'\n'), Expect::Western).encoding);
    let name = |part: &[u8]| {
        str::from_utf8(part).map_or_else(|_| text::decode(part, expect).text, String::from)
    };
    let guessed = others.first().map(|part| name(part));
    let entry = |(path, size, content): RawEntry| {
        (path.split(|&byte| byte == b'/').map(name).collect(), size, content)
    };
    (entries.into_iter().map(entry).collect(), guessed)
}
