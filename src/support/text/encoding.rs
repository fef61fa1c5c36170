//! Turns the bytes of any file into text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// What is known of the encoding of a file that is not UTF-8 and has no byte order mark.
#[derive(Clone, Copy)]
pub(crate) enum Expect {
    /// Scripts and RON files, which have too few accents to identify a code page.
    Western,
    /// Word lists and spreadsheets.
    AnyLanguage,
    /// Declared elsewhere, as a Hunspell `.aff` file does for its dictionary.
    Declared(&'static Encoding),
}

/// A file's text, in which every kind of line ending is `\n`.
pub(crate) struct Decoded {
    pub text: String,
    pub encoding: &'static Encoding,
    /// For the user, after the file's name, unless the file is valid Unicode.
    pub warning: Option<String>,
}

/// Reads bytes as Unicode, or else in the declared encoding or the likeliest one.
pub(crate) fn decode(bytes: &[u8], expect: Expect) -> Decoded {
    let guess = |domain: Option<&[u8]>| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(domain, Utf8Detection::Allow)
    };
    let invalid_at = str::from_utf8(bytes).err().map(|error| error.valid_up_to());
    let encoding = match (Encoding::for_bom(bytes), expect) {
        (Some((encoding, _)), _) => encoding,
        _ if invalid_at.is_none() => UTF_8,
        (None, Expect::Declared(encoding)) => encoding,
        (None, Expect::Western) => guess(Some(b"fr")),
        (None, Expect::AnyLanguage) => guess(None),
    };
    let text = encoding.decode_with_bom_removal(bytes).0;
    let text = match text.contains('\r') {
        true => text.replace("\r\n", "\n").replace('\r', "\n"),
        false => text.into_owned(),
    };
    let invalid_at = invalid_at.filter(|_| ![UTF_16LE, UTF_16BE].contains(&encoding));
    Decoded {
        text,
        encoding,
        warning: invalid_at.map(|at| warning(&bytes[..at], encoding, expect)),
    }
}

/// Names the line after `valid`, because one stray byte makes a whole UTF-8 file a code page.
fn warning(valid: &[u8], encoding: &'static Encoding, expect: Expect) -> String {
    let breaks = |end| valid.iter().filter(|&&byte| byte == end).count();
    let invalid = format!("line {} is not valid UTF-8", 1 + breaks(b'\n').max(breaks(b'\r')));
    let read = format!("is not Unicode, and was read as {}", encoding.name());
    let fix = "if its letters look wrong, retype that line, or save it again as UTF-8";
    match expect {
        _ if encoding == UTF_8 => format!("has a damaged character ({invalid}); retype that line"),
        Expect::Declared(_) => format!("{read}, as declared; you may save it again as UTF-8"),
        Expect::Western => format!("{read} ({invalid}); {fix}"),
        Expect::AnyLanguage => format!(
            "{read} ({invalid}); {fix} (in Excel, as \"CSV UTF-8\"; in Notepad, under Encoding)"
        ),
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
    use encoding_rs::{ISO_8859_2, WINDOWS_1250, WINDOWS_1252};

    use super::*;

    #[test]
    fn every_way_of_saving_reads_the_same() {
        let text = "-- Zoë’s bot\nreturn 1\n";
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        for saved in [
            text.as_bytes().to_vec(),
            text.replace('\n', "\r").into_bytes(),
            marked.as_bytes().to_vec(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            b"-- Zo\xeb\x92s bot\nreturn 1\n".to_vec(),
        ] {
            assert_eq!(decode(&saved, Expect::Western).text, text);
        }
    }

    #[test]
    fn one_western_name_in_a_script_is_read_as_latin_1() {
        for name in ["Zoë", "Søren", "Begoña", "João", "Þóra", "Müller", "Françoise", "Åsa"]
        {
            let text = format!("Match(roster: [(player: \"a.lua\", name: \"{name}\")])");
            assert_eq!(decode(&WINDOWS_1252.encode(&text).0, Expect::Western).text, text);
        }
    }

    #[test]
    fn another_code_page_is_guessed_or_declared_and_then_named() {
        let text = "name,label\n1,Jiří Dvořák\n2,Šárka Růžičková\n3,Zdeněk Řehoř\n";
        let guessed = decode(&WINDOWS_1250.encode(text).0, Expect::AnyLanguage);
        assert_eq!(guessed.text, text);
        assert!(guessed.warning.unwrap().contains("windows-1250"));
        assert_eq!(decode(b"m\xb1ka", Expect::Declared(ISO_8859_2)).text, "mąka");
        assert_eq!(decode(text.as_bytes(), Expect::AnyLanguage).warning, None);
    }

    #[test]
    fn a_stray_byte_in_utf_8_is_reported_with_its_line() {
        for (start, end) in [("", "\n"), ("", "\r\n"), ("", "\r"), ("\u{feff}", "\n")] {
            let bytes = [format!("{start}été{end}forêt{end}it").as_bytes(), b"\x92s"].concat();
            for expect in [Expect::Western, Expect::AnyLanguage, Expect::Declared(UTF_8)] {
                assert!(decode(&bytes, expect).warning.unwrap().contains("line 3 is not valid"));
            }
        }
    }
}
