//! Splits Lua source into tokens. Any text gives some, so it needs no error of its own.

/// A name, a keyword, a number, a sign, or a string with its quotes.
#[derive(Clone, Copy)]
pub(crate) struct Token<'a> {
    pub text: &'a str,
    pub line: u32,
}

const KEYWORDS: [&str; 22] = [
    "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in",
    "local", "nil", "not", "or", "repeat", "return", "then", "true", "until", "while",
];
const LONG_SIGNS: [&str; 7] = ["...", "..", "==", "~=", "<=", ">=", "::"];

pub(super) fn is_keyword(text: &str) -> bool {
    KEYWORDS.contains(&text)
}

pub(crate) fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') && !is_keyword(text)
}

pub(crate) fn is_string(text: &str) -> bool {
    text.starts_with(['"', '\'']) || text.starts_with('[') && text.len() > 1
}

pub(crate) fn tokens(source: &str) -> Vec<Token<'_>> {
    let is_shebang = source.starts_with('#');
    let mut rest = if is_shebang { source.trim_start_matches(|c| c != '\n') } else { source };
    let (mut tokens, mut line) = (Vec::new(), 1);
    while let Some(first) = rest.chars().next() {
        let run = |is_part: fn(char) -> bool| rest.find(|c| !is_part(c)).unwrap_or(rest.len());
        let length = match first {
            '-' if rest.starts_with("--") => {
                long_bracket(&rest[2..]).map_or_else(|| run(|c| c != '\n'), |length| 2 + length)
            }
            '[' => long_bracket(rest).unwrap_or(1),
            '"' | '\'' => quoted(rest, first),
            '0'..='9' => run(|c| c.is_ascii_alphanumeric() || c == '.'),
            'a'..='z' | 'A'..='Z' | '_' => run(|c| c.is_ascii_alphanumeric() || c == '_'),
            _ => LONG_SIGNS
                .iter()
                .find(|sign| rest.starts_with(**sign))
                .map_or(first.len_utf8(), |sign| sign.len()),
        };
        let text;
        (text, rest) = rest.split_at(length);
        if !first.is_whitespace() && !text.starts_with("--") {
            tokens.push(Token { text, line });
        }
        line += text.matches('\n').count() as u32;
    }
    tokens
}

/// The length of the `[==[ ... ]==]` that `text` starts with, if it does.
fn long_bracket(text: &str) -> Option<usize> {
    let inner = text.strip_prefix('[')?;
    let body = inner.trim_start_matches('=').strip_prefix('[')?;
    let closer = format!("]{}]", &inner[..inner.len() - body.len() - 1]);
    Some(body.find(&closer).map_or(text.len(), |end| text.len() - body.len() + end + closer.len()))
}

fn quoted(text: &str, quote: char) -> usize {
    let mut inside = text.char_indices().skip(1);
    while let Some((at, c)) = inside.next() {
        if c == quote {
            return at + 1;
        } else if c == '\\' {
            inside.next();
        }
    }
    text.len()
}
