//! Advice on a `move` that expects other arguments than `game`.

use std::ops::Range;

use super::shown;
use crate::bots::lua::code::{Code, Function, Role};
use crate::bots::lua::definitions::game_fields;
use crate::bots::lua::tokens::is_string;

const USE_GAME: &str = "Write function move(game), and use game.me for your seat and game.board[row][col] for a cell. game:grid() and game:flat() copy the board in your own markers.";

/// What a function's code shows its first argument to be.
#[derive(PartialEq)]
pub(super) enum Expects {
    Game,
    /// A list, a number or a table with other fields.
    Other,
    Unknown,
}

pub(super) fn expects(code: &Code<'_>, function: &Function) -> Expects {
    let Some(&first) = code.own_parameters(function).first() else { return Expects::Unknown };
    let uses = code.uses_of_value(first);
    let fields = uses.iter().filter(|&&at| matches!(code.text(at + 1), "." | ":"));
    let (known, unknown): (Vec<_>, Vec<_>) =
        fields.map(|&at| code.text(at + 2)).partition(|name| game_fields().any(|it| it == *name));
    let is_indexed = |&at: &usize| code.text(at + 1) == "[" && !is_string(code.text(at + 2));
    if !known.is_empty() && known.len() >= unknown.len() {
        Expects::Game
    } else if is_list(code, first) || code.text(first) != "game" && uses.iter().any(is_indexed) {
        Expects::Other
    } else if code.text(first) == "game" && unknown.is_empty() {
        Expects::Game
    } else {
        Expects::Unknown
    }
}

/// Whether a parameter is used as only a list can be. With `value[key]`, the key may be a name.
fn is_list(code: &Code<'_>, parameter: usize) -> bool {
    let is_number = |at: usize| match code.role(at) {
        Role::Local(it) => code.before(it) == "for" && code.text(it + 1) == "=",
        _ => code.text(at).starts_with(|it: char| it.is_ascii_digit()),
    };
    code.uses_of_value(parameter).into_iter().any(|at| match code.text(at + 1) {
        "[" => is_number(at + 2) || code.text(code.after_brackets(at + 1)) == "[",
        "." | ":" => false,
        _ => code.before(at) == "#" || code.has(at.wrapping_sub(2), &["ipairs", "("]),
    })
}

/// Whether the script names the function anywhere else. Its own body counts if `in_itself`.
pub(super) fn is_used(code: &Code<'_>, function: &Function, in_itself: bool) -> bool {
    let Some(name) = function.name else { return false };
    let is_same = |at| match (code.role(name), code.role(at)) {
        (Role::Declaration, Role::Local(it)) => it == name,
        (Role::Field | Role::Key, role) => role == Role::Field,
        (own, role) => own == role && role != Role::Declaration,
    };
    let counts = |at| function.tokens.contains(&at) == in_itself;
    code.named(code.text(name)).any(|at| at != name && is_same(at) && counts(at))
}

/// Whether the script calls the entry point itself, and so can fill more parameters.
fn is_called_by_script(code: &Code<'_>, entry: &Function) -> bool {
    let is_call = |at| Some(at) != entry.name && code.is_called(at) && code.is_in_function(at);
    entry.name.is_some_and(|name| code.named(code.text(name)).any(is_call))
}

/// The parameters of the entry point that ttt leaves nil, and that are used as if it did not.
fn unfilled(code: &Code<'_>, entry: &Function) -> impl Iterator<Item = usize> {
    code.own_parameters(entry).iter().copied().skip(1).take(10).filter(|&it| {
        let uses = code.uses_of_value(it);
        !uses.is_empty() && !uses.iter().any(|&at| code.is_tested(at) || code.is_assigned(at))
    })
}

/// Such a parameter and the advice, if it is always nil.
pub(in crate::bots::lua) fn unfilled_parameter(code: &Code<'_>) -> Option<(usize, String)> {
    let entry = code.entry().filter(|it| !is_called_by_script(code, it))?;
    let parameter = unfilled(code, entry).next()?;
    Some((parameter, advice(code, entry, parameter)))
}

fn advice(code: &Code<'_>, entry: &Function, parameter: usize) -> String {
    let name = shown(code.text(parameter));
    let fix = match expects(code, entry) {
        Expects::Game => format!(
            "Write function move(game), and give {name} its value inside. Your seat is game.me, and the board is game.board."
        ),
        _ if is_called_by_script(code, entry) => {
            "The script calls this function too, so rename it everywhere, and write a function move(game) that returns a move.".into()
        }
        _ => USE_GAME.into(),
    };
    format!("ttt calls move with one argument, game, so {name} is nil. {fix}")
}

/// The advice for a bot whose `move` cannot work with the argument that it gets. `suspects` are the
/// tokens that the failure may be about, and `error_line` those of the line that raised an error.
pub(in crate::bots::lua) fn wrong_parameters(
    code: &Code<'_>,
    suspects: Range<usize>,
    error_line: Option<Range<usize>>,
) -> Option<String> {
    let entry = code.entry()?;
    let expects = expects(code, entry);
    let declaration = |at| if let Role::Local(it) = code.role(at) { Some(it) } else { None };
    let suspects = Vec::from_iter(suspects.filter_map(declaration).take(100));
    let is_cause = |&it: &usize| {
        expects != Expects::Game || code.holders(it).iter().any(|it| suspects.contains(it))
    };
    // A guess that it wants a list holds only if the error comes from what it was given.
    let is_involved = |&first: &usize| {
        let uses = code.uses_of_value(first);
        let is_given =
            |at| uses.contains(&at) || code.value_of(at).is_some_and(|it| uses.contains(&it));
        is_list(code, first) || error_line.is_none_or(|line| line.take(200).any(is_given))
    };
    match unfilled(code, entry).find(is_cause) {
        Some(parameter) => Some(advice(code, entry, parameter)),
        None => (expects == Expects::Other
            && code.own_parameters(entry).first().is_some_and(is_involved))
        .then(|| {
            format!("ttt calls move with the whole game, not with a board or a list. {USE_GAME}")
        }),
    }
}
