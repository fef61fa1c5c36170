//! Text as people save it, and text that is safe to show.

use std::borrow::Cow;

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

/// Whether a character could move the cursor, change colours or reorder the text around it.
fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn escape(text: &str, keep: impl Fn(char) -> bool) -> Cow<'_, str> {
    let needs_escape = |c: char| is_unsafe(c) && !keep(c);
    if !text.contains(needs_escape) {
        return text.into();
    }
    let mut safe = String::with_capacity(text.len() + 8);
    for c in text.chars() {
        match c {
            c if !needs_escape(c) => safe.push(c),
            '\n' | '\r' | '\t' => safe.extend(c.escape_default()),
            c if c.is_ascii() => safe += &format!("\\x{:02x}", c as u32),
            c => safe.extend(c.escape_unicode()),
        }
    }
    safe.into()
}

/// Spells out control characters, but for line breaks and tabs.
pub(crate) fn harmless(text: &str) -> Cow<'_, str> {
    escape(text, |c| matches!(c, '\n' | '\t'))
}

/// Spells out every control character, and cuts the text off after `most` characters.
pub(crate) fn one_line(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...", escape(&text[..end], |_| false)),
        None => escape(text, |_| false).into_owned(),
    }
}

/// The candidate that `typed` is most likely a slip for.
pub(crate) fn closest<'a>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    const LONGEST: usize = 64;
    let plain = |text: &str| text.to_lowercase().replace(['_', '-', ' '], "");
    let typed = plain(typed.get(..LONGEST).unwrap_or(typed));
    let distance = |candidate: &str| {
        let candidate = plain(candidate);
        let is_start = typed.len() >= 4
            && candidate.len() >= 4
            && (candidate.starts_with(&typed) || typed.starts_with(&candidate));
        strsim::osa_distance(&typed, &candidate).min(if is_start { 2 } else { usize::MAX })
    };
    let allowed = (typed.chars().count() / 2).min(2);
    let scored = candidates
        .into_iter()
        .filter(|candidate| candidate.len() <= LONGEST)
        .map(|candidate| (distance(candidate), candidate));
    scored
        .filter(|(distance, _)| *distance <= allowed)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, best)| best)
}

/// An argument as it must be typed in a shell.
pub(crate) fn shell_word(argument: &str) -> String {
    let argument = one_line(argument, usize::MAX);
    let is_plain =
        |c: char| c.is_alphanumeric() || "-_./:=,@+".contains(c) || cfg!(windows) && c == '\\';
    // PowerShell reads a list at commas, and takes a leading @ for syntax.
    let has_plain_items =
        argument.split(',').all(|item| !item.is_empty() && !item.starts_with('@'));
    if has_plain_items && argument.chars().all(is_plain) {
        argument
    } else if !argument.contains(['"', '$', '`', '!', '\\']) || cfg!(windows) {
        format!("\"{argument}\"")
    } else {
        format!("'{}'", argument.replace('\'', r"'\''"))
    }
}

/// A number with its thousands set off by commas.
pub(crate) fn grouped(number: impl Into<u64>) -> String {
    let mut digits = number.into().to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

/// "1 game", "2,000 games".
pub(crate) fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// "a", "a or b", "a, b or c", with any word for "or".
pub(crate) fn listed(items: impl IntoIterator<Item = impl AsRef<str>>, last_word: &str) -> String {
    let items: Vec<_> = items.into_iter().collect();
    let items: Vec<_> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {last_word} {last}", rest.join(", ")),
        _ => items.concat(),
    }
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

    #[test]
    fn control_characters_are_spelt_out() {
        assert_eq!(
            harmless("a\tb\n\x1b[31m\r\u{9b}\u{202e}"),
            "a\tb\n\\x1b[31m\\r\\u{9b}\\u{202e}"
        );
        assert_eq!(one_line("é\nbcd", 3), "é\\nb...");
    }

    #[test]
    fn slips_find_their_word() {
        let words = ["size", "in_a_row", "roster", "seed", "strategist"];
        let found = ["sise", "InARow", "rooster", "strat", "x", "colour"]
            .map(|typed| closest(typed, words));
        assert_eq!(
            found,
            [Some("size"), Some("in_a_row"), Some("roster"), Some("strategist"), None, None]
        );
    }

    #[test]
    fn numbers_and_lists_read_well() {
        assert_eq!([0u64, 999, 1000, 1_234_567].map(grouped), ["0", "999", "1,000", "1,234,567"]);
        assert_eq!([1, 2000].map(|count| counted(count, "game")), ["1 game", "2,000 games"]);
        assert_eq!(
            [1, 2, 3].map(|count| listed(&["a", "b", "c"][..count], "or")),
            ["a", "a or b", "a, b or c"]
        );
    }
}
