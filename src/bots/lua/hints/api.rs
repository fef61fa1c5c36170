//! Advice on a field or a method of `game` or of a position that is nil.

use super::{Failure, absent, shown};
use crate::bots::lua::code::{Code, Role};
use crate::bots::lua::definitions::{
    game_fields, is_only_in, is_position_method, position_methods,
};
use crate::support::text;

const ULTIMATE: &[&str] = &["tiebreak", "boards", "active"];

fn only_ultimate(member: &str, game: &str) -> String {
    format!(
        "Only Ultimate has {member}, and this game is {game}. Add --game ultimate to the command, or --match FILE for the rules of a competition."
    )
}

/// Why `game.name` is nil.
pub(super) fn about_game(failure: &Failure<'_>, name: &str) -> Option<String> {
    let game = failure.circumstances.game;
    Some(match name {
        _ if failure.code.sets_field(name) => return None,
        _ if ULTIMATE.contains(&name) && game != "ultimate" => only_ultimate(&format!("game.{name}"), game),
        _ if is_only_in("WordGame", name) && game != "words" => {
            "Only the word game has that. Add --game words to the command, or --match FILE for the rules of a competition.".into()
        }
        _ if is_only_in("Game", name) && game == "words" => {
            "The word game does not have that. For a bot that plays it, run: ttt new NAME --game words".into()
        }
        _ if absent::ROBLOX_MEMBERS.contains(&name) => absent::ROBLOX.into(),
        "last" => "game.last is nil before the first move.".into(),
        "active" => "game.active is nil when any open board may be played.".into(),
        "size" => "game.size is nil unless the board is square. Use game.width and game.height.".into(),
        "play" | "undo" | "turn" | "winner" => {
            "To make your move, return it. To try one out, play it on game:position().".into()
        }
        "at" | "copy" | "key" | "random_move" | "playout" => {
            format!("{name} is a method of positions. Get one with game:position().")
        }
        _ if game_fields().any(|it| it == name) => return None,
        _ => match text::closest(name, game_fields()) {
            Some(meant) => format!("Did you mean {meant}?"),
            None => format!(
                "game has no field called {}. ttt.d.lua, which `ttt new` writes, lists those that it has.",
                shown(name)
            ),
        },
    })
}

/// Whether the value before the dot or colon at `at - 1` is shown to be a position.
fn is_on_position(code: &Code<'_>, at: usize) -> bool {
    let makes_one = |at: usize| code.text(at) == "position" && code.before(at) == ":";
    let methods = Vec::from_iter(position_methods().filter(|it| !code.sets_field(it)));
    let is_used_as_one = |at: usize| methods.iter().any(|it| code.has(at + 1, &[":", it]));
    let receiver = at.wrapping_sub(2);
    let is_made = code.value_of(receiver).is_some_and(|it| makes_one(it + 2));
    let is_used = match code.role(receiver) {
        Role::Local(it) => code.uses_of(it).filter(|&it| it != receiver).any(is_used_as_one),
        _ => false,
    };
    is_made || is_used || makes_one(at.wrapping_sub(4))
}

/// Why the method or field at `at` is nil, if it could be a position's.
pub(super) fn about_position(failure: &Failure<'_>, at: usize) -> Option<String> {
    let (code, game) = (failure.code, failure.circumstances.game);
    let (name, is_position) = (code.text(at), is_on_position(code, at));
    if code.sets_field(name) && !is_position {
        return None;
    }
    Some(match name {
        "board" | "active" if game != "ultimate" && code.is_called(at) => {
            let advice = only_ultimate(&format!("position:{name}"), game);
            advice
                + if name == "board" { " To read one cell, use position:at(row, col)." } else { "" }
        }
        "board" if is_position => {
            "A position has no table of cells. Use position:at(row, col).".into()
        }
        _ if !is_position || is_position_method(name) => return None,
        _ => match text::closest(name, position_methods()) {
            Some(meant) => format!("Did you mean {meant}?"),
            None => format!(
                "A position has only these methods: {}.",
                Vec::from_iter(position_methods()).join(", ")
            ),
        },
    })
}
