//! Folders of bots that a teacher has put together by hand.

use serde_json::Value;

use crate::downloads::{bot, files, zip};
use crate::support::{Folder, assert_has};

/// A rubric, and `class/` with a script for each name.
fn class(names: &[&str]) -> Folder {
    let folder = Folder::new();
    folder.write("rubric.ron", "Rubric(tests: [Loads(marks: 1)])");
    for (number, name) in names.iter().enumerate() {
        folder.write(&format!("class/{name}.lua"), bot(number));
    }
    folder
}

/// That key of each player that a command has, in order of their names.
fn each(folder: &Folder, command: &str, key: &str) -> Vec<Value> {
    let result = folder.json(command);
    let rows = ["students", "standings", "bots"].iter().find_map(|key| result[key].as_array());
    let mut rows = rows.unwrap().clone();
    rows.sort_by_key(|row| row["name"].to_string());
    rows.iter().map(|row| row[key].clone()).collect()
}

#[test]
fn a_main_lua_among_classmates_is_one_student_s() {
    let folder = class(&["ada", "bo", "main"]);
    for command in ["grade rubric.ron", "check", "play --size 4"] {
        for paths in ["'class/*'", "class/ada.lua class/bo.lua class/main.lua"] {
            let command = format!("{command} {paths}");
            assert_eq!(each(&folder, &command, "name"), ["ada", "bo", "main"], "{command}");
        }
    }
    let ran = folder.ttt("grade rubric.ron class");
    assert_has(&ran.err, &["so it is one bot", "2 scripts that it does not use"]);

    folder.write("class/names.csv", "name,label\n");
    assert_eq!(each(&folder, "grade rubric.ron class", "name"), ["ada", "bo", "main"]);
    assert_eq!(each(&folder, "play class/main.lua random", "name"), ["main", "random"]);
    folder.ttt("play class random").refused(&["is a class, not a bot", "class/*"]);
}

#[test]
fn a_main_lua_that_is_named_alone_keeps_its_modules() {
    let folder = class(&["util"]);
    folder.write("class/main.lua", "require 'util'");
    assert_eq!(each(&folder, "grade rubric.ron class/main.lua", "score"), [1.0]);
    assert_eq!(each(&folder, "play class/main.lua random", "name"), ["class", "random"]);
}

#[test]
fn labels_survive_a_spreadsheet_and_rows_of_no_use_are_named() {
    let folder = class(&["0101", "12000", "ada"]);
    let rows = "name;label\n101.0;Zoë\n1,2E+04;'=Bo\nada.lua;Ada\nada;Another\ncy;Cy\n";
    folder.write("class/names.csv", rows);
    for command in ["play 'class/*' --size 4", "grade rubric.ron class"] {
        assert_eq!(each(&folder, command, "label"), ["Zoë", "=Bo", "Ada"]);
        let warnings = folder.ttt(command).err;
        assert_has(&warnings, &["no bot of its folder in `cy,Cy`", "not used, in `ada,Another`"]);
    }
}

#[test]
fn check_gives_ids_beside_labels_and_passes_over_the_kit_s_files() {
    let folder = class(&["17", "18"]);
    folder.write("class/names.csv", "name,label\n17,Sam\n18,Sam\n").write("class/HANDOUT.md", "");
    let ran = folder.ttt("check class");
    assert_eq!(ran.err, "");
    assert_has(&ran.ok(), &["Sam (17): ok", "Sam (18): ok"]);
}

#[test]
fn what_is_still_packed_is_pointed_to_import() {
    let folder = class(&["ada", "bo"]);
    let download = zip(&files([("ng_1_10_bot.lua", b""), ("lee_2_11_bot.lua", b"")]));
    folder.write("class/all.zip", download);
    assert_has(&folder.ttt("play 'class/*'").err, &["all.zip is left out", "ttt import"]);
    folder.ttt("grade rubric.ron class/all.zip").refused(&["from Canvas", "ttt import class"]);
}
