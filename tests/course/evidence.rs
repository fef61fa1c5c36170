//! A mark needs evidence: whole proofs, real misses, and opponents that work.

use serde_json::{Value, json};

use crate::downloads::bot;
use crate::grading::{graded, scores, with_rubric};
use crate::support::{Folder, assert_has};

/// Defines `best_move`, which keeps the position's value but is in no hurry to win.
const SOLVER: &str = r#"
local known = {}
local function solve(position)
  local winner, key = position:winner(), position:key()
  if winner then return winner == -1 and 0 or -1 end
  if not known[key] then
    local best, choice = -2, nil
    for _, cell in ipairs(position:moves()) do
      position:play(cell)
      local value = -solve(position)
      position:undo()
      if value > best then best, choice = value, cell end
      if best == 1 then break end
    end
    known[key] = { best, choice }
  end
  return known[key][1], known[key][2]
end
local function best_move(game) return (select(2, solve(game:position()))) end
local function so_far(game)
  local text = ""
  for _, cell in ipairs(game.history) do text = text .. tostring(cell) end
  return text
end
"#;

/// A perfect player at 3x3 that runs `first` before each move.
fn solver(first: &str) -> String {
    format!("{SOLVER}function move(game)\n{first}\nreturn best_move(game)\nend")
}

fn output(student: &Value, test: usize) -> &str {
    student["tests"][test]["output"].as_str().unwrap()
}

#[test]
fn a_proof_that_a_slow_bot_cuts_short_earns_nothing() {
    let folder =
        with_rubric("limits: (steps: 2_000_000),", "NeverLoses(marks: 15, positions: 5000)");
    let flaw = "if so_far(game) == 'b3b1a1' then return 'c2' end";
    folder
        .write("perfect.lua", solver(""))
        .write("quick.lua", solver(flaw))
        .write("slow.lua", solver(&format!("for _ = 1, 600000 do end {flaw}")));
    let students = graded(&folder, "perfect.lua quick.lua slow.lua");
    assert_eq!(Vec::from_iter(students.iter().map(scores)), [[15.0], [0.0], [0.0]]);
    assert_has(output(&students[1], 0), &["can be beaten"]);
    assert_has(output(&students[2], 0), &["too slow", "earns no marks"]);
    assert_has(&students[2]["flags"].to_string(), &["too slow"]);
    // The feedback's figure is true.
    assert_has(output(&students[2], 0), &["100,000,000 steps", "46,000 a move fits"]);
    folder.write("fits.lua", solver("while game:steps_left() > 2e6 - 46000 do end"));
    assert_eq!(scores(&graded(&folder, "fits.lua")[0]), [15.0]);
    let command = "prove slow.lua --positions 5000 --steps 2e6 --seed 1";
    assert_eq!(folder.json(command)["out_of_steps"], true);
    assert_has(&folder.ttt(command).ok(), &["not a proof: it is too slow"]);
}

#[test]
fn a_slow_bot_that_draws_numbers_is_tried_with_as_many_seeds_as_a_quick_one() {
    let folder =
        with_rubric("limits: (steps: 20_000_000),", "NeverLoses(marks: 1, positions: 20_000)");
    let flaw = "if so_far(game) == 'b3b1a1' and math.random(4) == 2 then return 'c2' end";
    folder
        .write("quick.lua", solver(flaw))
        .write("slow.lua", solver(&format!("for _ = 1, 15000 do end {flaw}")));
    // One seed does not show the flaw.
    let first = folder.json("prove slow.lua --positions 20000 --steps 2e7 --seed 1");
    assert_eq!((&first["seeds"], &first["verdict"]), (&json!(1), &json!("unbeaten")));
    for student in graded(&folder, "quick.lua slow.lua") {
        assert_has(output(&student, 0), &["can be beaten"]);
    }
}

#[test]
fn a_game_that_was_lost_in_another_test_counts_against_never_losing() {
    let tests = r#"NeverLoses(marks: 1, positions: 1), Score(marks: 1, against: "first_free", at_least: 0)"#;
    let folder = with_rubric("", tests);
    // The proof's built-ins would have blocked a3.
    folder.write("bot.lua", solver("assert(so_far(game) ~= 'a1b2b1c1a2')"));
    let student = &graded(&folder, "bot.lua")[0];
    assert_eq!(scores(student), [0.0, 1.0]);
    assert_has(
        output(student, 0),
        &["a forfeit is a loss", "A game that it lost", "a1 b2 b1 c1 a2"],
    );
}

#[test]
fn a_perfect_player_misses_nothing_however_slowly_it_wins() {
    let tests = "TakesWins(marks: 50, from: 0.5), Blocks(marks: 50, from: 0.5)";
    let folder = with_rubric("opening: 2,", tests);
    folder.write("perfect.lua", solver("")).write("m.ron", "(opening: 2)");
    let students = graded(&folder, "perfect.lua first_free");
    assert_eq!(scores(&students[0]), [50.0, 50.0]);
    assert!(scores(&students[1]).iter().all(|&marks| marks < 50.0));
    let checked = &folder.json("check perfect.lua --match m.ron --seed 1")["bots"][0];
    assert_eq!([&checked["missed_wins"], &checked["missed_blocks"]], [0, 0]);
}

#[test]
fn luck_in_lost_positions_earns_no_blocks() {
    let folder = with_rubric("size: 4, in_a_row: 3,", "Blocks(marks: 15, from: 0.5)");
    for (name, choice) in
        [("a", "game.moves[2] or game.moves[1]"), ("b", "game.moves[#game.moves]")]
    {
        folder.write(&format!("{name}.lua"), format!("function move(game) return {choice} end"));
    }
    let students = graded(&folder, "a.lua b.lua first_free random blocker");
    assert_eq!(Vec::from_iter(students.iter().flat_map(scores)), [0.0, 0.0, 0.0, 0.0, 15.0]);
}

#[test]
fn feedback_says_how_many_turns_the_solver_left_unsolved() {
    let folder = with_rubric("size: 7, in_a_row: 5,", "Blocks(marks: 1)");
    assert_has(output(&graded(&folder, "random")[0], 0), &["where the solver could not tell"]);
}

/// A class whose rubric has an opponent that fails against `bo`, but not against `ada`.
fn with_failing_opponent() -> Folder {
    let score =
        |against| format!("Score(marks: 45, against: \"{against}\", from: 0, at_least: 0.01),");
    let folder = with_rubric(
        "",
        &format!("Loads(marks: 10), {}{}", score("staff/boss.lua"), score("random")),
    );
    let boss = "function move(game)\n  assert(tostring(game.last) ~= 'c3' or #game.history > 2, 'SECRET')\n  \
                return game.moves[1]\nend";
    folder.write("staff/boss.lua", boss).write("class/ada.lua", bot(0));
    folder.write("class/bo.lua", "function move(game) return game.moves[#game.moves] end");
    folder
}

#[test]
fn a_failed_opponent_is_named_and_its_marks_are_withheld_in_every_output() {
    let folder = with_failing_opponent();
    folder.write("book.csv", "ID,Bot\nada,\nbo,3\n");
    let command =
        "grade rubric.ron class -o feedback --csv marks.csv --gradebook book.csv --column Bot";
    let ran = folder.ttt(command);
    assert_eq!(ran.status, Some(1));
    assert_has(
        &ran.out,
        &[
            "bo       withheld",
            "1 student: the opponent boss.lua failed",
            "rows left as they were\n  bo\n",
            "for 1 student",
        ],
    );
    assert_has(
        &ran.err,
        &["opponent boss.lua forfeited (error)", "boss.lua:2: SECRET", "1 student"],
    );
    assert_eq!(folder.read("book-filled.csv"), "ID,Bot\nada,100\nbo,3\n");
    let rows = [
        "ada,ada,no,100,100,10,45,45,,",
        "bo,bo,no,,100,10,,45,marks are withheld: the opponent boss.lua",
    ];
    assert_has(&folder.read("marks.csv"), &rows);
    let feedback = folder.read("feedback/bo.txt");
    assert_has(&feedback, &["no total yet", "boss: withheld", "Loads: 10 out of 10"]);
    assert!(!feedback.contains("SECRET"), "{feedback}");

    let result: Value =
        serde_json::from_str(&folder.ttt(&format!("{command} --json")).out).unwrap();
    let (bo, failure) = (&result["students"][1], &result["failed_opponents"][0]);
    assert_eq!(result["students"][0]["score"], 100.0);
    assert!(bo["score"].is_null() && bo["tests"][1]["score"].is_null() && bo["withheld"] == true);
    assert_eq!([&bo["tests"][1]["status"], &bo["tests"][2]["status"]], ["withheld", "passed"]);
    assert_eq!([&failure["students"], &result["gradebook"]["withheld"]], [&json!(["bo"]); 2]);
    let again = folder.json(failure["ask"].as_str().unwrap().strip_prefix("ttt ").unwrap());
    assert_eq!(again["forfeit"], failure["forfeit"]);
}

#[test]
fn gradescope_shows_no_total_while_marks_are_withheld() {
    let folder = with_failing_opponent();
    assert_eq!(folder.ttt("grade rubric.ron class/bo.lua --gradescope r.json").status, Some(1));
    let results: Value = serde_json::from_str(&folder.read("r.json")).unwrap();
    let withheld = &results["tests"][1];
    assert!(withheld.get("score").is_none() && withheld["visibility"] == "after_published");
    assert_eq!((&results["score"], &results["leaderboard"]), (&json!(55.0), &json!([])));
    assert_has(results["output"].as_str().unwrap(), &["withheld", "boss.lua"]);
    assert!(!folder.read("r.json").contains("SECRET"));
}

#[test]
fn an_opponent_fails_alike_in_any_game_and_for_any_reason() {
    for (fields, staff) in [
        ("", "function move(game) if #game.history < 2 then return game.moves[1] end end"),
        (
            "size: 4, pieces: [\"X\", \"O\", \"@\"],",
            "function move(game) return game.me < 3 and game.moves[1] end",
        ),
        ("game: \"words\",", "function move(game) assert(game.me == 1) end"),
        ("limits: (steps: 1e12, cpu_seconds: 0.05),", "function move() while true do end end"),
    ] {
        let folder = with_rubric(fields, r#"Score(marks: 1, against: "staff.lua", at_least: 0.1)"#);
        let ran = folder.write("staff.lua", staff).ttt("grade rubric.ron random --json");
        let result: Value = serde_json::from_str(&ran.out).unwrap();
        assert_eq!((ran.status, &result["students"][0]["score"]), (Some(1), &Value::Null));
        assert_eq!(result["students"][0]["flags"], json!([]));
        let failure = &result["failed_opponents"][0];
        let again = folder.json(failure["ask"].as_str().unwrap().strip_prefix("ttt ").unwrap());
        assert_eq!(again["forfeit"]["reason"], failure["forfeit"]["reason"], "{staff}");
    }
}
