//! Submitting, checks, practice marks and test games.

use std::io::{Cursor, Read};

use serde_json::{Value, json};

use crate::support::assert_has;
use crate::{BROKEN, Course, FIRST_FREE, LAST_FREE, column, draft};

fn entered(course: &Course, who: &str) -> Vec<Value> {
    column(&course.get(who, "versions")["versions"], "is_entered")
}

#[test]
fn the_newest_version_that_passes_is_entered_and_any_can_be_again() {
    let course = Course::new("");
    let [first, _, broken] =
        [FIRST_FREE, LAST_FREE, BROKEN].map(|source| course.submit("ada", source));
    assert_eq!(entered(&course, "ada"), [false, true, false]);
    let problem = &course.get("ada", &broken)["findings"]["problems"][0];
    assert_eq!(
        (&problem["file"], &problem["line"], &problem["kind"]),
        (&"main.lua".into(), &2.into(), &"error".into())
    );
    assert_eq!(course.call("ada", &format!("POST /api/{broken}/enter"), Value::Null).0, 422);
    course.post("ada", &format!("{first}/enter"), Value::Null);
    assert_eq!(entered(&course, "ada"), [true, false, false]);
    assert_eq!(course.get("ada", &format!("{first}/download")), FIRST_FREE);
}

#[test]
fn submit_takes_a_file_a_folder_or_a_zip_and_remembers_the_link() {
    let course = Course::new(r#"due: "2001-01-01 12:00""#);
    let folder = &course.folder;
    folder.write("bad.lua", BROKEN).write("bot/main.lua", "move = require 'lib.pick'");
    folder.write("bot/lib/pick.lua", "return function(game) return game.moves[1] end");
    course.ttt("ada", "submit bad.lua").refused(&["personal link", "--link"]);
    course
        .ttt("ada", "submit bad.lua --link http://127.0.0.1:1/")
        .refused(&["not a personal link"]);
    course
        .ttt(
            "ada",
            &format!("submit bad.lua --link {}", course.link("ada").replace("link/", "link/0")),
        )
        .refused(&["no such link"]);

    let failed = course.ttt("ada", &format!("submit bad.lua --json --link {}", course.link("ada")));
    let said: Value = serde_json::from_str(&failed.out).unwrap();
    assert_eq!((failed.status, &said["version"], &said["ok"]), (Some(1), &1.into(), &false.into()));
    assert_eq!((&said["late"], &said["problems"][0]["line"]), (&true.into(), &2.into()));
    assert_has(&course.ttt("ada", "submit bot").ok(), &["Version 2: ok", "It is entered", "Late"]);

    let (_, _, zip) = course.exchange("GET /api/versions/2/download", &course.headers("ada"), b"");
    let mut module = String::new();
    zip::ZipArchive::new(Cursor::new(&zip))
        .unwrap()
        .by_name("lib/pick.lua")
        .unwrap()
        .read_to_string(&mut module)
        .unwrap();
    assert_eq!(module, folder.read("bot/lib/pick.lua"));
    folder.write("again.zip", &zip);
    assert_has(&course.ttt("ada", "submit again.zip").ok(), &["Version 3: ok"]);
    assert_eq!(course.exchange("POST /api/uploads/a%20b.zip", &course.headers("ada"), &zip).0, 200);
    assert_eq!(course.get("ada", "versions/4/files"), course.get("ada", "versions/2/files"));
    let (status, _, refusal) =
        course.exchange("POST /api/uploads/bot.lua", &course.headers("ada"), b"%PDF-1.7");
    assert_eq!(status, 422);
    assert_has(&String::from_utf8(refusal).unwrap(), &["bot.lua cannot be used", "plain text"]);
    course.settled("ada");
    assert_has(&course.ttt("ada", "ladder").ok(), &["you"]);
}

#[test]
fn practice_marks_are_those_of_grade_and_the_staff_file_is_never_read() {
    let rubric = r#"Rubric(staff: "staff.ron", tests: [Loads(marks: 3), Score(marks: 7, against: "random", from: 0.1, at_least: 0.95)])"#;
    let files = [("rubric.ron", rubric), ("staff.ron", "not RON"), ("bot.lua", FIRST_FREE)];
    let mut course = Course::with_files(r#"rubric: "rubric.ron""#, &files);
    let version = course.submit("ada", FIRST_FREE);
    let marks = |course: &Course| {
        course.wait("ada", &version, |it| it["feedback"].is_string())["version"]["marks"].clone()
    };
    let graded = course.folder.ttt("grade rubric.ron bot.lua --practice").ok();
    assert_has(&graded, &[&marks(&course).as_str().unwrap().replace(" of ", " out of ")]);

    course.folder.write("rubric.ron", "Rubric(tests: [Loads(marks: 4)])");
    course.start();
    assert_eq!(marks(&course), "4 of 4");
}

#[test]
fn a_test_shows_ones_own_prints_errors_and_steps_and_counts_for_nothing() {
    let course = Course::new(r#"bosses: ["blocker"]"#);
    let earlier =
        course.submit("ada", "function move(game) print('earlier') return game.moves[1] end");
    let opponent = course.get("ada", &earlier)["version"]["id"].clone();
    let (_, played) = course.test(
        "ada",
        "function move(game)\n print('<b>') return game.moves[9] end",
        json!({ "opponent": opponent, "seat": 1 }),
    );
    assert_has(&played.to_string(), &["<b>", "earlier", "Your version 1"]);
    assert_eq!(
        (&played["problem"]["kind"], &played["game"]["places"]),
        (&"illegal".into(), &json!([2, 1]))
    );

    let slow = "local function slow() for _ = 1, 1000 do end end\nfunction move(game) slow() return game.moves[1] end";
    let (test, profile) = course.test("ada", slow, Value::Null);
    assert_eq!(
        (&profile["functions"][0]["name"], &profile["lines"][0]["line"]),
        (&"slow".into(), &1.into())
    );
    assert_has(course.get("ada", &format!("{test}/profile")).as_str().unwrap(), &["Flame graph"]);

    let view = course.post("ada", "games", json!({ "draft": draft(FIRST_FREE), "seat": 1 }));
    let update = course.post(
        "ada",
        &format!("games/{}", view["id"].as_str().unwrap()),
        json!({ "version": 0, "action": "advance" }),
    );
    assert_eq!(update["change"]["extend"]["tail"]["moves"][0]["move"], "a1");
    assert_eq!(entered(&course, "ada"), [true]);
    assert!(!course.folder.path("results/record.json").exists());
}
