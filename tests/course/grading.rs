//! `ttt grade`, and a rubric's mistakes.

use serde_json::Value;

use crate::downloads::{RTF, bot, files, zip};
use crate::support::{Folder, assert_has};

/// A starter and a rubric with a test of each skill, as the first release's kit had.
pub fn with_kit() -> Folder {
    let tests = r#"Loads(marks: 10), NeverForfeits(marks: 10),
        TakesWins(marks: 15, from: 0.5), Blocks(marks: 15, from: 0.5),
        Score(marks: 20, against: "random", from: 0.5, at_least: 0.8),
        Score(marks: 15, against: "blocker", from: 0.2, at_least: 0.5), NeverLoses(marks: 15)"#;
    let folder = with_rubric("seed: 1,", tests);
    folder.copy("src/games/grid/starter.lua", "my_bot.lua").write("practice.ron", "Match()");
    folder
}

pub fn with_rubric(fields: &str, tests: &str) -> Folder {
    let folder = Folder::new();
    folder.write("rubric.ron", format!("Rubric({fields}\n  tests: [\n    {tests}\n])"));
    folder
}

pub fn graded(folder: &Folder, paths: &str) -> Vec<Value> {
    folder.json(&format!("grade rubric.ron {paths}"))["students"].as_array().unwrap().clone()
}

pub fn scores(student: &Value) -> Vec<f64> {
    student["tests"].as_array().unwrap().iter().map(|it| it["score"].as_f64().unwrap()).collect()
}

#[test]
fn each_skill_earns_its_own_marks() {
    let students = graded(&with_kit(), "my_bot.lua win_or_block strategist minimax");
    let passed = |student: &Value| -> String {
        let tests = student["tests"].as_array().unwrap().iter();
        tests.map(|test| if test["status"] == "passed" { 'y' } else { 'n' }).collect()
    };
    // Loads, never forfeits, takes wins, blocks, two scores, never loses.
    let (starter, blocker) = (passed(&students[0]), passed(&students[1]));
    assert!(starter.starts_with("yyyn") && starter.ends_with('n'), "{starter}");
    assert!(blocker.starts_with("yyyy") && blocker.ends_with('n'), "{blocker}");
    assert!(students[2..].iter().all(|it| it["score"] == 100.0 && it["max_score"] == 100.0));
    assert_has(&students[1]["flags"].to_string(), &["the example win_or_block"]);
}

#[test]
fn part_marks_rise_evenly_between_the_thresholds() {
    // Whoever starts wins, so the share is exactly a half.
    let test = |scale| format!("Score(marks: 10, against: \"first_free\", games: 3, {scale}),");
    let scales =
        ["at_least: 0.5", "at_least: 0.51", "from: 0.2, at_least: 1", "from: 0.5, at_least: 1"];
    let folder = with_rubric("", &scales.map(test).concat());
    let student = &graded(&folder, "first_free")[0];
    assert_eq!((scores(student), &student["score"]), (vec![10.0, 0.0, 3.75, 0.0], &13.75.into()));
    assert_has(
        student["tests"][1]["output"].as_str().unwrap(),
        &["won 2, drew 0 and lost 2", "a1 b1 c1 a2 b2 c2 a3"],
    );
}

#[test]
fn a_mark_depends_on_no_name_classmate_or_local_file() {
    let (home, school) = (with_kit(), with_kit());
    let source = home.read("my_bot.lua");
    home.write("players/random.lua", "function move() end");
    school.write("in/17/x.lua", &source).write("in/16.lua", bot(1)).ttt("import in -o class").ok();
    school.write("work.zip", zip(&files([("mine/bot.lua", source.as_bytes())])));
    let expected = scores(&graded(&home, "my_bot.lua --jobs 1")[0]);
    for (paths, at) in
        [("class", 1), ("'class/*' --jobs 3", 1), ("class/names.csv class/17", 0), ("work.zip", 0)]
    {
        assert_eq!(scores(&graded(&school, paths)[at]), expected, "{paths}");
    }
    home.write("rubric.ron", home.read("rubric.ron").replace("seed: 1", "seed: 200"));
    assert_ne!(scores(&graded(&home, "my_bot.lua")[0]), expected);
}

#[test]
fn a_bare_opponent_is_the_one_that_the_binary_carries() {
    let test = |against| format!("Score(marks: 1, against: \"{against}\", at_least: 1),");
    let folder = with_rubric("", &(test("first_free") + &test("players/first_free.lua")));
    let last_free = "function move(game) return game.moves[#game.moves] end";
    folder.write("players/first_free.lua", last_free).write("bot.lua", bot(0));
    let tests = &graded(&folder, "bot.lua")[0]["tests"];
    assert_has(tests[0]["output"].as_str().unwrap(), &["a1 b1 c1 a2 b2 c2 a3"]);
    assert_ne!(tests[0]["output"], tests[1]["output"]);
    folder.write("players/first_free.lua", "oops");
    folder
        .ttt("grade rubric.ron bot.lua")
        .refused(&["rubric.ron:3:", "the opponent fails to load"]);
}

#[test]
fn unbeaten_earns_never_losing() {
    let folder = with_rubric("", "NeverLoses(marks: 5, positions: 20)");
    let student = &graded(&folder, "strategist")[0];
    assert_eq!(scores(student), [5.0]);
    assert_has(
        student["tests"][0]["output"].as_str().unwrap(),
        &["that was tried", "20 positions", "40 games"],
    );
}

#[test]
fn a_forfeit_is_shown_with_its_line_and_is_no_way_to_miss_nothing() {
    let folder = with_kit();
    folder.write("bot.lua", "function move(game)\n  if #game.history > 1 then error('oops') end\n  return game.moves[1]\nend");
    assert_eq!(
        scores(&graded(&folder, "bot.lua -o feedback")[0]),
        [10.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]
    );
    let feedback = folder.read("feedback/bot.txt");
    assert_has(&feedback, &["bot: 10 out of 100", "forfeited 40 of 40"]);
    assert_eq!(feedback.matches("bot.lua:2: oops").count(), 1, "{feedback}");
    let again = feedback.lines().find_map(|line| line.trim().strip_prefix("ttt ")).unwrap();
    assert_has(&folder.ttt(again).ok(), &["oops"]);
}

#[test]
fn the_watchdog_s_forfeits_are_flagged_and_end_the_games_early() {
    let limits = "limits: (steps: 1e12, cpu_seconds: 0.05),";
    let folder =
        with_rubric(limits, "Loads(marks: 1), NeverForfeits(marks: 1), NeverLoses(marks: 1)");
    folder
        .write("a.lua", "function move() while true do end end")
        .write("b.lua", "while true do end");
    let students = graded(&folder, "a.lua b.lua");
    assert_eq!([scores(&students[0]), scores(&students[1])], [[1.0, 0.0, 0.0], [0.0; 3]]);
    for student in students {
        assert_has(&student["flags"].to_string(), &["`clock` ended a game twice"]);
    }
}

#[test]
fn a_series_longer_than_the_trial_games_goes_on_from_them() {
    let score = "Score(marks: 100, against: \"random\", games: 60, from: 0, at_least: 1),";
    let [alone, shared] = ["", "NeverForfeits(marks: 1)"].map(|other| {
        graded(&with_rubric("", &format!("{score} {other}")), "random_pick")[0]["tests"].clone()
    });
    assert_eq!(alone[0], shared[0]);
    assert_eq!(shared[1]["output"], "It forfeited none of 80 games.\n");
}

#[test]
fn more_games_are_played_only_while_the_marks_are_in_doubt() {
    let score =
        r#"Score(marks: 100, against: "random", max_games: 2000, from: 0.4, at_least: 0.8)"#;
    let games = |folder: &Folder, bot| -> u64 {
        let output = graded(folder, bot)[0]["tests"][0]["output"].clone();
        let counts = output.as_str().unwrap().split([' ', ',', ':']).flat_map(str::parse::<u64>);
        counts.take(3).sum()
    };
    let folder = with_rubric("", score);
    let [clear, close] = ["strategist", "adaptive:level=1"].map(|bot| games(&folder, bot));
    assert!((20..400).contains(&clear) && (1000..=2000).contains(&close), "{clear} {close}");

    // A game takes it three to five million steps.
    let slow =
        "function move(game) for _ = 1, 1e6 do end return game.moves[math.random(#game.moves)] end";
    let folder = with_rubric("max_steps: 60_000_000,", score);
    assert!((4..=20).contains(&games(folder.write("slow.lua", slow), "slow.lua")));
    assert_has(&folder.ttt("grade rubric.ron slow.lua").ok(), &["steps ran out"]);

    // Two trial games and two against its opponent cost 12 million steps, whatever the budget.
    let slow = "for _ = 1, 3e6 do end function move(game) return game.moves[1] end";
    let score = r#"Score(marks: 10, against: "strategist", at_least: 0.5)"#;
    for (millions, expected) in [(1, 2), (19, 4), (20, 6), (24, 6), (31, 8)] {
        let folder = with_rubric(&format!("max_steps: {millions}_000_000,"), score);
        assert_eq!(games(folder.write("slow.lua", slow), "slow.lua"), expected, "{millions}");
    }
}

#[test]
fn check_takes_a_student_s_zip() {
    let folder = Folder::new();
    folder.write("good.zip", zip(&files([("mine/BOT.LUA.txt", bot(1).as_bytes())])));
    folder.write("bad.zip", zip(&files([("bot.lua", RTF.as_bytes())])));
    assert_eq!(folder.json("check good.zip")["bots"][0]["name"], "good");
    let ran = folder.ttt("check good.zip bad.zip");
    assert_eq!(ran.status, Some(1));
    assert_has(&ran.out, &["good: ok", "rich text (RTF)"]);
}

#[test]
fn check_accounts_for_all_of_an_imported_class() {
    let folder = Folder::new();
    folder.write("in/ada.lua", "function move() end").write("in/bo.lua", RTF);
    folder.ttt("import in -o class").ok();
    assert_has(&folder.ttt("check class").out, &["ttt ask class", "rich text", "0 ok, 2 failed"]);
}

#[test]
fn a_rubric_s_mistakes_are_located() {
    for (fields, tests, parts) in [
        ("", "Lodes(marks: 1)", ["rubric.ron:3:5", "did you mean `Loads`"]),
        ("", "Loads(mark: 1)", ["rubric.ron:3:11", "did you mean `marks`"]),
        ("", "Loads", ["rubric.ron:3:5", "Loads needs `marks`"]),
        ("", "Loads(marks: -1)", ["rubric.ron:3:18", "from 0 to 10,000"]),
        ("", "Blocks(marks: 1, at_least: 80)", ["rubric.ron:3:32", "write 0.8"]),
        ("", "Blocks(marks: 1, from: 0.9, at_least: 0.8)", ["rubric.ron:3:28", "below 0.8"]),
        ("", "Score(marks: 1, against: \"random\")", ["rubric.ron:3:5", "needs `at_least`"]),
        ("", "Score(marks: 1, against: \"mine\")", ["rubric.ron:3:31", "give its path"]),
        ("", "Score(marks: 1, against: \"human\")", ["rubric.ron:3:31", "no opponent"]),
        ("", "Loads(marks: 1) Blocks(marks: 1)", ["rubric.ron:3:", "comma"]),
        ("", "", ["rubric.ron:2:10", "no tests"]),
        ("game: \"words\",", "Blocks(marks: 1)", ["rubric.ron:3:5", "word game"]),
        ("sise: 4,", "Loads(marks: 1)", ["rubric.ron:1:8", "did you mean `size`"]),
        ("roster: [],", "Loads(marks: 1)", ["rubric.ron:1:8", "go in its tests"]),
    ] {
        let folder = with_rubric(fields, tests);
        folder.write("players/mine.lua", bot(1)).ttt("grade rubric.ron centre").refused(&parts);
    }
}

#[test]
fn bad_paths_and_outputs_are_refused_and_nothing_is_lost() {
    let (folder, book) = (with_kit(), "ID,Bot\nmy_bot,\n");
    folder.write("book.csv", book).write("marks.csv", "earlier");
    let (starter, graded) = (folder.read("my_bot.lua"), "rubric.ron my_bot.lua");
    for (arguments, message) in [
        ("my_bot.lua rubric.ron".into(), "is a bot, not a rubric"),
        ("practice.ron my_bot.lua".into(), "a match is for ttt run"),
        (format!("{graded} --csv marks.xlsx"), "marks.csv"),
        ("rubric.ron my_bat.lua".into(), "did you mean"),
        ("rubric.ron work.zip".into(), "no such file"),
        (format!("{graded} --csv my_bot.lua"), "this command reads it"),
        (format!("{graded} --csv marks.csv --gradescope marks.csv"), "two outputs"),
        (format!("{graded} centre --gradescope results.json"), "one submission"),
        (
            format!("{graded} --csv marks.csv --gradebook book.csv --column Bat"),
            "did you mean `Bot`",
        ),
        (format!("{graded} --gradebook book.csv --column Bot --filled book.csv"), "reads it"),
    ] {
        folder.ttt(&format!("grade {arguments}")).refused(&[message]);
    }
    let kept = ["my_bot.lua", "book.csv", "marks.csv"].map(|name| folder.read(name));
    assert_eq!(kept, [&starter, book, "earlier"]);
}

#[test]
fn a_book_in_the_rules_file_does_not_leave_a_rubric_with_no_opening() {
    let folder = with_rubric(r#"rules: "ttt.ron","#, "Loads(marks: 1)");
    folder.write("ttt.ron", r#"Rules(openings: "book.txt")"#).write("book.txt", "a1 b2");
    folder.ttt("grade rubric.ron random").refused(&["ttt.ron:1:", "opening: 2"]);
    folder.write("rubric.ron", folder.read("rubric.ron").replace("rules:", "opening: 2, rules:"));
    assert_has(&folder.ttt("grade rubric.ron random").ok(), &["2 random moves"]);
}
