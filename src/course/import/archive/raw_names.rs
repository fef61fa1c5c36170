//! Decodes the names in a tar or a folder, which are bytes.

use crate::support::text::{self, Expect};

/// How many names the encoding is guessed from.
const SAMPLE: usize = 1000;

/// Reads all names that are not UTF-8 in one encoding, so that different names stay different.
pub(super) struct Decoder {
    expect: Expect,
    /// The first such name, as it is read.
    pub doubtful: Option<String>,
}

impl Decoder {
    pub fn of<'a>(paths: impl Iterator<Item = &'a [u8]>) -> Decoder {
        let others: Vec<_> = paths
            .flat_map(split)
            .filter(|part| str::from_utf8(part).is_err())
            .take(SAMPLE)
            .collect();
        let encoding = text::decode(&others.join(&b'\n'), Expect::Western).encoding;
        let expect = Expect::Declared(encoding);
        Decoder { expect, doubtful: others.first().map(|name| text::decode(name, expect).text) }
    }

    /// What stands between the slashes of a path.
    pub fn parts(&self, path: &[u8]) -> Vec<String> {
        let decoded = |part| match str::from_utf8(part) {
            Ok(part) => part.into(),
            Err(_) => text::decode(part, self.expect).text,
        };
        split(path).map(decoded).collect()
    }
}

fn split(path: &[u8]) -> impl Iterator<Item = &[u8]> {
    path.split(|&byte| byte == b'/')
}
