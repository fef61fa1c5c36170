//! The one form in which words are compared: composed (NFC) and in lower case.

use unicode_normalization::UnicodeNormalization;

use super::MAX_LETTERS;

/// No word is longer than this however it is composed, so longer text need not be read.
pub(super) const MAX_BYTES: usize = 16 * MAX_LETTERS;

/// The characters of `text` in normal form.
pub(super) fn normal(text: &str) -> impl Iterator<Item = char> {
    // Some accents compose only with a small letter, hence the second pass.
    text.nfc().map(lower).nfc()
}

/// Appends `text` in normal form.
pub(super) fn push_normal(text: &str, out: &mut String) {
    if text.is_ascii() {
        let start = out.len();
        out.push_str(text);
        out[start..].make_ascii_lowercase();
    } else if text.chars().all(is_plain) {
        out.extend(text.chars().map(lower));
    } else {
        out.extend(normal(text));
    }
}

/// `text` as it is safe to show: one short line with no white space.
pub(super) fn excerpt(text: &str) -> String {
    let visible = |c: char| if c.is_whitespace() || c.is_control() { '_' } else { c };
    let mut rest = text.chars();
    let mut shown: String = rest.by_ref().take(MAX_LETTERS).map(visible).collect();
    shown.extend(rest.next().map(|_| '…'));
    shown
}

/// Whether composing leaves this character alone, as it does Latin and Cyrillic letters.
fn is_plain(c: char) -> bool {
    matches!(c, ..'\u{300}' | '\u{400}'..='\u{481}')
}

/// One tile stands for both forms of sigma, as one capital does.
fn lower(c: char) -> char {
    if c == 'ς' { 'σ' } else { c.to_lowercase().next().unwrap_or(c) }
}
