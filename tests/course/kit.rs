//! `ttt init`, and that its kit works as it stands.

use crate::downloads::{bot, files, zip};
use crate::support::{Folder, assert_has};

#[test]
fn the_handout_s_commands_and_the_competition_work_for_each_game() {
    for rules in [
        "",
        "--game ultimate --tiebreak most_boards --steps 1e6",
        "--size 5x4 --in-a-row 3 --pieces 'X,\",🙂'",
        "--game words --word-list list.txt --letters cat,ore --double-word a1",
    ] {
        let folder = Folder::new();
        folder
            .write("list.txt", "cat\ncar\nrat\nore\ncore\ncare\nate\n")
            .ttt(&format!("init . {rules}"))
            .ok();
        let handout = folder.read("HANDOUT.md");
        assert!(!handout.contains('{'), "{handout}");
        for text in [&handout, &folder.read("rubric.ron")] {
            assert_eq!(text.contains("15,000,000,000 steps for all"), rules.is_empty(), "{text}");
        }
        let commands =
            handout.lines().filter_map(|line| line.strip_prefix("| `ttt ")?.split_once('`'));
        let commands: Vec<_> = commands.map(|(it, _)| it.replace("human", "random")).collect();
        assert_eq!(commands.len(), 5);
        for command in commands {
            folder.ttt(&command).ok();
        }
        for student in ["ada", "bo", "cy"] {
            folder.write(&format!("class/{student}.lua"), folder.read("my_bot.lua"));
        }
        let standings = &folder.json("run competition.ron")["standings"];
        assert!(
            standings.as_array().unwrap().iter().all(|row| row["forfeits"] == 0),
            "{standings}"
        );
    }
}

#[test]
fn the_competition_s_seed_is_not_handed_out_and_stays_the_same() {
    let folder = Folder::new();
    folder.write("class/ada.lua", bot(1)).write("class/bo.lua", bot(2)).ttt("init . --seed 7").ok();
    let [first, again] = [(); 2].map(|()| folder.json("run competition.ron"));
    assert_ne!(first["seed"], 7);
    assert_eq!((&again["seed"], &again["played"]), (&first["seed"], &0.into()));
}

#[test]
fn a_class_that_spends_every_step_finishes_overnight() {
    for (rules, budgets) in
        [("", 9 + 2), ("--game ultimate", 81 + 2), ("--size 15 --in-a-row 5", 225 + 2)]
    {
        let folder = Folder::new();
        let steps = folder.json(&format!("init . {rules}"))["steps"].as_f64().unwrap();
        for student in 0..120 {
            folder.write(&format!("class/{student}.lua"), "function move() end");
        }
        let games = folder.json("run competition.ron --no-results")["played"].as_f64().unwrap();
        let hours = games * f64::from(budgets) * steps / 100e6 / 2.0 / 3600.0;
        assert!((4.0..=8.0).contains(&hours), "{rules}: {hours}");
    }
}

#[test]
fn a_plain_minimax_fits_the_kit_s_limits_and_its_proof() {
    let folder = Folder::new();
    folder.copy("tests/bots/plain_minimax.lua", "bot.lua").ttt("init .").ok();
    // The whole rubric takes ten times as long, and is among the benchmarks.
    let rubric = folder.read("rubric.ron");
    let rules = rubric.split("tests: [").next().unwrap();
    folder.write("rubric.ron", format!("{rules} tests: [NeverLoses(marks: 15)])"));
    assert_eq!(folder.json("grade rubric.ron bot.lua")["students"][0]["score"], 15.0);
}

#[test]
fn steps_that_are_asked_for_stay_and_fewer_tables_make_up_for_them() {
    let folder = Folder::new();
    folder.ttt("init . --steps 500_000_000").ok();
    assert_has(&folder.read("competition.ron"), &["steps: 500_000_000", "tables: 8"]);
}

#[test]
fn nothing_is_overwritten() {
    let folder = Folder::new();
    folder
        .write("kit/rubric.ron", "mine")
        .ttt("init kit")
        .refused(&["rubric.ron", "nothing was changed"]);
    assert_eq!(folder.read("kit/rubric.ron"), "mine");
    assert!(!folder.path("kit/my_bot.lua").exists());
}

#[cfg(unix)]
#[test]
fn the_autograder_s_scripts_give_the_marks_of_the_same_zip_at_home() {
    use std::{fs, process::Command};
    let folder = Folder::new();
    folder.ttt("init autograder/source").ok();
    let path = |name: &str| folder.path(&format!("autograder/{name}"));
    fs::rename(path("source/gradescope/setup.sh"), path("source/setup.sh")).unwrap();
    fs::rename(path("source/gradescope/run_autograder"), path("run_autograder")).unwrap();
    let run = |script| Command::new(path(script)).output().unwrap().status.success();
    assert!(!run("source/setup.sh"));
    std::os::unix::fs::symlink(crate::support::TTT, path("source/ttt")).unwrap();
    let work = files([("player.lua", bot(1).as_bytes()), ("ttt.d.lua", b""), ("notes.txt", b"")]);
    for (name, bytes) in &work {
        folder.write(&format!("autograder/submission/{name}"), bytes);
    }
    assert!(run("source/setup.sh") && run("run_autograder"));

    let results: serde_json::Value =
        serde_json::from_str(&folder.read("autograder/results/results.json")).unwrap();
    let home =
        folder.write("work.zip", zip(&work)).json("grade autograder/source/rubric.ron work.zip");
    assert_eq!(results["score"], home["students"][0]["score"]);
    assert_has(results["output"].as_str().unwrap(), &["out of 100", "notes.txt"]);
    assert_eq!(
        results["tests"][0],
        serde_json::json!({"name": "Loads", "score": 10.0, "max_score": 10.0, "status": "passed",
            "output": "It loads.\n", "visibility": "visible"})
    );

    let rubric = r#"Rubric(tests: [Score(marks: 1, against: "staff.lua", at_least: 1)])"#;
    folder.write("autograder/source/rubric.ron", rubric);
    assert!(!run("run_autograder"));
    folder.write("autograder/source/staff.lua", "function move() end");
    assert!(run("run_autograder"));
    assert_has(&folder.read("autograder/results/results.json"), &["withheld"]);
}
