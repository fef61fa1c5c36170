//! Holds the advice to the messages that Lua really gives.

use crate::arbiter::{Arbiter, Deal};
use crate::bots::lua::Scripted;
use crate::bots::lua::tests::{LIMITS, bot, fresh_players};
use crate::games::{Grid, Words};

fn advice_in<G: Scripted>(game: G, source: &str) -> Option<String> {
    let mut players = fresh_players(&game);
    players.iter_mut().for_each(|player| player.assign(&bot(source), LIMITS.steps));
    let mut arbiter = Arbiter::new(game);
    arbiter.play(Deal::new(1), &mut players, &mut ()).forfeits()[0].fault.advice().map(String::from)
}

fn advice(source: &str) -> Option<String> {
    advice_in(Grid::new(3, 3, 3, 2).unwrap(), source)
}

#[track_caller]
fn assert_advice(cases: &[(&str, &str)], script: impl Fn(&str) -> String) {
    let given = cases.iter().map(|(text, part)| (text, part, advice(&script(text))));
    let wrong: Vec<_> = given
        .filter(|(_, part, advice)| !advice.as_ref().is_some_and(|it| it.contains(**part)))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

fn in_move(body: &str) -> String {
    format!("function move(game)\n{body}\nend")
}

#[test]
fn habits_from_other_languages_get_lua_s_way() {
    let cases = [
        ("if game.me == 1:", "no braces and no colon"),
        ("if (game.me == 1) {\nreturn 1\n}", "no braces and no colon"),
        ("if x then y()\nelif z then y() end", "elseif"),
        ("if x then\nelse if y then\nend", "as one word"),
        ("for i = 1, 3 do\ncontinue\nend", "no continue"),
        ("return (7 \\ 2)", "as //"),
        ("return game.me \\ rows", "as //"),
        ("if game.me \\= 1 then end", "then ... end"),
        ("return game.Players + 1", "Did you mean players?"),
        ("return 2 .. 2", "return row, col"),
        ("return '5'", "tonumber"),
        ("display.newText('hi')", "from a game engine"),
        ("game:GetService('Players')", "Roblox"),
        ("local list = [1, 2]", "in braces"),
        ("let best = 0", "with local"),
        ("x = 1 // the first one", "starts with --"),
        ("return game.board[2, 2]", "its own brackets"),
        ("If x then end", "lower case"),
        ("\u{a0}\u{a0}return 1", "invisible"),
        ("local größe = 1", "no accents"),
        ("if x = 'Hi!' then end -- a += b", "Compare with =="),
        ("return len(game.moves)", "#game.moves"),
        ("return math.random(game.moves.length)", "#game.moves"),
        ("return math.random(game.moves)", "put # in front"),
        ("local list = {}; list:append(1)", "table.insert"),
        ("table.append({}, 1)", "table.insert"),
        ("return math.randint(1, 9)", "math.random(3)"),
        ("return Math.random(9)", "lower case"),
        ("for i = 1 to 3 do end", "for i = 1, 3 do"),
        ("for i in 1, 3 do end", "for i = 1, 3 do"),
        ("return game.me > '1'", "no quotes"),
        ("print('seat ' + game.me)", "put .. between"),
        ("for cell in game.moves do end", "ipairs(game.moves)"),
        ("for cell in pairs(game.moves) do return cell.row end", "first variable"),
    ];
    assert_advice(&cases, in_move);
}

#[test]
fn a_misuse_of_game_gets_the_right_use() {
    let cases = [
        ("return game.moves[0]", "count from 1"),
        ("return game.moves[math.random()]", "math.random(#game.moves)"),
        ("return game.moves[#game.moves / 2]", "// rounds down"),
        ("return game.moves[1].x, game.moves[1].y", "row and col"),
        ("return b2", "in quotes"),
        ("local best\nreturn best", "has no value"),
        ("print(game.moves[1])", "ends in a return"),
        ("return game:moves()[1]", "game.moves is a table"),
        ("return game:position().moves[1]", "position:moves()"),
        ("for _, cell in ipairs(game.movse) do\nend", "Did you mean moves?"),
        ("for _, cell in pairs(game.histroy) do\nend", "Did you mean history?"),
        ("return game:moves[1]", "takes a dot"),
        ("game:play(game.moves[1])", "return it"),
    ];
    assert_advice(&cases, in_move);
    let in_words = advice_in(Words::new(2, 2, 1).unwrap(), &in_move("return game.moves[1]"));
    assert!(in_words.unwrap().contains("--game words"));
    let no_move = advice_in(Words::new(2, 2, 1).unwrap(), "function pick() end").unwrap();
    assert!(no_move.contains("return nil") && !no_move.contains("game:flat"));
}

#[test]
fn a_wrong_start_gets_the_right_one() {
    let cases = [
        ("def move(game):\n  return 1", "function move(game) ... end"),
        ("function move(game) {\n  return 1;\n}", "no braces"),
        ("import random", "no import"),
        ("local players = game:GetService('Players')", "Roblox"),
        ("pico-8 cartridge // version 41\n__lua__", "PICO-8"),
        ("require 'ai'", "give ttt the folder"),
        ("function move() return game.moves[1] end", "function move(game)"),
        ("function move(board) return board[1][1] end", "game.board"),
        ("function move(game) return game.moves[1] end\nmove(game)", "calls move for you"),
    ];
    assert_advice(&cases, str::to_owned);
}

#[test]
fn a_bot_s_own_error_is_not_taken_for_one_of_lua_s() {
    for body in [
        "error('too near the edge!')",
        "error(\"no move near 'centre'\")",
        "local why = \"no move near 'centre'\"; error(why)",
        "assert(false, 'my stack overflow')",
        "error(('the interval is empty at %d'):format(1))",
    ] {
        assert_eq!(advice(&in_move(body)), None, "{body}");
    }
}

#[test]
fn a_cause_is_named_only_where_the_line_shows_it() {
    let cases = [
        ("local memo, key = {}, 5\nreturn memo[key].best", "nothing under a key"),
        ("local by = {}\nreturn by['a' .. 1].x", "nothing under a key"),
        ("return game.board[0][1]", "count from 1"),
        ("return math.floor({ 1, 2 })", "was given a table"),
        ("for i = 1, game.moves do end", "put # in front"),
        ("return math.random(math.huge)", "needs a whole number"),
        ("return math.random(9 / 2)", "// rounds down"),
        ("local t = { a = {} }\nfor _ in ipairs(t.a) do end return (t.b or t.c).d", "Something on"),
        ("return game.me + 'x'", "put .. between"),
        ("return 'x' * game.me", "no quotes"),
        ("while game.steps_left > 9 do end", "game:steps_left()"),
        ("return game:position().turn + 1", "position:turn()"),
        ("return 10, { row = 1, col = 1 }", "score"),
    ];
    assert_advice(&cases, in_move);
}

#[test]
fn reading_game_by_a_key_does_not_make_it_a_list() {
    for name in ["game", "g"] {
        let source = format!(
            "local function get(t, key) return t[key] end
            function move({name})\nget({name}, 'width')\nlocal t = {{}}\nt.n = t.n + 1\nend"
        );
        assert!(!advice(&source).unwrap().contains("whole game"), "{name}");
    }
    let list = "function move(cells)\nlocal at = 5\nreturn cells[at] + 1\nend";
    assert!(advice(list).unwrap().contains("whole game"));
}
