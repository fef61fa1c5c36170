//! Plain matches, people at the keyboard, and the small commands.

mod support;

use std::collections::HashSet;
use std::io::Read;
use std::process::Stdio;

use serde_json::{Value, json};
use support::{Folder, assert_has};

fn with_examples() -> Folder {
    let folder = Folder::new();
    folder.copy("players", "players").copy("matches", "matches");
    folder
}

fn names(result: &Value) -> HashSet<&str> {
    result["standings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| row["name"].as_str().unwrap())
        .collect()
}

#[test]
fn the_three_way_match_is_shown_move_by_move_and_plain_in_a_pipe() {
    let folder = with_examples();
    let shown = folder.ttt("run matches/three_way.ron --seed 1 --log log.jsonl").ok();
    let game: Value = serde_json::from_str(&folder.read("log.jsonl")).unwrap();
    let seats = ["blocker (X)", "centre (O)", "strategist (@)"];
    for (index, cell) in game["moves"].as_array().unwrap().iter().enumerate() {
        assert_has(
            &shown,
            &[&format!("{}. {} plays {}\n", index + 1, seats[index % 3], cell.as_str().unwrap())],
        );
    }
    assert_has(
        &shown,
        &[&format!("{} wins", seats[game["winner"].as_u64().unwrap() as usize - 1])],
    );
    assert!(shown.is_ascii() && !shown.contains('\x1b'));
}

#[test]
fn every_example_match_plays_without_a_forfeit() {
    let folder = with_examples();
    for name in ["classic", "ultimate", "gomoku", "words"] {
        for game in folder.log(&format!("run matches/{name}.ron --games 2 --seed 1")) {
            assert_eq!(game["forfeits"], json!([]), "{name}");
        }
    }
}

#[test]
fn the_log_has_the_same_bytes_whatever_the_jobs_and_adds_up_to_the_standings() {
    let folder = Folder::new();
    for players in ["random blocker random", "random_pick blocker centre"] {
        let command =
            format!("play {players} --size 4 --in-a-row 3 --games 5000 --opening 2 --seed 9");
        assert_eq!(
            folder.log_text(&format!("{command} --jobs 1")),
            folder.log_text(&format!("{command} --jobs 7"))
        );
        let (games, result) = (folder.log(&command), folder.json(&command));
        assert_eq!(
            games.iter().map(|game| game["id"].as_str().unwrap()).collect::<HashSet<_>>().len(),
            5000
        );
        for row in result["standings"].as_array().unwrap() {
            let share = |game: &Value| {
                let seat = game["players"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .position(|name| *name == row["name"])
                    .unwrap();
                let leaders =
                    game["places"].as_array().unwrap().iter().filter(|place| **place == 1).count();
                if game["places"][seat] == 1 { 1.0 / leaders as f64 } else { 0.0 }
            };
            assert!(
                (games.iter().map(share).sum::<f64>() - row["points"].as_f64().unwrap()).abs()
                    < 1e-6
            );
            assert_eq!(row["wins"], games.iter().filter(|game| share(game) == 1.0).count());
        }
    }
}

#[test]
fn a_cycle_goes_through_the_seat_orders_with_one_opening() {
    let games = Folder::new()
        .log("play random blocker strategist --size 9 --games 12 --opening 3 --seed 1");
    assert_eq!(games[0]["players"], json!(["random", "blocker", "strategist"]));
    let distinct = |games: &[Value], of: fn(&Value) -> String| {
        games.iter().map(of).collect::<HashSet<_>>().len()
    };
    let opening = |game: &Value| format!("{:?}", &game["moves"].as_array().unwrap()[..3]);
    assert_eq!(distinct(&games[..6], |game| game["players"].to_string()), 6);
    assert_eq!([distinct(&games[..6], opening), distinct(&games, opening)], [1, 2]);
}

#[test]
fn a_seed_that_is_drawn_is_printed_and_repeats_the_match() {
    let folder = Folder::new();
    let seed = &folder.json("play random random --games 20 --log first.jsonl")["seed"];
    assert_eq!(
        folder.log_text(&format!("play random random --games 20 --seed {seed}")),
        folder.read("first.jsonl")
    );
}

#[test]
fn an_edited_script_takes_effect_at_once() {
    let folder = with_examples();
    assert_eq!(folder.json("ask centre")["move"], "b2");
    assert_eq!(
        folder.write("players/centre.lua", "function move() return 'c3' end").json("ask centre")["move"],
        "c3"
    );
}

#[test]
fn players_are_found_beside_the_file_above_it_and_here() {
    let folder = Folder::new();
    let bot = "function move(game) return game.moves[1] end";
    for name in [
        "a/b/beside.lua",
        "a/players/above.lua",
        "here.lua",
        "class/10.lua",
        "class/9/main.lua",
        "class/._9.lua",
    ] {
        folder.write(name, bot);
    }
    folder
        .write("class/game.lua", "---@meta\n")
        .write("class/late.lua.txt", bot)
        .write("class/names.csv", "name,label\n10,Zoë\n");
    folder.write(
        "a/b/m.ron",
        r#"(size: 8, roster: ["beside.lua", "above", "here.lua", "class\\*", "centre", "centre"])"#,
    );
    let ran = folder.ttt("run a/b/m.ron --json --log log.jsonl");
    assert_has(&ran.err, &["late.lua.txt is left out"]);
    assert_has(
        &folder.read("log.jsonl"),
        &[r#"["beside","above","here","9","10","centre","centre-2"]"#],
    );
    assert_has(&ran.ok(), &[r#""name":"10","label":"Zoë""#]);
}

#[test]
fn a_built_in_wins_over_a_script_of_its_name_with_a_warning() {
    let folder = Folder::new();
    let ran =
        folder.write("players/random.lua", "error()").ttt("play random random --games 2 --json");
    assert_eq!(ran.err.matches("random.lua").count(), 1, "{}", ran.err);
    assert_eq!(names(&serde_json::from_str(&ran.ok()).unwrap()), ["random", "random-2"].into());
}

#[test]
fn flags_override_the_file_and_match_lends_its_rules() {
    let folder = with_examples();
    assert_has(
        &folder.ttt("run matches/gomoku.ron --size 7x6 --in-a-row 4 --games 2").ok(),
        &["7x6 grid, 4 in a row, 2 seats, an opening of 2"],
    );
    assert_has(
        &folder.ttt("run matches/gomoku.ron --game ultimate --games 2").ok(),
        &["Rules: Ultimate"],
    );
    assert_has(
        &folder.ttt("ask centre --match matches/three_way.ron --moves 'a1 b1'").ok(),
        &["5x5 grid, 3 in a row, 3 seats", "(@) plays c3"],
    );
    assert_eq!(folder.json("play random blocker --match matches/gomoku.ron")["played"], 1);
}

#[test]
fn a_match_file_reads_the_same_however_it_is_saved() {
    let folder = Folder::new();
    let text = "// Zoë\n#![enable(implicit_some)]\nMatch /* all */ (seed: Some(4), size: (4, 3), opening: None, roster: [r\"random\", \"blocker\",],) // end";
    let expected = folder.write("m.ron", text).log_text("run m.ron");
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for saved in [
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.chars().map(|c| c as u8).collect(),
    ] {
        assert_eq!(folder.write("m.ron", saved).log_text("run m.ron"), expected);
    }
}

#[test]
fn a_long_match_prints_the_commands_that_show_a_script_s_first_setbacks() {
    let folder = Folder::new();
    let bot = "function move(game)\n  print('thinking')\n  return math.random(12) > 1 and game.moves[1] or 0\nend";
    let shown = folder
        .write("my bot.lua", bot)
        .ttt("play 'my bot.lua' blocker --games 50 --log log.jsonl --jobs=2")
        .ok();
    let commands: Vec<_> = shown.lines().filter_map(|line| line.strip_prefix("  ttt ")).collect();
    let [forfeit, loss] = commands[..] else { panic!("{shown}") };
    assert_has(&shown, &["my bot.lua:3: there is no cell 0", "Won-drawn-lost  Seat 1 (X)"]);
    let log = folder.read("log.jsonl");
    for (command, ending) in [(forfeit, "wins by forfeit"), (loss, "wins, with the line")] {
        assert_has(
            &folder.ttt(&format!("{command} --log one.jsonl")).ok(),
            &["my bot | thinking", ending],
        );
        assert_has(&log, &[&folder.read("one.jsonl")]);
    }
}

#[test]
fn two_people_share_a_keyboard_and_are_asked_again_after_a_slip() {
    let shown = Folder::new()
        .ttt_typing("play human human", "A1\na1\nz9\na0\nwhat\n\n2 1\nb1\nb2\nc1\n")
        .ok();
    assert_has(
        &shown,
        &[
            "a1 is already taken",
            "off the board",
            "rows count from 1",
            "is not a cell",
            "Type a cell",
            "human-2 (O) plays a2",
            "human (X) wins",
        ],
    );
}

#[test]
fn a_person_can_quit_and_the_game_does_not_count() {
    let folder = Folder::new();
    for ending in ["quit\n", ""] {
        let ran = folder.ttt_typing(
            "play human first_free --games 5 --json",
            &format!("a3\nb3\nc3\nb2\n{ending}"),
        );
        assert_has(&ran.err, &["abandoned"]);
        let result: Value = serde_json::from_str(&ran.ok()).unwrap();
        assert_eq!(
            (&result["played"], &result["standings"][0]["name"]),
            (&json!(1), &json!("human"))
        );
    }
}

#[test]
fn ask_first_asks_a_bot_at_its_earlier_turns() {
    let folder = Folder::new();
    folder.write(
        "bot.lua",
        "function move(game) turns = (turns or 0) + 1 print(turns) return game.moves[turns] end",
    );
    let answer = folder.json("ask bot.lua --moves 'b2 a1 c3 c1'");
    assert_eq!((&answer["move"], &answer["prints"]), (&json!("c2"), &json!("3\n")));
    assert!(answer["steps"].as_u64().unwrap() > 0);
    assert_eq!(folder.json("ask blocker --moves 'a1 b2 a2'")["move"], "a3");
}

#[test]
fn simulate_has_the_exact_odds_of_random_play() {
    let folder = Folder::new();
    let result = folder.json("simulate --boards 200000 --seed 1");
    for (share, exact) in
        result["first_line"].as_array().unwrap().iter().zip([737.0 / 1260.0, 121.0 / 420.0])
    {
        assert!((share.as_f64().unwrap() - exact).abs() < 0.004, "{result}");
    }
    let shown = folder.ttt("simulate --size 4x3 --pieces 1,#,@ --boards 2").ok();
    assert_eq!(
        shown.lines().filter(|line| line.starts_with(' ')).collect::<String>().matches('@').count(),
        8
    );
}

#[test]
fn players_lists_built_ins_examples_and_scripts() {
    let folder = Folder::new();
    assert_has(
        &folder.write("players/mine.lua", "-- Mine, all mine.").ttt("players").ok(),
        &["strategist", ":playouts=N", "centre", "Mine, all mine."],
    );
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::new();
    let mut ttt = folder
        .command("play random random --games 1e9 --watch")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    ttt.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let ended = ttt.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), &ended.stderr[..]), (Some(0), &b""[..]));
}
