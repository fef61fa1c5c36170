//! Finds calls of the methods that a variant withholds.

use super::warning;
use crate::arbiter::Fault;
use crate::bots::lua::code::Code;
use crate::bots::lua::{diagnosis, hints};
use crate::bots::{Program, SourceFiles};

impl Program {
    /// A warning for the first call of each method in `withheld`. A bot that has a method of that
    /// name itself, or that tests for one, gets none.
    pub fn withheld_calls(&self, withheld: &[&str]) -> Vec<Fault> {
        let (Program::Lua(bot), [_, ..]) = (self, withheld) else { return Vec::new() };
        let files = Vec::from_iter(
            (bot.script.files.iter())
                .map(|(file, source)| (file, Code::read(source, file == SourceFiles::ENTRY))),
        );
        let first_call = |name: &&str| {
            let is_provided_for = |code: &Code<'_>| {
                code.sets_field(name)
                    || code.named(name).any(|at| code.before(at) == "." || is_defined(code, at))
            };
            if files.iter().any(|(_, code)| is_provided_for(code)) {
                return None;
            }
            let place = files.iter().find_map(|(file, code)| {
                let at =
                    code.named(name).find(|&at| code.before(at) == ":" && code.is_called(at))?;
                Some((file.to_string(), code.line(at)))
            })?;
            let fault =
                warning(format!("{name} does not exist here"), hints::WITHHELD).at(Some(place));
            Some(diagnosis::locate(fault, &bot.script, None))
        };
        withheld.iter().filter_map(first_call).collect()
    }
}

/// Whether the name at `at` ends a method's heading, as in `function lib.Board:wins`.
fn is_defined(code: &Code<'_>, mut at: usize) -> bool {
    let is_method = code.before(at) == ":";
    while matches!(code.before(at), "." | ":") {
        at = at.wrapping_sub(2);
    }
    is_method && code.before(at) == "function"
}
