//! The rubric's `Standing`.

use crate::grading::{graded, with_rubric};
use crate::support::{Folder, assert_has};

const TESTS: &str = r#"Loads(marks: 1),
    Standing(marks: 10, results: "results/cup.db", from: "random", at_least: "strategist")"#;

fn course() -> Folder {
    let folder = with_rubric("", TESTS);
    folder
        .copy("players/win_or_block.lua", "class/ada.lua")
        .copy("players/win_or_block.lua", "class/bo.lua");
    folder.write("class/cy.lua", "function move() end").write(
        "cup.ron",
        r#"Match(roster: ["class/*"], references: ["random", "strategist"], format: RoundRobin,
            games: 60, seed: 1)"#,
    );
    folder
}

#[test]
fn marks_follow_the_rating_of_the_bot_s_content() {
    let folder = course();
    let run = folder.json("run cup.ron");
    let rating = |list: &str, at: usize| run[list][at]["rating"].as_f64().unwrap();
    let mean = (rating("standings", 0) + rating("standings", 1)) / 2.0;
    let expected = 10.0 * (mean - 1000.0) / (rating("references", 1) - 1000.0);
    folder.write("renamed.lua", folder.read("class/ada.lua"));
    let students = graded(&folder, "'class/*' renamed.lua");
    let marks = |at: usize| students[at]["tests"][1]["score"].as_f64().unwrap();
    assert!((marks(0) - expected).abs() < 0.05 && expected < 10.0, "{} {expected}", marks(0));
    assert_eq!([marks(1), marks(2), marks(3)], [marks(0), 0.0, marks(0)]);

    folder.write("class/bo.lua", "function move(game) return game.moves[1] end");
    folder.ttt("grade rubric.ron class").refused(&["rubric.ron:4:", "bo did not play"]);
    folder.write("rubric.ron", folder.read("rubric.ron").replace("\"random\"", "\"randon\""));
    folder.ttt("grade rubric.ron class").refused(&["did you mean `random`"]);
}

#[test]
fn it_is_pending_in_practice_and_needs_a_finished_run_otherwise() {
    let folder = course();
    let student = &graded(&folder, "class/ada.lua --practice")[0];
    assert_eq!(
        (&student["score"], &student["tests"][1]["status"]),
        (&1.0.into(), &"pending".into())
    );
    assert_has(
        &folder.ttt("grade rubric.ron class/ada.lua --practice").ok(),
        &["Standing: pending"],
    );
    folder.ttt("grade rubric.ron class").refused(&["rubric.ron:4:", "run the competition first"]);
    folder.ttt("run cup.ron --shard 1/2 --results results/cup.db").ok();
    folder.ttt("grade rubric.ron class").refused(&["not finished"]);
}

#[test]
fn an_autograder_leaves_it_pending_until_there_is_a_run() {
    let folder = course();
    let student = &graded(&folder, "class/ada.lua --gradescope results.json")[0];
    assert_eq!(student["tests"][1]["status"], "pending");
}

#[test]
fn a_run_under_other_rules_or_limits_gets_a_warning() {
    let folder = course();
    for (flags, warning) in [("--size 4", "other rules"), ("--steps 1e6", "other limits"), ("", "")]
    {
        folder.ttt(&format!("run cup.ron {flags}")).ok();
        let printed = folder.ttt("grade rubric.ron class").err;
        assert_has(&printed, &[warning]);
        assert_eq!(printed.contains("than the rubric"), !warning.is_empty(), "{printed}");
    }
}

#[test]
fn a_late_attempt_s_rating_does_not_escape_its_penalty() {
    let folder = course();
    let good = folder.read("class/ada.lua");
    std::fs::remove_dir_all(folder.path("class")).unwrap();
    folder.write("rubric.ron", format!("Rubric(late: (per_day: 0.1), tests: [{TESTS}])"));
    let weak = "function move(game) return game.moves[#game.moves] end";
    for (id, day, bot) in [("ada", 1, weak), ("ada", 6, &good), ("bo", 2, weak), ("bo", 6, &good)] {
        folder.write(
            &format!("in/Bot_{id}_attempt_2026-03-0{day}-12-00-00_bot.lua"),
            format!("{bot} -- {id}"),
        );
    }
    folder.ttt("import in -o class --due '2026-03-01 17:00' --accept-late").ok();
    folder.ttt("run cup.ron").ok();
    folder.ttt("grade rubric.ron class").refused(&["on-time bot of ada", "--no-accept-late"]);

    folder.ttt("import in -o class --no-accept-late").ok();
    folder.ttt("run cup.ron").ok();
    folder.write("newest.lua", folder.read("class/bo/main.lua"));
    let students = graded(&folder, "class/bo newest.lua");
    // Bo's attempt of the first late day loses a tenth, and the rating is five days late.
    let expected = 0.9 + 0.5 * students[1]["tests"][1]["score"].as_f64().unwrap();
    let marks = students[0]["score"].as_f64().unwrap();
    assert!(expected > 2.0 && (marks - expected).abs() < 0.03, "{marks} {expected}");
}
