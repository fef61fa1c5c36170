//! Advice on a script that Lua cannot read.

use super::COUNTING;
use crate::bots::lua::tokens::{Token, is_keyword, is_name, is_string, tokens};

const BLOCKS: &str = "A block in Lua has no braces and no colon. Write: function move(game) ... end, and: if condition then ... end";
const COMMENTS: &str = "A comment in Lua starts with --.";

/// Marks that other languages allow and Lua does not, or that word processors make.
const FOREIGN_MARKS: &[(&[&str], &str)] = &[
    (
        &["“", "”", "‘", "’"],
        "This line has a curly quote, as word processors make. Type a straight one: \" or '.",
    ),
    (
        &["–", "—", "−"],
        "This line has a long dash, as word processors make. Type - for minus and -- for a comment.",
    ),
    (&["```"], "Remove the ``` lines around the code."),
    (&["!=", "<>"], "Lua writes \"not equal\" as ~=."),
    (&["==="], "Compare with ==."),
    (&["&&", "||"], "Lua writes && as and, and || as or."),
    (&["+=", "-=", "*=", "/=", "++"], "Lua has no += or ++. Write it out: x = x + 1."),
    (&["**"], "Lua writes a power with ^."),
    (&["!"], "Lua writes ! as not."),
    (&["=["], "A list in Lua goes in braces: { 1, 2, 3 }"),
];

/// Parts of Lua's message, for a line on which nothing else stands out.
const MESSAGES: &[(&str, &str)] = &[
    (
        "'end' expected",
        "Every function, if, for and while needs its own end, and nothing may follow a return.",
    ),
    ("'then' expected near '='", "Compare with ==. A single = assigns."),
    ("'then' expected", "Write: if condition then ... end"),
    ("'do' expected", "Write: for i = 1, 3 do ... end, or while condition do ... end"),
    ("',' expected", COUNTING),
    (
        "function arguments expected",
        "A method takes parentheses, as in position:moves(). A field takes a dot, as in game.moves.",
    ),
    ("']' expected near ','", "Give each index its own brackets: game.board[row][col]"),
    ("'}' expected", "Put a comma between the items of a table, and close it with }."),
    ("')' expected", "Close each ( with a ). To join two pieces of text, put .. between them."),
    ("<eof> expected", "There may be one end too many above this line."),
    ("unfinished string", "Close the string with the same quote that opens it."),
];

pub(super) fn advice(error: &str, line: &str, source: &str) -> &'static str {
    about_file(error, source)
        .or_else(|| about_line(error, line))
        .or_else(|| about_message(error, source))
        .unwrap_or(
            "Lua cannot read this line. The mistake may also be at the end of the line before.",
        )
}

fn about_file(error: &str, source: &str) -> Option<&'static str> {
    Some(match source {
        _ if source.starts_with("{\\rtf") => {
            "This is a rich text (RTF) file. Save it as plain text."
        }
        _ if source.starts_with("PK\x03\x04") => {
            "This is a Word document or a zip file. Save the bot as plain text."
        }
        _ if source.starts_with("pico-8 cartridge") => {
            "This is a PICO-8 cartridge. Keep only the code, from below the line __lua__ to the next such heading."
        }
        _ if error.contains("binary chunk") => "Compiled Lua is not loaded. Use its source.",
        _ => return None,
    })
}

fn about_line(error: &str, line: &str) -> Option<&'static str> {
    // What stands in a string or a comment is not a mistake.
    let words: Vec<_> =
        tokens(line).iter().map(|it| if is_string(it.text) { "\"\"" } else { it.text }).collect();
    let (code, is_odd_character) = (words.concat(), error.contains("near '<\\"));
    let foreign = FOREIGN_MARKS.iter().find(|(marks, _)| marks.iter().any(|it| code.contains(it)));
    let is_miscased = |word: &&str| !is_keyword(word) && is_keyword(&word.to_lowercase());
    // With spaces or a digit, a backslash is neither part of a path nor an escape.
    let is_division = words.iter().filter(|it| **it == "\\").count() == 1
        && line.split_once('\\').is_some_and(|(before, after)| {
            let starts_operand = |c: char| c.is_ascii_alphanumeric() || "(#".contains(c);
            before.trim_end().ends_with(|c: char| c.is_ascii_alphanumeric() || ")]".contains(c))
                && after.starts_with(|c: char| c == ' ' || c.is_ascii_digit())
                && after.trim_start().starts_with(starts_operand)
        });
    Some(match (&words[..], foreign) {
        _ if ["//", "/*", "#"].iter().any(|mark| line.trim_start().starts_with(mark)) => COMMENTS,
        _ if is_odd_character && line.contains(['\u{a0}', '\u{200b}', '\u{feff}']) => {
            "This line has an invisible character from a web page or a word processor. Type it again."
        }
        (_, Some((_, advice))) => advice,
        _ if is_odd_character => {
            "Outside quotes and comments, Lua takes only the letters a to z, with no accents."
        }
        (["def" | "fn" | "func", name, "(", ..], _) if is_name(name) => {
            "A function in Lua is written: function move(game) ... end"
        }
        (["var" | "let" | "const" | "int", name, ..], _) if is_name(name) => {
            "Lua declares a variable with local, as in: local best = 0"
        }
        (["import", name, ..], _) if is_name(name) => {
            "Lua needs no import: math, string and table are always there."
        }
        ([.., ":"] | [.., ")" | "else", "{"], _) => BLOCKS,
        _ if error.ends_with("near '{'") && words.first().is_some_and(|it| is_keyword(it)) => {
            BLOCKS
        }
        _ if words.windows(3).any(|it| it[..2] == ["/", "/"] && is_name(it[2])) => COMMENTS,
        _ if is_division => "Lua writes a division that rounds down as //.",
        _ if words.contains(&"elif") || words.contains(&"elsif") => "Lua writes it as elseif.",
        _ if words.iter().any(is_miscased) => {
            "Lua's own words, such as function, are in lower case."
        }
        _ => return None,
    })
}

fn about_message(error: &str, source: &str) -> Option<&'static str> {
    let all = tokens(source);
    let mut pairs = all.windows(2).map(|pair| (pair[0], pair[1]));
    // Lua takes `if (x) {` for the start of a call with a table, and fails further down.
    let opens_a_brace = |line: &[Token<'_>]| matches!(line, [first, .., a, b] if (a.text, b.text) == (")", "{") && ["if", "while"].contains(&first.text));
    if all.chunk_by(|a, b| a.line == b.line).any(opens_a_brace) {
        return Some(BLOCKS);
    }
    if error.contains("'end' expected")
        && pairs.clone().any(|(a, b)| (a.text, b.text, a.line) == ("else", "if", b.line))
    {
        return Some(
            "Every function, if, for and while needs its own end. So does each \"else if\": write elseif as one word.",
        );
    }
    if error.starts_with("syntax error")
        && pairs.any(|(a, b)| b.text == "continue" && !["goto", "::"].contains(&a.text))
    {
        return Some("Lua has no continue. Put the rest of the loop inside an if.");
    }
    MESSAGES.iter().find(|(part, _)| error.contains(part)).map(|(_, advice)| *advice)
}
