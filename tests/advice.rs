//! Each kind of mistake, written in several ways, gets advice that fixes it when it is followed.

#[path = "advice/entry.rs"]
mod entry;
#[path = "advice/follow.rs"]
mod follow;
#[path = "advice/porting.rs"]
mod porting;
#[path = "advice/searching.rs"]
mod searching;
mod support;

use follow::Author;

/// A bot that plays.
const BOT: &str = "function move(game) return game.moves[1] end";

fn source(name: &str) -> String {
    std::fs::read_to_string(support::repository(&format!("tests/bots/advice/{name}.lua"))).unwrap()
}

fn case(name: &str) -> Author {
    Author::of(&source(name))
}

fn in_move(body: &str) -> Author {
    Author::of(&format!("function move(g)\n{body}\nreturn g.moves[1]\nend"))
}

#[test]
fn names_under_a_local_environment_are_no_globals() {
    case("own_env").assert_done();
    for body in [
        "do local _ENV <const> = g; return moves[1] end",
        "for _, _ENV in ipairs({ g }) do return moves[width - 2] or moves[1] end",
        "local pick = function(n, _ENV) return (function() return moves[n] end)() end; pick(1, g)",
        "local _ENV = { count = 0 }; count = count + 1",
    ] {
        in_move(body).assert_done();
    }
    in_move("do local _ENV = g; print(me) end")
        .assert_told(&["local _ENV, which has no print"])
        .replaces("do local", "local print = print; do local")
        .assert_done();
    in_move("do local _ENV = g end if g.width > 3 then return moves[1] end")
        .assert_told(&["write game.moves"]);
}

#[test]
fn a_name_is_suggested_only_if_it_is_a_typo_of_one_that_would_do() {
    in_move("local cells = g.moves; print(celsl[1])").assert_told(&["Did you mean cells?"]);
    for body in [
        "print(mode.x)",
        "print(move_count + 1)",
        "local best = {}; print(best_cells[1])",
        "do local cells = {} end print(celsl[1])",
        "local t = { cells = 1 }; print(celsl[1])",
        "local function score() end print(scores[1])",
        "local row1 = {}; print(row2[1])",
        "print(max + 1)",
        "lg.newImage('x.png')",
        "local o = {}; o:max()",
        "local o = {}; o:plan()",
        "local f = {}; f.open(io.open)",
    ] {
        in_move(body).assert_not_told(&["Did you mean", "math.", "io.open"]);
    }
    in_move("print(g.gravity, g.misere, g.exact, g.wrap, g:loses(1))").assert_done();
}

#[test]
fn a_large_table_is_told_the_flag_and_the_field() {
    case("big_table")
        .with_flags("")
        .assert_told(&["--memory-mb", "memory_mb"])
        .replaces("1000000", "20000")
        .with_flags("--memory-mb 1")
        .assert_told(&["--memory-mb"])
        .with_flags("--memory-mb 4")
        .assert_done();
}
