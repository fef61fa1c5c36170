//! Positions files: `ttt test`, `--add-to` and the rubric's `Positions`.

use serde_json::{Value, json};

use crate::grading::{graded, scores, with_rubric};
use crate::support::{Folder, assert_has};

const POSITIONS: &str =
    "# a comment\r\nA1, b2 a2 => a3\r\n\r\nb2 # the solver's\r\n=> a1 b2\r\nc3 => any";

fn tested(folder: &Folder, arguments: &str) -> Value {
    serde_json::from_str(&folder.ttt(&format!("test {arguments} --json")).out).unwrap()
}

#[test]
fn each_failure_is_drawn_with_the_command_that_repeats_it() {
    let folder = Folder::new();
    let ran = folder.write("p.txt", POSITIONS).ttt("test first_free p.txt");
    assert_eq!(ran.status, Some(1));
    assert_has(
        &ran.out,
        &["p.txt:2", "played b1, and should play a3", "[O]", "3 passed, 1 failed"],
    );
    let result = tested(&folder, "random_pick p.txt");
    assert_eq!(result["cases"][1]["expected"], json!(["a1", "c1", "a3", "c3"]));
    for case in result["cases"].as_array().unwrap() {
        let command = case["ask"].as_str().unwrap().strip_prefix("ttt ").unwrap();
        assert_eq!(folder.json(command)["move"], case["move"]);
    }
    folder
        .write("drop.txt", "d c d c d => d")
        .ttt("test blocker drop.txt --size 7x6 --in-a-row 4 --gravity")
        .ok();
}

#[test]
fn the_solver_s_answers_are_those_of_solve() {
    let folder = Folder::new();
    let lines = ["a1", "b2 a2", "a1 b2 c3", "c2 b3 c3", "b1 a1 c3 b2"];
    let result = tested(folder.write("p.txt", lines.join("\n")), "minimax p.txt");
    assert_eq!(result["failed"], 0);
    for (moves, case) in lines.iter().zip(result["cases"].as_array().unwrap()) {
        assert_eq!(case["expected"], folder.json(&format!("solve --moves '{moves}'"))["best"]);
    }
}

#[test]
fn a_file_s_mistakes_are_located() {
    let folder = Folder::new();
    for (text, flags, parts) in [
        ("a1\nb2 b2 => a1", "", ["p.txt:2:4", "move 2"]),
        ("b2 => b2", "", ["p.txt:1:7", "this answer"]),
        ("a1", "--gravity", ["p.txt:1:1", "a3 a2 => a1"]),
        ("b2 -> a1", "", ["p.txt:1:4", "a1 b1 => c1"]),
        ("a1 a2 b1 b2 c1", "", ["p.txt:1:13", "ends the game"]),
        ("b2", "--pieces X,O,Z", ["p.txt:1:1", "two seats"]),
        ("b2 => a1 seed=x", "", ["p.txt:1:1", "seed=7"]),
        ("# none", "", ["p.txt", "no positions"]),
        ("b2", "--game words", ["word game", "ttt check"]),
    ] {
        folder.write("p.txt", text).ttt(&format!("test random p.txt {flags}")).refused(&parts);
    }
}

#[test]
fn what_check_and_prove_add_fails_that_bot_and_passes_a_good_one() {
    let folder = Folder::new();
    folder.write("p.txt", "b2 => any").write(
        "bad.lua",
        "function move(game) if #game.history < 2 then return game.moves[1] end end",
    );
    let mut count = 1;
    for (command, bot) in [("prove", "centre"), ("check", "first_free"), ("check", "bad.lua")] {
        let add = || folder.ttt(&format!("{command} {bot} --seed 1 --add-to p.txt")).out;
        add();
        assert_has(&add(), &["Added 0 new positions"]);
        let result = tested(&folder, &format!("{bot} p.txt"));
        let new = &result["cases"].as_array().unwrap()[count..];
        assert!(!new.is_empty() && new.iter().all(|case| case["ok"] == false), "{result}");
        count += new.len();
    }
    folder.ttt("test strategist p.txt").ok();
    folder.ttt("check bad.lua --add-to bad.lua").refused(&["reads it"]);
}

#[test]
fn a_miss_that_took_one_seed_fails_again() {
    for (command, seed) in [("check", 2), ("check", 3), ("check", 4), ("prove", 5), ("prove", 6)] {
        let folder = Folder::new();
        folder.ttt(&format!("{command} random_pick --seed {seed} --add-to p.txt"));
        assert_eq!(tested(&folder, "random_pick p.txt")["passed"], 0, "{}", folder.read("p.txt"));
    }
}

#[test]
fn a_rubric_gives_marks_for_the_share_that_is_right() {
    let folder = with_rubric("", r#"Positions(marks: 10, file: "p.txt", from: 0.5)"#);
    folder.ttt("grade rubric.ron random").refused(&["rubric.ron:3:", "p.txt"]);
    let students = graded(folder.write("p.txt", POSITIONS), "first_free");
    assert_eq!(scores(&students[0]), [5.0]);
    assert_has(students[0]["tests"][0]["output"].as_str().unwrap(), &["3 of 4", "ttt ask"]);
}
