use super::*;
use crate::rules::{OptionValue, Rng};

fn warnings(source: &str, options: &[&str]) -> Vec<String> {
    let options = options.iter().map(|&name| (name.into(), OptionValue::Integer(1))).collect();
    let bot = LuaBot::new(SourceFiles::single("bot.lua", source), options, Default::default());
    lint(&bot, true).warnings.iter().map(ToString::to_string).collect()
}

#[test]
fn each_trap_is_found_on_its_line() {
    for (line, expected) in [
        ("local best = 1; return bets", "Did you mean best?"),
        ("local best; bset = 1; return best", "bset is set here, and never read"),
        ("if g.me then local cell = 1 end return cell", "out of scope"),
        ("local verbose; if verbos then end", "Did you mean verbose?"),
        ("return g.movse[1]", "Did you mean moves?"),
        ("return g.position()", "Write game:position()"),
        ("return debug.traceback()", "no debug library"),
        ("for _, c in ipairs(g.moves) do c.row = 1 end", "changes the row"),
        ("local c = g.moves[#t[1]]; t = {}; c.col, t.x = 1, 2", "changes the col"),
        ("g.last.row = 2", "changes the row"),
        ("return g.last == None", "as nil"),
        ("return g.board[1][g.me] ~= 'X'", "holds numbers"),
        ("for row = 1, 3 do for col = 1, 3 do g:wins(row, col) end end", "read as a seat"),
        ("return g:wins(g.last.row, g.last.col)", "read as a seat"),
    ] {
        let found = warnings(&format!("--[[ a\ncomment ]] function move(g)\n{line}\nend"), &[]);
        assert!(
            matches!(&found[..], [it] if it.starts_with("bot.lua:3: ") && it.contains(expected)),
            "{line}: {found:?}"
        );
    }
    let found =
        warnings("local options = ...\nreturn options.depth, options['style']", &["dept", "style"]);
    assert_eq!(found, ["bot.lua: the option dept is never read. Did you mean depth?"]);
}

#[test]
fn what_only_looks_like_a_trap_is_left_alone() {
    for body in [
        "local function back() p:undo() end for _, c in ipairs(game.moves) do p:play(c) local w = p:winner() back() if w then return c end end",
        "for _, c in ipairs(game.moves) do if game:wins(c) then p:play(c) return c end end",
        "local best for _, c in ipairs(game.moves) do if game:wins(c) then p:play(c) best = c break end end",
        "local last for _ = 1, 2 do local c = p:random_move() p:play(c) last = c end",
        "local last for _ = 1, 2 do local all = p:moves() p:play(all[1]) last = all[1] end",
        "local c = game.last and { row = game.last.row } or {}; c.row = 1",
        "local function won(game) return game.board[1][1] == 'X' or game.turn end won({ board = game:grid() })",
        "function main() end local min = 1 print(min)",
        "do local result1, resulu = 1, 2 print(result1, resulu) end result = 1",
        "local r, c = game.moves[1], game.me; game:wins(r, c)",
    ] {
        let source = format!("function move(game)\nlocal p = game:position()\n{body}\nend");
        assert_eq!(warnings(&source, &[]), [""; 0], "{body}");
    }
    let helper = "local function f(state) return state.movse end function move(game) f(game) end";
    assert_eq!(warnings(helper, &[]).len(), 1);
}

#[test]
fn a_file_that_is_never_loaded_gets_no_warning() {
    for (main, expected) in [
        ("require 'Lib.ai'", &["lib/ai/init.lua"][..]),
        ("require[[conf]]", &["conf.lua"]),
        ("require('con' .. 'f')", &["conf.lua", "lib/ai/init.lua"]),
        ("", &[]),
    ] {
        let files = [("main.lua", main), ("lib/ai/init.lua", "a()"), ("conf.lua", "b()")];
        let files = files.map(|(name, source)| (name.into(), source.into())).into();
        let script = SourceFiles { files, is_folder: true, ..SourceFiles::default() };
        let found =
            lint(&LuaBot::new(script, Default::default(), Default::default()), true).warnings;
        assert_eq!(Vec::from_iter(found.iter().map(|it| it.location().unwrap().0)), expected);
    }
}

#[test]
fn sound_code_is_left_alone() {
    let source = r#"#!/usr/bin/lua oops
        local LIMIT <const>, text = 0x1p4 + 1e-3 + .5, [==[ nothing ]] here ]==] .. 'it\'s oops'
        local Bot = { name = "x", [LIMIT] = text, go = function(a, ...) a, count = ...; return a end }
        function Bot:think(game) game.cache = game.cache or {}; return self.name, count end
        function helper() repeat local done = true until done end
        for key, value in pairs(...) do Bot[key] = value end
        function move(game)
          if DEBUG then print(jit) elseif game.last then goto finish else helper() end
          for i = 1, 2 do local cell = game.moves[i]; cell = { row = cell.row }; cell.row = i end
          for _, cell in ipairs(game.moves) do cell.score = game.wins(game, cell) end
          if game:wins({ game.last.row, game.last.col }, 2) or game.board[1] == "x" then end
          ::finish::
          first, Bot[1].x, second = 1, 2, 3
          return first, second
        end"#;
    assert_eq!(warnings(source, &["anything"]), [""; 0]);

    // Nor does any jumble of its parts make the reader fail.
    let (mut parts, mut rng): (Vec<_>, _) = (source.split(' ').collect(), Rng::new(1));
    for _ in 0..300 {
        rng.shuffle(&mut parts);
        assert!(warnings(&parts[..rng.below(parts.len())].join(" "), &[]).len() <= MAX_SUSPECTS);
    }
}
