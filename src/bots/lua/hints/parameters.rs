//! Advice on a `move` that expects other arguments than `game`.

use std::ops::Range;

use super::{game_fields, shown};
use crate::bots::lua::code::{Code, Function, Role};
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
    let is_list = |&at: &usize| {
        code.text(at + 1) == "[" && !is_string(code.text(at + 2))
            || !code.is_indexed(at)
                && (code.before(at) == "#" || code.has(at.wrapping_sub(2), &["ipairs", "("]))
    };
    if !known.is_empty() && known.len() >= unknown.len() {
        Expects::Game
    } else if uses.iter().any(is_list) {
        Expects::Other
    } else if code.text(first) == "game" && unknown.is_empty() {
        Expects::Game
    } else {
        Expects::Unknown
    }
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
/// tokens that the failure may be about.
pub(in crate::bots::lua) fn wrong_parameters(
    code: &Code<'_>,
    suspects: Range<usize>,
) -> Option<String> {
    let entry = code.entry()?;
    let expects = expects(code, entry);
    let declaration = |at| if let Role::Local(it) = code.role(at) { Some(it) } else { None };
    let suspects = Vec::from_iter(suspects.filter_map(declaration).take(100));
    let is_cause = |&it: &usize| {
        expects != Expects::Game || code.holders(it).iter().any(|it| suspects.contains(it))
    };
    match unfilled(code, entry).find(is_cause) {
        Some(parameter) => Some(advice(code, entry, parameter)),
        None => (expects == Expects::Other).then(|| {
            format!("ttt calls move with the whole game, not with a board or a list. {USE_GAME}")
        }),
    }
}
