//! The staff file, and practice marks.

use serde_json::Value;

use crate::downloads::bot;
use crate::grading::{scores, with_rubric};
use crate::support::{Folder, assert_has};

const SEED: u64 = 7_391_046_218_833_017_265;
const TESTS: &str = r#"Blocks(marks: 10, from: 0), NeverLoses(marks: 10),
    Score(marks: 70, against: "blocker", from: 0, at_least: 1)"#;

fn course() -> Folder {
    let folder = with_rubric(r#"staff: "staff/marking.ron","#, TESTS);
    let hidden = r#"Score(marks: 10, against: "staff/examiner.lua", at_least: 0.4)"#;
    folder.write("staff/marking.ron", format!("Marking(seed: {SEED}, tests: [{hidden}])"));
    folder.write("staff/examiner.lua", bot(1));
    folder.copy("players/random_pick.lua", "bot.lua");
    folder
}

#[test]
fn the_staff_file_adds_its_tests_and_practice_never_opens_it() {
    let folder = course();
    let last = folder.json("grade rubric.ron bot.lua");
    assert_eq!(
        (&last["practice"], &last["students"][0]["max_score"]),
        (&false.into(), &100.0.into())
    );

    folder.write("staff/marking.ron", "Marking(sede: 1)");
    folder.ttt("grade rubric.ron bot.lua").refused(&["marking.ron:1:9", "did you mean `seed`"]);
    let practice = folder.json("grade rubric.ron bot.lua --practice");
    assert_eq!(practice["practice"], true);
    assert_ne!(scores(&practice["students"][0]), scores(&last["students"][0])[..3]);

    std::fs::remove_dir_all(folder.path("staff")).unwrap();
    assert_eq!(folder.json("grade rubric.ron bot.lua"), practice);
    for bots in ["bot.lua", "bot.lua random"] {
        assert_has(&folder.ttt(&format!("grade rubric.ron {bots}")).ok(), &["practice marks"]);
    }
    let public = with_rubric("", TESTS)
        .copy("players/random_pick.lua", "bot.lua")
        .json("grade rubric.ron bot.lua");
    assert_eq!((&public["students"], &public["practice"]), (&practice["students"], &false.into()));
}

#[test]
fn practice_marks_reach_no_record_unless_they_are_asked_for() {
    let folder = course();
    std::fs::remove_dir_all(folder.path("staff")).unwrap();
    folder.write("book.csv", "ID,Bot\nbot,\n");
    for flags in ["--csv out", "--gradescope out", "--gradebook book.csv --column Bot --filled out"]
    {
        let command = format!("grade rubric.ron bot.lua {flags}");
        folder.ttt(&command).refused(&["marking.ron is missing", "--practice"]);
        assert!(!folder.path("out").exists());
        folder.ttt(&format!("{command} --practice")).ok();
        std::fs::remove_file(folder.path("out")).unwrap();
    }
}

#[test]
fn feedback_repeats_its_games_and_gives_no_seed_near_the_staff_s() {
    let folder = course();
    let printed = folder.ttt("grade rubric.ron bot.lua -o out --gradescope results.json").ok();
    let feedback = folder.read("out/bot.txt");
    for text in [&printed, &feedback, &folder.read("results.json")] {
        assert!(!text.contains(&SEED.to_string()[..10]), "{text}");
    }
    let mut lines = feedback.lines().skip_while(|line| !line.contains("It played"));
    let played = lines.next().unwrap().split_whitespace().nth(2).unwrap();
    let command = lines.next().unwrap().trim().strip_prefix("ttt ").unwrap();
    assert_eq!(folder.json(command)["move"], played);
}

#[test]
fn gradescope_shows_practice_marks_and_hides_the_final_ones() {
    let folder = course();
    let total = |flags| {
        folder.json(&format!("grade rubric.ron bot.lua {flags}"))["students"][0]["score"].clone()
    };
    let (practice, last) = (total("--practice"), total("--gradescope results.json"));
    let results: Value = serde_json::from_str(&folder.read("results.json")).unwrap();
    assert_eq!((&results["score"], &results["leaderboard"][0]["value"]), (&last, &practice));
    let practice = format!("{} out of 90", practice.as_f64().unwrap());
    assert_has(results["output"].as_str().unwrap(), &[&practice, "practice marks"]);
    let (shown, hidden): (Vec<_>, Vec<_>) =
        results["tests"].as_array().unwrap().iter().partition(|it| it["visibility"] == "visible");
    assert_eq!(shown.len(), 3);
    assert!(shown.iter().all(|it| it["score"].is_null() && !it.to_string().contains("examiner")));
    let sum: f64 = hidden.iter().filter_map(|it| it["score"].as_f64()).sum();
    assert!((sum - last.as_f64().unwrap()).abs() < 1e-6);
}

#[test]
fn a_public_file_does_not_take_the_place_of_a_hidden_one() {
    let folder = with_rubric(r#"staff: "staff/marking.ron","#, "Loads(marks: 1)");
    let hidden = r#"Positions(marks: 10, file: "positions.txt"),
        Score(marks: 10, against: "rival.lua", at_least: 0.5)"#;
    folder.write("staff/marking.ron", format!("Marking(seed: {SEED}, tests: [{hidden}])"));
    folder.write("staff/positions.txt", "=> b2").write("positions.txt", "=> any");
    folder
        .copy("players/alpha_beta.lua", "staff/rival.lua")
        .copy("players/first_free.lua", "rival.lua");
    assert_eq!(scores(&folder.json("grade rubric.ron first_free")["students"][0]), [1.0, 0.0, 0.0]);
}
