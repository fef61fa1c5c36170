//! Advice on a search that plays an illegal move on its position.

use super::Failure;
use crate::bots::lua::code::{Code, Role, ScopeKind};

pub(in crate::bots::lua) const UNDO: &str = "A position keeps every move that is played on it. Each position:play in a loop needs its position:undo() before the next move is tried.";
const UNDO_IF_TRYING: &str = "If you are trying moves in turn, each position:play needs its position:undo(), also before a return or a break.";

/// Whether the `play` at `at` is in a loop that chooses among moves, on a position that the loop
/// neither renews nor takes back.
pub(in crate::bots::lua) fn lacks_undo(code: &Code<'_>, at: usize) -> bool {
    let mut scopes = code.scopes_of(at).take_while(|it| it.kind != ScopeKind::Function);
    let Some(the_loop) = scopes.find(|it| it.kind == ScopeKind::Loop).map(|it| &it.tokens) else {
        return false;
    };
    let Role::Local(position) = code.role(at.wrapping_sub(2)) else { return false };
    let is_inside = |at: &usize| the_loop.contains(at);
    // A function that is given the position could undo the move.
    let could_undo = code.named("undo").next().is_some();
    let is_taken_back = code.uses_of(position).filter(is_inside).any(|it| {
        code.text(it + 2) == "undo" || code.is_assigned(it) || could_undo && !code.is_indexed(it)
    });
    let function_of =
        |at| code.scopes_of(at).find(|it| it.kind == ScopeKind::Function).map(|it| it.tokens.start);
    let has_helper = code
        .uses_of(position)
        .any(|it| code.text(it + 2) == "undo" && function_of(it) != function_of(at));
    let block_of = |at| code.scopes_of(at).next().map(|it| it.tokens.start);
    let leaves_loop = (at..the_loop.end)
        .take(2000)
        .any(|it| matches!(code.text(it), "return" | "break") && block_of(it) == block_of(at));
    // A loop that asks the position for each move means to play on.
    let body = the_loop.clone().take(2000).find(|&it| code.text(it) == "do").unwrap_or(at);
    let plays_on = code.uses_of(position).any(|it| {
        (body..code.after_brackets(at + 1)).contains(&it)
            && matches!(code.text(it + 2), "random_move" | "moves")
    });
    // A playout or a replay also plays in a loop, but does not keep the move as its answer.
    let argument =
        Vec::from_iter((at + 2..code.after_brackets(at + 1) - 1).take(20).map(|it| code.text(it)));
    let is_kept = |it: usize| {
        let is_result = |from: usize| matches!(code.before(from), "return" | "=");
        let is_listed = code.before(it) == "," && is_result(it - 2);
        code.has(it, &argument)
            && (is_result(it) || is_listed)
            && !matches!(code.text(it + argument.len()), "[" | ":")
    };
    let recurses = |it: usize| {
        let callee = code.scopes_of(it).next().map(|it| code.before(it.tokens.start));
        let callee = callee.and_then(|name| code.function_called(name));
        !code.is_indexed(it) && callee.is_some_and(|it| it.tokens.contains(&at))
    };
    code.text(the_loop.start) == "for"
        && !argument.is_empty()
        && !code.sets_field("play")
        && !is_inside(&position)
        && !(is_taken_back || has_helper || leaves_loop || plays_on)
        && ((at..the_loop.end).take(2000).any(is_kept)
            || code.uses_of(position).filter(is_inside).any(recurses))
}

/// For an error that `position:play` has raised.
pub(super) fn advice(failure: &Failure<'_>) -> Option<String> {
    let (code, refusal) = (failure.code, failure.error.strip_prefix("position:play: ")?);
    let is_over = refusal == "the game is over";
    let signs = ["already taken", "small board", "is full", "nothing under it"];
    if !is_over && !signs.iter().any(|it| refusal.contains(it)) {
        return None;
    }
    let mut plays = code.on_line(failure.line).filter(|&at| code.has(at, &["play", "("])).take(10);
    Some(if plays.any(|at| lacks_undo(code, at)) {
        UNDO.into()
    } else if is_over {
        format!("Stop playing on a position once position:winner() is not nil. {UNDO_IF_TRYING}")
    } else {
        format!(
            "Play only the moves in position:moves(), which change with each play. {UNDO_IF_TRYING}"
        )
    })
}
