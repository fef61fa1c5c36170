//! Text as people save it.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Reads a text file's bytes: UTF-8, UTF-16 or else Latin-1, with or without a byte order mark.
/// Every kind of line ending becomes `\n`.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess_encoding(bytes), 0));
    let text = encoding.decode_without_bom_handling(&bytes[mark..]).0;
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.into_owned()
    }
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    // In UTF-16, ASCII has a zero byte on one side. Other alphabets still have it in line breaks.
    let pairs = &bytes.as_chunks::<2>().0[..bytes.len().min(1024) / 2];
    let has_zeros_on = |side: usize| {
        let is_ascii = |pair: &&[u8; 2]| pair[side] == 0 && pair[1 - side] != 0;
        let has_lines = pairs.iter().filter(is_ascii).any(|pair| pair[1 - side] == b'\n');
        pairs.iter().filter(is_ascii).count() * 2 > pairs.len()
            || has_lines && !pairs.contains(&[0, 0])
    };
    // A stray byte does not undo a file's other accents.
    let (accents, strays) = bytes.utf8_chunks().fold((0, 0), |(accents, strays), chunk| {
        let leads = chunk.valid().bytes().filter(|&byte| byte >= 0xc0).count();
        (accents + leads, strays + chunk.invalid().len())
    });
    if has_zeros_on(1) {
        UTF_16LE
    } else if has_zeros_on(0) {
        UTF_16BE
    } else if accents >= strays {
        encoding_rs::UTF_8
    } else {
        WINDOWS_1252
    }
}

/// Whether decoded text has the control characters that only a binary file would.
pub(crate) fn is_binary(text: &str) -> bool {
    let start = text.bytes().take(8192);
    let odd =
        start.clone().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()).count();
    text.contains('\0') || odd > 1 + start.len() / 100
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_reads_the_same() {
        let text = "-- Zoë’s bot\nreturn 1\n";
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(bytes).collect::<Vec<_>>()
        };
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        for saved in [
            text.as_bytes().to_vec(),
            text.replace('\n', "\r").into_bytes(),
            marked.as_bytes().to_vec(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(text, u16::to_le_bytes),
            utf16(text, u16::to_be_bytes),
            b"-- Zo\xeb\x92s bot\nreturn 1\n".to_vec(),
        ] {
            assert_eq!(decode(&saved), text);
        }
    }

    #[test]
    fn other_alphabets_and_stray_bytes_keep_their_encoding() {
        let unmarked: Vec<u8> = "жук\nкожа".encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(decode(&unmarked), "жук\nкожа");
        assert_eq!(decode(b"caf\xc3\xa9 \xff"), "café \u{fffd}");
    }
}
