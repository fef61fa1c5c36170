//! A program as a rubric's opponent.

use serde_json::json;

use super::support::Folder;
use super::{alive, folder, player, started};

fn write_rubric(folder: &Folder, rules: &str, against: &str) {
    let test = format!("Score(marks: 10, against: {against}, games: 4, from: 0, at_least: 1)");
    folder.write("rubric.ron", format!("({rules} tests: [{test}])"));
}

/// The engine and `first_free` both take the first legal cell.
#[test]
fn it_gives_the_marks_that_its_twin_in_lua_does() {
    for (protocol, rules) in [("codingame", ""), ("gomocup", "size: 7, in_a_row: 5, opening: 2,")] {
        let folder = folder();
        // A student's file of this name is not the opponent.
        folder.write(&format!("{protocol}.lua"), "error('not this one')");
        let marks = |against: &str| {
            write_rubric(&folder, rules, against);
            let graded = folder.json("grade rubric.ron first_free blocker --allow-programs");
            [0, 1].map(|student| graded["students"][student]["score"].as_f64().unwrap())
        };
        assert_eq!(marks(&player(protocol, "")), marks("\"first_free\""));
        assert!(!started(&folder).is_empty() && alive(&folder) == 0);
    }
}

#[test]
fn it_needs_the_flag_and_no_submission_is_run() {
    let (folder, engine) = (folder(), player("codingame", ""));
    write_rubric(&folder, "", &engine);
    folder.ttt("grade rubric.ron random").refused(&["rubric.ron:1:", "--allow-programs"]);
    folder.ttt(&format!("grade rubric.ron {engine} --allow-programs")).refused(&["no external"]);
    folder.ttt("handout").ok();
    write_rubric(&folder, "opening: 2,", &engine);
    folder.ttt("grade rubric.ron random --allow-programs").refused(&["express an opening"]);
    assert!(started(&folder).is_empty());
}

#[test]
fn one_that_fails_gives_nobody_marks() {
    let (folder, grade) = (folder(), "grade rubric.ron random --allow-programs --json");
    write_rubric(&folder, "size: 5,", &player("gomocup", "banner_die"));
    folder.ttt(grade).refused(&["the opponent fails to load"]);
    write_rubric(&folder, "", &player("codingame", "die 1"));
    let ran = folder.ttt(grade);
    let graded: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!((ran.status, &graded["students"][0]["score"]), (Some(1), &json!(null)));
    assert_eq!(graded["failed_opponents"][0]["forfeit"]["reason"], "crash");
}
