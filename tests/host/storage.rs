//! `host.db` through kills, full disks, backups and versions of ttt.

use std::fs;

use serde_json::Value;

use crate::support::{Folder, assert_has};
use crate::{BROKEN, Course, FIRST_FREE, LAST_FREE, column, draft, own};

#[test]
fn an_acknowledged_upload_outlives_a_kill() {
    let mut course = Course::new(r#"bosses: ["random"]"#);
    for round in 0..5 {
        course.post("ada", "versions", draft(&format!("{FIRST_FREE} -- {round}")));
        course.start();
    }
    course.wait("ada", "ladder", |it| own(it)["player"] == 5 && own(it)["rank"] == 1);
    course.wait("ada", "versions", |it| column(&it["versions"], "verdict") == ["passed"; 5]);
}

#[test]
fn an_import_checks_what_the_server_has_not() {
    let mut course = Course::new("");
    for source in [FIRST_FREE, LAST_FREE, BROKEN] {
        course.submit("ada", source);
    }
    course.kill();
    let sql = rusqlite::Connection::open(course.folder.path("results/host.db")).unwrap();
    sql.execute_batch("UPDATE versions SET checked_for = NULL, has_passed = 0 WHERE id > 1")
        .unwrap();
    course.folder.ttt("import results/host.db -o class").ok();
    assert_eq!(course.folder.read("class/id-ada/main.lua"), LAST_FREE);
}

#[cfg(unix)]
#[test]
fn a_full_disk_refuses_uploads_and_loses_none() {
    let mut course = Course::new("");
    let mut shell = std::process::Command::new("sh");
    let script = "trap '' XFSZ; ulimit -f 2000; exec \"$0\" host --port 0 --jobs 1 --json";
    course.start_as(
        shell.args(["-c", script, crate::support::TTT]).current_dir(course.folder.path("")),
    );
    let large = draft(&format!("{FIRST_FREE} --{}", "x".repeat(200_000)));
    let statuses =
        Vec::from_iter((0..15).map(|_| course.call("ada", "POST /api/versions", large.clone()).0));
    let kept = statuses.iter().filter(|&&status| status == 200).count();
    assert!(kept > 0 && statuses.last() == Some(&503), "{statuses:?}");
    assert_has(
        course.get("teacher", "class")["system_error"].as_str().unwrap(),
        &["make room on the disk"],
    );
    course.start();
    course.wait("ada", "versions", |it| column(&it["versions"], "verdict") == vec!["passed"; kept]);
}

#[test]
fn a_backup_is_taken_while_it_runs_and_can_take_its_place() {
    let mut course = Course::new("");
    course.submit("ada", FIRST_FREE);
    course.folder.ttt("host --port 0").refused(&["another ttt host"]);
    course.folder.write("other.db", fs::read(course.folder.path("results/host.db")).unwrap());
    for taken in ["results/host.db", "roster.csv", "other.db"] {
        course.folder.ttt(&format!("host --backup {taken}")).refused(&["not an earlier backup"]);
    }
    for _ in 0..2 {
        course.folder.ttt("host --backup backups/monday.db").ok();
    }
    course.submit("ada", LAST_FREE);
    course.kill();
    fs::remove_dir_all(course.folder.path("results")).unwrap();
    course
        .folder
        .write("results/host.db", fs::read(course.folder.path("backups/monday.db")).unwrap());
    course.start();
    assert_eq!(column(&course.get("ada", "versions")["versions"], "is_entered"), [true]);
}

#[test]
fn a_file_that_is_foreign_or_newer_is_left_alone() {
    let folder = Folder::new();
    folder.write("host.ron", "Host()").ttt("invite --teacher").ok();
    let sql = rusqlite::Connection::open(folder.path("results/host.db")).unwrap();
    sql.pragma_update(None, "user_version", 99).unwrap();
    drop(sql);
    for (bytes, reason) in [
        (fs::read(folder.path("results/host.db")).unwrap(), "newer version"),
        (b"text".into(), "not a class server's"),
    ] {
        folder.write("results/host.db", &bytes).ttt("host --port 0").refused(&["host.db", reason]);
        assert_eq!(fs::read(folder.path("results/host.db")).unwrap(), bytes);
    }
}

#[test]
fn a_database_of_format_1_opens_whole() {
    let mut course = Course::new("");
    course.kill();
    fs::remove_dir_all(course.folder.path("results")).unwrap();
    course.folder.copy("tests/formats/host-1", ".");
    course.folder.write("results/host.db", fs::read(course.folder.path("host.db")).unwrap());
    course.start();
    course.learn("teacher", &course.folder.json("invite --teacher")["teacher_link"]);
    let class = course.get("teacher", "class");
    assert_eq!(column(&class["students"], "entered"), [1, 1, 1]);
    assert_eq!(column(&class["students"], "marks"), ["10 of 10"; 3]);
    assert_has(
        &class.to_string(),
        &["\"team\":\"red\"", "\"extension\":\"2099-02-01 12:00 CET\"", "Froze the ladder"],
    );
    assert_eq!(column(&course.get("teacher", "ladder")["standings"], "games"), [2, 2]);
    assert_eq!(course.get("teacher", "versions/2")["findings"]["problems"][0]["line"], 2);
    assert_ne!(course.get("teacher", "versions/1")["version"]["rating"], Value::Null);
    assert_has(&course.get("teacher", "replays/1").to_string(), &["a1", "hello"]);
    course.folder.ttt("import results/host.db -o class").ok();
    assert_eq!(course.folder.read("class/id-bo/main.lua"), LAST_FREE);
}

#[test]
fn a_ledger_of_format_2_is_read_and_written_as_it_was() {
    let folder = Folder::new();
    folder.copy("tests/formats/host-1", ".");
    let ledger = |class| {
        serde_json::from_str::<Value>(&folder.read(&format!("{class}/.ttt-import.json"))).unwrap()
    };
    let stored = ledger("class");
    assert_eq!(
        column(&folder.json("import host.db -o class")["students"], "change"),
        ["unchanged"; 2]
    );
    folder.ttt("import host.db -o again").ok();
    assert_eq!(ledger("again"), stored);
}
