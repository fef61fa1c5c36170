//! Detects files that are not what their names say.

/// What a file really is, if its first bytes show it to be something else than text.
pub(super) fn file_type(bytes: &[u8]) -> Option<&'static str> {
    let holds = |part: &[u8]| bytes.windows(part.len()).any(|window| window == part);
    Some(match bytes {
        [b'{', b'\\', b'r', b't', b'f', ..] => "a rich text (RTF) document",
        [b'P', b'K', 3, 4, ..] if holds(b"word/") => "a Word document",
        [b'P', b'K', 3, 4, ..] if holds(b"xl/") => "an Excel workbook",
        [b'P', b'K', 3, 4, ..] if holds(b"opendocument") => "an OpenDocument file",
        [b'P', b'K', 3, 4, ..] => "a zip file",
        [0xd0, 0xcf, 0x11, 0xe0, ..] => "an older Word or Excel document",
        [b'%', b'P', b'D', b'F', ..] => "a PDF document",
        [0x1b, b'L', b'u', b'a', ..] => "compiled Lua",
        [b'R', b'a', b'r', b'!', ..] => "a RAR archive",
        [b'7', b'z', 0xbc, 0xaf, ..] => "a 7z archive",
        [0x1f, 0x8b, ..] => "a gzip archive",
        _ => return None,
    })
}
