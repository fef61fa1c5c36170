//! A bot can plan its budget, and see where it goes.

mod support;

use serde_json::Value;
use support::{Folder, assert_has};

#[test]
fn a_tree_search_that_keeps_back_five_simulations_never_forfeits() {
    let folder = Folder::new();
    folder.write("bot.lua", include_str!("bots/careful_mcts.lua"));
    for limits in ["--steps 100000", "--steps 1000000", "--steps 3000000 --memory-mb 8"] {
        for game in
            folder.log(&format!("play bot.lua random --game ultimate --games 2 --seed 1 {limits}"))
        {
            assert_eq!(game["forfeits"], Value::Array(vec![]), "{limits}");
        }
    }
}

/// A bot that runs `setup` as it loads, and then `iteration` for as long as five more would fit,
/// going by the first of the game. Each move prints the costliest one so far over that first.
fn planner(setup: &str, iteration: &str) -> String {
    format!(
        "local kept, i, most, first = {{}}, 0, 0
        {setup}
        function move(game)
          print(most / (first or 1))
          local left = game:steps_left()
          while left > 5 * (first or 0) do
            i = i + 1
            {iteration}
            local before = left
            left = game:steps_left()
            first, most = first or before - left, math.max(most, before - left)
          end
          return game.moves[1]
        end"
    )
}

#[test]
fn no_iteration_pays_for_a_collection_or_for_a_large_table_s_growth() {
    let folder = Folder::new();
    for iteration in [
        "local _ = {}",
        "kept[i] = {}",
        "kept = { kept }",
        "kept[i * 7919] = i",
        "kept[i] = 'key' .. i",
        "kept['key' .. i] = { i }",
        "kept[{}] = function() return i end",
        "kept[i % 5000] = game:position():moves()",
        "kept[i * 7919 % 3001] = ('x'):rep(100 + i % 64)",
    ] {
        folder.write("bot.lua", planner("", iteration));
        let answer =
            folder.json("ask bot.lua --size 4 --moves 'a1 a2 b2 a3 c4 d4' --steps 1500000");
        assert_eq!(answer["forfeit"], Value::Null, "{iteration}");
        let ratio: f64 = answer["prints"].as_str().unwrap().trim().parse().unwrap();
        assert!((1.0..2.5).contains(&ratio), "{iteration}: {ratio}");
    }
}

/// It collects so often that its savings run out.
#[test]
fn a_bot_whose_memory_is_nearly_full_is_warned_by_steps_left() {
    let folder = Folder::new();
    let fill = "repeat kept = { kept } until collectgarbage('count') > 2000";
    folder.write("bot.lua", planner(fill, "local _ = { i, i, i, kept }"));
    for steps in (1..6).map(|step| 2_000_000 + 77_777 * step) {
        let answer =
            folder.json(&format!("ask bot.lua --moves 'a1 b2' --memory-mb 2 --steps {steps}"));
        assert_eq!(answer["forfeit"], Value::Null, "{steps}");
        assert!(answer["prints"].as_str().unwrap().trim().parse::<f64>().unwrap() > 100.0);
    }
}

/// A collection costs it more than a move has, so some moves start with less than its reserve.
#[test]
fn a_search_that_runs_once_before_it_asks_outlasts_a_loan() {
    let folder = Folder::new();
    folder.write(
        "bot.lua",
        "local kept, is_full
        function move(game)
          if game:steps_left() < 500 then print('in debt') end
          repeat
            if not is_full and collectgarbage('count') < 1000 then kept = { kept }
            else is_full = true; local _ = { 1, 2, 3 } end
          until game:steps_left() < 500
          return game.moves[1]
        end",
    );
    let command = "play bot.lua first_free --size 15 --in-a-row 15 --steps 20000 --memory-mb 1";
    let shown = folder.ttt(command).ok();
    assert!(shown.contains("in debt") && !shown.contains("forfeit"), "{shown}");
}

fn sum(list: &Value) -> Value {
    list.as_array().unwrap().iter().map(|it| it["steps"].as_u64().unwrap()).sum::<u64>().into()
}

#[test]
fn a_profile_adds_up_to_the_move_that_ask_shows() {
    let folder = Folder::new();
    folder
        .copy("tests/bots/broken", ".")
        .copy("tests/bots/ordinary", ".")
        .copy("tests/bots/pinned", ".");
    for question in [
        "monte_carlo:playouts=200 --game ultimate --moves 'e5 d4 b2'",
        "monte_carlo:playouts=20 --size 5 --pieces A,B,C --moves '' --opening 2",
        "collector.lua --size 5 --moves 'a1 b1 c1 d1'",
        "coroutine_across_moves.lua --moves 'a1 b2 c3'",
        "modules --moves b2",
        "word_search --game words --moves ''",
        "loop_in_sort.lua --moves 'a1 b2'",
        "loop_at_load.lua --moves ''",
        "hoard_small_tables.lua --memory-mb 1 --moves ''",
        "error_in_coroutine.lua --moves ''",
    ] {
        let [asked, profile] = ["ask", "profile"].map(|command| {
            let ran = folder
                .command(&format!("{command} {question} --steps 2000000 --seed 1 --json"))
                .output()
                .unwrap();
            (serde_json::from_slice::<Value>(&ran.stdout).unwrap(), ran.status.code())
        });
        assert_eq!(profile.1, Some(i32::from(!asked.0["forfeit"].is_null())), "{question}");
        for key in ["steps", "move", "forfeit"] {
            assert_eq!(profile.0[key], asked.0[key], "{question}");
        }
        for key in ["functions", "lines", "stacks"] {
            assert_eq!(sum(&profile.0[key]), asked.0["steps"], "{question}: {key}");
        }
    }
}

/// The counts are those of `luac -l`'s listing, at the prices in the manual.
#[test]
fn steps_go_to_the_line_and_the_function_that_took_them() {
    let folder = Folder::new();
    folder.write(
        "bot/main.lua",
        "local ai = require 'ai'
        local function down(n) if n > 0 then down(n - 1) end end
        function move(game)
          for _ = 1, 100 do ai.spin() end
          down(9)
          load('for _ = 1, 50000 do end')()
          table.sort(game.moves, function() return false end)
          return 'b2'
        end",
    );
    folder.write("bot/ai.lua", "return { spin = function()\n  for _ = 1, 1000 do end\nend }");
    let profile = folder.json("profile bot --moves ''");
    let functions = profile["functions"].as_array().unwrap();
    let rows = Vec::from_iter(
        functions
            .iter()
            .map(|it| format!("{} {} {}", it["name"], it["file"], it["line"]).replace('"', "")),
    );
    assert_eq!(
        rows,
        [
            "spin bot/ai.lua 1",
            "move bot/main.lua 3",
            "down bot/main.lua 2",
            "(anonymous) bot/main.lua 7"
        ]
    );
    // Three loads, the loop's start, its turns and the return.
    assert_eq!(functions[0]["steps"], 100 * (3 + 1 + 1000 + 1));
    assert_eq!(functions[1]["total_steps"], profile["steps"]);
    let lines = &profile["lines"];
    assert_eq!((&lines[0]["line"], &lines[0]["steps"]), (&2.into(), &(100 * 1004).into()));
    assert_eq!((&lines[1]["line"], lines[1]["steps"].as_u64().unwrap() / 1000), (&6.into(), 50));
    let stacks = Vec::from_iter(
        profile["stacks"].as_array().unwrap().iter().map(|it| it["functions"].to_string()),
    );
    assert_eq!(stacks, ["[1]", "[1,0]", "[1,2]", "[1,3]"]);
}

#[test]
fn trial_games_are_shown_in_the_terminal_and_on_a_page_where_source_stays_text() {
    let folder = Folder::new();
    folder.write(
        "bot.lua",
        "function move(game)\n  return game.moves[1] -- </table><script>\x1b[2J\nend",
    );
    let shown = folder.ttt("profile bot.lua --seed 1 -o page.html").ok();
    assert_has(
        &shown,
        &["steps in 8 trial games", "bot.lua:1", "2 |   return game.moves[1]", "\\x1b[2J"],
    );
    let page = folder.read("page.html");
    assert_has(&page, &["move 100.0%</a>", "&lt;/table&gt;&lt;script&gt;\\x1b[2J"]);
    assert!(!page.contains("<script") && !page.contains("http:") && !page.contains("https:"));

    folder.ttt("profile random").refused(&["only a Lua script"]);
    folder.ttt("profile bot.lua -o page.svg").refused(&[".html"]);
    folder.ttt("profile bot.lua --moves 'a1 a1'").refused(&["move 2"]);
    folder.ttt("profile bot.lua -o bot.lua").refused(&["bot.lua"]);
}
