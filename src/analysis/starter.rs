//! The files that a new author starts from.

use crate::games::Rules;

/// The name and the text of the file that tells editors about `game`.
pub(crate) const DEFINITIONS: (&str, &str) = ("ttt.d.lua", include_str!("../../players/ttt.d.lua"));

/// For a grid, for Ultimate and for words.
pub(crate) const STARTERS: [&str; 3] = [
    include_str!("starters/grid.lua"),
    include_str!("starters/ultimate.lua"),
    include_str!("starters/words.lua"),
];

/// A commented bot for this game, which passes `check` and leaves room to improve.
pub(crate) fn starter(rules: &Rules) -> &'static str {
    let [grid, ultimate, words] = STARTERS;
    match rules {
        Rules::Grid(_) => grid,
        Rules::Ultimate(_) => ultimate,
        Rules::Words(_) => words,
    }
}
