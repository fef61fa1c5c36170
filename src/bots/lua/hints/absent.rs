//! What stock Lua and other languages have, and bots do not.

use super::{COUNTING, culprit};

const NO_FILES: &str = "Bots cannot use files or the keyboard. All there is to know is in game, and print writes to the log.";
const NO_SYSTEM: &str =
    "Bots cannot reach the computer's files, programs or settings. To end a turn, return a move.";

const WITHHELD: &str = "These rules withhold it, so write your own from game.board.";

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

/// Names from other languages, and what Lua has in their place.
const FOREIGN_NAMES: &[(&[&str], &str)] = &[
    (&["True", "False", "TRUE", "FALSE"], "Lua writes true and false in lower case."),
    (&["None", "null", "NULL", "Nil", "undefined"], "Lua writes \"nothing\" as nil."),
    (&["Math", "Table", "String"], "Lua's libraries are in lower case: math, table and string."),
    (&["len", "length"], "The length of a list is written with #, as in #game.moves."),
    (&["range"], COUNTING),
    (&["append", "push"], "To add to a list, write: table.insert(list, value)"),
    (&["str"], "Lua calls it tostring."),
    (&["int", "floor"], "To round down, use math.floor."),
    (&["random", "randint", "rand"], "For a random number from 1 to 3, write: math.random(3)"),
    (&["abs", "min", "max", "sqrt"], "Put math. in front of its name."),
];

/// The name of the missing feature that an error comes from, and the advice.
pub(in crate::bots::lua) fn absent_feature(
    error: &str,
    source: &str,
    withheld: &[&str],
) -> Option<(String, &'static str)> {
    match culprit(error)? {
        ("nil", "global", name) => Some((name.into(), absent_from("", name)?)),
        ("nil", "method" | "field", name) if withheld.contains(&name) => {
            Some((name.into(), WITHHELD))
        }
        ("nil", _, name) => ABSENT.iter().find_map(|(library, ..)| {
            let full = format!("{library}.{name}");
            let is_meant = !library.is_empty() && source.contains(&full);
            Some((full, absent_from(library, name).filter(|_| is_meant)?))
        }),
        _ => None,
    }
}

fn absent_from(library: &str, name: &str) -> Option<&'static str> {
    let found = ABSENT.iter().find(|(own, names, _)| *own == library && names.contains(&name));
    found.map(|(.., advice)| *advice)
}

/// What to use in place of a name that has no value, if it is a well-known one.
pub(in crate::bots::lua) fn in_place_of(name: &str) -> Option<&'static str> {
    let foreign = FOREIGN_NAMES.iter().find(|(names, _)| names.contains(&name));
    foreign.map(|(_, advice)| *advice).or_else(|| absent_from("", name))
}
