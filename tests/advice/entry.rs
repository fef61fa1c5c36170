//! A `move` that ttt cannot find, or cannot call.

use crate::{Author, BOT, case};

const BODY: &str = "(g) return g.moves[1] end";

#[test]
fn a_local_that_captures_move_is_named() {
    case("local_move").follows(&["on line 2 captures"]).assert_done();
    for start in [
        "local move",
        "local a, move, b = 1, nil",
        "local move = {}",
        "local function move(a, b, c) end",
    ] {
        for definition in ["function move", "move = function", "function\n  move "] {
            Author::of(&format!("-- function move(game)\n{start}\n{definition}{BODY}"))
                .follows(&["on line 2 captures"])
                .assert_done();
        }
    }
}

#[test]
fn a_bot_under_another_name_or_out_of_sight_is_pointed_to() {
    case("wrong_rename").assert_not_told(&["sort_moves"]).follows(&["think"]).assert_done();
    case("local_function_move").assert_not_told(&["word local"]).follows(&["choose"]).assert_done();
    for (source, part) in [
        ("local function move#", "word local"),
        ("local move = function#", "word local"),
        ("function Move#", "lower case"),
        ("local function pick#", "return pick"),
        ("local function first#\nfunction pick(state) return first(state) end", "pick looks"),
        ("local function move#\nfunction pick(s) return move(s) end", "return pick"),
        ("function pick(g) return g.moves[1] or pick(g) end", "return pick"),
        ("local Bot = {}\nfunction Bot:move#", "return Bot"),
        ("AI = { easy = { move = function# } }", "return AI.easy"),
        ("local AI = {}\nfunction AI:pick#\nreturn AI", "AI:pick(game)"),
        ("local AI = { pick = function# }", "AI.pick(game)"),
        (
            "local B = {}\nfunction B:move(r, c) end\nfunction pick(g) B:move() return g.moves[1] end",
            "pick",
        ),
        ("function move#\nmove = 0", "another name"),
    ] {
        Author::of(&source.replace('#', BODY)).follows(&[part]).assert_done();
    }
    Author::of(&format!("function setup()\n{BOT}\nend"))
        .assert_told(&["bot.lua:2", "top level"])
        .replaces(&format!("{BOT}\nend"), &format!("end\n{BOT}"))
        .assert_done();
}

#[test]
fn where_no_function_is_surely_the_bot_the_general_fix_is_shown() {
    for source in [
        "",
        "function best_move(board) return board[1] end",
        "function make_move(board, cell, mark) board[cell] = mark end",
        "function easy#\nfunction hard#",
        "function show(game) print(game.board) end",
        "function play(game) game.turns = 1 return game.turns end",
        "function count_moves#\nfunction main() print(count_moves({})) end",
        "local function move(board, row, col) board[row][col] = 1 end",
        "local M = {}\nfunction M.move(board, cell) board[cell] = 1 end\nM.move({}, 1)\nM = { helper = M }\nreturn M",
    ] {
        Author::of(&source.replace('#', BODY)).follows(&[BOT]).assert_done();
    }
}

#[test]
fn a_move_that_expects_other_arguments_is_told_what_it_gets() {
    case("extra_parameters")
        .assert_told(&["one argument", "move(game)", "game.me", "game.board"])
        .replaces("move(me, board)", "move(game) local board = game.board")
        .assert_done();
    for source in [
        "function move(b, player) return b[1][1] end",
        "function move(b) for i = 1, 9 do if b[i] == ' ' then return i end end end",
        "function move(cells, mark) return math.random(#cells) end",
        "move = function(mark, cells) for i in ipairs(cells) do return i end end",
        "local function free(t) return #t end\nreturn function(mark, cells) return free(cells) end",
        "local function free(t) return t[2][2] end\nfunction move(b) return free(b) end",
        "local B = {}\nfunction B:move(b, p) return 3 - p end\nreturn B",
        "return { move = function(self, mark, b) return (function() return b[1] end)() end }",
        "function move(self, game) return game.moves[1] end",
        "function move(g, seat) return g.moves[3 - seat] end",
        "function move(g, n) return g.moves[n] end",
        "function move(g, size) for i = 1, size do end return g.moves[1] end",
        "function move(g, me) if g.board[1][1] == me then print() end return g.moves[1] end",
    ] {
        Author::of(source).assert_told(&["ttt calls move with", "function move(game)", "game.me"]);
    }
    Author::of("local ai = require 'ai'\nfunction move(b, p) return ai.best(b, p) end")
        .with_file("ai.lua", "return { best = function(b) return b[1][1] end }")
        .assert_told(&["one argument"]);
    Author::of("function move(b, r, c) b[r][c] = 1 end\nfunction pick(g) move(g.board, 1, 1) return g.moves[1] end")
        .assert_told(&["rename it everywhere"])
        .replaces("move(", "put(")
        .follows(&["pick"])
        .assert_done();
}

#[test]
fn a_parameter_with_a_default_is_not_blamed() {
    for default in
        ["n = n or 1", "if not n then n = 1 end", "if n == nil then return move(g, 1) end"]
    {
        let source = format!("function move(g, n) {default} return g.moves[n] end");
        Author::of(&source).assert_done();
        Author::of(&source.replace("moves", "movse")).assert_told(&["Did you mean moves?"]);
    }
}
