//! A broken program forfeits alone, and leaves nothing behind.

use std::process::Stdio;

use serde_json::json;

use super::support::assert_has;
use super::{GOMOKU, alive, folder, player, started, wait_until};

/// Plays a program with this habit from both seats against a sound one.
fn forfeits(protocol: &str, habit: &str, reason: &str, message: &str) {
    let (folder, ms) = (folder(), if ["time", "error"].contains(&reason) { 200 } else { 20_000 });
    let broken = format!("\"{protocol}:command=./engine {protocol} {habit},ms={ms}\"");
    let games = folder.log(&format!("play {broken} {} {GOMOKU} --games 2", player("gomocup", "")));
    for (game, seat) in games.iter().zip([1, 2]) {
        let [forfeit] = &game["forfeits"].as_array().unwrap()[..] else {
            panic!("{habit}: {game}")
        };
        assert_eq!(
            [&forfeit["seat"], &forfeit["reason"]],
            [&json!(seat), &json!(reason)],
            "{habit}"
        );
        assert_has(forfeit["message"].as_str().unwrap(), &[message]);
    }
    assert_eq!((games.len(), alive(&folder)), (2, 0), "{habit}");
}

#[test]
fn one_that_hangs_or_floods_loses_on_time() {
    for habit in ["children_hang 1", "flood 1", "flood_line 1", "flood_errors 1"] {
        forfeits("gomocup", habit, "time", "no answer in 300 ms");
    }
    forfeits("codingame", "hang 1", "time", "no answer in 300 ms");
    forfeits("codingame", "hang 0", "time", "no answer in 1,300 ms");
}

#[test]
fn one_that_dies_or_answers_wrongly_forfeits_at_once() {
    for protocol in ["gomocup", "codingame"] {
        forfeits(protocol, "children_die 2", "crash", "status 3, after printing: out of ideas");
        forfeits(protocol, "abort", "crash", "signal 9");
        forfeits(protocol, "nonsense 1", "illegal", "`banana`");
        forfeits(protocol, "same", "illegal", "a1 is already taken");
    }
    forfeits("gomocup", "banner_die", "crash", "status 4");
    forfeits("gomocup", "refuse", "load", "START 9 with: ERROR too large");
    forfeits("gomocup", "error 1", "error", "ERROR no idea");
}

#[test]
fn a_match_says_why_a_program_first_forfeited() {
    let out = folder().ttt(&format!("play {} random --games 3", player("codingame", "die"))).ok();
    assert_has(&out, &["first forfeited (crash) in game 1", "out of ideas", "--results FILE"]);
    assert!(!out.contains("--only"));
}

#[test]
fn a_gomocup_program_has_time_to_set_up_during_its_first_move() {
    let folder = folder();
    folder.write("late.sh", "read start; echo OK; sleep 1.3; echo 0,0; cat >/dev/null");
    let asked = folder.json(&format!("ask 'gomocup:command=sh late.sh,ms=10' {GOMOKU}"));
    assert_eq!(asked["move"], "a1");
}

#[test]
fn one_that_never_reads_cannot_block_ttt() {
    // Its answers are legal until they run out, long after its input is full.
    let deaf = "\"codingame:command=./engine codingame deaf\"";
    let games = folder().log(&format!("play {deaf} first_free --size 64 --games 1 --json"));
    assert!(games[0]["moves"].as_array().unwrap().len() > 100);
}

#[test]
fn an_answer_within_the_margin_counts() {
    let play = |margin| {
        let slow =
            format!("\"codingame:command=./engine codingame slow 150,ms=10,margin={margin}\"");
        folder().log(&format!("play {slow} first_free"))[0]["forfeits"].clone()
    };
    assert_eq!(play(20_000), json!([]));
    assert_eq!(play(0)[0]["reason"], "time");
}

#[test]
fn the_children_of_a_sound_program_end_with_it() {
    for protocol in ["gomocup", "codingame"] {
        let folder = folder();
        folder.ttt(&format!("play {} random {GOMOKU}", player(protocol, "children"))).ok();
        assert_eq!((started(&folder).len(), alive(&folder)), (3, 0));
    }
}

#[test]
fn no_process_outlives_a_ttt_that_is_killed() {
    let folder = folder();
    let mut command =
        folder.command(&format!("play {} random", player("codingame", "children_hang")));
    let mut ttt = command.stdout(Stdio::null()).spawn().unwrap();
    wait_until(|| alive(&folder) == 3);
    ttt.kill().unwrap();
    ttt.wait().unwrap();
    wait_until(|| alive(&folder) == 0);
}

/// The program looks among its keeper's siblings for a worker that may open no file.
#[cfg(target_os = "linux")]
#[test]
fn a_script_that_meets_a_program_is_in_a_confined_worker() {
    let folder = folder();
    folder.write(
        "spy.sh",
        r#"ttt=$(sed -n 's/^PPid:\t//p' /proc/$PPID/status)
        for child in $(cat /proc/$ttt/task/*/children); do
          grep -q -e --worker /proc/$child/cmdline && grep 'Max open files' /proc/$child/limits >>seen
        done
        exec ./engine codingame"#,
    );
    folder.write("stuck.lua", "function move() while true do end end");
    let games = folder
        .log("play \"codingame:command=sh spy.sh,ms=20000\" stuck.lua --steps 1000 --games 2");
    assert!(games.iter().all(|game| game["forfeits"][0]["reason"] == "steps"));
    assert_eq!(folder.read("seen").split_whitespace().nth(3), Some("0"));
}
