//! Files are written whole, for the right readers, and say when their run is not finished.

use serde_json::{Value, json};

use crate::support::{Folder, assert_has};
use crate::{class, sql};

#[cfg(unix)]
#[test]
fn an_output_that_cannot_be_finished_leaves_the_old_one() {
    let folder = class(12, "format: RoundRobin, seed: 1");
    folder.ttt("run class.ron").ok();
    for (command, file) in [
        ("report results/class.db -o", "out.html"),
        ("report results/class.db -o", "out.json"),
        ("replay results/class.db --log", "replay.jsonl"),
        ("run class.ron --no-results --log", "run.jsonl"),
        ("words -o", "words.txt"),
    ] {
        folder.write(&format!("out/{file}"), "the old one");
        let ran = folder.ttt_after("trap '' XFSZ; ulimit -f 2", &format!("{command} out/{file}"));
        ran.refused(&[file]);
        assert_eq!(folder.read(&format!("out/{file}")), "the old one");
    }
    assert_eq!(
        folder.path("out").read_dir().unwrap().count(),
        5,
        "a temporary file was left behind"
    );
}

#[cfg(unix)]
#[test]
fn files_with_source_or_seeds_are_the_owner_s_alone() {
    use std::os::unix::fs::PermissionsExt;
    let folder = class(3, "format: RoundRobin, seed: 1");
    for (command, file) in [
        ("run class.ron", "results/class.db"),
        ("run class.ron --shard 1/1", "results/class.1-of-1.db"),
        ("merge results/class.1-of-1.db -o all.db", "all.db"),
        ("replay all.db --player bot1 --export bot1.db", "bot1.db"),
        ("run class.ron --log run.jsonl", "run.jsonl"),
        ("replay all.db --log replay.jsonl", "replay.jsonl"),
    ] {
        folder.ttt_after("umask 022", command).ok();
        assert_eq!(folder.path(file).metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
    folder.ttt_after("umask 022", "report all.db --each new/pages").ok();
    assert_eq!(folder.path("new/pages").metadata().unwrap().permissions().mode() & 0o777, 0o700);
}

#[test]
fn every_reading_of_an_unfinished_run_says_so() {
    let folder = class(4, "format: RoundRobin, seed: 1");
    folder.ttt("run class.ron").ok();
    assert!(folder.log("replay results/class.db").iter().all(|it| it.get("complete").is_none()));
    for (shard, complete) in [("2/3", json!(false)), ("1/1", Value::Null)] {
        let log = folder.log(&format!("run class.ron --shard {shard}"));
        assert!(!log.is_empty() && log.iter().all(|it| it["complete"] == complete));
    }
    sql(&folder, "results/class.db", "DELETE FROM schedule WHERE place >= 2");
    for name in ["bot1", "bot2", "bot3", "bot4"] {
        folder.ttt(&format!("replay results/class.db --player {name} --export {name}.db")).ok();
    }
    for file in ["results/class.db", "bot1.db", "bot2.db", "bot3.db", "bot4.db"] {
        let verified = folder.ttt(&format!("replay {file} --verify"));
        assert_eq!(verified.status, Some(1));
        assert_has(&verified.out, &["not finished: it has 2 of its 12 games"]);
        assert_eq!(folder.json(&format!("replay {file}"))["complete"], false);
    }
    let marks = folder.log("replay results/class.db").into_iter().map(|it| it["complete"].clone());
    assert_eq!(Value::from_iter(marks), json!([false, false]));

    sql(&folder, "results/class.db", "DELETE FROM schedule");
    folder.ttt("replay results/class.db --log none.jsonl").refused(&["not finished"]);
    assert!(!folder.path("none.jsonl").exists());
}

#[test]
fn stored_prints_are_cut_and_can_be_had_again() {
    let folder = class(0, "format: RoundRobin, seed: 1, games: 4000");
    let chatty = "function move(game)
          for line = 1, math.random(40) == 1 and 400 or 0 do print('a line of thought', line) end
          return game.moves[1]
        end";
    folder.write("class/a.lua", chatty).write("class/b.lua", crate::FIRST);
    folder.ttt("run class.ron").ok();
    let games = folder.log("replay results/class.db");
    let costliest = games.iter().max_by_key(|it| it["steps"][0].as_u64()).unwrap();
    let show = |flags| folder.ttt(&format!("replay results/class.db {} {flags}", costliest["id"]));
    let (stored, whole) = (show("").ok(), show("--all-prints").ok());
    assert_has(&stored, &["thought\t1\n", "[cut off here]", "thought\t400\n", "--all-prints"]);
    assert!(!stored.contains("thought\t200\n"));
    assert!(whole.contains("thought\t200\n") && !whole.contains("cut off"));
    show("--verify").ok();
}

#[test]
fn the_same_word_game_is_a_repeat() {
    let folder = Folder::new();
    let bot =
        |words: &str| format!("function move(game) return ({{ {words} }})[#game.found + 1] end");
    folder.write("a.lua", bot("'tea', 'sea'")).write("b.lua", bot("'tea'")).write(
        "words.ron",
        r#"(roster: ["a.lua", "b.lua"], format: RoundRobin, game: "words", letters: ["tea", "rsn", "oil"], games: 100)"#,
    );
    assert_eq!(folder.json("run words.ron")["repeats"], 98);
    let compared = folder.ttt("compare a.lua b.lua --match words.ron").out;
    assert_has(&compared, &["the games only repeat", "Leave --letters out"]);
}
