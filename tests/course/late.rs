//! Late penalties, extensions and adjustments.

use crate::grading::{graded, with_rubric};
use crate::rows;
use crate::support::{Folder, assert_has};

const LATE: &str = "late: (per_day: 0.1),";
/// They earn 100 and 40.
const GOOD: &str = "function move(game) return game.moves[1] end";
const WEAK: &str = "function move() end";

fn course(late: &str) -> Folder {
    with_rubric(late, "Loads(marks: 40), NeverForfeits(marks: 60)")
}

/// A Blackboard class that was due at 17:00 on 1 March.
fn class(late: &str) -> Folder {
    let folder = course(late);
    for (id, day, bot) in [
        ("ada", 1, GOOD),
        ("ada", 2, WEAK),
        ("bo", 1, WEAK),
        ("bo", 3, GOOD),
        ("cy", 1, WEAK),
        ("cy", 9, GOOD),
        ("di", 2, GOOD),
        ("di", 4, WEAK),
    ] {
        folder.write(&format!("in/Bot_{id}_attempt_2026-03-0{day}-12-00-00_bot.lua"), bot);
    }
    folder.ttt("import in -o class --due '2026-03-01 17:00'").ok();
    folder
}

fn totals(folder: &Folder, arguments: &str) -> Vec<f64> {
    graded(folder, arguments).iter().map(|it| it["score"].as_f64().unwrap()).collect()
}

#[test]
fn a_late_attempt_counts_only_if_it_earns_more_after_the_penalty() {
    assert_eq!(totals(&class(""), "class"), [100.0, 40.0, 40.0, 40.0]);
    let folder = class(LATE);
    assert_eq!(totals(&folder, "class -o out --csv marks.csv"), [100.0, 80.0, 40.0, 90.0]);
    assert_has(
        &folder.read("out/bo.txt"),
        &["80 out of 100", "2 days late", "takes 20 of the 100"],
    );
    assert_has(&folder.read("out/cy.txt"), &["2026-03-09", "earns no more after the penalty"]);
    let bo = &rows(&folder.read("marks.csv"))[1];
    let cells = ["late", "earned", "days_late", "penalty", "marks"].map(|it| &bo[it]);
    assert_eq!(cells, ["yes", "100", "2", "20", "80"]);
}

#[test]
fn adjustments_move_deadlines_and_marks() {
    let sheet = "Name;ID;Due;Add;Marks;Note\nAda;ada;;+2,5;;Best report\nBo;bo;03.03.2026 12:00;;;\n\
        Cy;cy;2026-03-08;-1,5;;\nDi;di;;;55;=Oral exam\nEd;ed;;;;\n";
    for (late, cy) in [("", 38.5), (LATE, 88.5)] {
        let folder = class(late);
        folder.write("sheet.csv", sheet).write("book.csv", "ID,Bot,Max Points\nada,,40\nbo,,40\n");
        let flags =
            "--adjustments sheet.csv -o out --csv marks.csv --gradebook book.csv --column Bot";
        assert_eq!(totals(&folder, &format!("class {flags}")), [102.5, 100.0, cy, 55.0]);
        assert_has(&folder.read("book-filled.csv"), &["ada,41,", "bo,40,"]);
        assert_has(&folder.read("out/ada.txt"), &["added 2.5", "Best report"]);
        assert_has(&folder.read("out/bo.txt"), &["extended to 2026-03-03 12:00"]);
        assert_has(&folder.read("out/di.txt"), &["set the marks to 55"]);
        let rows = rows(&folder.read("marks.csv"));
        let cells = [&rows[1]["late"], &rows[2]["added"], &rows[3]["set_marks"], &rows[3]["note"]];
        assert_eq!(cells, ["no", "-1.5", "55", "'=Oral exam"]);
        assert_eq!(totals(&folder, "class/bo --adjustments sheet.csv"), [100.0]);
    }
}

#[test]
fn a_deadline_in_the_ledger_holds_unless_the_adjustments_give_one() {
    let folder = class(LATE);
    folder.write("sheet.csv", "id,due\ncy,2026-03-10\n");
    folder.ttt("import in -o class --adjustments sheet.csv").ok();
    folder.ttt("import in -o class").ok();
    assert_eq!([folder.read("class/bo/main.lua"), folder.read("class/cy/main.lua")], [WEAK, GOOD]);
    assert_eq!(totals(&folder, "class/cy"), [100.0]);
    folder.write("sheet.csv", "id,due\ncy,2026-03-07\n");
    assert_eq!(totals(&folder, "class/cy --adjustments sheet.csv"), [80.0]);
}

#[test]
fn late_work_with_no_time_needs_one() {
    let folder = course(LATE);
    folder.write("in/ngada_101_9001_bot.lua", GOOD).write("in/leebo_LATE_102_9002_bot.lua", GOOD);
    folder.ttt("import in -o class").ok();
    folder.ttt("grade rubric.ron class").refused(&["rubric.ron:1:", "(102)", "submitted"]);
    folder.write("sheet.csv", "id,submitted\n102.0,2026-03-04 09:00\n");
    folder.ttt("grade rubric.ron class --adjustments sheet.csv").refused(&["no deadline", "(102)"]);
    folder
        .write("rubric.ron", folder.read("rubric.ron").replace("0.1", "0.1, due: \"2026-03-01\""));
    assert_eq!(totals(&folder, "class --adjustments sheet.csv"), [100.0, 70.0]);
}

#[test]
fn a_sheet_s_mistakes_are_located() {
    let folder = class(LATE);
    for (sheet, parts) in [
        ("id,add\nadda,1", ["line 2", "did you mean `ada`"]),
        ("id,add\nada,1\nada,2", ["line 3", "second row"]),
        ("id,add\nada,five", ["line 2", "`five` under `add`"]),
        ("id,marks\nada,850", ["line 2", "up to 100"]),
        ("id,due\n\nada,3/4/2026", ["line 3", "the day or the month"]),
        ("id,submited\nada,2026-03-01", ["sheet.csv", "did you mean `submitted`"]),
        ("id,add,penalty\nada,1,3", ["`penalty`", "A negative number"]),
        ("id,due,Score\nada,,30", ["`score`", "did you mean `marks`"]),
        ("name,add\nada,1", ["sheet.csv", "no column called `id`"]),
    ] {
        folder.write("sheet.csv", sheet);
        folder.ttt("grade rubric.ron class --adjustments sheet.csv").refused(&parts);
    }
    course("late: (per_day: 10),").ttt("grade rubric.ron random").refused(&[":1:24", "write 0.1"]);
}
