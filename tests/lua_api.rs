//! The Lua API, as bots see it. Each bot asserts, and a failed assertion is a forfeit.

mod support;

use serde_json::Value;
use support::{Folder, assert_has};

/// Asks a bot whose `move` starts with `body`, and gives its answer.
#[track_caller]
fn ask(body: &str, flags: &str) -> Value {
    let folder = Folder::new();
    folder.write("bot.lua", format!("function move(game)\n{body}\nreturn game.moves[1]\nend"));
    let answer = folder.json(&format!("ask bot.lua --seed 1 {flags}"));
    assert_eq!(answer["forfeit"], Value::Null);
    answer
}

#[track_caller]
fn printed(body: &str, flags: &str) -> String {
    ask(body, flags)["prints"].as_str().unwrap().trim_end().replace('\t', " ")
}

#[test]
fn game_describes_the_set_up() {
    let fields = "print(game.kind, game.width, game.height, game.size, game.in_a_row, game.tiebreak, game.players, game.me, table.concat(game.pieces))";
    assert_eq!(
        printed(fields, "--size 7x6 --in-a-row 4 --pieces X,🦊,@ --moves 'a1 b1'"),
        "grid 7 6 nil 4 nil 3 3 X🦊@"
    );
    assert_eq!(
        printed(fields, "--game ultimate --tiebreak most_boards"),
        "ultimate 9 9 9 3 most_boards 2 1 XO"
    );
    let names = "local names = {} for name in pairs(game) do names[#names + 1] = name end table.sort(names) print(table.unpack(names))";
    assert_eq!(
        printed(names, "--moves b2"),
        "board exact flat gravity grid height history in_a_row kind last loses me misere moves options out pieces players position size steps_left width wins wrap"
    );
}

#[test]
fn game_shows_the_position_in_the_bot_s_own_markers() {
    let body = "print(table.concat(game:flat('.', 'M', 'T')), table.concat(game:flat()), game:grid(nil, 'M', 'T')[2][2], game:grid(nil, 'M')[1][2])
        print(game.board[2][2], game.last, game.last == game.history[3], #game.moves, game.moves[1].row, game.moves[1].col)
        print(game:wins('a3'), game:wins('a3', 1), game:wins(7, 1), game:wins({ 3, 1 }, 1), game:wins('b2', 1))";
    assert_eq!(
        printed(body, "--moves 'b2 a1 c1'"),
        "M.T.T.... 201010000 T nil\n1 c1 true 6 1 2\nfalse true true true false"
    );
}

#[test]
fn positions_agree_with_the_game_and_undo_exactly() {
    let bot = "local function check(game, position)
          local moves = position:moves()
          assert(#moves == #game.moves and position:turn() == game.me and not position:winner())
          for i, cell in ipairs(moves) do assert(cell == game.moves[i]) end
          for row, seats in ipairs(game.board) do
            for col, seat in ipairs(seats) do assert(position:at(row, col) == seat) end
          end
          assert(position:at(0, 1) == nil and position:at(1, game.width + 1) == nil)
          for row, states in ipairs(game.boards or {}) do
            for col, state in ipairs(states) do assert(position:board(row, col) == state) end
          end
          assert(game.kind == 'grid' or position:active() == game.active)
          if game.active then assert(game.active.row == (game.moves[1].row + 2) // 3 and game.active.col == (game.moves[1].col + 2) // 3) end
        end
        function move(game)
          local position, keys = game:position(), {}
          local copy = position:copy()
          while not position:winner() do
            local moves, seat = position:moves(), position:turn()
            local cell = moves[math.random(#moves)]
            local wins = position:wins(cell)
            keys[#keys + 1] = position:key()
            position:play(cell)
            assert(wins == (position:winner() == seat) and position:key() ~= keys[#keys])
          end
          assert(#position:moves() == 0 and math.type(keys[1]) == 'integer')
          for i = #keys, 1, -1 do
            position:undo()
            assert(position:key() == keys[i])
          end
          check(game, position)
          check(game, copy)
          return game.moves[math.random(#game.moves)]
        end";
    let folder = Folder::new();
    folder.write("bot.lua", bot);
    for rules in [
        "",
        "bot.lua --size 11x7 --in-a-row 4",
        "--game ultimate",
        "--game ultimate --tiebreak most_boards",
    ] {
        for game in folder.log(&format!("play bot.lua bot.lua {rules} --games 20 --seed 1")) {
            assert_eq!(game["forfeits"], Value::Array(vec![]));
        }
    }
}

#[test]
fn tables_that_a_bot_keeps_or_wrecks_are_right_on_its_next_move() {
    let body = "board, moves, history = board or game.board, moves or game.moves, history or game.history
        assert(board == game.board and moves == game.moves and history == game.history and #game.out == 2)
        assert(#moves + #history == 16 and moves.extra == nil and #board == 4 and #board[2] == 4 and not getmetatable(board[2]))
        assert(game.last == history[#history] and (not game.last or board[game.last.row][game.last.col] == 2))
        local first = moves[1]
        for i = 1, 100 do moves[i], history[-i], board[2][i] = i, i, i end
        moves.extra, board[1], game.moves, game.history, game.board, game.last, game.out = 1, nil, nil, 'x', {}, 7, nil
        setmetatable(board[2], { __index = print })
        do return first end";
    assert_eq!(ask(body, "--size 4 --moves 'a1 b1 c1 d1 a2 b2'")["move"], "c2");
}

#[test]
fn out_tells_who_has_forfeited() {
    let folder = Folder::new();
    folder.write("quitter.lua", "function move() end");
    folder.write("bot.lua", "function move(game) print(game.out[1], game.out[2], game:position():turn()) return game.moves[1] end");
    let shown = folder.ttt("play bot.lua quitter.lua first_free --size 4").ok();
    assert_has(
        &shown,
        &["false\tfalse\t1", "false\ttrue\t1", "quitter (O) forfeits (illegal) after 1 move"],
    );
}

#[test]
fn options_are_typed_and_reach_the_script_while_it_loads() {
    let folder = Folder::new();
    let bot = "local given = ...
        function move(game)
          print(given == game.options, math.type(given.depth), math.type(given.rate), type(given.bold), given.style)
          return 1
        end";
    folder.write("bot.lua", bot);
    let expected = "true\tinteger\tfloat\tboolean\t3d";
    assert_has(&folder.ttt("ask bot.lua:depth=3,rate=0.5,bold=true,style=3d").ok(), &[expected]);
    folder.write("m.ron", r#"(roster: [(player: "bot.lua", options: (depth: 3, rate: 0.5, bold: true, style: "3d")), "random"])"#);
    assert_has(
        &folder.ttt("run m.ron").ok(),
        &[expected, "bot:depth=3,rate=0.5,bold=true,style=3d (X)"],
    );
}

#[test]
fn time_is_counted_in_steps() {
    let body = "local start, left = os.clock(), game:steps_left()
        while os.clock() < start + 0.001 do end
        assert(math.abs(left - game:steps_left() - 100000) < 100)
        print(os.time())";
    assert_eq!(printed(body, ""), "1735689600");
}

#[test]
fn seeding_keeps_games_reproducible_and_distinct() {
    let folder = Folder::new();
    let bot = "math.randomseed(42)
        local first = math.random(1 << 40)
        math.randomseed(42.0)
        assert(first == math.random(1 << 40))
        math.randomseed()
        math.randomseed(os.clock())
        function move(game) return game.moves[math.random(#game.moves)] end";
    let games =
        folder.write("bot.lua", bot).log("play bot.lua bot.lua --size 6 --games 6 --seed 1");
    assert_eq!(games, folder.log("play bot.lua bot.lua --size 6 --games 6 --seed 1"));
    let distinct: std::collections::HashSet<_> =
        games.iter().map(|game| game["moves"].to_string()).collect();
    assert_eq!(distinct.len(), 6);
}

#[test]
fn require_sees_the_bot_s_own_folder_alone() {
    let folder = Folder::new();
    folder
        .write("secret.lua", "return 'secret'")
        .write("bot/Util.lua", "count = (count or 0) + 1")
        .write("bot/ai/init.lua", "\nerror('in ' .. ...)");
    let bot = "package.path = package.path .. ';../?.lua'
        assert(require('util') == true and require('util') and count == 1 and require('math') == math)
        for _, name in ipairs({ 'secret', '../secret', '...secret', 'link' }) do assert(not pcall(require, name), name) end
        function move() require('ai') end";
    folder.write("bot/main.lua", bot);
    #[cfg(unix)]
    std::os::unix::fs::symlink(folder.path("secret.lua"), folder.path("bot/link.lua")).unwrap();
    for player in ["bot", "bot/", "bot/main.lua", r"'bot\main.lua'"] {
        assert_eq!(
            folder.json(&format!("ask {player}"))["forfeit"]["message"],
            "bot/ai/init.lua:2: in ai"
        );
    }
}

#[test]
fn a_script_is_main_lua_to_itself_and_has_its_real_name_in_messages() {
    assert_eq!(printed("print(pcall(function() error('x') end))", ""), "false main.lua:2: x");
    let folder = Folder::new();
    folder.write("zoë's bot.lua", "function move(game)\n  return game.board[0][1]\nend");
    let shown = folder.ttt("ask \"zoë's bot.lua\"").ok();
    assert_has(
        &shown,
        &["zoë's bot.lua:2: attempt to index", "2 | return game.board[0][1]", "count from 1"],
    );
}

#[test]
fn the_examples_play_legally_on_any_board() {
    let folder = Folder::new();
    let quick =
        "first_free random_pick centre win_or_block alpha_beta:steps=20000 monte_carlo:playouts=2";
    let matches = [
        format!("{quick} --size 64 --in-a-row 3"),
        format!("{quick} --size 1x9 --in-a-row 2 --games 6"),
        "alpha_beta monte_carlo --size 1".into(),
        "alpha_beta monte_carlo centre --size 4x3 --games 3".into(),
        "alpha_beta monte_carlo --game ultimate --steps 50000 --games 2".into(),
        "centre win_or_block --game ultimate --games 4".into(),
    ];
    for game in
        matches.iter().flat_map(|players| folder.log(&format!("play {players} --seed 1 --json")))
    {
        assert_eq!(game["forfeits"], Value::Array(vec![]));
    }
}

#[test]
fn each_lesson_beats_random_play_and_the_search_never_loses() {
    let folder = Folder::new();
    for (bot, most_losses) in
        [("centre", 25), ("win_or_block", 10), ("monte_carlo", 2), ("alpha_beta", 0)]
    {
        let top = &folder.json(&format!("play {bot} random --games 60 --seed 1"))["standings"][0];
        assert!(top["name"] == bot && top["losses"].as_u64().unwrap() <= most_losses, "{top}");
    }
}

/// The values are those of Python's `calendar.timegm`.
#[test]
fn os_time_reads_a_date() {
    let body = "print(os.time{ year = 2021, month = 1, day = 1 })
        local date = { year = 2020, month = 14, day = 0, hour = 25, min = -1, sec = 7 }
        print(os.time(date), date.year, date.month, date.day, date.hour, date.min, date.wday)
        print(select(2, pcall(os.time, { year = 2021 })))";
    assert_has(
        &printed(body, ""),
        &["1609502400\n1612141147 2021 2 1 0 59 2\n", "field 'month' missing in date table"],
    );
}

#[test]
fn load_keeps_to_its_mode() {
    let body = "print(load('return 1', 'x', 'b')) print(load('return 1', 'x', 't')(), load('return 2', 'x', 'bt')())";
    assert_eq!(printed(body, ""), "nil attempt to load a text chunk (mode is 'b')\n1 2");
}

#[test]
fn game_shows_the_variant() {
    let body = "local position = game:position() position:play('a')
        print(game.gravity, game.misere, game.board[3][1], position:at(3, 1), position:at(2, 1), game:flat('.')[7])
        print(game:wins('b'), game:wins('c', 2), table.unpack(game.moves))";
    assert_eq!(
        printed(body, "--gravity --blocked a3 --moves 'b c b c'"),
        "true false -1 -1 1 -1\ntrue true b1 c1 a2"
    );
    let body = "print(game.out[1], game.out[2], game:loses('c2'), game:wins('c2'), game:position():loses('d4'))";
    assert_eq!(
        printed(body, "--size 5 --in-a-row 2 --pieces X,O,@ --misere --moves 'a1 c1 e1 a2'"),
        "true false true false false"
    );
    let body = "print(game.wins, game.loses, game:position().wins)";
    assert_eq!(printed(body, "--without wins"), "nil nil nil");
}

const VARIANTS: [&str; 7] = [
    "--moves 'b2 a1'",
    "--misere --moves 'b2 a1'",
    "--size 4x3 --in-a-row 3 --gravity --blocked b2 --moves 'a c a'",
    "--size 4x3 --in-a-row 2 --misere --pieces X,O,Z --moves 'a1 c1 a3 d3 b2'",
    "--size 4x3 --in-a-row 3 --exact --wrap --moves 'a1 b2 c3 d1 b1'",
    "--game ultimate --moves 'e5 d4'",
    "--game ultimate --misere --tiebreak most_boards --blocked a1,e5",
];

/// The oracle is the plain loop over `moves()`.
#[test]
fn random_moves_and_playouts_are_uniform_under_every_variant() {
    let body = "local position, games = game:position(), 3000
        local key, surplus, picks = position:key(), { [-1] = 0, 0, 0, 0 }, {}
        for _ = 1, games do
          local copy = position:copy()
          while not copy:winner() do
            local moves = copy:moves()
            copy:play(moves[math.random(#moves)])
          end
          assert(copy:random_move() == nil and copy:playout() == copy:winner())
          local winner, cell = position:playout(), position:random_move()
          surplus[winner] = surplus[winner] + 1
          surplus[copy:winner()] = surplus[copy:winner()] - 1
          picks[cell] = (picks[cell] or 0) + 1
        end
        assert(position:key() == key and not pcall(position.undo, position))
        for _, count in pairs(surplus) do assert(math.abs(count) < 4 * math.sqrt(games / 2), count) end
        local even = games / #game.moves
        for _, cell in ipairs(game.moves) do
          assert(math.abs(picks[cell] - even) < 4.5 * math.sqrt(even))
          picks[cell] = nil
        end
        assert(next(picks) == nil)";
    VARIANTS.iter().for_each(|flags| _ = ask(body, flags));
}

#[test]
fn playouts_use_the_bot_s_own_numbers_and_are_priced_by_their_work() {
    let draws = "local function draw()
          math.randomseed(5)
          local position, drawn = game:position(), ''
          for _ = 1, 20 do drawn = drawn .. position:playout() .. tostring(position:random_move()) end
          return drawn
        end
        assert(draw() == draw())";
    VARIANTS.iter().for_each(|flags| _ = ask(draws, flags));

    let price = |flags: &str| {
        let body = "local position, before = game:position(), game:steps_left()
            position:playout()
            print(before - game:steps_left())";
        printed(body, flags).parse::<u64>().unwrap()
    };
    // With runs of 20, random play fills the board.
    let plain = price("--size 20 --in-a-row 20");
    assert!(price("") < 60 && (3 * 400..5 * 400).contains(&plain), "{plain}");
    assert!(price("--size 20 --in-a-row 20 --gravity") > plain + 400);
    assert!(price("--size 20 --in-a-row 20 --wrap") > plain + 40 * 400);
}

/// Each shortcut must give what the general way does. `pcall` takes that.
#[test]
fn shortcuts_to_the_math_library_change_no_result() {
    let body = "local values = { 0, -0.0, 1, -1, 2.5, -2.5, 7, 7.0, 1e300, 0 / 0, math.huge, math.mininteger, '9', true }
        local function same(quick, general)
          assert(quick[1] == general[1] and (not quick[1] or string.format('%q', quick[2]) == string.format('%q', general[2])))
        end
        for _, name in ipairs { 'abs', 'floor', 'log', 'max', 'min', 'sqrt' } do
          local f = math[name]
          for _, x in ipairs(values) do
            same({ pcall(function() return (f(x)) end) }, { pcall(f, x) })
            same({ pcall(function() return table.unpack { f(x) } end) }, { pcall(f, x) })
            for _, y in ipairs(values) do
              same({ pcall(function() return (f(x, y)) end) }, { pcall(f, x, y) })
              assert((x == y) == rawequal(x, y))
            end
          end
        end";
    ask(body, "");
}
