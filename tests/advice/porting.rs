//! Programs that were written for a terminal, an engine or an older Lua.

use crate::{Author, BOT, case, in_move, source};

#[test]
fn love_is_named_with_what_replaces_it() {
    case("love_random")
        .assert_told(&["LÖVE", "math.random", "os.clock"])
        .replaces("love.math.random", "math.random")
        .assert_done();
    for start in [
        "function love.draw() end",
        "local now = love.timer.getTime",
        "local love = love\nlove.graphics.clear()",
        "local L = love\nL.load = print",
        "function unused() return love.timer.getTime() end",
    ] {
        Author::of(&format!("{start}\n{BOT}"))
            .assert_told(&["LÖVE"])
            .replaces(start, "")
            .assert_done();
    }
    in_move("local random = love and love.math.random or math.random; random(2)").assert_done();
    in_move("if love then love.graphics.clear() end").assert_done();
}

#[test]
fn a_game_of_the_script_s_own_is_removed_by_its_lines() {
    case("console_loop").follows(&["game of its own", "line 13"]).assert_done();
    for rest in [
        "while true do\n  local cell = io.read('n')\nend",
        "repeat\n  print('?')\nuntil io.stdin:read() == 'q'",
        "for line in io.lines() do print(line) end",
        "local read = io.read\nlocal function ask() return read() end\nfunction main() ask() end\nmain()",
        "local G = {}\nfunction G:run() io.read() end\nlocal g = setmetatable({}, { __index = G })\ng:run()",
        "local function main() os.execute('clear') io.read() end\nmain()",
        "local function main() io.read() end\nreturn main()",
        "local function turn() io.read() end\nfor i = 1, 9 do\n  print(i)\n  turn()\nend",
        "local function main() io.read() end\ncoroutine.wrap(main)()",
        "local function main() while true do end end\nmain()",
    ] {
        Author::of(&format!("{BOT}\n{rest}")).follows(&["game of its own"]).assert_done();
    }
    Author::of(&format!("require 'ui'\n{BOT}"))
        .with_file("ui.lua", "local function run() io.read() end\n\nrun()")
        .follows(&["line 3 of ui.lua"])
        .assert_done();
    Author::of(&format!("local name = io.read()\n{BOT}")).follows(&["fixed value"]).assert_done();
    Author::of(&format!("{BOT}\nprint(move({{}}))")).follows(&["calls move for you"]).assert_done();
    Author::of("local _, why = pcall(function() io.read() end)\nerror(why)")
        .assert_not_told(&["line 2"]);
    in_move("io.read()").assert_told(&["no keyboard"]).assert_not_told(&["loads"]);
}

#[test]
fn a_module_of_lua_5_1_becomes_a_table() {
    let modern = "local M = {}\nfunction M.first(list) return list[1] end\nreturn M";
    let old = source("old_module/picker");
    for start in [
        "module(..., package.seeall)",
        "module 'picker'",
        "local m = module\nm(...)",
        "setfenv(1, {})",
    ] {
        case("old_module/main")
            .with_file("picker.lua", &old.replace("module(\"picker\", package.seeall)", start))
            .assert_told(&["Lua 5.1", "in a table and return it"]);
    }
    case("old_module/main")
        .with_file("picker.lua", &old)
        .assert_told(&["Lua 5.1", "return M"])
        .with_file("picker.lua", &modern.replace("return M", ""))
        .follows(&["local picker = require"])
        .assert_told(&["returns nothing"])
        .with_file("picker.lua", modern)
        .assert_done();
    for (old, part, new) in [
        ("table.maxn(g.moves)", "#list", "#g.moves"),
        ("bit.band(1, 3)", "& for band", "1 & 3"),
        ("require('bit32').bor(1, 3)", "| for bor", "1 | 3"),
        ("string.gfind('a', 'a')", "string.gmatch", "string.gmatch('a', 'a')"),
        ("getfenv(1)", "_ENV", "_ENV"),
    ] {
        in_move(&format!("print({old})")).assert_told(&[part]).replaces(old, new).assert_done();
    }
    in_move("if setfenv then setfenv(1, {}) end").assert_done();
    in_move("local module; module()").assert_not_told(&["Lua 5.1"]);
}

#[test]
fn data_in_a_file_becomes_a_module() {
    case("weights_file")
        .assert_told(&["returns a table", "require \"weights\"", "main.lua"])
        .with_file("weights.lua", "return { 1, 2 }")
        .assert_not_told(&["make the bot a folder"])
        .replaces("io.open(\"weights.json\")", "require \"weights\"")
        .replaces("file:read(\"a\")", "file")
        .assert_done();
    for body in [
        "for line in io.lines('data/book.txt') do end",
        "local f = assert(io.open('book.csv', 'r'))",
        "local fopen = io.open; fopen 'book.txt'",
        "local a, open = 1, io.open; open('book')",
        "local M = { open = io and io.open }; M.open('book')",
        "io.input('book.txt')",
        "dofile('book.lua')",
        "require 'book.json'",
    ] {
        in_move(body).assert_told(&["require \"book\""]);
    }
    in_move("io.open('log.txt', 'a')").assert_told(&["cannot write"]).assert_not_told(&["require"]);
}

#[test]
fn a_module_comes_from_the_bot_s_own_folder() {
    for name in ["'../a'", "'..\\\\a'", "'../lib/a.lua'", "'/home/me/a'", "'..a'"] {
        let told = ["its own folder alone", "require \"a\""];
        let author = Author::of(&format!("require {name}\n{BOT}")).assert_told(&told);
        let author = author.with_file("b.lua", "").assert_told(&told);
        author.with_file("a.lua", "").replaces(name, "\"a\"").assert_done();
    }
    Author::of(&format!("package.path = 'lib/?.lua'\nrequire 'a'\n{BOT}"))
        .with_file("lib/a.lua", "")
        .assert_told(&["require \"lib.a\""])
        .replaces("'a'", "\"lib.a\"")
        .assert_done();
    in_move("require 'socket'").assert_told(&["os.clock()"]).assert_not_told(&["main.lua"]);
}
