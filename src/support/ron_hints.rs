//! Catches habits from other formats, for which RON's own messages mislead, and absurd input.

use super::{Origin, Problem};

pub(super) const BACKSLASH: &str = "write / between folders, which works on Windows too";
const MAX_DEPTH: usize = 12;
/// RON's reader takes time with the square of this on some input.
const MAX_TOKENS: usize = 100_000;

/// Checks a whole file, and gives it less the comments and attributes at its start.
pub(super) fn check(file: &Origin, name: &str) -> Result<Origin, Problem> {
    let tokens = tokens(file)?;
    let attributes = tokens.iter().take_while(|token| token.starts_with("#![")).count();
    let tokens = &tokens[attributes..];
    let mut open = Vec::new();
    for (index, &token) in tokens.iter().enumerate() {
        let mistake = |title: &str, help: &str| Err(file.part(token).problem(title).help(help));
        match token {
            "(" | "[" | "{" if open.len() == MAX_DEPTH => {
                return mistake(
                    &format!("this is nested more than {MAX_DEPTH} deep"),
                    "remove the extra brackets",
                );
            }
            "(" | "[" | "{" => open.push(token),
            ")" | "]" | "}" => match open.pop().map(closer) {
                Some(wanted) if wanted == token => {}
                Some(wanted) => {
                    return mistake(
                        &format!("`{wanted}` is missing before this"),
                        "close each bracket in turn",
                    );
                }
                None => {
                    return mistake(
                        "this closes nothing",
                        "remove it, or add the bracket that it should close",
                    );
                }
            },
            "#" => return mistake("`#` does not start a comment here", "start a comment with //"),
            "-" if tokens.get(index + 1) == Some(&"-") => {
                return mistake("`--` does not start a comment here", "start a comment with //");
            }
            "=" => return mistake("`=` does not set a field here", "write a colon, as in size: 5"),
            ";" => return mistake("`;` does not end a field here", "write a comma"),
            "“" | "”" | "„" | "‘" | "’" => {
                return mistake(
                    "this is a curly quote, as word processors make",
                    "type a straight one: \"",
                );
            }
            "\u{a0}" | "\u{200b}" | "\u{feff}" => {
                return mistake(
                    "this is an invisible character, not a space",
                    "delete it, and type a space",
                );
            }
            _ if token.starts_with('\'') && token.chars().count() != 3 => {
                return mistake("text goes in double quotes", "write \" in place of '");
            }
            _ => {}
        }
    }
    if let Some(bracket) = open.pop() {
        return Err(file
            .part(bracket)
            .problem("this is never closed")
            .help(format!("add `{}` after its last item", closer(bracket))));
    }
    let shape = format!("the whole file goes between `{name}(` and `)`");
    match tokens {
        [] => Err(file.part(&file.text()[..0]).problem("the file is empty").help(shape)),
        [first @ "(", ..] | [first, "(", ..] => {
            Ok(file.part(&file.text()[file.part(first).span().start..]))
        }
        [first @ "{", ..] => Err(file
            .part(first)
            .problem("this is JSON, and the file must be RON")
            .help(shape + ", with no quotes around field names")),
        [first, ..] => {
            Err(file.part(first).problem("the outer parentheses are missing").help(shape))
        }
    }
}

fn closer(opener: &str) -> &'static str {
    match opener {
        "(" => ")",
        "[" => "]",
        _ => "}",
    }
}

/// Words, strings, attributes and single marks, without the comments.
fn tokens(file: &Origin) -> Result<Vec<&str>, Problem> {
    let (mut rest, mut tokens) = (file.text(), Vec::new());
    loop {
        rest = rest.trim_ascii_start();
        let Some(first) = rest.chars().next() else { return Ok(tokens) };
        let here = || file.part(&rest[..first.len_utf8()]);
        let line = || rest.split('\n').next().unwrap_or(rest);
        let length = match first {
            '/' if rest.starts_with("//") => line().len(),
            '/' if rest.starts_with("/*") => comment_length(rest).ok_or_else(|| {
                here().problem("this comment is never closed").help("end it with */")
            })?,
            '#' if rest.starts_with("#![") => rest.find(']').map_or(1, |end| end + 1),
            '"' | 'r' if rest.trim_start_matches(['r', '#']).starts_with('"') => {
                string_length(rest).ok_or_else(|| {
                    let help = if line().contains("\\\"") {
                        BACKSLASH
                    } else {
                        "end the text with a straight double quote"
                    };
                    here().problem("this text is not closed on its line").help(help)
                })?
            }
            '\'' => rest[1..].find(['\'', '\n']).map_or(1, |end| end + 2),
            _ => rest
                .find(|c: char| !c.is_alphanumeric() && c != '_')
                .unwrap_or(rest.len())
                .max(first.len_utf8()),
        };
        if tokens.len() == MAX_TOKENS {
            return Err(here()
                .problem("the file has too many items")
                .help("enter many players with a pattern, such as \"class/*\""));
        }
        let (token, after) = rest.split_at(length);
        if first != '/' || length == 1 {
            tokens.push(token);
        }
        rest = after;
    }
}

/// Block comments nest.
fn comment_length(text: &str) -> Option<usize> {
    let (mut depth, mut at) = (0, 0);
    loop {
        let (step, change) = match text.as_bytes().get(at..at + 2)? {
            b"/*" => (2, 1),
            b"*/" => (2, -1),
            _ => (1, 0),
        };
        (at, depth) = (at + step, depth + change);
        if depth == 0 {
            return Some(at);
        }
    }
}

fn string_length(text: &str) -> Option<usize> {
    let opening = text.find('"')? + 1;
    if opening > 1 {
        let closing = format!("\"{}", &text[1..opening - 1]);
        return text[opening..].find(&closing).map(|length| opening + length + closing.len());
    }
    let mut is_escaped = false;
    let mut line = text.bytes().enumerate().skip(1).take_while(|(_, byte)| *byte != b'\n');
    line.find_map(|(at, byte)| {
        let ends = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        ends.then_some(at + 1)
    })
}
