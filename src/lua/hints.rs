//! What beginners' mistakes look like in Lua's messages, and what to do about each.

use crate::text;

const NO_FILES: &str = "Bots cannot use files or the keyboard. All there is to know is in game, and print writes to the log.";
const NO_SYSTEM: &str =
    "Bots cannot reach the computer's files, programs or settings. To end a turn, return a move.";

/// What stock Lua has and bots do not: a library, its missing members, and the advice.
const ABSENT: &[(&str, &[&str], &str)] = &[
    (
        "io",
        &["read", "open", "close", "lines", "input", "output", "popen", "stdin", "tmpfile", "type"],
        NO_FILES,
    ),
    ("os", &["exit", "execute", "getenv", "remove", "rename", "setlocale", "tmpname"], NO_SYSTEM),
    ("os", &["date"], "Bots have no calendar. Use os.clock() to measure time."),
    (
        "package",
        &["cpath", "loadlib", "searchers", "searchpath", "config"],
        "Use require for the Lua files in the bot's own folder.",
    ),
    ("string", &["dump"], "Bots are run from their source alone."),
    (
        "",
        &["dofile", "loadfile"],
        "Bots cannot use files. Use require for the Lua files in the bot's own folder.",
    ),
    ("", &["debug"], "Bots have no debug library. Use print to see what they do."),
];

/// The fields and methods of `game`, in any game.
pub(super) const GAME_FIELDS: &[&str] = &[
    "kind",
    "width",
    "height",
    "size",
    "in_a_row",
    "tiebreak",
    "players",
    "me",
    "pieces",
    "options",
    "out",
    "board",
    "moves",
    "history",
    "last",
    "grid",
    "flat",
    "wins",
    "position",
    "steps_left",
    "boards",
    "active",
    "values",
    "bonus",
    "found",
    "is_word",
    "is_prefix",
];
const POSITION_METHODS: &[&str] =
    &["moves", "play", "undo", "turn", "at", "copy", "key", "winner", "wins", "board", "active"];

/// Text that other languages allow and Lua does not.
const FOREIGN_SYNTAX: &[(&[&str], &str)] = &[
    (
        &["“", "”", "‘", "’"],
        "This line has a curly quote, as word processors make. Type a straight one: \" or '.",
    ),
    (
        &["\u{a0}", "\u{200b}", "\u{feff}"],
        "This line has an invisible character from a web page or a word processor. Type it again.",
    ),
    (
        &["–", "—", "−"],
        "This line has a long dash, as word processors make. Type - for minus and -- for a comment.",
    ),
    (&["!="], "Lua writes \"not equal\" as ~=."),
    (&["&&", "||"], "Lua writes && as and, and || as or."),
    (&["+=", "-=", "*=", "/=", "++"], "Lua has no += or ++. Write it out: x = x + 1."),
    (&["!"], "Lua writes ! as not."),
];

/// The kind and name in an error such as "attempt to call a nil value (field 'open')".
fn nil_name(error: &str) -> Option<(&str, &str)> {
    let (kind, rest) = error.split_once("a nil value (")?.1.split_once(" '")?;
    Some((kind, rest.split_once('\'')?.0))
}

/// The name of the missing feature that an error comes from, and the advice.
pub(super) fn absent_feature(error: &str, source: &str) -> Option<(String, &'static str)> {
    let (kind, name) = nil_name(error)?;
    ABSENT.iter().filter(|(_, members, _)| members.contains(&name)).find_map(
        |&(library, _, advice)| {
            let full = if library.is_empty() { name.into() } else { format!("{library}.{name}") };
            let is_meant = if library.is_empty() {
                kind == "global"
            } else {
                kind != "global" && source.contains(&full)
            };
            is_meant.then_some((full, advice))
        },
    )
}

/// What to do about an error in `line` of `source`.
pub(super) fn advice(error: &str, line: &str, source: &str) -> Option<String> {
    let is_syntax = error.contains(" near ") || error.contains("binary chunk");
    if is_syntax {
        syntax_advice(error, line, source).map(String::from)
    } else {
        running_advice(error, line, source)
    }
}

fn syntax_advice(error: &str, line: &str, source: &str) -> Option<&'static str> {
    let code = line.split("--").next().unwrap_or(line).trim();
    let foreign =
        FOREIGN_SYNTAX.iter().find(|(marks, _)| marks.iter().any(|mark| code.contains(mark)));
    Some(match foreign {
        _ if source.starts_with("{\\rtf") => {
            "This is a rich text (RTF) file. Save it as plain text."
        }
        _ if source.starts_with("PK\x03\x04") => {
            "This is a Word document or a zip file. Save the bot as plain text."
        }
        _ if error.contains("binary chunk") => "Compiled Lua is not loaded. Use its source.",
        _ if ["//", "/*", "#"].iter().any(|mark| code.starts_with(mark)) => {
            "A comment in Lua starts with --."
        }
        _ if code.starts_with("```") => "Remove the ``` lines around the code.",
        Some((_, advice)) => advice,
        _ if error.contains("'end' expected") && source.contains("else if") => {
            "Every function, if, for and while needs its own end. So does each \"else if\": write elseif as one word."
        }
        _ if error.contains("'end' expected") => {
            "Every function, if, for and while needs its own end, and nothing may follow a return."
        }
        _ if error.contains("'then' expected near '='") => "Compare with ==. A single = assigns.",
        _ if error.contains("'then' expected") => "Write: if condition then ... end",
        _ if error.contains("'do' expected") => {
            "Write: for i = 1, 3 do ... end, or while condition do ... end"
        }
        _ if error.contains("<eof> expected") => "There may be one end too many above this line.",
        _ if error.contains("unfinished string") => {
            "Close the string with the same quote that opens it."
        }
        _ => "Lua cannot read this line. The mistake may also be at the end of the line before.",
    })
}

fn running_advice(error: &str, line: &str, source: &str) -> Option<String> {
    if let Some((kind, name)) = nil_name(error) {
        return Some(nil_advice(kind, name, line, source));
    }
    let advice = if error.contains("stack overflow") {
        "A function calls itself without end, or two modules require each other. Make sure that the recursion stops."
    } else if error.contains("interval is empty") {
        "The list to pick from is probably empty."
    } else if error.contains("no integer representation") {
        "Dividing with / gives a fraction; // rounds down."
    } else if error.contains("concatenate a table") || error.contains("concatenate a boolean") {
        "Turn it into text first, with tostring()."
    } else if error.contains("nil")
        && (error.starts_with("attempt to") || error.starts_with("bad argument"))
    {
        "Something on this line is nil. Print the values that it uses to see which."
    } else {
        return None;
    };
    Some(advice.into())
}

fn nil_advice(kind: &str, name: &str, line: &str, source: &str) -> String {
    let on_game = line.contains(&format!("game.{name}")) || line.contains(&format!("game:{name}"));
    let known: Vec<&str> = match kind {
        _ if on_game => GAME_FIELDS.into(),
        "method" => POSITION_METHODS.into(),
        "global" => source
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .filter(|word| word.len() > 2)
            .take(5000)
            .collect(),
        _ => Vec::new(),
    };
    let name = text::one_line(name, 60);
    match (
        kind,
        name.as_str(),
        text::closest(&name, known.into_iter().filter(|word| *word != name)),
    ) {
        ("field", "?" | "integer index", _) => {
            "An index is outside its table. Rows, columns and lists count from 1.".into()
        }
        ("field", "last", _) if on_game => "game.last is nil before the first move.".into(),
        ("field", "active", _) if on_game => {
            "game.active is nil when any open board may be played.".into()
        }
        ("field", "size", _) if on_game => {
            "game.size is nil unless the board is square. Use game.width and game.height.".into()
        }
        (_, "is_word" | "is_prefix" | "values" | "bonus" | "found", _) if on_game => {
            format!("Only the word game has {name}. Add --game words to the command.")
        }
        ("field", "boards", _) if on_game => {
            "Only Ultimate has game.boards. Add --game ultimate, or use game.board.".into()
        }
        ("global", "game", _) => {
            "game exists only inside move(game). Pass it to other functions as an argument.".into()
        }
        ("global", ..) if source.contains(&format!("local function {name}(")) => {
            format!("A local function is known only below its definition. Move {name} further up.")
        }
        (.., Some(meant)) => format!("Did you mean {meant}?"),
        _ => format!(
            "{name} has no value here. Check its spelling, and that it is set before this line."
        ),
    }
}

/// The line of a function that was probably meant to be `move`, and the advice.
pub(super) fn missing_move(source: &str) -> Option<(u32, String)> {
    let definitions = (1..).zip(source.lines()).filter_map(|(number, line)| {
        let (is_local, line) = line
            .trim()
            .strip_prefix("local ")
            .map_or((false, line.trim()), |rest| (true, rest.trim()));
        let name = match line.strip_prefix("function ") {
            Some(rest) => rest.split('(').next()?,
            None => {
                line.split_once('=').filter(|(_, value)| value.trim().starts_with("function"))?.0
            }
        };
        Some((number, is_local, name.trim()))
    });
    let likeness = |name: &str| match name.to_lowercase() {
        name if name == "move" || name.ends_with(".move") || name.ends_with(":move") => 3,
        name if name.contains("move") || text::closest(&name, ["move"]).is_some() => 2,
        name => u8::from(["play", "main", "turn", "bot"].contains(&name.as_str())),
    };
    let (line, is_local, name) = definitions
        .filter(|(.., name)| likeness(name) > 0)
        .max_by_key(|(.., name)| likeness(name))?;
    let name = text::one_line(name, 60);
    let advice = match name.rsplit_once(['.', ':']) {
        Some((table, "move")) => format!("End the script with: return {table}"),
        _ if name == "move" && is_local => "This one is local, so the host cannot see it. Remove the word local.".into(),
        _ if name == "move" => "This one is inside another function or a block that did not run. Move it to the top level.".into(),
        _ => format!("There is one called {name}. Rename it to move, in lower case."),
    };
    Some((line, advice))
}
