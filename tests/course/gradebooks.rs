//! Each platform's gradebook, from its download to the filled copy.

use serde_json::json;

use crate::downloads::{bot, files, zip};
use crate::feedback::with_group;
use crate::grading::with_rubric;
use crate::support::{Folder, assert_has};

const TESTS: &str = "Loads(marks: 10), NeverForfeits(marks: 90)";
const FILL: &str = "grade rubric.ron class --gradebook book.csv --column Bot";
/// It earns 10, where [`bot`] earns 100.
const WEAK: &[u8] = b"function move() end";

/// A class of two uploads with these names: a good bot, and a weak one.
fn imported(good: &str, weak: &str) -> Folder {
    let folder = with_rubric("", TESTS);
    folder.write("in.zip", zip(&files([(good, bot(1).as_bytes()), (weak, WEAK)])));
    folder.ttt("import in.zip -o class").ok();
    folder
}

/// Fills in `expected` with its marks, which stand in braces, left out. Gives what was printed.
#[track_caller]
fn assert_fills(folder: &Folder, flags: &str, expected: &str) -> String {
    folder.write("book.csv", expected.split(['{', '}']).step_by(2).collect::<String>());
    let ran = folder.ttt(&format!("{FILL} {flags}"));
    assert_eq!(ran.err, "");
    assert_eq!(folder.read("book-filled.csv"), expected.replace(['{', '}'], ""));
    ran.ok()
}

#[test]
fn marks_are_scaled_to_the_gradebook_s_maximum_unless_that_is_declined() {
    let folder = imported("101.lua", "102.lua");
    for book in [
        "Student,ID,Bot (55)\n    Points Possible,,30\nAda,101,{30}\nBo,102,{3}\n",
        "ID,Bot,Bestwertung\nTeilnehmer/in101,{12},\"12,00\"\nTeilnehmer/in102,{\"1,2\"},\"12,00\"\n",
        "Username\tBot [Total Pts: 250 Score] |7\r\n101\t{250}\r\n102\t{25}\r\n",
        "OrgDefinedId,Bot Points Grade <Numeric MaxPoints:7.5>,End-of-Line Indicator\n#101,{7.5},#\n#102,{0.75},#\n",
    ] {
        assert_has(&assert_fills(&folder, "", book), &["scaled from the rubric's 100"]);
    }
    let account = &folder.json(FILL)["gradebook"];
    assert_eq!((&account["maximum"], &account["scaled"]), (&json!(7.5), &json!(true)));
    let unscaled = "ID,Bot\nPoints Possible,30\n101,{100}\n102,{10}\n";
    assert_has(
        &assert_fills(&folder, "--no-scale", unscaled),
        &["not scaled to its maximum of 30"],
    );
    assert_has(
        &assert_fills(&folder, "", "ID,Bot\n101,{100}\n102,{10}\n"),
        &["No maximum was found"],
    );
    folder.write("book.csv", "ID,Bot,Maximum Grade\n101,,20\n102,,30\n");
    folder.ttt(FILL).refused(&["out of 20 in one row and 30 in another", "--no-scale"]);
    let unreadable = "ID,Bot\nPoints Possible,n/a\n101,{100}\n102,{10}\n";
    assert_fills(&folder, "--no-scale", unreadable);
    folder.ttt(FILL).refused(&["not a number: `n/a`", "--no-scale"]);
}

#[test]
fn each_member_of_a_gradescope_group_has_their_row_filled() {
    let shown = assert_fills(&with_group(TESTS), "", "SID,Bot\n7102,{10}\n7103,{100}\n7101,{10}\n");
    assert!(!shown.contains("no submission") && !shown.contains("Flags"), "{shown}");
}

#[test]
fn the_partners_in_a_canvas_group_are_not_called_absent() {
    let book = "Student,ID,Bot (55)\n    Points Possible,,100\nAda Sample,101,{100}\n\
                Bo Example,102,\nCy Madeup,103,{10}\nDi Dummy,104,\n";
    let groups = imported("redteam_101_9001_my_bot.lua", "team_1_103_9002_my_bot.lua");
    let said = assert_fills(&groups, "", book);
    assert!(said.contains("`redteam`") && !said.contains("no submission"), "{said}");
    let account = &groups.json(FILL)["gradebook"];
    assert_eq!(
        (&account["unmatched_rows"], &account["possible_members"][1]["line"]),
        (&json!([]), &json!(6))
    );
    let students = imported("sampleada_101_9001_my_bot.lua", "madeupcy_103_9002_my_bot.lua");
    assert_has(&assert_fills(&students, "", book), &["no submission", "Bo Example 102"]);
}

#[test]
fn a_moodle_group_s_mark_goes_to_each_member_and_to_no_participant_with_its_number() {
    let folder =
        imported("Red_13_assignsubmission_file/a.lua", "Blue_11_assignsubmission_file/a.lua");
    let book = "\u{feff}Identifier,Full name,Bot,Maximum Grade,Group\n\
        Participant 11,Ada Sample,{100},100.00,Red\nParticipant 12,Bo Example,{100},100.00,Red\n\
        Participant 13,Cy Madeup,{10},100.00,Blue\nParticipant 14,Di Dummy,{10},100.00,Blue\n";
    assert_has(&assert_fills(&folder, "", book), &["marks for 4 students"]);
}

#[test]
fn online_text_of_many_lines_hides_no_heading() {
    let pasted = "<p>&nbsp;Note</p>\n".repeat(6);
    let book = format!(
        "Identifier,Bot,Maximum Grade,Online text\nParticipant 11,{{100}},100.00,\"{pasted}\"\n\
         Participant 12,{{10}},100.00,\n"
    );
    assert_fills(&imported("11.lua", "12.lua"), "", &book);
}

#[test]
fn a_sheet_that_is_not_unicode_is_said_to_be_so_even_when_it_is_refused() {
    let folder = imported("11.lua", "12.lua");
    folder.write("book.csv", b"ID;Name;Bot\n11;J\xfcrgen M\xfcller;\n12;Gr\xf6\xdfer;\n");
    for command in [FILL.into(), FILL.replace("Bot", "Bat")] {
        assert_has(&folder.ttt(&command).err, &["book.csv is not Unicode", "windows-125", "UTF-8"]);
    }
    let filled = std::fs::read(folder.path("book-filled.csv")).unwrap();
    assert_eq!(filled, b"ID;Name;Bot\n11;J\xfcrgen M\xfcller;100\n12;Gr\xf6\xdfer;10\n");
}

#[test]
fn a_gradebook_s_surprises_are_reported() {
    let folder = with_rubric("", "Loads(marks: 10)");
    for id in [101, 102, 103] {
        folder.write(&format!("class/{id}.lua"), bot(id));
    }
    folder.write("book.csv", "ID,Bot\nPoints Possible,20\n101.0,4\n102.0,EX\n103.0,20.00\n");
    let shown = folder.ttt(FILL).ok();
    assert_has(
        &shown,
        &["left as they were\n  102\n", "  101: 4 becomes 20\n\n", "marks for 2 students"],
    );
    assert_has(&folder.read("book-filled.csv"), &["101.0,20\n102.0,EX\n103.0,20\n"]);
    let account = &folder.json(FILL)["gradebook"];
    assert_eq!(account["excused"], json!(["102"]));
    assert_eq!(account["replaced"], json!([{"name": "101", "was": "4"}]));
}

#[test]
fn a_gradebook_that_few_ids_fit_is_doubted() {
    let folder = with_rubric("", "Loads(marks: 1)");
    for id in 1..=3 {
        folder.write(&format!("class/{id}.lua"), bot(id));
    }
    let warnings = |book: &str| folder.write("book.csv", book).ttt(FILL).err;
    assert_has(&warnings("ID,Bot\n3,\n4,\n5,\n"), &["only 1 of 3 students", "--id-column"]);
    assert_eq!(warnings("Name,Identifier,Bot\nAda,Participant 1,\nBo,Participant 2,\n"), "");
}
