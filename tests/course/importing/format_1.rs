//! Classes that the first release imported.

use super::*;

fn class(platform: &str) -> Folder {
    let (folder, sample) = (Folder::new(), format!("tests/formats/1-classes/{platform}"));
    folder.copy(&sample, "class").copy(&format!("{sample}-download"), "download");
    folder.write("rubric.ron", "Rubric(tests: [Loads(marks: 1)])");
    folder
}

fn graded(folder: &Folder) -> Vec<String> {
    let line =
        |it: &Value| format!("{} {} {} {}", it["name"], it["label"], it["score"], it["late"]);
    let students = folder.json("grade rubric.ron class")["students"].clone();
    students.as_array().unwrap().iter().map(|it| line(it).replace('"', "")).collect()
}

#[test]
fn it_is_graded_as_it_is_and_then_imported_into_with_nothing_lost() {
    let folder = class("blackboard");
    let mut expected = [
        "ada Ada S. 1.0 true",
        "bo Bo Example 1.0 false",
        "cy Cy Madeup 1.0 false",
        "di di 0.0 false",
    ];
    assert_eq!(graded(&folder), expected);
    assert_has(&folder.ttt("grade rubric.ron class").ok(), &["no .lua file, only"]);

    // The deadline still holds, and now the attempt before it counts.
    let imported = folder.json("import download -o class");
    expected[0] = "ada Ada S. 1.0 false";
    assert_eq!(graded(&folder), expected);
    assert_eq!(column(&imported["students"], "change"), ["updated", "unchanged", "unchanged"]);
    assert_eq!(imported["students"][0]["attempts"].as_array().unwrap().len(), 2);
    let bots = ["ada", "bo", "cy"].map(|id| folder.read(&format!("class/{id}/main.lua")));
    assert_eq!(bots, [bot(1), bot(3) + "-- fixed\n", bot(5)]);
    assert!(!problems(&imported).contains("set aside"));
    assert_has(&folder.read("class/names.csv"), &["name,label,pseudonym", "ada,Ada S.,\r"]);
}

#[test]
fn its_work_counts_though_the_next_download_has_only_a_late_attempt() {
    let folder = class("blackboard");
    import(&folder, &sources([("Bot_bo_attempt_2026-03-05-10-00-00_bot.lua", WEAK)]));
    let fixed = bot(3) + "-- fixed\n";
    for (flag, source) in [("", &*fixed), ("--accept-late", WEAK), ("--no-accept-late", &fixed)] {
        folder.ttt(&format!("import download.zip -o class {flag}")).ok();
        assert_eq!(folder.read("class/bo/main.lua"), source);
    }
}

#[test]
fn its_work_is_named_when_a_download_that_may_be_older_replaces_it() {
    let folder = class("blackboard");
    let download = sources([("Bot_bo_attempt_2026-02-01-10-00-00_bot.lua", WEAK)]);
    assert_has(&problems(&import(&folder, &download)), &["assumed to be older", ".attempts"]);
    assert!(!problems(&import(&folder, &download)).contains("assumed"));
    let imported = folder.json("import download -o class");
    assert!(!problems(&imported).contains("assumed"));
    assert!(folder.read("class/bo/main.lua").starts_with(&bot(3)));
}

#[test]
fn the_members_of_a_group_become_one_entrant() {
    let folder = class("gradescope");
    assert_eq!(graded(&folder), ["101 Ada 1.0 false", "102 Bo 1.0 false"]);
    folder.json("import download -o class");
    assert_eq!(listing(&folder, "class"), ["101", "names.csv"]);
    assert_eq!(folder.read("class/names.csv"), "\u{feff}name,label\r\n101,\"Ada, Bo\"\r\n");
}

#[test]
fn a_newer_or_a_damaged_ledger_is_refused_and_left_untouched() {
    let folder = class("gradescope");
    let old = folder.read("class/.ttt-import.json");
    folder.json("import download -o class");
    let new = folder.read("class/.ttt-import.json");
    for (ledger, message) in [
        (new.replace("\"format\": 2", "\"format\": 3"), "newer ttt"),
        (old.replace("\"folder\": \"101", "\"folder\": \"../101"), "not inside"),
        (new.replace("\"groups\": [", "\"groups\": [[],"), "no members"),
        (new.replace("main.lua", "../../main.lua"), "not inside"),
        (new.replace(".attempts", ".."), "not inside"),
        (new.replace("\"counted\": 0", "\"counted\": 1"), "no attempt that counts"),
    ] {
        folder.write("class/.ttt-import.json", &ledger);
        folder.ttt("import download -o class").refused(&[message]);
        assert_eq!(folder.read("class/.ttt-import.json"), ledger);
        assert!(!folder.path("class/.ttt-import.unfinished").exists());
    }
}
