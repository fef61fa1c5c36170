//! Resuming, reusing, shards, and files that are refused.

use std::fs;
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::support::{Folder, assert_has};
use crate::{FIRST, RANDOM, class, rows, sql, work};

/// Starts a run, and waits until it has stored more than `games`. `None` if it ends first.
fn run_past(folder: &Folder, games: u64) -> Option<(Child, u64)> {
    let mut command = folder.command("run class.ron --jobs 2");
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while child.try_wait().unwrap().is_none() {
        let report = folder.ttt("report results/class.db --json");
        let report = serde_json::from_str::<serde_json::Value>(&report.out).unwrap_or_default();
        if let Some(stored) = report["games"].as_u64().filter(|&stored| stored > games) {
            return Some((child, stored));
        }
    }
    None
}

#[test]
fn a_run_that_is_killed_again_and_again_ends_as_an_undisturbed_one() {
    for format in ["RoundRobin, games: 12", "Swiss(rounds: 7), games: 12"] {
        let folder = class(8, &format!("format: {format}, seed: 3"));
        folder.write("class/slow.lua", format!("for _ = 1, 1e6 do end\n{RANDOM}"));
        let thinks = "function move(game) for _ = 1, 3e5 do end return game.moves[1] end";
        folder.write("class/thinks.lua", thinks).write("class/thinks too.lua", thinks);
        let whole = folder.json("run class.ron --no-results --log whole.jsonl");
        let (mut stored, mut kills) = (0, 0);
        for pause in 0..20 {
            // Every other run is killed while it starts.
            let mut early = folder.command("run class.ron");
            let mut early = early.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
            sleep(Duration::from_millis(2 * pause));
            early.kill().unwrap();
            early.wait().unwrap();
            let Some((mut child, now)) = run_past(&folder, stored) else { break };
            child.kill().unwrap();
            child.wait().unwrap();
            (stored, kills) = (now, kills + 1);
        }
        let resumed = folder.json("run class.ron --log resumed.jsonl");
        assert!(kills > 0 && work(&resumed)[1] >= stored);
        assert_eq!((&resumed["standings"], &resumed["run"]), (&whole["standings"], &1.into()));
        assert_eq!(folder.read("resumed.jsonl"), folder.read("whole.jsonl"));
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_explained_and_the_run_goes_on_later() {
    let folder = class(10, "format: RoundRobin, games: 40, seed: 1");
    let stopped = folder.ttt_after("trap '' XFSZ; ulimit -f 300", "run class.ron");
    stopped.refused(&["make room on the disk"]);
    assert_eq!(folder.log_text("run class.ron"), folder.log_text("run class.ron --no-results"));
}

#[test]
fn only_games_that_could_differ_are_played_again() {
    let folder = class(4, "format: RoundRobin");
    folder.write("class/team/main.lua", "require 'part'").write("class/team/part.lua", RANDOM);
    let run = |flags: &str| folder.json(&format!("run class.ron {flags}"));
    let first = run("--log first.jsonl");
    assert_eq!(work(&first), [20, 0]);
    folder.write("class/team/part.lua", FIRST);
    assert_eq!(work(&run("")), [8, 12]);
    folder.write("class/new.lua", RANDOM);
    assert_eq!(work(&run("")), [10, 20]);
    fs::remove_file(folder.path("class/bot1.lua")).unwrap();
    folder.write("class/names.csv", "name,label\nbot2,Zoë\n");
    let fewer = run("--log reused.jsonl");
    assert_eq!((work(&fewer), rows(&fewer).len()), ([0, 20], 5));
    let afresh = folder.log_text(&format!("run class.ron --no-results --seed {}", first["seed"]));
    assert_eq!(folder.read("reused.jsonl"), afresh);
    assert_eq!(work(&run("--games 4")), [20, 20]);
    for change in ["--size 4", "--steps 99999", "--opening 1", "--pieces a,b", "--seed 1"] {
        assert_eq!(work(&run(change)), [20, 0], "{change}");
    }
    assert_eq!(folder.json("report results/class.db --run 1")["standings"], first["standings"]);
    assert_eq!(folder.log_text("replay results/class.db --run 1"), folder.read("first.jsonl"));
    folder.ttt("replay results/class.db --run 1 --verify").ok();
    folder.ttt("report results/class.db --run 11").refused(&["holds 10 runs"]);
}

#[test]
fn a_game_that_the_watchdog_ended_is_played_again_in_a_new_run() {
    let folder = class(2, "format: RoundRobin, limits: (steps: 1e15, cpu_seconds: 0.05)");
    folder.write("class/loop.lua", "function move() while true do end end");
    assert_has(&folder.ttt("run class.ron").ok(), &["4 forfeits (clock, not reproducible)"]);
    let again = folder.json("run class.ron");
    assert_eq!((work(&again), &again["run"]), ([4, 2], &2.into()));
    assert_eq!(folder.json("replay results/class.db --run 1 --verify")["rules_only"], 4);
}

#[test]
fn jobs_and_shards_change_no_byte_of_the_log() {
    let folder = class(5, "format: RoundRobin, opening: 1, seed: 9");
    let whole = folder.log_text("run class.ron --no-results --jobs 1");
    assert_eq!(folder.log_text("run class.ron --results eight.db --jobs 8"), whole);
    let played =
        [1, 2, 3].map(|it| work(&folder.json(&format!("run class.ron --shard {it}/3")))[0]);
    assert_eq!(played, [7, 7, 6]);

    let partial = folder.ttt("merge results/class.2-of-3.db -o all.db");
    assert_eq!(partial.status, Some(1));
    assert_has(&partial.err, &["shards 1 and 3 of 3 are missing"]);
    let merged =
        folder.json("merge results/*-of-3.db results/class.1-of-3.db -o all.db --log all.jsonl");
    assert_eq!((&merged["duplicates"], &merged["run"]), (&7.into(), &1.into()));
    assert_eq!(folder.read("all.jsonl"), whole);
    let after = folder.json("run class.ron --results all.db");
    assert_eq!((work(&after), &after["standings"]), ([0, 20], &merged["standings"]));
}

#[test]
fn shards_that_cannot_be_are_refused() {
    let folder = class(3, "format: RoundRobin");
    folder.ttt("run class.ron --shard 1/2").refused(&["needs a seed"]);
    folder.ttt("run class.ron --shard 0/2").refused(&["I from 1 to N"]);
    folder.ttt("run class.ron --shard 1/2 --seed 1").ok();
    folder.ttt("run class.ron --shard 2/2 --seed 2").ok();
    folder.ttt("merge results/*.db -o all.db").refused(&["different runs", "seeds are 1 and 2"]);
    folder.write("class/bot2.lua", FIRST).ttt("run class.ron --shard 2/2 --seed 1").ok();
    folder.ttt("merge results/*.db -o all.db").refused(&["bot2 differs"]);
    folder.ttt("merge results/*.db -o results/class.1-of-2.db").refused(&["reads it"]);
    assert!(!folder.path("all.db").exists());
    let swiss = class(4, "format: Swiss(rounds: 2), seed: 1");
    swiss.ttt("run class.ron --shard 1/2").refused(&["depends on the results"]);
}

#[test]
fn a_file_that_is_refused_is_left_as_it_was() {
    let folder = class(6, "format: RoundRobin");
    folder.ttt("run class.ron").ok();
    let good = fs::read(folder.path("results/class.db")).unwrap();
    folder.write("text.db", "rank,name\n").write("cut.db", &good[..good.len() / 2]);
    sql(&folder, "other.db", "CREATE TABLE runs (x)");
    for (file, change) in [
        ("newer.db", "PRAGMA user_version = 3"),
        ("game.db", "UPDATE games SET account = replace(account, 'a1', 'a2')"),
        ("bot.db", "UPDATE texts SET json = replace(json, 'random', 'floor')"),
    ] {
        sql(folder.write(file, &good), file, change);
    }
    for (file, reason) in [
        ("text.db", "not a results file"),
        ("other.db", "another program's database"),
        ("newer.db", "newer version"),
        ("cut.db", "damaged"),
        ("game.db", "damaged"),
        ("bot.db", "damaged"),
    ] {
        let before = fs::read(folder.path(file)).unwrap();
        for command in ["run class.ron --results", "report", "replay", "merge -o out.db"] {
            folder.ttt(&format!("{command} {file}")).refused(&[file, reason]);
        }
        assert_eq!(fs::read(folder.path(file)).unwrap(), before);
    }
    for command in [
        "run class.ron --log results/class.db",
        "run class.ron --results class/bot1.lua",
        "report results/class.db -o results/class.db",
        "replay results/class.db --log results/class.db",
        "replay results/class.db --player bot1 --export results/class.db",
    ] {
        folder.ttt(command).refused(&["this command reads it"]);
    }
    assert_eq!(fs::read(folder.path("results/class.db")).unwrap(), good);
}

#[test]
fn a_file_in_use_can_be_read_but_not_run_into() {
    let folder = class(3, "format: RoundRobin, games: 1_000_000_000");
    let thinks = format!(
        "{FIRST} local own = move function move(g) for _ = 1, 1e5 do end return own(g) end"
    );
    (1..=3).for_each(|bot| _ = folder.write(&format!("class/bot{bot}.lua"), &thinks));
    let (mut child, _) = run_past(&folder, 0).unwrap();
    let second = folder.ttt("run class.ron --games 2");
    child.kill().unwrap();
    child.wait().unwrap();
    second.refused(&["in use by another run"]);
    assert_has(&folder.ttt("report results/class.db").ok(), &["Run 1 of 1", "Games are missing"]);
}

/// The samples were written by another build, so its stored forms and this one's have the same hashes.
#[test]
fn stored_games_are_reused_and_stored_shards_merge_with_new_ones() {
    let folder = Folder::new();
    folder.copy("tests/formats/2", ".");
    for name in ["grid", "ultimate", "words"] {
        let again = folder.json(&format!("run {name}.ron --results {name}.db"));
        assert_eq!((work(&again)[0], &again["run"]), (0, &1.into()), "{name}");
    }
    folder.ttt("run grid.ron --shard 2/2 --results second.db").ok();
    assert_eq!(folder.json("merge first.db second.db -o all.db")["complete"], true);
    assert_eq!(folder.log_text("replay all.db"), folder.log_text("replay grid.db"));
    assert_eq!(folder.json("replay export.db")["games"].as_array().unwrap().len(), 6);
}
