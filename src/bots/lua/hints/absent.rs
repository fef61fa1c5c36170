//! What stock Lua, its older versions and other hosts have, and bots do not.

use super::{Culprit, Failure, loading, modules, shown};
use crate::bots::lua::code::Code;
use crate::bots::lua::tokens::is_string;

pub(super) const BIT_OPERATORS: &str = "Lua 5.4 has operators in place of a bit library: & for band, | for bor, ~ for bxor and bnot, << and >> for shifts.";
pub(super) const NO_DEBUG: &str = "Bots have no debug library. Remove the code that uses it, and use print to see what the bot does.";
const NO_WRITING: &str = "Bots cannot write files, and keep nothing from one game to the next. Remove this code. Variables last for a whole game, and print writes to its log.";
pub(in crate::bots::lua) const WITHHELD: &str =
    "These rules withhold it, so write your own from game.board.";

pub(super) const ROBLOX: &str = "This is the game object of Roblox, which bots do not have. Remove the code for Roblox, and keep the functions that choose a move.";
pub(super) const ROBLOX_MEMBERS: [&str; 5] =
    ["GetService", "WaitForChild", "Workspace", "ReplicatedStorage", "ServerStorage"];

const KEYBOARD: [&str; 2] = ["io.read", "io.stdin"];
const FILES: [&str; 5] = ["io.open", "io.lines", "io.input", "io.close", "io.type"];
/// What a program for the terminal does between its prompts.
const TERMINAL: [&str; 5] = ["os.execute", "os.exit", "io.popen", "os.sleep", "sleep"];

/// Names, and what to do without them.
const ABSENT: &[(&[&str], &str)] = &[
    (&["io.output", "io.tmpfile", "os.remove", "os.rename", "os.tmpname"], NO_WRITING),
    (&["os.exit"], "A bot cannot end the program. To end its turn, return a move."),
    (
        &["os.execute", "io.popen", "os.setlocale"],
        "Bots cannot run programs or change settings. Remove this call.",
    ),
    (
        &["os.getenv", "arg"],
        "Bots have no command line or environment. Give a setting as in bot.lua:depth=3, and read it as game.options.depth.",
    ),
    (&["os.sleep", "sleep", "wait"], "A bot does not need to wait. Remove this call."),
    (&["os.date"], "Bots have no calendar. Use os.clock() to measure time."),
    (
        &[
            "package.cpath",
            "package.loadlib",
            "package.searchers",
            "package.loaders",
            "package.searchpath",
            "package.config",
        ],
        "Remove this line: require finds the Lua files in the bot's own folder, and nothing else.",
    ),
    (&["string.dump"], "Bots are run from their source alone."),
    (&["debug"], NO_DEBUG),
    (
        &["module", "package.seeall"],
        "module() is from Lua 5.1, and bots run Lua 5.4. Put the functions in a table and return it: local M = {} at the top, function M.name() for each, and return M at the end. Load it with: local name = require \"name\"",
    ),
    (
        &["setfenv", "getfenv"],
        "setfenv and getfenv are from Lua 5.1, and bots run Lua 5.4. For a module, put the functions in a table and return it. Otherwise, local _ENV = t takes the place of setfenv(1, t), and _ENV that of getfenv().",
    ),
    (&["bit", "bit32"], BIT_OPERATORS),
    (
        &["jit", "ffi"],
        "That belongs to LuaJIT, and bots run Lua 5.4. Remove the code that uses it.",
    ),
    (&["table.maxn"], "That is from Lua 5.1. The length of a list is written with #, as in #list."),
    (&["table.setn"], "That is from Lua 5.0. Remove this call: a list knows its own length."),
    (
        &["table.foreach", "table.foreachi"],
        "That is from Lua 5.0. Write a loop: for key, value in pairs(t) do",
    ),
    (&["string.gfind"], "That is from Lua 5.0. It is now called string.gmatch."),
    (&["math.mod"], "That is from Lua 5.0. Write a % b."),
    (&["gcinfo"], "That is from Lua 5.0. Write collectgarbage(\"count\")."),
    (
        &["love"],
        "love belongs to the LÖVE game engine, which bots do not have. Use math.random for love.math.random and os.clock for love.timer.getTime, and remove the code for windows, drawing and input.",
    ),
    (
        &["lovr", "playdate", "Instance", "Vector3", "UDim2", "turtle", "peripheral", "ngx", "vim"],
        "That belongs to another program that runs Lua, and bots do not have it. Use math.random and os.clock for chance and time, and remove the code for drawing and input.",
    ),
];

/// What to do without the feature of this name.
pub(super) fn in_place_of(name: &str) -> Option<&'static str> {
    ABSENT.iter().find(|(names, _)| names.contains(&name)).map(|(_, advice)| *advice)
}

/// Whether some other Lua has this global, so that portable code may test for it.
pub(in crate::bots::lua) fn is_from_elsewhere(name: &str) -> bool {
    in_place_of(name).is_some()
}

/// The same for a global, unless it is used at `at` as a variable of the script's own would be.
pub(super) fn in_place_of_global(code: &Code<'_>, name: &str, at: usize) -> Option<&'static str> {
    let is_copied = code.before(at) == "=" && code.text(at.wrapping_sub(2)) == name;
    let fits = match name {
        "module" | "sleep" | "wait" => code.is_called(at),
        "bit" | "debug" | "turtle" | "arg" => code.is_indexed(at) || code.before(at) == "#",
        _ => true,
    };
    in_place_of(name).filter(|_| fits || is_copied)
}

/// The name of the missing feature that an error comes from, and the advice.
pub(in crate::bots::lua) fn absent_feature(failure: &Failure<'_>) -> Option<(String, String)> {
    let Culprit { value: "nil", kind, name, at } = failure.culprit()? else { return None };
    let code = failure.code;
    // As in `M.open = io.open` or `local read = io and io.read`.
    let is_copied = |&it: &usize| {
        ["io", "os"].contains(&code.text(it.wrapping_sub(2)))
            && (3..8).any(|back| code.has(it.wrapping_sub(back), &[name, "="]))
    };
    let origin = code.named(name).find(is_copied).or(at).and_then(|at| code.origin(at));
    let member = match &origin {
        Some((_, fields)) => fields.last().copied(),
        None => Some(name).filter(|_| matches!(kind, "method" | "field")),
    };
    if let Some(name) =
        member.filter(|it| failure.circumstances.withheld.contains(it) && !code.sets_field(it))
    {
        return Some((name.into(), WITHHELD.into()));
    }
    let (root, fields) = origin?;
    let name = [&[code.text(root)], &fields[..]].concat().join(".");
    if fields.is_empty() && !code.is_unset_global(root) {
        return None;
    }
    let arguments = string_arguments(code, at?);
    let reads_keyboard = KEYBOARD.contains(&name.as_str())
        || matches!(name.as_str(), "io.lines" | "io.input") && code.has(at? + 1, &["(", ")"]);
    let advice = match name.as_str() {
        _ if reads_keyboard => loading::keyboard(failure),
        "io.open" if arguments.last().is_some_and(|it| is_writing_mode(it)) => NO_WRITING.into(),
        name if FILES.contains(&name) => {
            modules::data_file(failure.script, arguments.first().copied())
        }
        "dofile" | "loadfile" => modules::lua_file(failure.script, arguments.first().copied()),
        name if TERMINAL.contains(&name) && loading::is_terminal_game(failure) => {
            loading::own_game(failure)
        }
        _ if fields.is_empty() => in_place_of_global(code, &name, at?)?.into(),
        name => in_place_of(name)?.into(),
    };
    Some((shown(&name), advice))
}

fn is_writing_mode(text: &str) -> bool {
    matches!(text.trim_end_matches(['b', '+']), "w" | "a")
}

/// The texts in quotes that the function at `at` is called with.
fn string_arguments<'a>(code: &Code<'a>, at: usize) -> Vec<&'a str> {
    let texts = at + 1..if code.text(at + 1) == "(" { code.after_brackets(at + 1) } else { at + 2 };
    let texts = texts.map(|it| code.text(it)).filter(|it| is_string(it));
    texts.map(|it| it.trim_matches(['"', '\''])).collect()
}
