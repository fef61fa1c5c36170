//! Advice on a program that runs its own game while ttt loads it.

use super::{Failure, FailureContext, shown};
use crate::bots::SourceFiles;
use crate::bots::lua::code::{Code, ScopeKind};

const TTT_CALLS_MOVE: &str = "ttt runs the game, and calls move on each of your turns.";

/// The statement outside any function that was running.
struct Statement {
    /// Such as "the loop on lines 5 to 9".
    description: String,
    is_loop: bool,
    is_assignment: bool,
    calls_move: bool,
}

fn statement(script: &SourceFiles, circumstances: &FailureContext<'_>) -> Option<Statement> {
    let top_level = circumstances.top_level.as_ref().filter(|_| circumstances.is_loading);
    let file = top_level.map_or(SourceFiles::ENTRY, |(file, _)| file);
    let code = Code::read(script.files.get(file).filter(|_| circumstances.is_loading)?, false);
    // `return main()` leaves no trace on the stack.
    let line = top_level.map(|it| it.1).or_else(|| Some(code.line(code.final_return()?)))?;
    let tokens = Vec::from_iter(code.on_line(line).filter(|&at| !code.is_in_function(at)));
    let has = |text| tokens.iter().any(|&at| code.text(at) == text);
    // An error that was caught and raised again came from another line.
    if has("error") || has("assert") && !has("io") {
        return None;
    }
    if has("require") && !tokens.iter().any(|&at| code.text(at) != "require" && code.is_called(at))
    {
        return None;
    }
    let loops =
        tokens.iter().flat_map(|&at| code.scopes_of(at)).filter(|it| it.kind == ScopeKind::Loop);
    let outermost = loops.min_by_key(|it| it.tokens.start);
    let lines = outermost.map(|it| (code.line(it.tokens.start), code.line(it.tokens.end - 1)));
    let is_assignment = tokens.iter().any(|&at| {
        code.text(at) == "=" && code.scopes_of(at).all(|it| it.kind != ScopeKind::Table)
    });
    let of_file =
        if script.files.len() > 1 { format!(" of {}", shown(file)) } else { String::new() };
    let description = match lines {
        Some((first, last)) if first < last => {
            format!("the loop on lines {first} to {last}{of_file}")
        }
        Some(_) => format!("the loop on line {line}{of_file}"),
        None => {
            let text = shown(script.line(file, line)?.trim());
            format!("the call on line {line}{of_file}: {text}")
        }
    };
    let calls_move = tokens.iter().any(|&at| code.text(at) == "move" && code.is_called(at));
    Some(Statement { description, is_loop: lines.is_some(), is_assignment, calls_move })
}

fn describe(statement: Option<Statement>) -> String {
    statement.map_or_else(|| "the call that starts it".into(), |it| it.description)
}

pub(super) fn own_game(failure: &Failure<'_>) -> String {
    let start = describe(statement(failure.script, failure.circumstances));
    format!(
        "The script starts a game of its own while it loads, but {TTT_CALLS_MOVE} Remove {start}"
    )
}

/// For a script that reads the keyboard.
pub(super) fn keyboard(failure: &Failure<'_>) -> String {
    if !failure.circumstances.is_loading {
        return "Bots have no keyboard. Remove the prompt, and have move choose one of game.moves and return it.".into();
    }
    match statement(failure.script, failure.circumstances) {
        Some(Statement { description, is_loop: false, is_assignment: true, .. }) => format!(
            "Bots have no keyboard: {TTT_CALLS_MOVE} Use a fixed value, or remove {description}"
        ),
        _ => format!("Bots have no keyboard. {}", own_game(failure)),
    }
}

/// Whether the failure came from a loop or a function of a program that prompts while it loads.
pub(super) fn is_terminal_game(failure: &Failure<'_>) -> bool {
    let Failure { script, code, circumstances, .. } = failure;
    let is_in_function = code.on_line(failure.line).any(|at| code.is_in_function(at));
    script.files.values().any(|source| source.contains("io.read"))
        && statement(script, circumstances)
            .is_some_and(|it| it.is_loop || is_in_function && !it.is_assignment)
}

/// For an error in a `move` that the script has called while loading.
pub(super) fn own_call_of_move(failure: &Failure<'_>) -> Option<String> {
    let is_in_function =
        failure.code.on_line(failure.line).any(|at| failure.code.is_in_function(at));
    let start = statement(failure.script, failure.circumstances)?;
    (start.calls_move && is_in_function && failure.code.entry().is_some()).then(|| {
        format!("ttt calls move for you, once the script has loaded. Remove {}", start.description)
    })
}

/// For a script that runs out of steps while it loads.
pub(in crate::bots::lua) fn endless_load(
    script: &SourceFiles,
    circumstances: &FailureContext<'_>,
) -> String {
    let start = describe(statement(script, circumstances));
    format!(
        "The script never finished loading. Look for a loop that never ends, or prepare less. If it plays a game of its own, remove {start}"
    )
}
