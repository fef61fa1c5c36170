//! Programs that work.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use super::support::assert_has;
use super::{GOMOKU, alive, folder, player, started};

fn moves(games: &[Value]) -> Vec<&Value> {
    assert!(games.iter().all(|game| game["forfeits"] == json!([])), "{games:?}");
    games.iter().map(|game| &game["moves"]).collect()
}

/// The engine and `first_free` both take the first legal cell, so they are twins.
#[test]
fn a_program_plays_as_its_twin_in_lua_does() {
    let cases = [
        ("gomocup", "", GOMOKU),
        ("gomocup", "cr", "--size 11x6 --in-a-row 5 --exact"),
        ("gomocup", "banner", "--size 6x11 --in-a-row 5 --opening 3"),
        ("gomocup", "crlf", "--size 7 --in-a-row 5 --opening 1"),
        ("gomocup", "unknown_restart", GOMOKU),
        ("gomocup", "suggest", GOMOKU),
        ("gomocup", "verbose", "--size 5"),
        ("codingame", "chatty", "--game ultimate --tiebreak most_boards"),
        ("codingame", "", "--size 7x6 --in-a-row 4 --gravity --blocked d6"),
    ];
    for (protocol, habit, rules) in cases {
        let folder = folder();
        // Openings follow from the names.
        folder.copy("players/first_free.lua", &format!("twin/{protocol}.lua"));
        let play = |it: &str| folder.log(&format!("play {it} centre {rules} --games 4 --seed 1"));
        let (own, twins) = (play(&player(protocol, habit)), play(&format!("twin/{protocol}.lua")));
        assert_eq!(moves(&own), moves(&twins), "{protocol} {habit}");
        assert_eq!(alive(&folder), 0);
    }
}

#[test]
fn a_process_serves_game_after_game_only_if_it_restarts() {
    for (habit, processes) in [("", 1), ("unknown_restart", 4), ("silent_restart", 4)] {
        let folder = folder();
        let engine = format!("\"gomocup:command=./engine gomocup {habit},ms=900\"");
        moves(&folder.log(&format!("play {engine} random {GOMOKU} --games 4 --jobs 1")));
        assert_eq!(started(&folder).len(), processes, "{habit}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn no_command_is_sent_until_a_program_with_threads_is_ready_for_it() {
    for habit in ["unready", "ponder"] {
        let (folder, engine) = (folder(), player("gomocup", habit));
        moves(&folder.log(&format!("play {engine} blocker --size 5 --games 2 --jobs 1")));
        assert_eq!(started(&folder).len(), 1, "{habit}");
    }
}

#[test]
fn a_banner_takes_none_of_the_time_to_start() {
    moves(&folder().log(&format!("play {} random {GOMOKU}", player("gomocup", "banner 1300"))));
}

#[test]
fn the_settings_are_sent_for_each_game() {
    let play = format!("play {} random {GOMOKU} --games 3 --jobs 1", player("gomocup", ""));
    let dialogue = folder().ttt(&format!("{play} --dialogue")).err;
    assert_eq!(["> RESTART", "> INFO timeout_turn"].map(|it| dialogue.matches(it).count()), [2, 3]);
}

#[test]
fn the_user_s_info_lines_replace_the_usual_ones_and_memory_is_told_once() {
    let engine = "'gomocup:command=./engine gomocup,ms=20000,info=max_memory=9 max_node=5'";
    let play = format!("play {engine} random {GOMOKU} --games 2 --jobs 1 --dialogue");
    let dialogue = folder().ttt(&play).err;
    let lines = ["INFO max_memory", "INFO max_memory 9\n", "INFO max_node 5\n"];
    assert_eq!(lines.map(|it| dialogue.matches(it).count()), [1, 1, 2]);
}

#[test]
fn the_dialogue_is_that_of_the_protocols() {
    let folder = folder();
    let dialogue = |arguments: String| {
        let lines = folder.ttt(&format!("ask {arguments} --dialogue")).err;
        lines.lines().skip(1).map(|line| &line[4..]).collect::<Vec<_>>().join("|")
    };
    assert_eq!(
        dialogue(format!(
            "{} --size 9x7 --in-a-row 5 --exact --moves 'a1 c2 e1'",
            player("gomocup", "")
        )),
        "> RECTSTART 9,7|< OK|> INFO timeout_turn 20000|> INFO timeout_match 0|\
         > INFO max_memory 367001600|> INFO rule 1|> INFO time_left 2147483647|\
         > BOARD|> 0,0,2|> 2,1,1|> 4,0,2|> DONE|< 1,0|> END"
    );
    assert_eq!(
        dialogue(format!("{} --size 3x2 --in-a-row 3 --moves 'b1 a2'", player("codingame", ""))),
        "> -1 -1|> 1|> 0 1|< 0 1|> 1 0|> 4|> 0 0|> 0 2|> 1 1|> 1 2|< 0 0"
    );
    let stubborn = folder.json(&format!("ask {} --moves 'b1 a2'", player("codingame", "same")));
    assert_has(
        stubborn["forfeit"]["message"].as_str().unwrap(),
        &["plays a1 at move 1, and not b1"],
    );
}

#[test]
fn a_program_s_messages_are_its_prints() {
    let prints = |protocol| {
        folder().json(&format!("ask {} {GOMOKU}", player(protocol, "chatty")))["prints"].clone()
    };
    assert_eq!(prints("gomocup"), "log 0 \\x1b[31m\nthinking\ndeeply\n");
    assert_eq!(prints("codingame"), "log 0 \\x1b[31m\nhello\n");
    let long = folder().json(&format!("ask {}", player("codingame", "verbose")));
    let long = long["prints"].as_str().unwrap();
    assert!(long.starts_with("line 0 ") && long.ends_with("line 19999 of the log\n"));
    assert!(long.len() <= 16 * 1024);
}

#[test]
fn rules_that_a_protocol_cannot_express_are_refused() {
    let folder = folder();
    folder.write("book.txt", "a1\n").write("book.ron", r#"(openings: "book.txt")"#);
    for (protocol, rules, what) in [
        ("gomocup", "", "3 in a row"),
        ("gomocup", "--game ultimate", "Ultimate"),
        ("gomocup", "--size 5 --gravity", "`gravity`"),
        ("gomocup", "--size 5 --blocked a1", "`blocked`"),
        ("gomocup", "--size 5 --wrap", "`wrap`"),
        ("gomocup", "--size 5 --misere", "`misere`"),
        ("gomocup", "random --size 5", "3 seats"),
        ("codingame", "random --size 5", "3 seats"),
        ("codingame", "--game words", "word"),
        ("codingame", "--game ultimate --misere", "`misere`"),
        ("codingame", "--exact", "`exact`"),
        ("codingame", "--opening 2", "an opening"),
        ("codingame", "--match book.ron", "an opening"),
    ] {
        let play = format!("play {} random {rules}", player(protocol, ""));
        folder.ttt(&play).refused(&["its protocol cannot express", what]);
    }
    folder.ttt(&format!("check {}", player("gomocup", ""))).refused(&["3 in a row"]);
    assert!(started(&folder).is_empty());
}

#[test]
fn a_mistake_in_the_options_is_an_error_before_any_game() {
    let folder = folder();
    folder.write("bot.py", "");
    for (name, line) in [("a", "/absent"), ("b", " /usr/bin/env absent"), ("c", "/bin/sh\r")] {
        folder.write(name, format!("#!{line}\n"));
        fs::set_permissions(folder.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    for (options, message) in [
        ("", "needs a command"),
        (":command=./absent", "there is no program ./absent"),
        (":command=engine", "write ./engine"),
        (":command=./bot.py", "chmod +x"),
        (":command=sh -e absent.sh", "there is no script absent.sh"),
        (":command=./a", "./a needs /absent, which is not installed"),
        (":command=./b", "./b needs absent,"),
        (":command=./c", "ends in CR LF"),
        (":./engine", "like this: command="),
        (":command=./engine 'a,b=c'", "even in quotes"),
        (":command=~/engine", "nothing is expanded"),
        (":command=./engine,ms=0.2", "in milliseconds"),
        (":command=./engine,info=a=1", "no option `info`"),
        (":command=", "not a whole command"),
        (":command=./engine 'open", "close every quote"),
        (":command=./engine,ms=0", "ms must be a whole number"),
        (":command=./engine,margn=5", "did you mean `margin`?"),
    ] {
        folder.ttt(&format!("play \"codingame{options}\" random")).refused(&[message]);
    }
    folder.ttt("play gomocup:command=./engine,info=fast random").refused(&["keys and values"]);
    folder.ttt("play ./engine random").refused(&["\"gomocup:command=./engine\""]);
    folder.ttt("play bot.py random").refused(&["command=python3 ./bot.py"]);
    folder.write("gomocup:command=x", "");
    folder.ttt("play gomocup:command=x random").refused(&["is the name of a file"]);
}

#[test]
fn the_tools_take_programs() {
    let (folder, engine) = (folder(), player("codingame", ""));
    let compared = folder.json(&format!("compare {engine} minimax --seed 1"));
    assert_eq!([&compared["stronger"], &compared["opening"]], [&json!("minimax"), &json!(0)]);
    assert_eq!(compared["forfeits"], 0);
    let checked = &folder.json(&format!("check {} {GOMOKU}", player("gomocup", "")))["bots"][0];
    assert!(checked["ok"] == true && checked["games"].as_u64() >= Some(2), "{checked}");
    let failed = folder.ttt(&format!("check {}", player("codingame", "nonsense 1")));
    assert_eq!(failed.status, Some(1));
    assert_has(&failed.out, &["forfeits (illegal)", "banana"]);
}

#[test]
fn a_move_can_be_taken_back_against_gomocup() {
    let folder = folder();
    let play = format!("play human {} {GOMOKU} --log log.jsonl", player("gomocup", ""));
    folder.ttt_typing(&play, "a1\nundo\na9\nb9\nc9\nd9\ne9\n").ok();
    let game: Value = serde_json::from_str(&folder.read("log.jsonl")).unwrap();
    assert_eq!(game["moves"], json!(["a9", "a1", "b9", "b1", "c9", "c1", "d9", "d1", "e9"]));
}

#[test]
fn a_file_s_program_runs_beside_that_file_and_a_tied_knockout_has_no_opening() {
    let folder = folder();
    let entry = |name| {
        format!(
            r#"(player: "codingame", name: "{name}", options: (command: ["sh", "my, bot.sh"], ms: 20000))"#
        )
    };
    folder.write("cup/my, bot.sh", "cd ..; exec ./engine codingame");
    folder.write(
        "cup/cup.ron",
        format!("(roster: [{}, {}], format: Knockout)", entry("a"), entry("b")),
    );
    let games = folder.log("run cup/cup.ron --allow-programs");
    assert!(moves(&games).len() > 2 && games.iter().all(|game| game["opening"] == 0));
}

#[test]
fn no_more_programs_think_at_once_than_there_are_cores() {
    let (folder, cores) = (folder(), std::thread::available_parallelism().unwrap().get());
    fs::create_dir(folder.path("thinking")).unwrap();
    let (engine, jobs) = (player("codingame", "company"), 3 * cores);
    moves(&folder.log(&format!("play {engine} random --jobs {jobs} --games {jobs}")));
    let most = folder.read("company").lines().map(|it| it.trim().parse::<usize>().unwrap()).max();
    assert!(most.unwrap() <= cores, "{most:?}");
}
