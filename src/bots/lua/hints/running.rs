//! Advice on a script that fails while it runs.

use super::variables::{self, LENGTH};
use super::{COUNTING, Culprit, Failure, api, loading, search, shown, wrong_parameters};
use crate::bots::SourceFiles;
use crate::bots::lua::code::{Code, Role};
use crate::bots::lua::definitions::{game_fields, is_position_method};
use crate::bots::lua::tokens::tokens;
use crate::rules::Cell;

const LOOPS: &str = "To go through a list, write: for _, cell in ipairs(game.moves) do";
const TEXT_IS_NO_NUMBER: &str = "A number takes no quotes. To read one from text, use tonumber().";
const JOINING: &str = "To join two pieces of text, put .. between them.";
const LIST_LENGTH: &str = "For the length of a list, put # in front of it.";
const DIVIDING: &str = "Dividing with / can give a fraction; // rounds down.";

/// Parts of Lua's message, and the advice.
const MESSAGES: &[(&str, &str)] = &[
    (
        "stack overflow",
        "A function calls itself without end, or two modules require each other. Make sure that the recursion stops.",
    ),
    ("interval is empty", "The list to pick from is probably empty."),
    (
        "no integer representation",
        "This needs a whole number, and not a fraction or math.huge. math.floor rounds down.",
    ),
    ("concatenate a table", "Turn it into text first, with tostring()."),
    ("concatenate a boolean", "Turn it into text first, with tostring()."),
    ("add a 'string' with a '", JOINING),
    ("add a 'number' with a 'string'", JOINING),
    ("a 'string' with a '", TEXT_IS_NO_NUMBER),
    ("with a 'string'", TEXT_IS_NO_NUMBER),
    ("a table value (for iterator", LOOPS),
    ("a number value (for iterator", COUNTING),
    ("compare string with number", TEXT_IS_NO_NUMBER),
    ("compare number with string", TEXT_IS_NO_NUMBER),
    ("'random' (number expected, got table", LIST_LENGTH),
    ("'for' limit (number expected, got table", LIST_LENGTH),
    (
        "number expected, got table",
        "This needs a number, and was given a table. Give it one of the table's values.",
    ),
];

pub(super) fn advice(failure: &Failure<'_>) -> Option<String> {
    let Failure { error, code, .. } = *failure;
    let is_lua_s =
        error.starts_with("attempt to") || error.starts_with("bad ") || error.starts_with("'for' ");
    let is_about_nil = is_lua_s && error.contains("nil");
    let culprit = failure.culprit();
    // No wrong argument explains a name that is unknown.
    let is_about_name = culprit.is_some_and(|it| it.kind == "global");
    let from_call = || loading::own_call_of_move(failure).or_else(|| from_parameters(failure));
    let general = || MESSAGES.iter().find(|(part, _)| error.contains(part)).map(|it| it.1.into());
    let reads_length = code.on_line(failure.line).any(|at| code.has(at, &[".", "length"]));
    (is_lua_s && !is_about_name)
        .then(from_call)
        .flatten()
        .or_else(|| search::advice(failure))
        .or_else(|| {
            (is_about_nil && reads_length && !code.sets_field("length")).then(|| LENGTH.into())
        })
        .or_else(|| about_culprit(failure, culprit?))
        .or_else(|| uncalled_method(failure).filter(|_| is_lua_s))
        .or_else(|| {
            let is_division =
                |at| code.text(at) == "/" && code.before(at) != "/" && code.text(at + 1) != "/";
            let divides = code.on_line(failure.line).any(is_division);
            (divides && error.contains("no integer representation")).then(|| DIVIDING.into())
        })
        .or_else(general)
        .or_else(|| {
            let advice =
                "Something on this line is nil. Print the values that it uses to see which.";
            is_about_nil.then(|| advice.into())
        })
}

/// For a method that is used as a value, as in `game.steps_left > 0`.
fn uncalled_method(failure: &Failure<'_>) -> Option<String> {
    let code = failure.code;
    let is_it = |&at: &usize| {
        let name = code.text(at);
        let is_method =
            name == "steps_left" || is_position_method(name) && game_fields().all(|it| it != name);
        is_method && code.before(at) == "." && !code.is_called(at) && !code.sets_field(name)
    };
    let at = code.on_line(failure.line).take(200).find(is_it)?;
    let name = code.text(at);
    let owner = if name == "steps_left" { "game" } else { "position" };
    (failure.error.contains("function"))
        .then(|| format!("{name} is a method. Call it, as in: {owner}:{name}()"))
}

/// For an error that comes from the parameters of `move`, in whichever file it shows.
fn from_parameters(failure: &Failure<'_>) -> Option<String> {
    let code = failure.code;
    if failure.circumstances.is_loading {
        return None;
    } else if failure.file != SourceFiles::ENTRY {
        let main = failure.script.files.get(SourceFiles::ENTRY)?;
        return wrong_parameters(&Code::read(main, true), 0..0, Some(0..0));
    }
    let suspects = match failure.culprit() {
        _ if !failure.error.contains("nil") => 0..0,
        Some(Culprit { at: Some(at), .. }) => at..at + 1,
        _ => code.on_line(failure.line),
    };
    wrong_parameters(code, suspects, Some(code.on_line(failure.line)))
}

fn about_culprit(failure: &Failure<'_>, culprit: Culprit<'_>) -> Option<String> {
    let (code, Culprit { value, kind, name, at }) = (failure.code, culprit);
    let is_index = failure.error.starts_with("attempt to index");
    if (value, kind) == ("nil", "field") && matches!(name, "?" | "integer index") {
        let suggests_counting = |at| {
            code.has(at, &["[", "0", "]"])
                || code.has(at, &["-", "1", "]"])
                || code.has(at, &[".", "board", "["])
        };
        return Some(match code.on_line(failure.line).any(suggests_counting) {
            true => "An index may be outside its table. Rows, columns and lists count from 1.".into(),
            false => "A table has nothing under a key that this line uses. Print the key, or test for nil before this line.".into(),
        });
    }
    let (at, short) = (at?, shown(name));
    let is_first_of_a_loop = matches!(code.role(at), Role::Local(it)
        if code.before(it) == "for" && code.text(it + 1) == "in" && matches!(code.text(it + 2), "ipairs" | "pairs"));
    Some(match value {
        "nil" => about_nil(failure, at),
        "table" if code.is_called(at) && code.role(at) == Role::Field && code.is_game(at - 2) => {
            format!("game.{short} is a table, not a function. Leave out the parentheses.")
        }
        "function" if is_index && kind == "field" && is_position_method(name) => {
            format!("That is a function. Call it first, as in: position:{short}()")
        }
        "function" if is_index => format!("{short} is a function. Call it first, with parentheses."),
        "number" if is_index && is_first_of_a_loop => {
            format!("A loop's first variable is the item's number. {LOOPS}")
        }
        "boolean" if code.value_of(at).is_some_and(|it| code.text(it) == "require") => {
            "That module returns nothing. Put its functions in a table, and end it with a return of that table.".into()
        }
        _ => return None,
    })
}

fn about_nil(failure: &Failure<'_>, at: usize) -> String {
    let code = failure.code;
    let (name, is_field) = (code.text(at), code.role(at) == Role::Field);
    let is_set = |at: &usize| code.is_assigned(*at) || code.role(*at) == Role::Key;
    let set_as = |roles: [Role; 2]| {
        let names = (0..code.tokens.len()).filter(move |&it| roles.contains(&code.role(it)));
        names.filter(is_set).map(|it| code.text(it))
    };
    let known = match code.origin(at).as_ref().map(|(root, fields)| (*root, &fields[..])) {
        _ if matches!(code.role(at), Role::Global | Role::InEnvironment) => {
            Some(variables::unset_variable(code, at, set_as([Role::Global; 2])))
        }
        Some((root, [field])) if code.is_game(root) => api::about_game(failure, field),
        Some((root, [field])) if ["math", "table"].contains(&code.text(root)) => {
            variables::foreign_function(field, false)
        }
        _ if is_field => api::about_position(failure, at).or_else(|| {
            if code.sets_field(name) {
                return None;
            }
            let meant = variables::typo_of(name, set_as([Role::Field, Role::Key]));
            let foreign =
                variables::foreign_function(name, true).filter(|_| code.before(at) == ":");
            foreign.or(meant.map(|it| {
                format!("Did you mean {it}? If not, set {} before this line.", shown(name))
            }))
        }),
        _ => None,
    };
    known.unwrap_or_else(|| match code.role(at) {
        Role::Local(_) => format!(
            "{} is nil here. Check what it was given, or test for nil before this line.",
            shown(name)
        ),
        _ => format!(
            "{} has no value here. Check its spelling, and that it is set before this line.",
            shown(name)
        ),
    })
}

/// Why what `line` returns is nil.
pub(in crate::bots::lua) fn nil_move(line: &str) -> Option<&'static str> {
    let words: Vec<_> = tokens(line).iter().map(|token| token.text).collect();
    let returned =
        words.rsplit(|word| *word == "return").next().filter(|it| it.len() < words.len())?;
    let has = |part: &[&str]| returned.windows(part.len()).any(|it| it == part);
    Some(match returned {
        ["nil", ..] => return None,
        [name] | [name, "end", ..] if name.parse::<Cell>().is_ok() => {
            "A cell's name goes in quotes, as in: return \"b2\""
        }
        _ if has(&["[", "0", "]"]) => "Lists count from 1: the first move is game.moves[1].",
        _ if has(&["random", "(", ")"]) => {
            "math.random() gives a fraction. Write: game.moves[math.random(#game.moves)]"
        }
        _ if has(&["/"]) && !has(&["/", "/"]) => {
            "Nothing is stored under this key. If it is a fraction, the cause is /, and // rounds down."
        }
        _ if has(&[".", "x"]) || has(&["]", "[", "1", "]", ","]) => {
            "A cell's fields are called row and col. You may also return the whole cell."
        }
        _ => {
            "What this line returns has no value. Print it to see when, and give it one such as game.moves[1]."
        }
    })
}
