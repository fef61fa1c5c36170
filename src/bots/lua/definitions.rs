//! `ttt.d.lua`, the one list of what the API has. Editors read it, and so do advice and lint.

use std::sync::LazyLock;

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

/// A field or a method of one of its classes.
struct Member {
    class: &'static str,
    name: &'static str,
    is_method: bool,
}

static MEMBERS: LazyLock<Vec<Member>> = LazyLock::new(|| {
    let (mut class, mut members) = ("", Vec::new());
    for line in DEFINITIONS.1.lines() {
        match Vec::from_iter(line.split([' ', ':', '(']))[..] {
            ["---@class", name, ..] => class = name,
            ["---@field", name, ..] => members.push(Member { class, name, is_method: false }),
            ["function", _, name, ..] => members.push(Member { class, name, is_method: true }),
            _ => {}
        }
    }
    members
});

fn of_game() -> impl Iterator<Item = &'static Member> {
    MEMBERS.iter().filter(|it| it.class.ends_with("Game"))
}

/// The fields and methods of `game`, in any game.
pub(super) fn game_fields() -> impl Iterator<Item = &'static str> {
    of_game().map(|it| it.name)
}

pub(super) fn is_game_method(name: &str) -> bool {
    of_game().any(|it| it.is_method && it.name == name)
}

/// Whether `class` has `name`, and no other game's class does.
pub(super) fn is_only_in(class: &str, name: &str) -> bool {
    of_game().filter(|it| it.name == name).map(|it| it.class).eq([class])
}

pub(super) fn position_methods() -> impl Iterator<Item = &'static str> {
    MEMBERS.iter().filter(|it| it.class == "Position").map(|it| it.name)
}

pub(super) fn is_position_method(name: &str) -> bool {
    position_methods().any(|it| it == name)
}
