//! Advice for a script that offers no `move`.

use super::parameters::{Expects, expects, is_used};
use super::shown;
use crate::bots::lua::code::{Code, Function, Role};
use crate::support::text;

/// How many functions are looked into.
const MOST_FUNCTIONS: usize = 100;

/// The line to change, if there is one, and the advice. `game` is the value of `game.kind`.
pub(in crate::bots::lua) fn missing_move(source: &str, game: &str) -> (Option<u32>, String) {
    let code = Code::read(source, true);
    let named = code.functions.iter().filter_map(|it| Some((it, it.name?)));
    let (moves, others): (Vec<_>, Vec<_>) = named.partition(|&(_, name)| code.text(name) == "move");
    let fits = |&&(function, _): &&(&Function, usize)| match expects(&code, function) {
        Expects::Game => true,
        Expects::Unknown => {
            code.own_parameters(function).len() <= 1 && !is_used(&code, function, false)
        }
        Expects::Other => false,
    };
    let meant = moves.iter().rev().take(MOST_FUNCTIONS).find(fits).copied();
    // A local `move` that the script calls is a helper, if another function could be the bot.
    let other = only_candidate(&code, &others);
    let meant = meant.filter(|&(it, name)| {
        other.is_none()
            || !is_used(&code, it, false)
            || !matches!(code.role(name), Role::Declaration | Role::Field)
    });
    let specific = meant.and_then(|(function, name)| about_move(&code, function, name));
    let specific =
        specific.or_else(|| other.and_then(|(function, name)| about_other(&code, function, name)));
    specific.map_or_else(|| general_fix(&code, game), |(at, advice)| (Some(code.line(at)), advice))
}

/// Whether a function is defined as soon as the script runs, under a name that its end can see.
fn is_in_reach(code: &Code<'_>, function: &Function) -> bool {
    let mut around = code.scopes_of(function.tokens.start).skip(1);
    around.all(|it| code.text(it.tokens.start) == "{")
}

/// The one function that takes the game and returns something, and that the script never calls.
fn only_candidate<'f>(
    code: &Code<'_>,
    functions: &[(&'f Function, usize)],
) -> Option<(&'f Function, usize)> {
    let takes_one = functions
        .iter()
        .filter(|it| code.own_parameters(it.0).len() == 1 && is_in_reach(code, it.0));
    let found = takes_one.rev().take(MOST_FUNCTIONS).filter(|&&(it, name)| {
        let is_miscased = code.text(name).eq_ignore_ascii_case("move");
        !is_used(code, it, false)
            && it.tokens.clone().any(|at| code.text(at) == "return")
            && match expects(code, it) {
                Expects::Game => true,
                Expects::Unknown => is_miscased,
                Expects::Other => false,
            }
    });
    match Vec::from_iter(found)[..] {
        [only] => Some(*only),
        _ => None,
    }
}

/// A local called `move` that would capture a function written at the end of the script.
fn top_level_local(code: &Code<'_>) -> Option<usize> {
    code.named("move").rfind(|&at| code.role(at) == Role::Declaration && code.is_top_level(at))
}

/// For a function called `move` that could be the bot.
fn about_move(code: &Code<'_>, function: &Function, name: usize) -> Option<(usize, String)> {
    let overwritten = code.named("move").find(|&at| {
        at > name
            && code.role(at) == Role::Global
            && code.is_assigned(at)
            && !function.tokens.contains(&at)
    });
    Some(match code.role(name) {
        Role::Local(local) => (local, format!(
            "The local called move on line {} captures the function on line {}, so ttt cannot see it. Rename or remove that local.",
            code.line(local), code.line(name)
        )),
        Role::Global if is_in_reach(code, function) => (overwritten?, "This replaces the function move while the script loads. Give this variable another name, or make it local.".into()),
        Role::Declaration if is_in_reach(code, function) => {
            (name, "This move is local, so ttt cannot see it. Remove the word local.".into())
        }
        Role::Declaration if !code.is_in_function(name) => {
            (name, "This move is local to a block. Remove the word local, and put it at the top level.".into())
        }
        Role::Global => (name, "This move is inside another function or a block that did not run. Put it at the top level, and check that each end above it is in the right place.".into()),
        Role::InEnvironment if is_in_reach(code, function) => (name, end_with(code, "move")),
        Role::Field | Role::Key if is_in_reach(code, function) => (name, end_with(code, &code.owner(function)?)),
        _ => return None,
    })
}

/// For a function of another name that looks like the bot.
fn about_other(code: &Code<'_>, function: &Function, name: usize) -> Option<(usize, String)> {
    let short = shown(code.text(name));
    let is_name_free = code.named("move").all(|at| match code.role(at) {
        Role::Global => false,
        Role::Declaration => !code.is_top_level(at),
        _ => true,
    });
    let fix = match code.role(name) {
        Role::Global if is_name_free && !is_used(code, function, true) => {
            "Rename it to move, in lower case.".into()
        }
        Role::Field | Role::Key => {
            let is_method = function.has_colon || function.parameters.len() > 1;
            let call =
                format!("{}{}{short}", code.owner(function)?, if is_method { ':' } else { '.' });
            end_with(code, &format!("function(game) return {call}(game) end"))
        }
        _ => end_with(code, &short),
    };
    let local = top_level_local(code).map_or_else(String::new, |at| {
        format!("The local move on line {} is not the bot. ", code.line(at))
    });
    Some((name, format!("{local}The function {short} looks like the bot. {fix}")))
}

fn end_with(code: &Code<'_>, value: &str) -> String {
    let value = text::one_line(value, 200);
    match code.final_return() {
        Some(at) => format!("Replace the return on line {} with: return {value}", code.line(at)),
        None => format!("End the script with: return {value}"),
    }
}

fn general_fix(code: &Code<'_>, game: &str) -> (Option<u32>, String) {
    let place = code
        .final_return()
        .map_or_else(String::new, |at| format!(" above the return on line {}", code.line(at)));
    let (answer, board) = match game {
        "words" => ("nil", ""),
        _ => ("game.moves[1]", ", and game:flat() or game:grid() gives them the board"),
    };
    let calls = match code.functions.is_empty() {
        true => String::new(),
        false => format!(" It can call the functions that you have{board}."),
    };
    let add = format!(
        "ttt calls move on each of your turns.{calls} Add one{place}, such as: function move(game) return {answer} end"
    );
    match top_level_local(code) {
        Some(at) => {
            let line = code.line(at);
            (
                Some(line),
                format!(
                    "The move on line {line} is local, and does not look like a bot. Give it another name. {add}"
                ),
            )
        }
        None => (None, add),
    }
}
