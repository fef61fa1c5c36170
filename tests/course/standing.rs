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
