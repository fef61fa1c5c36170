//! What beginners' mistakes look like in Lua's messages, and what to do about each.
//!
//! Wrong advice is worse than none. So a hint is specific only where the source shows it to be
//! right, and otherwise gives the general fix.

mod absent;
mod api;
mod entry;
mod loading;
mod modules;
mod parameters;
mod running;
mod search;
mod syntax;
mod variables;

pub(super) use absent::{WITHHELD, absent_feature, is_from_elsewhere};
pub(super) use entry::missing_move;
pub(super) use loading::endless_load;
pub(super) use modules::missing_module;
pub(super) use parameters::{unfilled_parameter, wrong_parameters};
pub(super) use running::nil_move;
pub(super) use search::{UNDO, lacks_undo};
pub(super) use variables::{LIBRARY, misspelled_variable, unset_variable};

use super::code::{Code, LOOK_AHEAD, Role};
use super::tokens::is_string;
use crate::bots::SourceFiles;
use crate::sandbox::vm::Location;
use crate::support::text;

const COUNTING: &str = "To count from 1 to 3, write: for i = 1, 3 do";

/// What a script was doing when it failed.
pub(super) struct FailureContext<'a> {
    /// The value of `game.kind`.
    pub game: &'static str,
    /// The names of the methods that the rules withhold.
    pub withheld: &'a [&'a str],
    pub is_loading: bool,
    /// The line outside any function that was running, if the stack still showed one.
    pub top_level: Option<Location>,
}

/// An error, and where it was raised.
pub(super) struct Failure<'a> {
    /// Lua's message, without its place.
    pub error: &'a str,
    pub script: &'a SourceFiles,
    pub circumstances: &'a FailureContext<'a>,
    /// The file, which is empty if it is not known.
    pub code: &'a Code<'a>,
    pub file: &'a str,
    pub line: u32,
}

/// The value that an error such as "attempt to call a nil value (field 'open')" is about.
#[derive(Clone, Copy)]
struct Culprit<'a> {
    value: &'a str,
    kind: &'a str,
    name: &'a str,
    /// Its token, if it was found.
    at: Option<usize>,
}

impl<'a> Failure<'a> {
    fn line_text(&self) -> &'a str {
        self.script.line(self.file, self.line).unwrap_or_default()
    }

    /// Whether the message is one that the script gave to `error` or `assert`.
    fn is_own(&self) -> bool {
        let code = self.code;
        let calls = code.named("error").chain(code.named("assert"));
        calls.filter(|&at| code.text(at + 1) == "(").take(200).any(|call| {
            let arguments = (call + 2..code.after_brackets(call + 1)).take(LOOK_AHEAD);
            arguments.map(|at| code.text(at)).filter(|it| is_string(it)).any(|literal| {
                let text = literal.get(1..literal.len() - 1).unwrap_or_default();
                let start = text.split(['%', '\\']).next().unwrap_or_default();
                text == self.error
                    || code.line(call) == self.line
                        && start.len() > 3
                        && self.error.starts_with(start)
            })
        })
    }

    fn culprit(&self) -> Option<Culprit<'a>> {
        self.named_culprit().or_else(|| self.nil_list())
    }

    fn named_culprit(&self) -> Option<Culprit<'a>> {
        let (start, rest) = self.error.split_once(" value (")?;
        let (kind, rest) = rest.split_once(" '")?;
        let (name, code) = (rest.split_once('\'')?.0, self.code);
        let has_role = |&at: &usize| match code.role(at) {
            Role::Global | Role::InEnvironment => kind == "global",
            Role::Local(_) => matches!(kind, "local" | "upvalue"),
            Role::Field => kind == if code.before(at) == ":" { "method" } else { "field" },
            _ => false,
        };
        let is_used_so = |at| match start {
            _ if start.starts_with("attempt to call") => code.is_called(at),
            _ if start.starts_with("attempt to index") => code.is_indexed(at),
            _ => true,
        };
        // A statement may run over a few lines.
        let distance = |at| code.line(at).abs_diff(self.line);
        let near = code.named(name).filter(has_role).filter(|&at| distance(at) <= 3);
        let at = near.min_by_key(|&at| (distance(at), !is_used_so(at)));
        Some(Culprit { value: start.rsplit(' ').next()?, kind, name, at })
    }

    /// Lua does not name a nil that `ipairs` or `pairs` was given, so it is read off the line.
    fn nil_list(&self) -> Option<Culprit<'a>> {
        let (error, code) = (self.error, self.code);
        if error != "attempt to index a nil value" && !error.ends_with("table expected, got nil)") {
            return None;
        }
        // Nor does it name the nil in `(a or b).c`.
        if code.on_line(self.line).any(|at| code.text(at) == ")" && code.is_indexed(at))
            && error.starts_with("attempt")
        {
            return None;
        }
        let call =
            code.on_line(self.line).find(|&at| matches!(code.text(at), "ipairs" | "pairs"))?;
        let at = code.after_brackets(call + 1).checked_sub(2)?;
        let kind = match code.role(at) {
            _ if code.path_start(at) != call + 2 => return None,
            Role::Field => "field",
            Role::Local(_) => "local",
            _ => "global",
        };
        Some(Culprit { value: "nil", kind, name: code.text(at), at: Some(at) })
    }
}

/// What to do about an error.
pub(super) fn advice(failure: &Failure<'_>) -> Option<String> {
    let Failure { error, script, file, .. } = *failure;
    // The entry script is compiled only as it loads, and a module at any time.
    let may_be_compiling = failure.circumstances.is_loading || file != SourceFiles::ENTRY;
    let signs = [" near '", " near <", "binary chunk"];
    if failure.is_own() {
        None
    } else if may_be_compiling && signs.iter().any(|sign| error.contains(sign)) {
        let source = script.files.get(file).map_or("", String::as_str);
        Some(syntax::advice(error, failure.line_text(), source).into())
    } else {
        running::advice(failure)
    }
}

/// A name from a script, cut to fit in a message.
fn shown(name: &str) -> String {
    text::one_line(name, 60)
}

#[cfg(test)]
mod tests;
