//! Mistakes with positions, and bots for another game.

use crate::support::{Folder, assert_has};
use crate::{case, in_move};

#[test]
fn a_bot_for_ultimate_is_told_the_flag() {
    case("ultimate_only").follows(&["Only Ultimate has position:board", "--match"]).assert_done();
    for body in [
        "g:position():copy():active()",
        "local function owner(p) return p:board(1, 1) end owner(g:position())",
        "local p = g:position(); p.board(p, 1, 1)",
        "print(g.boards[1][1])",
        "local small = g.boards; print(#small)",
        "for _, row in ipairs(g.boards) do end",
        "local function centre(state) return state.boards[2][2] end centre(g)",
    ] {
        in_move(body).follows(&["Only Ultimate"]).assert_done();
    }
    in_move("print(g.active.row)").follows(&["Only Ultimate"]).assert_told(&["any open board"]);
    in_move("print(g:position().board[1][1])")
        .assert_told(&["position:at"])
        .assert_not_told(&["Ultimate"]);
    in_move("local game = {}; print(game.boards[1])").assert_not_told(&["Ultimate"]);
}

#[test]
fn the_starter_for_ultimate_is_told_the_flag() {
    let folder = Folder::new();
    folder.ttt("new starter.lua --game ultimate").ok();
    assert_has(&folder.ttt("check starter.lua --seed 1").out, &["Add --game ultimate"]);
}

#[test]
fn a_move_that_is_tried_must_be_taken_back() {
    let told = ["needs its position:undo()"];
    case("forgot_undo")
        .assert_told(&told)
        .replaces("return cell end", "return cell end position:undo()")
        .assert_done();
    for flags in ["", "--game ultimate", "--size 4 --gravity"] {
        for body in [
            "for i = 1, #g.moves do p:play(g.moves[i]) if p:winner() == g.me then return g.moves[i] end UNDO end",
            "for _, c in pairs(g.moves) do p:play(c) if p:winner() then return c end UNDO end",
            "local best; for _, c in ipairs(p:moves()) do p:play(c.row, c.col) best = c.row, c.col UNDO end",
            "local function deep(q, n) for _, c in ipairs(n > 0 and q:moves() or {}) do q:play(c) deep(q, n - 1) UNDO end end deep(p, 1)",
            "local function try(c) p:play(c) UNDO end try(g.moves[1]) try(g.moves[1])",
        ] {
            in_move(&format!("local p = g:position() {}", body.replace("UNDO", "--[[]]")))
                .with_flags(flags)
                .assert_told(&told)
                .replaces("--[[]]", "p:undo()")
                .assert_done();
        }
    }
}

#[test]
fn a_loop_that_means_to_play_on_is_not_told_to_undo() {
    for body in [
        "for _, c in ipairs(g.moves) do local p = g:position() p:play(c) if p:winner() then return c end end",
        "local p = g:position() for _, c in ipairs(g.moves) do p:play(c) if p:winner() then break end end",
        "local p = g:position() local function back(q) q:undo() end for _, c in ipairs(g.moves) do p:play(c) back(p) if not c then return c end end",
    ] {
        in_move(body).assert_done();
    }
    in_move("local p = g:position() for _, c in ipairs(g.moves) do p:play(c) end")
        .assert_told(&["Stop playing on a position once position:winner()"])
        .replaces("p:play(c)", "if not p:winner() then p:play(c) end")
        .assert_done();
}

#[test]
fn a_move_given_to_playout_is_not_ignored() {
    in_move("local p = g:position() p:playout(g.moves[1])")
        .assert_told(&["takes no argument"])
        .replaces("p:playout(g.moves[1])", "p:play(g.moves[1]) p:playout()")
        .assert_done();
}

#[test]
fn a_first_bot_for_connect_four_is_told_the_rules_and_how_to_name_a_column() {
    let (folder, flags) = (Folder::new(), "--size 7x6 --in-a-row 4 --gravity");
    for name in ["connect4", "Connect-Four"] {
        folder.ttt(&format!("play random random --game {name}")).refused(&[flags]);
    }
    folder.write("ttt.ron", "Rules(width: 7, height: 6)");
    folder.ttt("play random random").refused(&["size: (7, 6)"]);
    in_move("if #g.history < 2 then return 4 end")
        .with_flags(flags)
        .assert_told(&["a column's letter"])
        .replaces("return 4", "return 'd'")
        .assert_done();
}
