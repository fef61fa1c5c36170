//! `ttt engine`.

use serde_json::json;

use super::GOMOKU;
use super::support::{Folder, TTT, assert_has};

fn answers(arguments: &str, commands: &str) -> Vec<String> {
    let folder = Folder::new();
    folder.write("ttt.ron", "Rules(size: 3, misere: true)");
    let ran = folder.ttt_typing(&format!("engine {arguments} --ms 20000"), commands);
    ran.ok().lines().map(String::from).collect()
}

#[test]
fn it_plays_under_ttt_as_it_does_within_it() {
    let ultimate = "--game ultimate --tiebreak most_boards";
    for (protocol, flags, rules) in [
        ("gomocup", "", GOMOKU),
        ("gomocup", "", "--size 8x6 --in-a-row 5 --exact --opening 3"),
        ("codingame", "", ultimate),
        ("codingame", "--size 4 --gravity", "--size 4 --gravity"),
    ] {
        let engine = format!(
            "{protocol}:command='{TTT}' engine centre --protocol {protocol} --ms 20000 {flags}"
        );
        let play = |player: &str| {
            let games =
                Folder::new().log(&format!("play {player} first_free {rules} --games 2 --seed 1"));
            Vec::from_iter(games.iter().map(|game| json!([game["moves"], game["forfeits"]])))
        };
        assert_eq!(play(&format!("\"{engine},ms=20000,name=centre\"")), play("centre"), "{rules}");
    }
}

#[test]
fn it_answers_each_command_of_gomocup() {
    let commands = "TURN 1,1\nSTART 99\nstart 15\r\nINFO folder x\rBEGIN\nTURN 0,0\nTURN 1,0\nTAKEBACK 2,0\n\
        TAKEBACK 1,0\nTURN 5,5\nRECTSTART 6,5\nBOARD\n0,0,2\n1,0,2\n2,0,1\nDONE\nBOARD\n0,0,1\nDONE\n\
        RESTART\nINFO rule 4\nBEGIN\nABOUT\nSWAP2\nEND\nBEGIN\n";
    let answers = answers("first_free --protocol gomocup", commands);
    let starts = answers.iter().map(|line| line.split([' ', '=']).next().unwrap());
    assert_eq!(
        Vec::from_iter(starts).join(" "),
        "ERROR ERROR OK 0,0 ERROR 2,0 OK OK 1,0 OK 3,0 ERROR OK ERROR name UNKNOWN"
    );
}

#[test]
fn an_error_names_a_cell_as_the_manager_did() {
    let answers = answers("random --protocol gomocup", "START 9\nTURN 99,1\n");
    assert_has(&answers[1], &["ERROR 99,1 is off the board"]);
}

#[test]
fn the_manager_s_rule_decides_whether_six_in_a_row_win() {
    let own = [0, 1, 2, 4, 5].map(|x| format!("{x},0,1\n")).concat();
    let others = ["0,5", "1,5", "2,5", "3,5", "8,8"].map(|cell| format!("{cell},2\n")).concat();
    let answer = |rule| {
        let commands = format!("START 9\nINFO rule {rule}\nBOARD\n{own}{others}DONE\n");
        answers("blocker --protocol gomocup", &commands).pop().unwrap()
    };
    assert_eq!([answer(0), answer(1)], ["3,0", "4,5"]);
}

/// With no deadline, none of these would answer for minutes.
#[test]
fn the_time_that_is_given_cuts_any_player_short() {
    let folder = Folder::new();
    folder.write("stuck.lua", "function move() print('hm') while true do end end");
    for (player, substituted) in [
        ("minimax:nodes=1000000000", 0),
        ("mcts:playouts=10000000", 0),
        ("stuck.lua", 2),
        ("stuck.lua --steps 1e15", 2),
    ] {
        let commands = "START 15\nINFO timeout_turn 100\nTURN 7,7\nINFO timeout_turn 9999999\nINFO time_left 2000\nTURN 0,14\n";
        let out = folder
            .ttt_typing(&format!("engine {player} --protocol gomocup --json --seed 1"), commands)
            .ok();
        let tally: serde_json::Value = serde_json::from_str(out.lines().last().unwrap()).unwrap();
        assert_eq!(tally["moves"], 2, "{out}");
        assert_eq!(tally["substituted"], substituted, "{out}");
    }
}

#[test]
fn a_built_in_with_next_to_no_time_still_makes_its_own_move() {
    let commands = "START 64\nINFO timeout_turn 0\nTURN 7,7\n";
    let lines = answers("mcts:playouts=10000000 --protocol gomocup --json", commands);
    assert_has(lines.last().unwrap(), &[r#""moves":1,"substituted":0"#]);
}

#[test]
fn a_script_s_steps_follow_the_clock_both_ways() {
    let folder = Folder::new();
    let script = "function move(game) print(game:steps_left() // 1e7) return game.moves[1] end";
    folder.write("count.lua", script);
    let commands = "START 9\nINFO timeout_turn 1500\nBEGIN\nINFO timeout_turn 4500\nTURN 8,8\n\
        INFO timeout_turn 1500\nTURN 8,7\n";
    let out = folder.ttt_typing("engine count.lua --protocol gomocup", commands).ok();
    let printed = out.lines().filter_map(|line| line.strip_prefix("MESSAGE "));
    assert_eq!(Vec::from_iter(printed), ["13.0", "40.0", "13.0"]);
}

#[test]
fn a_bot_s_prints_and_errors_reach_the_manager() {
    let folder = Folder::new();
    folder.write("bad.lua", "function move() print('hm') error('oops') end");
    let ran = folder.ttt_typing("engine bad.lua --protocol gomocup --ms 20000", "START 9\nBEGIN\n");
    assert_eq!(ran.status, Some(1));
    assert_has(&ran.out, &["OK\nMESSAGE hm\nERROR ", "oops"]);
    let grid = "-1 -1\n2\n0 0\n0 1\n";
    folder.ttt_typing("engine random --protocol codingame", grid).refused(&["other rules"]);
    folder.ttt("engine random --protocol gomocup --game ultimate").refused(&["cannot express"]);
}
