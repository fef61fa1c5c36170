//! Advice on a variable that has no value.

use super::{COUNTING, absent, shown};
use crate::bots::lua::code::{Code, Role};
use crate::support::text;

/// The globals that a bot starts with.
pub(in crate::bots::lua) const LIBRARY: &str = "_G _ENV _VERSION assert collectgarbage coroutine error getmetatable io \
    ipairs load loadstring math next os package pairs pcall print rawequal rawget rawlen rawset \
    require select setmetatable string table tonumber tostring type unpack utf8 warn xpcall";
/// How many of a script's names are looked through for the one that was meant.
const MOST_NAMES: usize = 5000;

pub(super) const LENGTH: &str = "The length of a list is written with #, as in #game.moves.";
const IF_FROM_ENGINE: &str = " If it comes from a game engine, remove the code that uses it.";
const RANDOM: &str = "For a random number from 1 to 3, write: math.random(3)";

/// Values from other languages, and what Lua has in their place.
const FOREIGN_VALUES: &[(&[&str], &str)] = &[
    (&["True", "False", "TRUE", "FALSE"], "Lua writes true and false in lower case."),
    (&["None", "null", "NULL", "Nil", "undefined"], "Lua writes \"nothing\" as nil."),
    (&["Math", "Table", "String"], "Lua's libraries are in lower case: math, table and string."),
];

/// What Lua has in place of a function or a method of this name from another language.
pub(super) fn foreign_function(name: &str, is_method: bool) -> Option<String> {
    Some(match name {
        "len" | "length" => LENGTH.into(),
        "append" | "push" => "To add to a list, write: table.insert(list, value)".into(),
        "insert" | "remove" | "sort" | "concat" => format!("Write table.{name}(list, ...)."),
        _ if is_method => return None,
        "range" => COUNTING.into(),
        "str" => "Lua calls it tostring.".into(),
        "int" | "floor" | "flr" => "To round down, use math.floor.".into(),
        "random" | "randint" | "rand" | "rnd" => RANDOM.into(),
        "abs" | "min" | "max" | "sqrt" => format!("Lua calls it math.{name}."),
        "dofile" | "loadfile" => "Use require for the Lua files in the bot's own folder.".into(),
        _ => return None,
    })
}

/// The one of `names` that is a typo away from `typed`. A longer or shorter word, or another
/// number, is more often a name of its own.
pub(super) fn typo_of<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let letters = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
    let is_near = |name: &&str| {
        let is_numbered = [typed, name].iter().any(|it| it.ends_with(|c: char| c.is_ascii_digit()));
        let distance = strsim::osa_distance(&letters(typed), &letters(name));
        // One change turns any very short name into another.
        let allowed = usize::from(typed.len() > 2) + usize::from(typed.len() > 7);
        if distance == 0 { !is_numbered } else { distance <= allowed }
    };
    let others =
        names.take(MOST_NAMES).filter(|it| *it != typed && it.len().max(typed.len()) <= 64);
    text::closest(typed, others.filter(is_near))
}

/// The variable that the global at `at` is a typo of. `globals` are those that the bot sets.
pub(in crate::bots::lua) fn misspelled_variable<'a>(
    code: &Code<'a>,
    at: usize,
    globals: impl Iterator<Item = &'a str>,
) -> Option<&'a str> {
    // Only ttt has a use for `move`, and no function can be indexed.
    let globals = globals.chain(LIBRARY.split(' ')).filter(|name| *name != "move");
    let fits = |name: &&str| !code.is_indexed(at) || code.function_called(name).is_none();
    typo_of(code.text(at), code.locals_at(at).chain(globals).filter(fits))
}

/// The literal name in a `require` whose result is dropped, and which ends with `name`.
fn dropped_module<'a>(code: &Code<'a>, name: &str) -> Option<&'a str> {
    let calls = code.named("require").filter(|&at| code.before(at) != "=");
    let modules = calls.map(|at| code.text(at + 1 + usize::from(code.text(at + 1) == "(")));
    let mut modules = modules.map(|it| it.trim_matches(['"', '\'']));
    modules.find(|it| it.rsplit(['.', '/']).next().is_some_and(|it| it.eq_ignore_ascii_case(name)))
}

/// What to do about the global at `at`, which is nil. `globals` are those that the bot sets.
pub(in crate::bots::lua) fn unset_variable<'a>(
    code: &Code<'a>,
    at: usize,
    globals: impl Iterator<Item = &'a str>,
) -> String {
    let (name, short) = (code.text(at), shown(code.text(at)));
    let local = code.named(name).find(|&it| code.role(it) == Role::Declaration);
    let is_entry_bare =
        code.entry().is_some_and(|it| it.tokens.contains(&at) && it.parameters.is_empty());
    let foreign = FOREIGN_VALUES.iter().find(|(names, _)| names.contains(&name)).map(|it| it.1);
    let foreign = foreign.or_else(|| absent::in_place_of_global(code, name, at));
    let foreign = foreign.or((name == "random" && code.is_indexed(at)).then_some(RANDOM));
    let foreign = foreign
        .map(String::from)
        .or_else(|| foreign_function(name, false).filter(|_| code.is_called(at)));
    let module = dropped_module(code, name);
    let engine = if code.is_called(at) || code.is_indexed(at) { IF_FROM_ENGINE } else { "" };
    match (local, foreign) {
        _ if code.role(at) == Role::InEnvironment => {
            format!("Names here are looked up in the local _ENV, which has no {short}. Add it to that table, or copy it to a local above.")
        }
        _ if code.sets_global(name) => {
            format!("{short} has no value yet when this line runs. Make sure that it is set first.")
        }
        _ if name == "game" && absent::ROBLOX_MEMBERS.contains(&code.text(at + 2)) => absent::ROBLOX.into(),
        _ if name == "game" && is_entry_bare => "Name it in the parentheses: function move(game)".into(),
        _ if name == "game" => {
            "game exists only inside move(game). Pass it to other functions as an argument.".into()
        }
        _ if module.is_some() => format!(
            "require gives what the module returns, and sets no variable. Write: local {short} = require \"{}\"",
            shown(module.unwrap_or_default())
        ),
        (Some(it), _) if it > at && code.function_called(name).is_some() => {
            format!("A local function is known only below its definition. Move {short} further up.")
        }
        (Some(_), _) => {
            "A local is known only in its own block, below its definition. Move it further up, or pass it as an argument.".into()
        }
        (_, Some(advice)) => advice,
        _ if ["board", "moves", "me", "history"].contains(&name) => {
            format!("For the game's {name}, write game.{name}. Otherwise, give {name} a value before this line.")
        }
        _ => match misspelled_variable(code, at, globals) {
            Some(meant) => format!("Did you mean {meant}? If not, give {short} a value before this line.{engine}"),
            None => format!("{short} has no value here. Check its spelling, and that it is set before this line.{engine}"),
        },
    }
}
