//! Turns the bytes of any file into text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// What is known of a file's encoding. A byte order mark overrides it.
#[derive(Clone, Copy)]
pub(crate) enum Expect {
    /// Scripts and RON files, whose few accents are too little to tell code pages apart by.
    Western,
    /// Word lists and spreadsheets.
    AnyLanguage,
    /// As a Hunspell `.aff` file says of its dictionary.
    Declared(&'static Encoding),
}

/// A file's text, in which every kind of line ending is `\n`.
pub(crate) struct Decoded {
    pub text: String,
    pub encoding: &'static Encoding,
}

/// Reads bytes in the encoding that they declare, or else in the likeliest one.
pub(crate) fn decode(bytes: &[u8], expect: Expect) -> Decoded {
    let guess = |domain: Option<&[u8]>| {
        // The detector would say the same of valid UTF-8, a hundred times more slowly.
        if str::from_utf8(bytes).is_ok() {
            return UTF_8;
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(domain, Utf8Detection::Allow)
    };
    let encoding = Encoding::for_bom(bytes).map_or_else(
        || match expect {
            Expect::Western => guess(Some(b"fr")),
            Expect::AnyLanguage => guess(None),
            Expect::Declared(encoding) => encoding,
        },
        |(encoding, _)| encoding,
    );
    let text = encoding.decode_with_bom_removal(bytes).0;
    let text = match text.contains('\r') {
        true => text.replace("\r\n", "\n").replace('\r', "\n"),
        false => text.into_owned(),
    };
    Decoded { text, encoding }
}

impl Decoded {
    /// What to tell the user of a list or sheet that is not Unicode, after the file's name.
    pub fn warning(&self) -> Option<String> {
        (![UTF_8, UTF_16LE, UTF_16BE].contains(&self.encoding)).then(|| {
            format!(
                "is not Unicode, and was read as {}; if its letters look wrong, save it again as \
                 UTF-8 (in Excel, as \"CSV UTF-8\"; in Notepad, under Encoding)",
                self.encoding.name()
            )
        })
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
        assert!(guessed.warning().unwrap().contains("windows-1250"));
        assert_eq!(decode(b"m\xb1ka", Expect::Declared(ISO_8859_2)).text, "mąka");
        assert_eq!(decode(text.as_bytes(), Expect::AnyLanguage).warning(), None);
    }
}
