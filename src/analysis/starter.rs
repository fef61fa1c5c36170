//! The files that a new author starts from.

use crate::games::Rules;

/// The name and the text of the file that tells editors about `game`.
pub(crate) const DEFINITIONS: (&str, &str) = ("ttt.d.lua", include_str!("../../players/ttt.d.lua"));

/// A commented bot for this game, which passes `check` and leaves room to improve.
pub(crate) fn starter(rules: &Rules) -> &'static str {
    match rules {
        Rules::Grid(_) => include_str!("starters/grid.lua"),
        Rules::Ultimate(_) => include_str!("starters/ultimate.lua"),
        Rules::Words(_) => include_str!("starters/words.lua"),
    }
}
