//! The `format` field, and what a run says.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::{Folder, assert_has};
use crate::{FIRST, class, rows, work};

#[test]
fn each_format_plays_the_games_that_it_announces() {
    for (fields, announced, games) in [
        ("format: RoundRobin", "Round robin of 6 entrants: 30 games.", 30),
        (r#"format: RoundRobin, size: 4, pieces: ["a", "b", "c"]"#, ": 120 games.", 120),
        ("format: Sample(tables: 3)", ": 18 games.", 18),
        ("format: Swiss(rounds: 3), games: 3", ": 36 games.", 36),
        (r#"format: Gauntlet(against: ["random", "blocker"])"#, "of 6 entrants: 24 games.", 24),
    ] {
        let folder = class(6, fields);
        assert_has(&folder.ttt("run class.ron --no-results").ok(), &[announced, "95% range"]);
        assert!(!folder.path("results").exists());
        let result = folder.json("run class.ron");
        assert_eq!((work(&result), rows(&result).len()), ([games, 0], 6), "{fields}");
        for row in rows(&result) {
            let [low, rating, high] =
                ["low", "rating", "high"].map(|key| row[key].as_f64().unwrap());
            assert!(low < rating && rating < high);
        }
        assert_eq!(folder.json("report results/class.db")["standings"], result["standings"]);
        let again = folder.json("run class.ron");
        assert_eq!((work(&again), &again["standings"]), ([0, games], &result["standings"]));
    }
}

#[test]
fn mistakes_in_a_format_are_located() {
    for (format, parts) in [
        ("Roundrobin", ["class.ron:1:31", "did you mean `RoundRobin`?"]),
        ("\"Knockout\"", ["no quotes", "format: Knockout"]),
        ("Swiss", ["Swiss needs `rounds`", "Swiss(rounds: 7)"]),
        ("Swiss(7)", ["class.ron:1:37", "Swiss(rounds: 7)"]),
        ("Swiss(round: 7)", ["class.ron:1:37", "did you mean `rounds`?"]),
        ("Swiss(rounds: 101)", ["class.ron:1:45", "from 1 to 100"]),
        ("Knockout(top: 4)", ["class.ron:1:40", "has no fields"]),
        (r#"Knockout, pieces: ["a", "b", "c"]"#, ["class.ron:1:31", "seats two at a table"]),
        (r#"Gauntlet(against: ["blocer"])"#, ["class.ron:1:51", "`blocker`"]),
        (r#"Gauntlet(against: ["human"])"#, ["class.ron:1:51", "only for bots"]),
        (r#"Playoff(from: "no.db", top: 2)"#, ["class.ron:1:31", "cannot read the results file"]),
    ] {
        let folder = class(3, &format!("format: {format}"));
        folder.ttt("run class.ron").refused(&parts);
        assert!(!folder.path("results").exists());
    }
}

#[test]
fn a_bot_that_fails_to_load_is_named_and_ranks_last() {
    for (format, fate, games) in
        [("RoundRobin", "forfeits", 8), ("Swiss(rounds: 2)", "is not paired", 0)]
    {
        let folder = class(4, &format!("format: {format}"));
        let ran = folder.write("class/broken.lua", "\nfunction move(").ttt("run class.ron");
        assert_has(&ran.err, &[&format!("broken fails to load, and {fate}"), "broken.lua:2"]);
        let result = folder.json("run class.ron");
        let last = &rows(&result)[4];
        assert_eq!((&last["name"], &last["forfeits"]), (&"broken".into(), &games.into()));
    }
}

#[test]
fn a_playoff_seeds_the_stored_bots_by_rank() {
    let folder = class(7, "format: RoundRobin, games: 10, seed: 1");
    let league = folder.json("run class.ron");
    std::fs::remove_dir_all(folder.path("class")).unwrap();
    folder.write("final.ron", r#"(format: Playoff(from: "results/class.db", top: 3))"#);
    let name = |place: usize| rows(&league)[place]["name"].as_str().unwrap();
    assert_has(&folder.ttt("run final.ron").ok(), &[&format!("{} has a bye", name(0)), "Final"]);
    let report = folder.json("report results/final.db");
    assert_eq!(report["bracket"][0][1]["players"], serde_json::json!([name(1), name(2)]));
    assert_eq!(report["bracket"][1][0]["winner"], rows(&report)[0]["name"]);
    assert!(!folder.ttt("run final.ron").err.contains("warning"));
    assert_has(
        &folder.ttt("run final.ron --steps 9000").err,
        &["not the playoff's", "9,000 steps"],
    );
    folder.ttt("run final.ron --results results/class.db").refused(&["this command reads it"]);
}

#[test]
fn a_level_knockout_says_what_settled_it() {
    let folder = Folder::new();
    folder.write("cup.ron", r#"(roster: ["minimax", "minimax"], format: Knockout, seed: 1)"#);
    assert_has(
        &folder.ttt("run cup.ron").ok(),
        &["2 games, or up to 8", "4.0 to 4.0, on a random tiebreak"],
    );
}

#[test]
fn repeats_are_pointed_out_and_narrow_nothing() {
    let folder = class(0, "format: RoundRobin, seed: 1");
    folder.write("class/a.lua", FIRST).write("class/b.lua", FIRST).write("class/c.lua", FIRST);
    let low =
        |games| rows(&folder.json(&format!("run class.ron --games {games}")))[0]["low"].clone();
    assert_eq!(low(2), low(20));
    assert_has(&folder.ttt("run class.ron --games 20").ok(), &["54 of the 60", "`opening: 2`"]);
}

#[test]
fn a_huge_round_robin_points_to_sample_before_it_starts() {
    let folder = class(120, r#"format: RoundRobin, size: 5, pieces: ["a", "b", "c"]"#);
    let mut command = folder.command("run class.ron --no-results --json --jobs 1");
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(child.stderr.take().unwrap()).lines();
    let said: String = lines.take(3).map(Result::unwrap).collect();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_has(&said, &["1,685,040 games", "Sample(tables: 40)"]);
}

#[test]
fn an_author_is_given_a_command_that_shows_the_first_forfeit() {
    let folder = class(0, r#"format: Gauntlet(against: ["random"])"#);
    folder.write("class/mine.lua", "function move() print('hello') error('oops') end");
    for (flags, kind) in [("", "ttt replay"), ("--no-results", "--only")] {
        let out = folder.ttt(&format!("run class.ron {flags}")).ok();
        assert_has(&out, &["mine, 2 forfeits (error): mine.lua:1: oops"]);
        let command = out.lines().find(|line| line.contains(kind)).unwrap();
        assert_has(&folder.ttt(&command.trim()[4..]).ok(), &["mine | hello", "forfeits (error)"]);
    }
}
