//! What every kind of report must say, and that none is left half-written.

use serde_json::json;

use crate::support::{Folder, assert_has};
use crate::{FIRST, class, rows, sql};

const FILES: [&str; 4] = ["r.html", "r.md", "r.csv", "pages/bot1.html"];

/// The terminal's table and each of `FILES`.
fn reports(folder: &Folder) -> Vec<String> {
    let write = |file: &str| {
        let flags = if file.contains('/') { "--each pages".into() } else { format!("-o {file}") };
        folder.ttt(&format!("report results/class.db {flags}")).ok();
        folder.read(file)
    };
    FILES.map(write).into_iter().chain([folder.ttt("report results/class.db").ok()]).collect()
}

#[test]
fn every_report_of_an_unfinished_run_says_so() {
    for (fields, left, planned) in [
        ("format: RoundRobin, games: 10", 7, "60 games."),
        ("format: Knockout", 0, "6 games or more."),
        ("size: 4, in_a_row: 3, games: 8", 2, "8 games."),
    ] {
        let folder = class(4, fields);
        folder.ttt("run class.ron --results results/class.db").ok();
        assert!(reports(&folder).iter().all(|report| !report.contains("not finished")));
        sql(&folder, "results/class.db", &format!("DELETE FROM schedule WHERE place >= {left}"));
        for report in reports(&folder) {
            assert_has(&report, &["not finished", &format!("count {left} of its {planned}")]);
        }
        assert_eq!(folder.read("r.csv").matches(",false,").count(), 4);
        folder.ttt("report results/class.db -o r.json").ok();
        assert_has(&folder.read("r.json"), &["\"complete\": false", "\"planned_games\""]);
    }
}

#[test]
fn a_fixed_opponent_that_fails_is_named_above_the_standings() {
    for (source, says, forfeits) in [
        ("function move() end", "staff forfeited 4 of its 4 games (illegal)", 4),
        ("function move(", "staff fails to load", 0),
    ] {
        let folder = class(2, r#"format: Gauntlet(against: ["staff.lua", "random"])"#);
        let ran = folder.write("staff.lua", source).ttt("run class.ron").ok();
        for report in reports(&folder).iter().chain([&ran]) {
            let above = report.split_once("Rank ").map_or(&**report, |(above, _)| above);
            assert_has(above, &[&format!("The fixed opponent {says}")]);
            assert_has(report, &["1500 is the rating of random"]);
        }
        for command in ["run class.ron", "report results/class.db"] {
            let result = folder.json(command);
            let [failed] = &result["failed_opponents"].as_array().unwrap()[..] else { panic!() };
            assert_eq!((&failed["name"], &failed["forfeits"]), (&"staff".into(), &forfeits.into()));
            assert_eq!(result["zero_point"], json!({"rating": 1500.0, "players": ["random"]}));
        }
    }
}

#[test]
fn a_bot_that_always_forfeits_changes_no_rating_in_a_gauntlet() {
    let folder =
        class(2, r#"format: Gauntlet(against: ["random", "blocker"]), games: 10, seed: 1"#);
    let ratings = || {
        let result = folder.json("run class.ron");
        let rating = |row: &serde_json::Value| row["rating"].as_f64().map(f64::round);
        rows(&result).iter().map(rating).collect::<Vec<_>>()
    };
    folder.write("class/first.lua", FIRST);
    let mut expected = ratings();
    expected.push(None);
    folder.write("class/broken.lua", "function move() end");
    assert_eq!(ratings(), expected);
    assert_has(&folder.ttt("run class.ron").ok(), &["1500 is the mean of random and blocker"]);
}

#[cfg(unix)]
#[test]
fn a_report_that_cannot_be_written_leaves_the_old_one() {
    let folder = class(24, "format: Swiss(rounds: 1)");
    folder.ttt("run class.ron").ok();
    for file in FILES.into_iter().chain(["r.json"]) {
        folder.write(file, "old");
        let flags = if file.contains('/') { "--each pages".into() } else { format!("-o {file}") };
        let ran = folder
            .ttt_after("trap '' XFSZ; ulimit -f 1", &format!("report results/class.db {flags}"));
        ran.refused(&[file]);
        assert_eq!(folder.read(file), "old");
    }
    let command = "report results/class.db -o r.html";
    folder.ttt(command).ok();
    let old = folder.read("r.html");
    folder
        .ttt_after("trap '' XFSZ; ulimit -f 1", &format!("{command} --private"))
        .refused(&["r.html"]);
    assert_eq!(folder.read("r.html"), old);
}
