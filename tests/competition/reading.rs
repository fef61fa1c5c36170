//! `replay` and `report`, and the files of earlier releases.

use std::fs;

use crate::support::{Folder, assert_has};
use crate::{RANDOM, class, rows, sql};

/// Bots whose source, prints and errors each hold a secret.
fn secretive_class(fields: &str, answer: &str) -> Folder {
    let folder = class(0, &format!("format: RoundRobin, seed: 1, {fields}"));
    for (name, last) in [("ada", answer), ("bob", answer), ("cy", "error('cy-error')")] {
        let source =
            format!("-- {name}-source\nfunction move(game) print('{name}-print') {last} end");
        folder.write(&format!("class/{name}.lua"), source);
    }
    folder.write("class/di.lua", "di-source").ttt("run class.ron").ok();
    folder
}

const ANY_CELL: &str = "return game.moves[math.random(#game.moves)]";

#[test]
fn replay_lists_and_shows_games() {
    let folder = secretive_class("", ANY_CELL);
    let listed = |flags: &str| {
        folder.json(&format!("replay results/class.db {flags}"))["games"]
            .as_array()
            .unwrap()
            .clone()
    };
    assert_eq!(listed(""), folder.log("run class.ron"));
    let counts = ["--player ada", "--forfeits", "--player cy --forfeits", "--player cy --losses"];
    assert_eq!(counts.map(|flags| listed(flags).len()), [6, 10, 4, 4]);
    assert_has(&folder.ttt("replay results/class.db").ok(), &["cy forfeits (error, line 2)"]);

    let game = listed("").into_iter().find(|game| game["forfeits"][0].is_null()).unwrap();
    let shown =
        folder.ttt(&format!("replay results/class.db {}", &game["id"].as_str().unwrap()[..8])).ok();
    let moves = shown.lines().filter_map(|line| Some(line.split_once(" plays ")?.1));
    assert_eq!(serde_json::json!(moves.collect::<Vec<_>>()), game["moves"]);
    assert_has(&shown, &["ada | ada-print", "bob | bob-print"]);
    folder.ttt("replay results/class.db --player adda").refused(&["did you mean `ada`?"]);
    folder.ttt("replay results/class.db xyz").refused(&["no game `xyz`"]);
}

#[test]
fn an_export_has_one_entrant_s_work_and_verifies() {
    let words = "if #game.found == 0 and os.clock() < 0.001 then local b = game.board \
        for r = 1, 4 do for c = 1, 3 do for _, w in ipairs {b[r][c] .. b[r][c + 1], b[r][c + 1] .. b[r][c]} do \
        if game:is_word(w) then return w end end end end end";
    for (fields, answer, games) in [
        ("opening: 1", ANY_CELL, 6),
        (r#"size: 4, in_a_row: 3, pieces: ["a", "b", "c"]"#, ANY_CELL, 18),
        (r#"game: "words""#, words, 6),
    ] {
        let folder = secretive_class(fields, answer);
        for name in ["cy", "bob", "ada"] {
            folder.ttt(&format!("replay results/class.db --player {name} --export own.db")).ok();
            let verified = folder.json("replay own.db --verify");
            assert_eq!((&verified["games"], &verified["rules_only"]), (&games.into(), &0.into()));
        }
        let bytes = String::from_utf8_lossy(&fs::read(folder.path("own.db")).unwrap()).into_owned();
        assert_has(&bytes, &["ada-source", "ada-print"]);
        for secret in ["bob-source", "bob-print", "cy-source", "cy-print", "cy-error", "di-source"]
        {
            assert!(!bytes.contains(secret), "{secret}");
        }
        folder.ttt("replay results/class.db --verify").ok();
        folder.ttt("report own.db").refused(&["only the games of ada"]);
        folder.ttt("run class.ron --results own.db").refused(&["export"]);
        folder.ttt("replay own.db --player ada --export results/class.db").refused(&["exists"]);
    }
}

#[test]
fn verify_names_the_first_move_that_differs() {
    let folder = class(0, "format: RoundRobin");
    folder.write("class/a.lua", crate::FIRST).write("class/b.lua", crate::FIRST);
    folder.ttt("run class.ron").ok();
    folder.ttt("replay results/class.db --player a --export a.db").ok();
    for (file, games) in [("results/class.db", "2 of 2"), ("a.db", "2 of 2")] {
        sql(&folder, file, "UPDATE games SET account = replace(account, 'c1 a2 b2', 'c3 c2 b2')");
        let ran = folder.ttt(&format!("replay {file} --verify"));
        assert_eq!(ran.status, Some(1));
        assert_has(&ran.out, &["(a vs b): move 3 is stored as c3, but is now c1.", games]);
    }
}

#[test]
fn a_person_s_games_are_stored_but_never_reused() {
    let folder = Folder::new();
    for typed in ["b2\nb3\nc3\n", "b2\nc2\nc3\n"] {
        folder.ttt_typing("play human first_free --results mine.db", typed).ok();
    }
    let third =
        |run| folder.json(&format!("replay mine.db --run {run}"))["games"][0]["moves"][2].clone();
    assert_eq!([third(1), third(2)], ["b3", "c2"]);
    assert_eq!(folder.json("replay mine.db --verify")["games"], 1);
}

#[test]
fn names_stay_text_in_reports() {
    let names = ["=1+1", "Zoë, \"Z\"", "<b>a|b</b>", "x'); DROP TABLE games; --"];
    let roster = names.map(|name| format!("(player: \"bot.lua\", name: {name:?})")).join(", ");
    let folder = Folder::new();
    folder
        .write("bot.lua", RANDOM)
        .write("class.ron", format!("(roster: [{roster}], format: RoundRobin)"));
    let result = folder.json("run class.ron");
    for kind in ["csv", "json", "md"] {
        folder.ttt(&format!("report results/class.db -o out.{kind}")).ok();
    }
    let table = folder.read("out.csv");
    let mut table = csv::Reader::from_reader(table.strip_prefix('\u{feff}').unwrap().as_bytes());
    let lines: Vec<_> = table.records().map(Result::unwrap).collect();
    assert_eq!(lines.len(), names.len());
    for (line, row) in lines.iter().zip(rows(&result)) {
        let name = row["name"].as_str().unwrap().replace('=', "'=").replace("; --", ";' --");
        assert_eq!((&line[1], line[8].parse().ok()), (name.as_str(), row["points"].as_f64()));
    }
    let report: serde_json::Value = serde_json::from_str(&folder.read("out.json")).unwrap();
    assert_eq!(report["standings"], result["standings"]);
    assert_has(&folder.read("out.md"), &[r"| &lt;b&gt;a\|b&lt;/b&gt; |"]);
    folder.ttt("report results/class.db -o out.xlsx").refused(&[".csv", ".md"]);
}

/// These files are never made again: each later release must read them as they are.
#[test]
fn files_of_format_1_are_read() {
    let folder = Folder::new();
    folder.copy("tests/formats", ".");
    for (run, expected) in [(1, "1-run-1"), (2, "1-run-2"), (3, "1-run-3")] {
        let log = folder.log_text(&format!("replay 1.db --run {run}"));
        assert_eq!(log, folder.read(&format!("{expected}.jsonl")));
        folder.ttt(&format!("replay 1.db --run {run} --verify")).ok();
        let report = folder.json(&format!("report 1.db --run {run}"));
        assert_eq!(
            (&report["complete"], &report["games"]),
            (&true.into(), &log.lines().count().into())
        );
    }
}

#[test]
fn shards_of_format_1_merge_and_its_exports_are_read() {
    let folder = Folder::new();
    folder.copy("tests/formats/1-parts", ".");
    assert_eq!(folder.json("merge first.db second.db -o all.db")["complete"], true);
    for name in ["all", "export"] {
        let log = folder.log_text(&format!("replay {name}.db"));
        assert_eq!(log, folder.read(&format!("{name}.jsonl")));
        folder.ttt(&format!("replay {name}.db --verify")).ok();
    }
}

#[test]
fn a_shard_of_engine_1_that_is_played_again_says_why_and_still_merges() {
    let folder = Folder::new();
    folder.copy("tests/formats/1-parts", ".");
    let again = "play random blocker --games 4 --seed 1 --shard 2/2 --results second.db";
    assert_has(&folder.ttt(again).err, &["run 1 of second.db is of engine version 1"]);
    assert!(!folder.ttt(again).err.contains("engine"));
    let merge = "merge first.db second.db -o all.db";
    folder.ttt(merge).refused(&["engine versions are 1 and 2", "--run N"]);
    folder.ttt(&format!("{merge} --run 1")).ok();
    assert_eq!(folder.log_text("replay all.db"), folder.read("all.jsonl"));
    assert_has(&folder.ttt("merge second.db -o all.db").err, &["is of engine version 1"]);
}

#[test]
fn namesakes_are_told_apart() {
    let folder = class(3, "format: RoundRobin");
    folder.write("class/names.csv", "name,label\nbot1,Sam Lee\nbot2,Sam Lee\nbot3,Zoë Ng\n");
    assert_has(
        &folder.ttt("run class.ron").ok(),
        &["Sam Lee (bot1)", "Sam Lee (bot2)", "Zoë Ng  "],
    );
    let replay = |name| folder.ttt(&format!("replay results/class.db --player '{name}'"));
    replay("sam lee").refused(&["did you mean `Sam Lee (bot1)` or `Sam Lee (bot2)`?"]);
    assert_eq!(replay("Sam Lee (bot2)").ok(), replay("bot2").ok());
}

/// A stored game has the seeds of its opening and its letter grid, and is dealt again when it is
/// read. So a change to dealing must keep the old way for the engines before it.
#[test]
fn stored_games_are_dealt_as_they_were() {
    let (folder, mut logs) = (Folder::new(), String::new());
    folder.copy("tests/formats/1-dealt.db", "dealt.db");
    for run in 1..=5 {
        logs += &folder.log_text(&format!("replay dealt.db --run {run}"));
        for game in folder.read("log.jsonl").lines() {
            let game: serde_json::Value = serde_json::from_str(game).unwrap();
            folder.ttt(&format!("replay dealt.db --run {run} {}", game["id"])).ok();
        }
        assert_eq!(folder.json(&format!("report dealt.db --run {run}"))["complete"], true);
    }
    assert_eq!(logs, folder.copy("tests/formats/1-dealt.jsonl", "then").read("then"));
}

#[test]
fn games_of_another_engine_are_held_to_the_rules_alone() {
    use sha2::{Digest, Sha256};
    let folder = class(2, "format: RoundRobin, seed: 1");
    folder.ttt("run class.ron").ok();
    let file = rusqlite::Connection::open(folder.path("results/class.db")).unwrap();
    let query = "SELECT json FROM texts JOIN runs ON setup = hash";
    let text: String = file.query_row(query, [], |row| row.get(0)).unwrap();
    let mut setup: serde_json::Value = serde_json::from_str(&text).unwrap();
    setup["engine"] = 0.into();
    let hash = |text: String| format!("{:x}", Sha256::digest(text));
    let (text, key) = (setup.to_string(), hash(setup.to_string()));
    let mut change =
        format!("INSERT INTO texts VALUES ('{key}', '{text}'); UPDATE runs SET setup = '{key}';");
    for (entry, id) in setup["roster"].as_array().unwrap().iter().zip(1..) {
        let parts =
            [&setup["terms"], &entry["brain"], &entry["name"]].map(|it| it.as_str().unwrap());
        change += &format!(
            "UPDATE players SET hash = '{}' WHERE id = {id};",
            hash(format!("0 1 {}", parts.join(" ")))
        );
    }
    file.execute_batch(&change).unwrap();
    assert_has(
        &folder.ttt("replay results/class.db --verify").ok(),
        &["engine version 0", "rules only"],
    );
    file.execute_batch(
        "UPDATE games SET account = replace(account, '\"moves\":\"', '\"moves\":\"z9 ')",
    )
    .unwrap();
    assert_has(&folder.ttt("replay results/class.db --verify").out, &["move 1 is illegal"]);
}

/// Every cell of a board, over and over. A person who types these takes the first that is free.
fn every_cell(side: u8) -> Vec<String> {
    let row = move |row| (b'a'..b'a' + side).map(move |col| format!("{}{row}\n", char::from(col)));
    (1..=side).flat_map(row).cycle().take(2000).collect()
}

#[test]
fn games_against_a_level_that_follows_a_person_verify() {
    let folder = Folder::new();
    for (flags, typed) in [
        ("adaptive:level=7", every_cell(3).concat()),
        ("adaptive:level=7 adaptive:level=5 --size 4 --in-a-row 3", every_cell(4).concat()),
        ("adaptive:level=7 --game words", ".\n".repeat(4)),
    ] {
        let command = format!("play human {flags} --games 4 --seed 1 --results h.db");
        let said = ["0 won, 0 drawn, 1 lost. It goes down to level 6", "plays at level 6"];
        assert_has(&folder.ttt_typing(&command, &typed).ok(), &said);
        folder.ttt("replay h.db --player adaptive:level=7 --export own.db").ok();
        let last = folder.json("replay h.db")["games"][3]["id"].as_str().unwrap().to_owned();
        for (chosen, games) in [("h.db", 4), (&format!("h.db {last}"), 1), ("own.db", 4)] {
            let found = folder.json(&format!("replay {chosen} --verify"));
            let counts = ["games", "rules_only", "differing"].map(|key| found[key].clone());
            assert_eq!(counts, [games, 0, 0], "{flags}: {chosen}");
        }
    }
}

#[test]
fn games_in_which_a_person_took_moves_back_verify() {
    let folder = Folder::new();
    let typed = format!("e5\ne4\nundo\n{}", every_cell(5).concat());
    for seed in 1..=4 {
        let command = format!("play human mcts:playouts=4000 --size 5 --in-a-row 4 --seed {seed}");
        assert_has(
            &folder.ttt_typing(&format!("{command} --results h.db"), &typed).ok(),
            &["Taken back"],
        );
        assert_has(&folder.ttt("replay h.db --verify").ok(), &["Verified 1 game: none differs"]);
    }
}
