//! Text that is safe to show, or to paste into a shell.

use std::borrow::Cow;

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

/// Escapes control characters, except for line breaks and tabs.
pub(crate) fn harmless(text: &str) -> Cow<'_, str> {
    escape(text, |c| matches!(c, '\n' | '\t'))
}

/// Escapes every control character, and cuts the text off after `max_chars` characters.
pub(crate) fn one_line(text: &str, max_chars: usize) -> String {
    match text.char_indices().nth(max_chars) {
        Some((end, _)) => format!("{}...", escape(&text[..end], |_| false)),
        None => escape(text, |_| false).into_owned(),
    }
}

/// Text that stays text in a page: in an element, or in an attribute with double quotes.
pub(crate) fn html(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// A whole page that may run no script and load nothing. `title` and `body` are HTML.
pub(crate) fn static_page(title: &str, style: &str, body: &str) -> String {
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{style}</style>
<main>
{body}</main>
</html>
"#
    )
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_escaped() {
        assert_eq!(
            harmless("a\tb\n\x1b[31m\r\u{9b}\u{202e}"),
            "a\tb\n\\x1b[31m\\r\\u{9b}\\u{202e}"
        );
        assert_eq!(one_line("é\nbcd", 3), "é\\nb...");
    }
}
