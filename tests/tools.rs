//! The authors' tools, and what a person can ask for in a game.

mod support;

use std::fs;

use serde_json::{Value, json};
use support::{Folder, assert_has, repository};

fn vectors(name: &str) -> String {
    fs::read_to_string(repository(&format!("tests/vectors/{name}"))).unwrap()
}

fn joined(list: &Value, separator: &str) -> String {
    let items: Vec<_> = list.as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect();
    items.join(separator)
}

fn flags(game: &Value) -> String {
    match game["kind"].as_str() {
        Some("grid") => {
            format!("--size {}x{} --in-a-row {}", game["width"], game["height"], game["line"])
        }
        _ => "--game ultimate".into(),
    }
}

/// The JSON of a command that must end with status 1.
#[track_caller]
fn failing(folder: &Folder, arguments: &str) -> Value {
    let ran = folder.ttt(&format!("{arguments} --json"));
    assert_eq!(ran.status, Some(1), "{ran:?}");
    serde_json::from_str(&ran.out).unwrap()
}

/// What the `ttt ask` line of a proof answers.
fn ask_again(folder: &Folder, proof: &Value) -> Value {
    folder.json(proof["ask"].as_str().unwrap().strip_prefix("ttt ").unwrap())
}

#[test]
fn solve_agrees_with_the_reference_positions() {
    let folder = Folder::new();
    for line in vectors("positions.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        for (suffix, tiebreak) in [("", ""), ("_most_boards", "--tiebreak most_boards")] {
            let Some(value) = case.get(format!("value{suffix}")) else { continue };
            let moves = joined(&case["moves"], " ");
            let solved = folder
                .json(&format!("solve {} {tiebreak} --moves '{moves}'", flags(&case["game"])));
            assert_eq!(
                (&solved["value"], &solved["best"]),
                (value, &case[format!("best{suffix}")]),
                "{line}"
            );
        }
    }
}

#[test]
fn solve_agrees_with_the_known_small_boards() {
    let known: Value = serde_json::from_str(&vectors("solved.json")).unwrap();
    let is_small =
        |board: &&Value| board["misere"] == false && board["game"]["height"].as_u64() <= Some(4);
    for board in known["boards"].as_array().unwrap().iter().filter(is_small) {
        let solved = Folder::new().json(&format!("solve {}", flags(&board["game"])));
        assert_eq!(solved["value"], i32::from(board["winner"] == 1), "{board}");
        assert_eq!(board.get("best_first_moves").unwrap_or(&solved["best"]), &solved["best"]);
    }
}

#[test]
fn solve_lists_the_words_of_the_reference_grids() {
    let folder = Folder::new();
    folder.copy("tests/vectors/words.txt", "words.txt");
    let known: Value = serde_json::from_str(&vectors("words.json")).unwrap();
    for grid in known["grids"].as_array().unwrap() {
        let [rows, letter, word] =
            ["rows", "double_letter", "double_word"].map(|key| joined(&grid[key], ","));
        let solved = folder.json(&format!(
            "solve --game words --word-list words.txt --letters {rows} --double-letter '{letter}' --double-word '{word}'"
        ));
        for (key, known) in [("by_word", "words"), ("count", "count"), ("total", "total")] {
            assert_eq!(solved[key], grid[known], "{rows}");
        }
    }
    let played = folder.log("play strategist --game words --seed 5");
    assert_eq!(folder.json("solve --game words --seed 5")["total"], played[0]["scores"][0]);
}

#[test]
fn solve_says_when_its_budget_runs_out() {
    let (folder, command) = (Folder::new(), "solve --game ultimate --nodes 1000");
    let solved = folder.json(command);
    assert_eq!((&solved["value"], &solved["complete"]), (&Value::Null, &json!(false)));
    assert_has(&folder.ttt(command).ok(), &["1,000 nodes ran out", "--nodes"]);
}

#[test]
fn what_a_tool_cannot_handle_is_refused_with_the_reason() {
    for (command, reason) in [
        ("solve --moves 'b2 b2'", "b2 is already taken"),
        ("solve --moves 'a1 a2 b1 b2 c1'", "over after c1"),
        ("solve --pieces X,O,@", "two seats"),
        ("solve --game words --moves tea", "leave --moves out"),
        ("prove random --game words", "word game"),
        ("prove human", "one bot"),
        ("compare human random", "two bots"),
        ("compare random blocker --opening 9", "nearly always end"),
        ("compare random blocker --game words", "cannot play words"),
        ("check blocker", "not a script"),
        ("check missing.lua", "no script missing.lua"),
        ("new minimax", "built-in"),
        ("new 'a:b'", "letters"),
    ] {
        Folder::new().ttt(command).refused(&[reason]);
    }
}

#[test]
fn perfect_players_never_lose_and_chance_is_no_proof() {
    let folder = Folder::new();
    folder.copy("tests/bots/ordinary/textbook_minimax.lua", "textbook.lua");
    for player in ["minimax", "strategist", "textbook.lua"] {
        assert_eq!(folder.json(&format!("prove {player}"))["verdict"], "never_loses", "{player}");
    }
    for unproven in ["alpha_beta --positions 30000", "mcts", "minimax --size 4 --positions 50"] {
        assert_eq!(
            folder.json(&format!("prove {unproven} --seed 1"))["verdict"],
            "unbeaten",
            "{unproven}"
        );
    }
}

#[test]
fn a_loss_is_the_shortest_and_its_ask_line_repeats_the_mistake() {
    let folder = Folder::new();
    // Three pieces take five moves, and one who blocks must be forked first.
    for (player, length) in [("centre", 5), ("random", 5), ("blocker", 7), ("win_or_block", 7)] {
        let proof = failing(&folder, &format!("prove {player} --seed 1"));
        let (moves, mistake) = (proof["moves"].as_array().unwrap(), &proof["mistake"]);
        assert_eq!(
            (&proof["verdict"], &proof["seat"], moves.len()),
            (&json!("loses"), &json!(2), length)
        );
        assert_eq!(ask_again(&folder, &proof)["move"], mistake["move"], "{player}");
        let before = joined(&moves[..mistake["after"].as_u64().unwrap() as usize].into(), " ");
        let solved = folder.json(&format!("solve --moves '{before}'"));
        assert_eq!(solved["best"], mistake["better"]);
        assert_eq!(solved["by_move"][mistake["move"].as_str().unwrap()]["value"], -1);
    }
    let beyond_reach =
        failing(&folder, "prove random_pick --game ultimate --positions 500 --seed 1");
    assert!(beyond_reach["games"].as_u64() > Some(0) && beyond_reach["complete"] == false);
}

#[test]
fn each_branch_has_the_memory_of_its_own_line() {
    let folder = Folder::new();
    // Nobody can win here. The ballast leaves room for only two bookmarks, so later turns are played again.
    for (ballast, rules) in [
        (0, "--size 8x1 --in-a-row 8"),
        (0, "--size 7x1 --in-a-row 7 --pieces X,O,@"),
        (45, "--size 5x1 --in-a-row 5"),
    ] {
        let bot = format!(
            "local ballast, seen = {{}}, ''
            for i = 1, {ballast} do ballast[i] = ('x'):rep(1 << 20) end
            function move(game)
              local line = ''
              for i = 1, #game.history - game.players do line = line .. tostring(game.history[i]) end
              assert(line == seen, 'it remembers another line')
              seen = ''
              for _, cell in ipairs(game.history) do seen = seen .. tostring(cell) end
              return game.moves[1]
            end"
        );
        folder.write("bot.lua", bot);
        assert_eq!(folder.json(&format!("prove bot.lua {rules}"))["verdict"], "never_loses");
    }
}

#[test]
fn a_forfeit_in_one_line_is_a_loss() {
    let folder = Folder::new();
    for (failure, flags, reason) in [
        ("error('no')", "", "error"),
        ("while true do end", "--steps 1000000000000 --cpu-seconds 0.1", "clock"),
    ] {
        folder.write("bot.lua", format!("function move(game)\nif tostring(game.last) == 'c3' then {failure} end\nreturn game.moves[1] end"));
        let proof = failing(&folder, &format!("prove bot.lua {flags}"));
        assert_eq!(
            (&proof["moves"], &proof["forfeit"]["reason"]),
            (&json!(["c3"]), &json!(reason))
        );
        assert_eq!(ask_again(&folder, &proof)["forfeit"]["reason"], reason);
    }
    folder.write("bot.lua", "function move(");
    assert_eq!(failing(&folder, "prove bot.lua")["forfeit"]["reason"], "load");
}

#[test]
fn check_finds_no_fault_with_sound_bots() {
    let folder = Folder::new();
    folder.copy("players", "boards").copy("tests/bots/ordinary", "boards");
    fs::create_dir(folder.path("words")).unwrap();
    for name in ["word_guess.lua", "word_search.lua"] {
        fs::rename(folder.path(&format!("boards/{name}")), folder.path(&format!("words/{name}")))
            .unwrap();
    }
    let [boards, words] =
        ["boards", "words/* --game words"].map(|it| folder.json(&format!("check {it} --seed 1")));
    let bots: Vec<_> =
        [&boards, &words].into_iter().flat_map(|it| it["bots"].as_array().unwrap()).collect();
    assert!(bots.len() > 20);
    bots.iter().for_each(|bot| {
        assert_eq!((&bot["ok"], &bot["problems"]), (&json!(true), &json!([])), "{bot}")
    });

    let figure = |name: &str, key: &str| {
        bots.iter().find(|bot| bot["name"] == name).unwrap()[key].as_f64().unwrap()
    };
    for key in ["missed_wins", "missed_blocks"] {
        assert!(figure("random_pick", key) > 0.0 && figure("win_or_block", key) == 0.0, "{key}");
    }
    assert!(figure("word_search", "word_share") == 1.0 && figure("word_guess", "word_share") < 0.5);
    assert!(figure("textbook_minimax", "budget_share") > 100.0 * figure("centre", "budget_share"));
}

#[test]
fn check_fails_every_broken_bot_and_only_warns_of_a_trap() {
    let folder = Folder::new();
    folder.copy("tests/bots/broken", "class");
    let checked = failing(&folder, "check class --steps 1000000 --memory-mb 4 --seed 1");
    let bots = checked["bots"].as_array().unwrap();
    assert_eq!(bots.len(), fs::read_dir(folder.path("class")).unwrap().count());
    bots.iter().for_each(|bot| {
        assert!(bot["ok"] == false && bot["problems"][0]["message"].is_string(), "{bot}")
    });

    folder.write("trap.lua", "function move(game)\n  if game.width > 3 then return game.movse[1] end\n  return game.moves[1]\nend");
    let bot = &folder.json("check trap.lua:depth=2")["bots"][0];
    assert_eq!((&bot["ok"], &bot["problems"][0]["line"]), (&json!(true), &json!(2)));
    assert_has(&bot["problems"].to_string(), &["Did you mean moves?", "depth is never read"]);
}

#[test]
fn check_catches_a_changed_cell_that_the_source_hides() {
    let folder = Folder::new();
    let shift = "local function shift(cell) cell.col = cell.col % 3 + 1 end";
    let body = "(game) shift(game.moves[#game.moves]) return game.moves[1] end";
    folder
        .write("class/global.lua", format!("#!/usr/bin/lua\n{shift} function move{body}"))
        .write("class/returned.lua", format!("{shift} return function{body}"))
        .write("class/field.lua", format!("{shift} return {{ move = function{body} }}"))
        .write("class/method.lua", format!("{shift} local B = {{}} function B:move{body} return B"))
        .write(
            "class/folder/main.lua",
            format!("local shift = require 'cells' function move{body}"),
        )
        .write("class/folder/cells.lua", format!("{shift} return shift"));
    for bot in failing(&folder, "check class --seed 1")["bots"].as_array().unwrap() {
        assert_has(&bot["problems"].to_string(), &["changed the col of the cell", "are shared"]);
    }
}

#[test]
fn the_ask_line_of_a_game_with_an_opening_repeats_its_move() {
    let folder = Folder::new();
    folder.write("m.ron", "(size: 5, in_a_row: 3, opening: 4)");
    let shown = folder.ttt("check random_pick --match m.ron --seed 1").ok();
    let misses: Vec<_> = shown.lines().filter_map(|line| line.split_once(": ttt ")).collect();
    assert_eq!(misses.len(), 2, "{shown}");
    for (miss, command) in misses {
        let played = folder.json(command)["move"].as_str().unwrap().to_owned();
        assert_has(miss, &[&format!("plays {played} ")]);
    }
    folder.ttt("ask random --opening 2 --moves 'a1 a1' --seed 1").refused(&["the opening is"]);
}

#[test]
fn ask_tells_the_steps_of_the_turn_that_failed() {
    let folder = Folder::new();
    let work = "for _ = 1, 10000 do end";
    folder.write("load.lua", format!("{work} error('no')")).write(
        "late.lua",
        format!("function move(game) {work} assert(#game.history < 2) return 1 end"),
    );
    for asked in ["load.lua", "late.lua --moves 'a1 b1'", "late.lua --moves 'a1 b1 c1 a2'"] {
        let answer = folder.json(&format!("ask {asked}"));
        let steps = answer["steps"].as_u64().unwrap();
        assert!(answer["forfeit"].is_object() && (5000..20_000).contains(&steps), "{answer}");
    }
}

#[test]
fn a_word_bot_that_never_stops_is_told_so_in_few_lines() {
    let folder = Folder::new();
    folder.write("bot.lua", "function move() return 'zzz' end");
    let [asked, checked] = ["ask", "check"]
        .map(|tool| folder.ttt(&format!("{tool} bot.lua --game words --steps 1e6")).ok());
    assert!(asked.matches("rejected").count() == 1 && asked.contains("more times"), "{asked}");
    assert_has(&checked, &["Return nil"]);
}

#[test]
fn results_do_not_depend_on_the_file_s_name() {
    let folder = Folder::new();
    folder.copy("players/random_pick.lua", "one.lua").copy("players/random_pick.lua", "two.lua");
    for tool in ["check", "prove"] {
        let [one, two] = ["one", "two"].map(|name| {
            folder.ttt(&format!("{tool} {name}.lua --seed 3")).out.replace(name, "bot")
        });
        assert!(one == two && one.contains("ttt ask bot.lua"), "{one}{two}");
    }
}

#[test]
fn compare_finds_the_stronger_and_always_stops() {
    let folder = Folder::new();
    folder.write("broken.lua", "function move() error('no') end").write("unloadable.lua", "(");
    for (players, stronger, verdict) in [
        ("random blocker", json!("blocker"), "stronger"),
        ("word_search word_guess --game words", json!("word_search"), "stronger"),
        ("broken.lua first_free", json!("first_free"), "stronger"),
        ("unloadable.lua unloadable.lua", Value::Null, "nothing_new"),
        ("strategist strategist --opening 0", Value::Null, "level"),
        ("centre first_free --opening 0", Value::Null, "nothing_new"),
        ("random random --games 11", Value::Null, "out_of_games"),
    ] {
        let [alone, together] =
            [1, 3].map(|jobs| folder.json(&format!("compare {players} --seed 1 --jobs {jobs}")));
        assert_eq!(
            (&alone["stronger"], &alone["verdict"]),
            (&stronger, &json!(verdict)),
            "{players}"
        );
        assert_eq!(alone, together);
    }
    let repeated = folder.json("compare centre first_free --opening 0");
    assert_eq!((&repeated["games"], &repeated["repeats"]), (&json!(4), &json!(2)));
    let rout = folder.json("compare random broken.lua --seed 1");
    assert_eq!((&rout["elo"]["value"], &rout["losses"]), (&Value::Null, &json!(0)));
    assert_eq!([&rout["wins"], &rout["opponent_forfeits"]], [&rout["games"]; 2]);
    assert_has(
        &folder.ttt("compare random broken.lua --seed 1").ok(),
        &["+infinity", "broken.lua:1: no"],
    );
}

#[test]
fn the_commands_that_new_suggests_keep_the_folder_s_rules_and_opening() {
    let folder = Folder::new();
    folder.write("ttt.ron", "Rules(size: (7, 6), in_a_row: 4, gravity: true, opening: 2)");
    assert_has(&folder.ttt("new here").ok(), &["ttt check here\n", "ttt play here random\n"]);
    assert_has(&folder.ttt("new other --no-rules").ok(), &["ttt play other random --no-rules"]);
}

#[test]
fn a_new_bot_passes_check_and_overwrites_nothing() {
    let folder = Folder::new();
    for game in ["grid", "ultimate", "words"] {
        folder.ttt(&format!("new my_{game} --game {game}")).ok();
        let bot = &folder.json(&format!("check my_{game} --game {game}"))["bots"][0];
        assert_eq!((&bot["problems"], &bot["missed_wins"]), (&json!([]), &json!(0)), "{game}");
    }
    assert_has(&folder.ttt("check my_words").out, &["Add --game words"]);
    assert!(folder.read("players/ttt.d.lua").starts_with("---@meta"));
    folder
        .write("players/my_grid.lua", "mine")
        .write("players/ttt.d.lua", "mine")
        .write("near.lua", "mine");
    folder.ttt("new my_grid").refused(&["already exists"]);
    folder.ttt("new near").refused(&["near.lua already exists"]);
    folder.ttt("new another").ok();
    assert_eq!(
        ["my_grid", "ttt.d"].map(|name| folder.read(&format!("players/{name}.lua"))),
        ["mine"; 2]
    );
}

#[test]
fn undo_makes_bots_forget_and_a_hint_changes_nothing() {
    let folder = Folder::new();
    folder.copy("tests/bots/ordinary/fresh_every_game.lua", "counter.lua");
    let every_cell = "b2\na1\nb1\nc1\na2\nc2\na3\nb3\nc3\n";
    for players in ["human counter.lua", "counter.lua human", "human mcts", "human random human"] {
        let [plain, wavering] = ["", "undo\nhint\nc3\nc1\nundo\nundo\n"].map(|start| {
            let command = format!("play {players} --seed 2 --log log.jsonl");
            (
                folder.ttt_typing(&command, &format!("{start}{every_cell}")).ok(),
                folder.read("log.jsonl"),
            )
        });
        assert_has(&wavering.0, &["no move to take back", "Try ", "Taken back: c"]);
        assert!(
            plain.1 == wavering.1 && plain.1.contains(r#""forfeits":[]"#),
            "{plain:?}{wavering:?}"
        );
    }
}

#[test]
fn adaptive_follows_a_person_s_results() {
    let folder = Folder::new();
    let rules = "--game words --letters lsat,ddns,miif,ened --seed 1";
    let words = folder.json(&format!("solve {rules}"))["words"].clone();
    let all = joined(&words, "\n") + "\n";
    let command = format!("play human adaptive {rules} --games 4 --log log.jsonl");
    let shown = folder.ttt_typing(&command, &format!("/hint\n{all}{all}.\n.\n")).ok();
    assert_has(
        &shown,
        &[
            "letters starts with",
            "2 won, 0 drawn, 0 lost. It goes up to level 5",
            "2 won, 0 drawn, 2 lost. It goes down to level 3",
        ],
    );
    let found = |(game, line): (usize, &str)| {
        serde_json::from_str::<Value>(line).unwrap()["words"][1 - game % 2]
            .as_array()
            .unwrap()
            .len()
    };
    let found: Vec<_> = folder.read("log.jsonl").lines().enumerate().map(found).collect();
    assert!(found[0] < found[1] && found[1] < found[2] && found[3] == found[1], "{found:?}");
    assert!(!folder.ttt("play random adaptive --games 2 --watch").ok().contains("level"));
}
