//! `ttt init` and `ttt handout`, and that a kit works as it stands. `benches/kits.py` measures its marks.

use std::fs;
use std::io::Read;
use std::sync::LazyLock;

use crate::downloads::{bot, files, zip};
use crate::grading::graded;
use crate::support::{Folder, assert_has};

/// A copy of the 3x3 kit, at `path` in a new folder.
fn kit_at(path: &str) -> Folder {
    static KIT: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
        let folder = Folder::new();
        let names = folder.json("init .")["files"].as_array().unwrap().clone();
        let names = names.iter().map(|name| name.as_str().unwrap());
        names.map(|name| (name.into(), folder.read(name))).collect()
    });
    let folder = Folder::new();
    KIT.iter().for_each(|(name, text)| _ = folder.write(&format!("{path}/{name}"), text));
    folder
}

/// What a student has after unpacking `ttt handout`, and the names of its files.
fn handed_out(course: &Folder) -> (Folder, Vec<String>) {
    course.ttt("handout -o kit.zip").ok();
    let mut zip = zip::ZipArchive::new(fs::File::open(course.path("kit.zip")).unwrap()).unwrap();
    let (home, mut names) = (Folder::new(), Vec::new());
    for index in 0..zip.len() {
        let (mut file, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        names.push(file.name().unwrap().to_string());
        home.write(&names[index], bytes);
    }
    (home, names)
}

#[test]
fn the_handout_s_commands_and_the_competition_work_for_each_game() {
    for rules in [
        "--game ultimate --tiebreak most_boards --steps 1e6",
        "--size 5x4 --in-a-row 3 --pieces 'X,\",🙂' --gravity --without position",
        "--game words --size 3",
        "--game words --word-list list.txt --letters cat,ore --double-word a1",
    ] {
        let course = Folder::new();
        course.write("list.txt", "cat\ncar\nrat\nore\ncore\ncare\nate\n");
        course.ttt(&format!("init . {rules}")).ok();
        let (home, _) = handed_out(&course);
        let handout = home.read("HANDOUT.md");
        assert!(!handout.replace("{ row", "").contains('{'), "{handout}");
        assert_eq!(handout.contains("position:play"), rules.contains("ultimate"), "{handout}");
        let example =
            handout.split("Add your own, as `").nth(1).and_then(|it| it.split('`').next());
        home.write("positions.txt", example.unwrap_or_default());
        let commands =
            handout.lines().filter_map(|line| line.strip_prefix("| `ttt ")?.split_once('`'));
        let commands: Vec<_> = commands.map(|(it, _)| it.replace("human", "random")).collect();
        assert!(commands.len() >= 6);
        for command in commands {
            let ran = home.ttt(&command);
            assert!(ran.status == Some(0) || ran.out.contains("Tested"), "{command}: {ran:?}");
        }
        for student in ["ada", "bo", "cy"] {
            course.write(&format!("class/{student}.lua"), course.read("my_bot.lua"));
        }
        course.write(
            "competition.ron",
            course.read("competition.ron").replace("margin: 15", "margin: 200"),
        );
        let standings = course.json("run competition.ron")["standings"].clone();
        assert!(
            standings.as_array().unwrap().iter().all(|row| row["forfeits"] == 0),
            "{standings}"
        );
    }
}

#[test]
fn marks_rise_with_skill_and_practice_foretells_them() {
    let (folder, bots) = (kit_at("."), "random my_bot.lua win_or_block strategist");
    folder.write("staff/marking.ron", "Marking(seed: 7391046218833017265)");
    let [practice, last] = ["--practice", ""].map(|flag| {
        let students = graded(&folder, &format!("{bots} {flag}"));
        Vec::from_iter(students.iter().map(|it| it["score"].as_f64().unwrap()))
    });
    assert!(last.is_sorted() && last[1] <= 25.0 && last[2] < 80.0 && last[3] >= 90.0, "{last:?}");
    assert!(practice.iter().zip(&last).all(|(a, b)| (a - b).abs() <= 5.0), "{practice:?} {last:?}");
}

#[test]
fn a_changed_bot_gets_the_competition_a_new_seed() {
    let folder = kit_at(".");
    folder.write(
        "competition.ron",
        folder.read("competition.ron").replace("margin: 15", "margin: 200"),
    );
    folder.write("class/ada.lua", bot(1)).write("class/bo.lua", bot(2));
    let [first, again] = [(); 2].map(|()| folder.json("run competition.ron"));
    assert_eq!((&again["seed"], &again["played"]), (&first["seed"], &0.into()));
    assert_ne!(
        folder.write("class/bo.lua", bot(3)).json("run competition.ron")["seed"],
        first["seed"]
    );
}

#[test]
fn a_plain_minimax_fits_the_kit_s_limits_and_its_proof() {
    let folder = kit_at(".");
    folder.copy("tests/bots/plain_minimax.lua", "bot.lua");
    // The whole rubric takes longer, and is among the benchmarks.
    let rubric = folder.read("rubric.ron");
    let rules = rubric.split("tests: [").next().unwrap();
    folder.write("rubric.ron", format!("{rules} tests: [NeverLoses(marks: 15)])"));
    assert_eq!(folder.json("grade rubric.ron bot.lua")["students"][0]["score"], 15.0);
}

#[test]
fn nothing_is_overwritten_and_each_kit_has_its_own_secret() {
    let folder = kit_at("old");
    let secret = folder.read("old/staff/marking.ron");
    assert_has(&folder.read("old/.gitignore"), &["/staff/", "/class/", "/results/", "/feedback/"]);
    let ran = folder.write("new/.gitignore", "*.bak").ttt("init new");
    assert_has(&ran.err, &["add staff/"]);
    assert_eq!((ran.status, &*folder.read("new/.gitignore")), (Some(0), "*.bak"));
    assert_ne!(folder.read("new/staff/marking.ron"), secret);
    fs::remove_file(folder.path("old/my_bot.lua")).unwrap();
    folder
        .write("old/rubric.ron", "mine")
        .ttt("init old")
        .refused(&["own rubric.ron", "nothing was changed"]);
    assert_eq!(
        [folder.read("old/rubric.ron"), folder.read("old/staff/marking.ron")],
        ["mine", &secret]
    );
    assert!(!folder.path("old/my_bot.lua").exists());
}

#[test]
fn the_zip_has_the_public_files_that_the_kit_names_and_nothing_else() {
    let folder = kit_at(".");
    let tests = r#"tests: [Positions(marks: 1, file: "more/p.txt"),
        Score(marks: 1, against: "rival", at_least: 1), Score(marks: 1, against: "staff/boss.lua", at_least: 1),"#;
    let rubric =
        folder.read("rubric.ron").replace("tests: [", &tests.replace("\"rival", "\"players/rival"));
    folder
        .write("rubric.ron", rubric)
        .write("more/p.txt", "b2")
        .write("notes.txt", "")
        .write("map.png", "");
    folder.write("HANDOUT.md", folder.read("HANDOUT.md") + "\n![](map.png) [x](staff/marking.ron)");
    for name in
        ["players/rival/main.lua", "players/solution.lua", "staff/boss.lua", "class/ada.lua"]
    {
        folder.write(name, bot(1));
    }
    let expected = "HANDOUT.md map.png more/p.txt my_bot.lua players/rival/main.lua practice.ron \
        rubric.ron ttt.d.lua ttt.ron";
    assert_eq!(handed_out(&folder).1.join(" "), expected);
    assert_has(&folder.ttt("handout").err, &["boss.lua is private"]);

    folder.write("staff/marking.ron", "Marking(seed: 7391046218833017265)");
    folder.write("more/p.txt", "b2 # 7_391_046_218_833_017_265");
    folder.ttt("handout").refused(&["p.txt contains the staff's seed"]);
}

#[cfg(unix)]
#[test]
fn the_autograder_s_scripts_give_the_marks_of_the_same_zip_at_home() {
    let folder = kit_at("autograder/source");
    let path = |name: &str| folder.path(&format!("autograder/{name}"));
    fs::rename(path("source/gradescope/setup.sh"), path("source/setup.sh")).unwrap();
    fs::rename(path("source/gradescope/run_autograder"), path("run_autograder")).unwrap();
    let run = |script| {
        std::process::Command::new("sh").arg(path(script)).output().unwrap().status.success()
    };
    assert!(!run("source/setup.sh"));
    std::os::unix::fs::symlink(crate::support::TTT, path("source/ttt")).unwrap();
    let work = files([("player.lua", bot(1).as_bytes()), ("ttt.d.lua", b""), ("notes.txt", b"")]);
    for (name, bytes) in &work {
        folder.write(&format!("autograder/submission/{name}"), bytes);
    }
    assert!(run("source/setup.sh") && run("run_autograder"));

    let results: serde_json::Value =
        serde_json::from_str(&folder.read("autograder/results/results.json")).unwrap();
    let home =
        folder.write("work.zip", zip(&work)).json("grade autograder/source/rubric.ron work.zip");
    assert_eq!(results["score"], home["students"][0]["score"]);
    assert_has(results["output"].as_str().unwrap(), &["out of 100", "notes.txt"]);
    assert_eq!(
        results["tests"][0],
        serde_json::json!({"name": "Practice: Loads (5 out of 5)", "status": "passed",
            "output": "It loads.\n", "visibility": "visible"})
    );

    let rubric = r#"Rubric(tests: [Score(marks: 1, against: "staff.lua", at_least: 1)])"#;
    folder.write("autograder/source/rubric.ron", rubric);
    assert!(!run("run_autograder"));
    folder.write("autograder/source/staff.lua", "function move() end");
    assert!(run("run_autograder"));
    assert_has(&folder.read("autograder/results/results.json"), &["withheld"]);
}

#[test]
fn a_changed_starter_is_packed_with_a_warning() {
    let folder = kit_at(".");
    folder.write("my_bot.lua", folder.read("my_bot.lua") + "-- Good luck!");
    assert_eq!(folder.ttt("handout").err, "");
    folder.copy("players/alpha_beta.lua", "my_bot.lua");
    assert_has(&folder.ttt("handout").err, &["your own solution"]);
}

/// The students' entries for `source` with each of these seeds, in the 3x3 kit with its limits
/// divided by 1,000.
fn graded_with_fewer_steps(source: &str, seeds: u64) -> Vec<serde_json::Value> {
    let folder = kit_at(".");
    let stall = "local choose = move
        function move(game)
          local cell = choose(game)
          while game:steps_left() > 2000 do end
          return cell
        end";
    folder.write("slow.lua", format!("{source}\n{stall}"));
    let rubric = folder.read("rubric.ron").replace("12_000_000_000", "12_000_000");
    let grade = |seed| {
        let fields = format!("limits: (steps: 300_000), seed: {},", 100 * seed);
        folder.write("rubric.ron", rubric.replace("seed: 1,", &fields));
        graded(&folder, "slow.lua --practice")[0].clone()
    };
    (0..seeds).map(grade).collect()
}

#[test]
fn a_good_bot_that_spends_every_step_loses_only_the_proof_s_marks() {
    for student in graded_with_fewer_steps(include_str!("../../players/alpha_beta.lua"), 5) {
        assert_eq!(student["score"], 85.0, "{student}");
    }
}

#[test]
fn stalling_gains_a_weak_bot_nothing() {
    let source = "function move(game) return game.moves[math.random(#game.moves)] end";
    for student in graded_with_fewer_steps(source, 30) {
        assert!(student["score"].as_f64().unwrap() <= 25.0, "{student}");
        assert_has(&student.to_string(), &["too slow to play all its games", "start higher"]);
    }
}
