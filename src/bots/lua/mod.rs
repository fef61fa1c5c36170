//! Lua bots: their library, the `game` table, the runtime that plays them, and advice for authors.

pub(crate) mod answer;
pub(crate) mod board_api;
pub(crate) mod board_tables;
mod bot;
mod code;
mod diagnosis;
mod hints;
pub(crate) mod host;
pub(crate) mod library;
mod lint;
mod modules;
pub(crate) mod outline;
pub(crate) mod position;
mod runtime;
mod time;
pub(crate) mod tokens;

pub(crate) use bot::LuaBot;
pub(crate) use host::Scripted;
pub(crate) use lint::Lint;
pub(crate) use runtime::{Checkpoint, LuaRuntime};

/// The name and the text of the file that tells editors about `game`.
pub(crate) const DEFINITIONS: (&str, &str) =
    ("ttt.d.lua", include_str!("../../../players/ttt.d.lua"));

/// That text, with the methods that the rules withhold marked so that an editor strikes them out.
pub(crate) fn definitions(withheld: &[&str]) -> String {
    let mark = |line: &str| {
        let is_withheld =
            |name| line.starts_with("function ") && line.contains(&format!(":{name}("));
        if withheld.iter().any(is_withheld) {
            "---@deprecated These rules withhold it.\n"
        } else {
            ""
        }
    };
    DEFINITIONS.1.split_inclusive('\n').flat_map(|line| [mark(line), line]).collect()
}

#[cfg(test)]
mod tests;
