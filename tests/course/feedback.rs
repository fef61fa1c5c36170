//! What students are handed: commands that repeat what they claim to, and nothing of anyone else's.

use serde_json::Value;

use crate::downloads::{bot, files, zip};
use crate::grading::{graded, with_rubric};
use crate::support::{Folder, assert_has};

/// Fails in some games of its last seat, with all that it was told and a number that it drew.
const TELLS_ALL: &str = r#"
local function show(value)
  if type(value) ~= "table" then return tostring(value) end
  local parts = {}
  for i = 1, 9 do if value[i] then parts[#parts + 1] = i .. ":" .. show(value[i]) end end
  return table.concat(parts)
end
local turns = 0
function move(game)
  turns = turns + 1
  local is_words = game.kind == "words"
  if game.me == game.players and (is_words or turns == 2) and math.random(2) == 1 then
    local words = is_words and { game.values, game.bonus, game:is_word("qat"), game:is_word("tea") }
    local text = show { game.board, game.pieces, words, game.in_a_row, game.tiebreak, game.me }
    local hash = 0
    for i = 1, #text do hash = hash * 31 + text:byte(i) end
    error("saw " .. hash .. " " .. math.random(1 << 30) .. " " .. game:steps_left() // 10000)
  end
  return not is_words and game.moves[math.random(#game.moves)] or nil
end
"#;

const BOARD_TESTS: &str = "NeverForfeits(marks: 1), TakesWins(marks: 1), Blocks(marks: 1)";

/// Runs each command in `text`, holds it to the claim before it, and tells how many there were.
#[track_caller]
fn run_commands(folder: &Folder, text: &str) -> usize {
    let (mut claim, mut count) = (None, 0);
    for line in text.lines() {
        let after = |start| line.split_once(start).map(|(_, rest)| rest);
        let played = after("It played ").or(after("Here it plays ")).or(after("Move "));
        if let Some(rest) = played {
            let is_cell =
                |word: &&str| word.len() == 2 && word.ends_with(|c: char| c.is_ascii_digit());
            claim = rest.split([' ', ',']).filter(|it| it.parse::<u8>().is_err()).find(is_cell);
        }
        claim = after(": saw ").or(claim);
        if let Some(command) = after("ttt ask ") {
            let (answer, claim) = (folder.json(&format!("ask {command}")), claim.take().unwrap());
            let message = answer["forfeit"]["message"].as_str().unwrap_or_default();
            assert!(
                answer["move"] == claim || message.contains(claim),
                "{line}\n{claim}\n{answer}"
            );
            count += 1;
        }
    }
    count
}

#[test]
fn each_command_repeats_its_claim_under_any_rules_here_and_at_home() {
    let list = "qat\nsat\nset\noil\nsea\nrat\nate\nsir\nsole\n";
    for (rules, commands) in [
        ("limits: (steps: 700_000, memory_mb: 8, cpu_seconds: 30.5)", 3),
        (r#"size: (5, 4), in_a_row: 3, opening: 1, pieces: ["-", ",", "'"]"#, 3),
        (r#"game: "ultimate", tiebreak: "most_boards", opening: 3"#, 3),
        (r#"game: "words", size: (3, 5), pieces: ["X", "O", "$"]"#, 1),
        (r#"game: "words", word_list: "my lists/list.txt", letter_values: {"a": 9, "t": 0}"#, 1),
        (
            r#"game: "words", word_list: "my lists/list.txt", letters: ["qat", "rse", "oil"],
            double_letter: ["a1", "b2"], double_word: ["c3"]"#,
            1,
        ),
    ] {
        let tests = if rules.contains("words") { "NeverForfeits(marks: 1)" } else { BOARD_TESTS };
        let rubric = format!("Rubric({rules}, seed: 9, tests: [{tests}])");
        let (school, home) = (Folder::new(), Folder::new());
        school.write("kit/rubric.ron", &rubric).write("kit/my lists/list.txt", list);
        school.write("kit/m.ron", format!("({rules})")).write("in/17.lua", TELLS_ALL);
        school.ttt("import in -o class").ok();
        home.write("my_bot.lua", TELLS_ALL).write("my lists/list.txt", list);

        let shown = school.ttt("grade kit/rubric.ron class -o feedback").ok();
        assert_eq!(run_commands(&school, &shown), commands, "{shown}");
        assert_eq!(run_commands(&home, &school.read("feedback/17.txt")), commands);
        let checked = school.ttt("check class --match kit/m.ron --seed 1").out;
        assert_eq!(run_commands(&school, &checked), 1, "{checked}");
    }
}

#[test]
fn each_command_names_the_bot_that_was_graded() {
    let folder =
        with_rubric("size: 3,", "TakesWins(marks: 1), Blocks(marks: 1), NeverLoses(marks: 1)");
    let random = "function move(game) return game.moves[math.random(#game.moves)] end";
    folder.write("work.zip", zip(&files([("mine/player.lua", random.as_bytes())])));
    for decoy in ["my_bot.lua", "players/mine.lua"] {
        folder.write(decoy, "function move() end");
    }
    for path in ["mine/main.lua", "-x.lua", "it's $mine.lua"] {
        folder.write(path, random);
    }
    for player in ["work.zip", "mine", "-- -x.lua", r#""it's $mine.lua""#, "random", "centre"] {
        let shown = folder.ttt(&format!("grade rubric.ron {player}")).ok();
        assert_eq!(run_commands(&folder, &shown), 3, "{shown}");
    }
}

#[test]
fn a_seat_is_for_the_word_game_alone() {
    let folder = Folder::new();
    assert_eq!(folder.json("ask random --game words --seat 2")["seat"], 2);
    folder.ttt("ask random --game words --seat 3").refused(&["--seat", "2"]);
    folder.ttt("ask random --seat 2").refused(&["--moves"]);
    folder.ttt("ask random --game words --letter-values q").refused(&["q=8"]);
}

/// An imported Gradescope class in which 7101 and 7102 are a group, whose bot has a mistake.
pub fn with_group(tests: &str) -> Folder {
    let person =
        |sid, name| format!("  - :name: {name}\n    :sid: '{sid}'\n    :email: {sid}@x.edu\n");
    let entry = |number, people: String| {
        format!(
            "submission_{number}:\n  :submitters:\n{people}  :created_at: 2026-03-01 12:00:00.0 Z\n"
        )
    };
    let metadata = entry(1, person(7101, "Ada Sample") + &person(7102, "Bo Example"))
        + &entry(2, person(7103, "Cy Madeup"));
    let download = files([
        ("export/submission_metadata.yml", metadata.as_bytes()),
        ("export/submission_1/my_bot.lua", b"function move() error('oops') end"),
        ("export/submission_2/my_bot.lua", bot(1).as_bytes()),
    ]);
    let folder = with_rubric("", tests);
    folder.write("in.zip", zip(&download)).ttt("import in.zip -o class").ok();
    folder
}

#[test]
fn each_member_of_a_group_gets_its_marks_and_nobody_sees_another_s_id() {
    let folder = with_group("Loads(marks: 3), NeverForfeits(marks: 7)");
    let students = graded(&folder, "class -o feedback --csv marks.csv");
    let row = |it: &Value| {
        ["name", "label", "score", "flags", "group"].map(|key| it[key].to_string()).join(" ")
    };
    assert_eq!(
        Vec::from_iter(students.iter().map(row)),
        [
            r#""7101" "Ada Sample" 3.0 [] "7101""#,
            r#""7102" "Bo Example" 3.0 [] "7101""#,
            r#""7103" "Cy Madeup" 10.0 [] null"#,
        ]
    );
    assert_has(
        &folder.read("marks.csv"),
        &["7101,Ada Sample,no,3,10,", "7102,Bo Example,no,3,10,"],
    );
    let feedback = folder.read("feedback/7102.txt");
    assert_has(&feedback, &["Bo Example: 3 out of 10", "  my_bot.lua:1: oops"]);
    assert!(!feedback.contains("7101"), "{feedback}");
    assert_has(
        &folder.ttt("grade rubric.ron class").ok(),
        &["Bo Example (7102)", "Graded 3 students"],
    );
}

#[test]
fn old_feedback_is_named_and_a_student_with_two_bots_is_refused() {
    let folder = with_rubric("", "Loads(marks: 1)");
    folder.write("in/101.lua", bot(1)).ttt("import in -o class").ok();
    assert!(!folder.ttt("grade rubric.ron class -o fb").ok().contains("Older"));
    folder.write("fb/102.txt", "Bo: 1 out of 1");
    assert_has(&folder.ttt("grade rubric.ron class -o fb").ok(), &["out of date\n  102.txt\n\n"]);
    folder.write("class/101.lua", bot(2));
    folder.ttt("grade rubric.ron class --csv marks.csv").refused(&["two bots belong to 101"]);
}

#[test]
fn an_edit_and_a_late_attempt_are_told_to_the_teacher_and_the_student() {
    let folder = with_rubric("", "Loads(marks: 1)");
    let names = ["ada_101_1_a.lua", "bo_102_2_a.lua", "bo_LATE_102_3_a.lua"];
    for (number, name) in names.into_iter().enumerate() {
        folder.write("in.zip", zip(&files([(name, bot(number).as_bytes())])));
        folder.ttt("import in.zip -o class --platform canvas").ok();
    }
    folder.write("class/101/main.lua", bot(5));
    let students = graded(&folder, "class -o fb");
    for (student, (id, flag)) in students.iter().zip([(101, "edited"), (102, "was not graded")]) {
        assert_has(&student["flags"].to_string(), &[flag]);
        assert_has(&folder.read(&format!("fb/{id}.txt")), &["About your upload", flag]);
    }
}

#[test]
fn gradescope_gets_no_warning_about_the_rest_of_a_class() {
    let folder = with_rubric("", "Loads(marks: 1)");
    folder.write("class/17.lua", bot(1)).write("class/names.csv", "name,label\n7103,Cy\n");
    assert_has(&folder.ttt("grade rubric.ron class/17.lua --gradescope r.json").err, &["7103"]);
    assert!(!folder.read("r.json").contains("7103"));
}

#[cfg(unix)]
#[test]
fn outputs_are_private_and_a_full_disk_leaves_the_old_ones() {
    use std::os::unix::fs::PermissionsExt;
    let folder = with_rubric("", "Loads(marks: 1)");
    folder.write("book.csv", "ID,Bot\nrandom,\n");
    for (flags, path) in [
        ("-o feedback", "feedback/random.txt"),
        ("--csv marks.csv", "marks.csv"),
        ("--gradescope r.json", "r.json"),
        ("--gradebook book.csv --column Bot", "book-filled.csv"),
    ] {
        let command = format!("grade rubric.ron random {flags}");
        folder.ttt(&command).ok();
        assert_eq!(folder.path(path).metadata().unwrap().permissions().mode() & 0o077, 0, "{path}");

        folder.write(path, "old");
        let limited = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {command}");
        let mut shell = std::process::Command::new("sh");
        let ran = shell
            .args(["-c", &limited, crate::support::TTT])
            .current_dir(folder.path(""))
            .output()
            .unwrap();
        assert_has(&String::from_utf8_lossy(&ran.stderr), &["cannot write", path]);
        assert_eq!((ran.status.code(), folder.read(path)), (Some(2), "old".into()));
    }
    assert_eq!(folder.path("feedback").metadata().unwrap().permissions().mode() & 0o077, 0);
}
