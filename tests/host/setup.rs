//! `host.ron`, and the sheet of links.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::Value;

use crate::support::{Folder, assert_has};
use crate::{ROSTER, column};

#[test]
fn a_mistake_in_host_ron_is_located() {
    let folder = Folder::new();
    folder.ttt("host").refused(&["host.ron", "ttt init"]);
    folder.write("rubric.ron", "Rubric(size: 4, tests: [Loads(marks: 1)])");
    for (fields, expected) in [
        (r#"boses: []"#, "did you mean `bosses`?"),
        (r#"roster: ["random"]"#, "go in `bosses`"),
        (r#"due: "1 March""#, "2027-03-01 17:00"),
        (r#"time_zone: "Paris""#, "Europe/Paris"),
        (r#"rubric: "rubrik.ron""#, "rubric.ron"),
        (r#"rubric: "rubric.ron""#, "the same rules"),
        (r#"handout: "none.md""#, "cannot read"),
        (r#"bosses: ["human"]"#, "a boss is a bot"),
        (r#"without: ["wins"], bosses: ["win_or_block"]"#, "the rules withhold"),
        (r#"bosses: ["codingame:command=true"]"#, "no external program can play here"),
    ] {
        folder
            .write("host.ron", format!("Host({fields})"))
            .ttt("host --port 0")
            .refused(&["host.ron:1:", expected]);
    }
    assert!(!folder.path("results").exists());
}

#[test]
fn a_public_address_without_tls_is_warned_of() {
    let folder = Folder::new();
    folder
        .write("host.ron", "Host()")
        .ttt("host --url https://a.example/class/")
        .refused(&["no path"]);
    let mut command = folder.command("host --port 0 --url http://bots.example.edu");
    let mut server = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let said = BufReader::new(server.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    server.kill().unwrap();
    server.wait().unwrap();
    assert_has(&said, &["plain HTTP", "copy their link"]);
}

#[test]
fn inviting_again_loses_no_link() {
    let folder = Folder::new();
    folder.write("roster.csv", ROSTER).ttt("invite roster.csv").refused(&["no host.ron"]);
    folder
        .write("host.ron", "Host()")
        .ttt("invite roster.csv -o roster.csv")
        .refused(&["this command reads it"]);
    folder.ttt("invite roster.csv -o host.ron/links.csv").refused(&["cannot write"]);
    let first = folder.json("invite roster.csv -o links.csv");
    let links = column(&first["students"], "link");
    assert!(first["teacher_link"].is_string() && links.iter().all(Value::is_string));

    folder.write("roster.csv", format!("{ROSTER}id-di,=Di\n"));
    let second =
        folder.json("invite roster.csv -o links.csv --renew id-bo --url https://a.example");
    assert_eq!(column(&second["students"], "id"), ["id-ada", "id-cy", "id-di", "id-bo"]);
    assert_eq!(
        (&second["students"][0]["link"], &second["teacher_link"]),
        (&Value::Null, &Value::Null)
    );
    let sheet = folder.read("links.csv");
    let has = |link: &Value| {
        sheet.contains(&format!(
            "https://a.example/#{}",
            link.as_str().unwrap().split('#').nth(1).unwrap()
        ))
    };
    assert_eq!(
        [&links[0], &links[1], &second["students"][3]["link"]].map(has),
        [true, false, true]
    );
    assert_has(&sheet, &["id-di,'=Di,https"]);
    folder.ttt("invite --renew nobody").refused(&["no student has the id nobody"]);
}
