//! What the teacher does, and the work that comes out at the end.

use serde_json::{Value, json};

use crate::support::assert_has;
use crate::{BROKEN, Course, FIRST_FREE, LAST_FREE, column, own};

#[test]
fn the_teacher_manages_students_and_each_action_is_logged() {
    let mut course = Course::new("");
    course.submit("ada", FIRST_FREE);
    course.submit("bo", BROKEN);
    assert_eq!(
        column(&course.get("teacher", "class")["students"], "verdict"),
        ["passed".into(), "failed".into(), Value::Null]
    );
    let added = course.post("teacher", "class", json!({ "add": { "id": "id-di", "name": "Di" } }));
    course.learn("di", &added["link"]);
    assert_eq!(
        course
            .call(
                "teacher",
                "POST /api/class",
                json!({ "add": { "id": "id-di", "name": "Other" } })
            )
            .0,
        422
    );
    assert_eq!(course.get("di", "overview")["me"]["name"], "Di");

    course.post("di", "nickname", json!({ "name": "Rude" }));
    course.change(4, json!("reset_name"));
    assert_ne!(course.get("di", "overview")["me"]["nickname"], "Rude");
    assert_eq!(course.call("di", "POST /api/nickname", json!({ "name": "Rude" })).0, 422);
    course.change(4, json!("unlock_name"));
    assert_eq!(course.call("di", "POST /api/nickname", json!({ "name": "ada lovelace" })).0, 409);
    course.post("di", "nickname", json!({ "name": "Polite" }));
    course.submit("di", BROKEN);
    let renewed = course.change(4, json!("renew_link"));
    assert_eq!(course.call("di", "GET /api/overview", Value::Null).0, 401);
    course.learn("di", &renewed["link"]);

    for student in [1, 4] {
        course.change(student, json!({ "set_team": "red" }));
    }
    assert_eq!(course.get("di", "versions/1/files")["files"]["main.lua"], FIRST_FREE);
    assert_eq!(own(&course.settled("di"))["player"], 1);
    assert_eq!(column(&course.get("di", "versions")["versions"], "number"), [1, 2]);
    course.change(4, json!({ "set_team": "" }));
    assert_eq!(course.call("di", "GET /api/versions/1", Value::Null).0, 404);
    course.change(1, json!("remove"));
    assert_eq!(course.call("ada", "GET /api/overview", Value::Null).0, 401);
    assert_eq!(course.settled("di")["standings"], json!([]));
    let log = course.get("teacher", "class")["log"].to_string();
    assert_has(
        &log,
        &[
            "Added Di (id-di)",
            "Reset the ladder name of Di",
            "Moved to team red: Ada",
            "Removed Ada",
        ],
    );
}

#[test]
fn an_erased_student_is_gone_from_the_file() {
    let course = Course::new("");
    course
        .submit("ada", "function move(game) print('Lovelace', 'prints') return game.moves[1] end");
    course.submit("bo", LAST_FREE);
    course.wait("bo", "versions/2/games", |it| column(&it["games"], "id").len() == 2);
    course.change(1, json!("erase"));
    assert_eq!(column(&course.settled("bo")["standings"], "me"), [true]);
    for file in ["results/host.db", "results/host.db-wal"] {
        let bytes = std::fs::read(course.folder.path(file)).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        assert!(!text.contains("Lovelace") && !text.contains("id-ada"), "{file}");
        assert!(course.secrets.values().all(|secret| !text.contains(secret)));
    }
}

#[test]
fn an_import_takes_each_students_version_at_their_own_deadline() {
    let rubric = "Rubric(late: (per_day: 0.5), tests: [Loads(marks: 10)])";
    let mut course = Course::with_files(
        r#"due: "2099-01-01 12:00", time_zone: "Europe/Paris""#,
        &[("rubric.ron", rubric)],
    );
    course.folder.write(
        "more.csv",
        "id,name,team\nid-cy,Cy Twombly,red\nid-di,Di,red\nid-ed,Ed,\nid-fay,Fay,\n",
    );
    let invited = course.folder.json("invite more.csv");
    course.learn("di", &invited["students"][1]["link"]);
    course.learn("ed", &invited["students"][2]["link"]);
    for (who, source) in [("ada", FIRST_FREE), ("ada", BROKEN), ("di", FIRST_FREE)] {
        course.submit(who, source);
    }
    // Those came two hours ago, and the deadline was one hour ago.
    let sql = rusqlite::Connection::open(course.folder.path("results/host.db")).unwrap();
    sql.execute_batch("UPDATE versions SET at = at - 7200; UPDATE entries SET at = at - 7200")
        .unwrap();
    let paris = |hours| {
        (jiff::Timestamp::now() + jiff::SignedDuration::from_hours(hours))
            .in_tz("Europe/Paris")
            .unwrap()
            .strftime("%Y-%m-%d %H:%M")
            .to_string()
    };
    course.post("teacher", "class", json!({ "set_due": paris(-1) }));
    course.change(2, json!({ "set_extension": paris(2) }));
    let lateness = ["ada", "bo", "ed"]
        .map(|who| course.get(who, &course.submit(who, LAST_FREE))["version"]["is_late"].clone());
    assert_eq!(lateness, [true, false, true]);
    // The deadline that was set on the page outlasts a restart.
    course.start();

    let imported = course.folder.ttt("import results/host.db -o class");
    assert_has(&imported.err, &["nothing was submitted by Fay"]);
    assert_has(&imported.ok(), &["the class server"]);
    let bots = ["ada", "bo", "cy", "ed"]
        .map(|who| course.folder.read(&format!("class/id-{who}/main.lua")));
    assert_eq!(bots, [FIRST_FREE, LAST_FREE, FIRST_FREE, LAST_FREE]);
    let nickname = course.get("ada", "overview")["me"]["nickname"].clone();
    assert_has(
        &course.folder.read("class/names.csv"),
        &[&format!("id-ada,{}", nickname.as_str().unwrap())],
    );
    let marks = || {
        course.folder.ttt("grade rubric.ron class --csv marks.csv").ok();
        let mut sheet = csv::Reader::from_path(course.folder.path("marks.csv")).unwrap();
        let total = sheet.headers().unwrap().iter().position(|it| it == "marks").unwrap();
        Vec::from_iter(sheet.records().flatten().map(|row| format!("{} {}", &row[0], &row[total])))
    };
    assert_eq!(marks(), ["id-ada 10", "id-bo 10", "id-cy 10", "id-di 10", "id-ed 5"]);

    course.change(1, json!({ "set_extension": paris(2) }));
    course.change(2, json!({ "set_extension": "" }));
    course.folder.ttt("import results/host.db -o class").ok();
    assert_eq!(
        (course.folder.read("class/id-ada/main.lua"), marks()[1].as_str()),
        (LAST_FREE.into(), "id-bo 5")
    );
}

#[test]
fn a_version_that_is_entered_again_after_the_deadline_is_late() {
    let course = Course::new(r#"due: "2099-01-01""#);
    let [first, _] = [FIRST_FREE, LAST_FREE].map(|source| course.submit("ada", source));
    let sql = rusqlite::Connection::open(course.folder.path("results/host.db")).unwrap();
    sql.execute_batch("UPDATE versions SET at = 1; UPDATE entries SET at = 1").unwrap();
    course.post("teacher", "class", json!({ "set_due": "2001-01-01" }));
    course.post("ada", &format!("{first}/enter"), Value::Null);
    let versions = &course.get("ada", "versions")["versions"];
    assert_eq!(
        [column(versions, "is_late"), column(versions, "was_entered_on_time")],
        [[true, false], [false, true]]
    );
    assert_eq!(course.get("teacher", "class")["students"][0]["is_late"], true);

    sql.execute_batch("UPDATE students SET submissions = 2000").unwrap();
    assert_eq!(course.call("ada", "POST /api/versions", crate::draft(FIRST_FREE)).0, 422);
    course.change(1, json!("renew_allowance"));
    course.submit("ada", FIRST_FREE);
}

#[test]
fn inviting_again_keeps_the_ids_and_the_teams_that_were_set_on_the_page() {
    let course = Course::new("");
    let roster = "Name,Username,Email,Team\nAda,id-ada,a@x.edu,Red\nBo,id-bo,b@x.edu,red\nCy,id-cy,c@x.edu,-\n";
    assert_has(
        &course.folder.write("r.csv", roster).ttt("invite r.csv").ok(),
        &["Team Red shares one bot: Ada and Bo."],
    );
    course.change(2, json!({ "set_team": "blue" }));
    assert_has(&course.folder.ttt("invite r.csv").ok(), &["Team blue has only Bo."]);
    course
        .folder
        .write("r.csv", format!("{roster}Di,,d@x.edu,\n"))
        .ttt("invite r.csv")
        .refused(&["line 5: Di has no id"]);
}
