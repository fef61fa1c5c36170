//! `ttt import`, and its bad input.

#[path = "importing/archives.rs"]
mod archives;
#[path = "importing/attempts.rs"]
mod attempts;
#[path = "importing/format_1.rs"]
mod format_1;
#[path = "importing/groups.rs"]
mod groups;
#[path = "importing/names.rs"]
mod names;
#[path = "importing/platforms.rs"]
mod platforms;

use std::fs;
use std::io::{Cursor, Write};

use serde_json::Value;
use zip::write::SimpleFileOptions;

use crate::downloads::{Files, bot, files, utf16, zip};
use crate::support::{Folder, assert_has, repository};

/// By the rubric of [`marks`], these earn 100 and 10.
const GOOD: &str = "function move(game)
  for _, seat in ipairs { game.me, 3 - game.me } do
    for _, cell in ipairs(game.moves) do
      if game:wins(cell, seat) then return cell end
    end
  end
  return game.moves[(#game.moves + 1) // 2]
end
";
const WEAK: &str = "function move(game) return game.moves[2] or game.moves[1] end\n";

/// "id: marks" for each bot that `grade` finds at `path`.
fn marks(folder: &Folder, path: &str) -> Vec<String> {
    let tests = "Loads(marks: 10), TakesWins(marks: 45), Blocks(marks: 45)";
    folder.write("rubric.ron", format!("Rubric(size: 3, seed: 1, tests: [{tests}])"));
    let line =
        |it: &Value| format!("{}: {}", it["name"].as_str().unwrap(), it["score"].as_f64().unwrap());
    let graded = folder.json(&format!("grade rubric.ron {path}"));
    let mut lines: Vec<_> = graded["students"].as_array().unwrap().iter().map(line).collect();
    lines.sort();
    lines
}

fn sources<const N: usize>(sources: [(&str, &str); N]) -> Files {
    files(sources.map(|(name, source)| (name, source.as_bytes())))
}

/// Each submission has a number, which is also its day, and `rest` among its metadata.
fn gradescope(submissions: &[(u32, &[u32], &str)], rest: &str) -> Files {
    let (mut download, mut metadata) = (Files::new(), String::from("---\n"));
    for (number, members, source) in submissions {
        download.push((format!("export/submission_{number}/my_bot.lua"), source.as_bytes().into()));
        metadata += &format!("submission_{number}:\n{rest}  :submitters:\n");
        for sid in *members {
            metadata += &format!("  - :name: Student {sid}\n    :sid: '{sid}'\n");
        }
        metadata += &format!("  :created_at: 2026-03-0{number} 12:00:00.000000000 Z\n");
    }
    download.push(("export/submission_metadata.yml".into(), metadata.into()));
    download
}

fn import(folder: &Folder, download: &Files) -> Value {
    folder.write("download.zip", zip(download)).json("import download.zip -o class")
}

fn column(rows: &Value, key: &str) -> Vec<String> {
    rows.as_array().unwrap().iter().map(|row| row[key].as_str().unwrap().into()).collect()
}

fn problems(imported: &Value) -> String {
    let [files, messages] = ["file", "message"].map(|key| column(&imported["problems"], key));
    files.iter().zip(messages).map(|(file, message)| format!("{file}: {message}\n")).collect()
}

/// Without what is hidden.
fn listing(folder: &Folder, path: &str) -> Vec<String> {
    let names = fs::read_dir(folder.path(path)).unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> = names.map(|name| name.into_string().unwrap()).collect();
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    names
}

fn replaced(bytes: &[u8], from: &[u8], to: &[u8]) -> Vec<u8> {
    let mut changed = bytes.to_vec();
    for at in (0..bytes.len()).filter(|&at| bytes[at..].starts_with(from)) {
        changed[at..at + to.len()].copy_from_slice(to);
    }
    changed
}

#[test]
fn renamings_are_undone_unless_the_name_is_meant() {
    let folder = Folder::new();
    let user = b"local a, b = require 'util', require 'level-2' function move() end";
    let imported = import(
        &folder,
        &files([
            ("ng_1_10_bot.lua", b"function move() return 'old' end"),
            ("ng_1_20_bot-1.lua", user),
            ("ng_1_21_util-1-1.lua", b"return 1"),
            ("ng_1_22_level-2.lua", b"return 2"),
            (
                "lee_2_30_work.zip",
                &zip(&files([("main (1).lua", user), ("util (2).lua.txt", b"")])),
            ),
            ("lee_2_29_work-1.zip", &zip(&files([("main.lua", b"-- old")]))),
            ("kim_3_text.html", b"<p>My bot</p>"),
        ]),
    );
    assert_eq!(listing(&folder, "class/1"), ["level-2.lua", "main.lua", "util.lua"]);
    assert_eq!(folder.read("class/1/main.lua").as_bytes(), user);
    assert_eq!(listing(&folder, "class/2"), ["main.lua", "util.lua"]);
    assert_has(&problems(&imported), &["ng_1_10_bot.lua: a later upload", "kim (3) has no bot"]);
}

#[test]
fn the_entry_script_is_found_and_never_guessed() {
    let (one, two) = (bot(1), bot(2));
    let (one, two, helper) = (one.as_bytes(), two.as_bytes(), b"return {}");
    let folder = Folder::new();
    let imported = import(
        &folder,
        &files([
            ("a/main.lua", one),
            ("a/old/main.lua", two),
            ("a/try.lua", two),
            ("b/bot.lua", one),
            ("b/test.lua", b"require 'bot' assert(move)"),
            ("b/unused.lua", helper),
            ("c/bot.lua", one),
            ("c/again.zip", &zip(&files([("bot.lua", one)]))),
            ("d/bot.lua", one),
            ("d/old/main.lua", two),
            ("e/v1/main.lua", one),
            ("e/v2/main.lua", two),
            ("f/main.lua", crate::downloads::RTF.as_bytes()),
            ("f/util.lua", helper),
        ]),
    );
    assert_eq!(column(&imported["students"], "id"), ["a", "b", "c"]);
    for id in ["a", "b", "c"] {
        assert_eq!(folder.read(&format!("class/{id}/main.lua")), bot(1));
    }
    assert_has(
        &problems(&imported),
        &["bot.lua or old/main.lua", "v1/main.lua or v2/main.lua", "RTF"],
    );
}

#[test]
fn one_student_alone_is_no_wrapper_folder() {
    for name in ["ada/bot.lua", "all/ada/main.lua", "ada.lua"] {
        let imported = import(&Folder::new(), &files([(name, bot(1).as_bytes())]));
        assert_eq!(column(&imported["students"], "id"), ["ada"], "{name}");
    }
}

#[test]
fn a_main_lua_takes_in_its_modules_but_not_its_classmates() {
    let ids = |names: &[&str]| {
        let source = |name: &str| if name.ends_with("main.lua") { "require 'util'" } else { "" };
        let file = |name: &&str| (name.to_string(), (bot(name.len()) + source(name)).into());
        column(&import(&Folder::new(), &names.iter().map(file).collect())["students"], "id")
    };
    assert_eq!(ids(&["main.lua", "util.lua"]), ["download"]);
    assert_eq!(ids(&["ada/main.lua", "ada/util.lua", "ada/older.lua"]), ["ada"]);
    assert_eq!(ids(&["main.lua", "ada.lua", "ttt.d.lua"]), ["ada", "main"]);
    assert_eq!(ids(&["4b/main.lua", "4b/ada.lua", "4b/bo.lua"]), ["ada", "bo", "main"]);
}

#[test]
fn a_renamed_example_yields_to_the_student_s_own_script_with_a_note() {
    let (folder, example) = (Folder::new(), fs::read(repository("players/centre.lua")).unwrap());
    let own = bot(1);
    let imported = import(
        &folder,
        &files([
            ("ada/final.lua", &example),
            ("ada/centre.lua", &example),
            ("ada/draft.lua", own.as_bytes()),
            ("bo.lua", own.as_bytes()),
        ]),
    );
    assert_eq!(problems(&imported), "ada/final.lua: it is a copy of the example centre\n");
    assert_eq!(folder.read("class/ada/main.lua"), own);
}

#[test]
fn a_script_without_its_ending_counts_where_there_is_no_other() {
    let (folder, own) = (Folder::new(), bot(1));
    let own = own.as_bytes();
    let imported = import(
        &folder,
        &files([
            ("ada/my_bot.txt", own),
            ("ada/README.txt", b"My bot makes a move."),
            ("bo/my_bot", &utf16(&bot(1))),
            ("cy/bot.lua", own),
            ("cy/older.txt", bot(2).as_bytes()),
            ("di/notes.txt", b"Sorry."),
            ("ed/bot.js", b"function move(game) {}"),
        ]),
    );
    assert_eq!(column(&imported["students"], "id"), ["ada", "bo", "cy"]);
    for id in ["ada", "cy"] {
        assert_eq!(folder.read(&format!("class/{id}/main.lua")), bot(1));
    }
    assert_has(&problems(&imported), &["ada/README.txt", "cy/older.txt", "only notes.txt"]);
}

#[test]
fn names_in_an_older_encoding_are_warned_of() {
    let (folder, download) = (Folder::new(), zip(&files([("ZoXX.lua", b""), ("bo.lua", b"")])));
    // macOS writes UTF-8 and does not say so.
    folder.write("new.zip", replaced(&download, b"XX.", "ë.".as_bytes()));
    assert_eq!(folder.ttt("import new.zip -o new").err, "");
    assert_eq!(listing(&folder, "new")[0], "Zoë");
    folder.write("old.zip", replaced(&download, b"XX.", b"\x89y."));
    assert_has(&folder.ttt("import old.zip -o old").err, &["`Zoëy.lua`", "unzip it"]);
}

#[test]
fn a_deadline_holds_until_another_is_given() {
    let folder = Folder::new();
    folder.write("in/Bot_ada_attempt_2026-03-01-17-01-00_bot.lua", bot(1));
    let is_late = |due: &str| {
        let imported = folder.json(&format!("import in -o class {due}"));
        imported["students"][0]["late"].as_bool().unwrap()
    };
    let flags = ["", "--due '2026-03-01 17:00'", "", "--due '2026-03-01 17:01'", ""];
    assert_eq!(flags.map(is_late), [false, true, true, false, false]);
}

#[test]
fn two_who_typed_one_sid_on_gradescope_stay_two() {
    let person = |number, email| {
        format!("submission_{number}:\n  :submitters:\n  - :sid: none\n    :email: {email}\n")
    };
    let metadata = person(1, "ada@example.edu") + &person(2, "bo@example.edu");
    let download = files([
        ("submission_1/bot.lua", b""),
        ("submission_2/bot.lua", b""),
        ("submission_metadata.yml", metadata.as_bytes()),
    ]);
    let imported = import(&Folder::new(), &download);
    assert_eq!(column(&imported["students"], "id"), ["ada@example.edu", "bo@example.edu"]);
}

#[test]
fn plain_names_that_look_like_canvas_are_not_merged() {
    let names = ["ada_2026_1_bot.lua", "bo_2026_1_bot.lua", "cy_2026_1_bot.lua"];
    let imported = import(&Folder::new(), &names.map(|name| (name.into(), bot(1).into())).into());
    assert_eq!(imported["platform"], "folders");
    assert_eq!(column(&imported["students"], "id").len(), 3);
}

#[test]
fn awkward_names_all_get_a_folder_that_any_system_takes() {
    let folder = Folder::new();
    let ids = ["Ada", "ada", "con", "names.csv", "what?", "what*", "ZoX", "e\u{301}\x1b[31m"];
    let download = zip(&ids.map(|id| (format!("{id}\\main.lua"), bot(1).into())).into());
    // 0x89 is ë in the code page of older zip programs.
    folder.write("download.zip", replaced(&download, b"ZoX", b"Zo\x89"));
    assert!(!folder.ttt("import download.zip -o class").ok().contains('\x1b'));
    assert_eq!(
        listing(&folder, "class"),
        ["Ada", "Zoë", "_con", "ada-2", "names.csv", "names.csv-2", "what_", "what_-2", "é_[31m"]
    );
    // A newcomer does not move anyone.
    let again = import(&folder, &files([("ADA.lua", b""), ("ada.lua", b"")]));
    assert_eq!(column(&again["students"], "id"), ["ADA", "ada"]);
    assert!(column(&again["students"], "path")[1].ends_with("ada-2"));
}

#[test]
fn two_entries_with_one_name_are_reported() {
    let (folder, twins) = (Folder::new(), zip(&files([("ada.lua", b"old"), ("adb.lua", b"new")])));
    folder.write("download.zip", replaced(&twins, b"adb.lua", b"ada.lua"));
    assert_has(&folder.ttt("import download.zip -o class").ok(), &["only the last is used"]);
    assert_eq!(folder.read("class/ada/main.lua"), "new");
}

#[test]
fn a_group_on_gradescope_shares_its_bot() {
    let metadata = "submission_1:\n  :submitters:\n  - :name: Ada\n    :sid: 007\n  - :name: Bo\n    \
        :sid:\n    :email: bo@example.edu\nsubmission_3:\n  :submitters:\n  - :sid: '9'\n";
    let (folder, own) = (Folder::new(), bot(1));
    let download = |metadata: &str| {
        files([
            ("submission_1/bot.lua", own.as_bytes()),
            ("submission_2/bot.lua", own.as_bytes()),
            ("submission_metadata.yml", metadata.as_bytes()),
        ])
    };
    let imported = import(&folder, &download(metadata));
    assert_eq!(column(&imported["students"], "id"), ["007", "submission_2"]);
    assert_has(
        &problems(&imported),
        &["9 has no bot", "submission_2: submission_metadata.yml does not"],
    );
    folder.write("bad.zip", zip(&download("a:\n  b: 'open\n")));
    folder.ttt("import bad.zip -o other").refused(&["submission_metadata.yml", "line"]);
}

#[test]
fn blackboard_users_may_hold_underscores() {
    let stamp = "attempt_2026-03-01-09-00-00";
    let receipt = format!(
        "Name: Ada Ng (s_1)\nFiles:\n\tOriginal filename: my util.lua\n\tFilename: Bot_s_1_{stamp}_my20util.lua\n\
         Comments:\n\tOriginal filename: bot.pdf\n\tFilename: Bot_s_2_{stamp}_bot.lua\n"
    );
    let folder = Folder::new();
    let imported = import(
        &folder,
        &files([
            (&format!("Bot_s_1_{stamp}.txt"), receipt.as_bytes()),
            (&format!("Bot_s_1_{stamp}_bot.lua"), bot(1).as_bytes()),
            (&format!("Bot_s_1_{stamp}_my20util.lua"), b"return 1"),
            (&format!("Bot_s_2_{stamp}_bot.lua"), bot(2).as_bytes()),
        ]),
    );
    assert_eq!(column(&imported["students"], "id"), ["s_1", "s_2"]);
    assert_eq!(listing(&folder, "class/s_1"), ["main.lua", "my util.lua"]);
}

#[test]
fn nothing_lands_outside_the_folder() {
    let (folder, own) = (Folder::new(), bot(1));
    let outside = folder.path("absolute.lua").display().to_string();
    let names = ["../up.lua", "ada/../../up.lua", "ada\\..\\..\\up.lua", &outside, "C:\\up.lua"];
    let escapers: Files = names.map(|name| (name.into(), own.clone().into())).into();
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    writer.add_symlink("bo/main.lua", "../ada/main.lua", SimpleFileOptions::default()).unwrap();
    let own = files([("ada/main.lua", own.as_bytes()), ("cy.zip", &zip(&escapers))]);
    for (name, bytes) in escapers.iter().chain(&own) {
        writer.start_file(name, SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    folder.write("download.zip", writer.finish().unwrap().into_inner());
    let imported = folder.json("import download.zip -o deep/class");
    assert_eq!(column(&imported["students"], "id"), ["ada"]);
    assert_eq!(problems(&imported).matches("leads out of the zip").count(), 10);
    assert_has(&problems(&imported), &["bo has no bot", "links are not followed"]);
    assert_eq!(listing(&folder, ""), ["deep", "download.zip"]);
    assert_eq!(listing(&folder, "deep"), ["class"]);
}

#[cfg(unix)]
#[test]
fn links_are_followed_neither_in_nor_out() {
    let folder = Folder::new();
    folder
        .write("in/ada/main.lua", bot(1))
        .write("in/bo/notes.txt", "")
        .write("elsewhere/main.lua", "mine");
    fs::create_dir_all(folder.path("in/di/.git")).unwrap();
    fs::create_dir(folder.path("class")).unwrap();
    for (link, target) in
        [("in/bo/main.lua", "in/ada/main.lua"), ("in/cy", "in/ada"), ("class/ada", "elsewhere")]
    {
        std::os::unix::fs::symlink(folder.path(target), folder.path(link)).unwrap();
    }
    let imported = folder.json("import in -o class");
    assert_has(
        &problems(&imported),
        &["bo has no bot", "cy has no bot", "di has no bot", "ada: a link"],
    );
    assert_eq!(folder.read("elsewhere/main.lua"), "mine");
}

#[test]
fn a_submission_past_a_limit_costs_only_its_own_student() {
    let modules = |count: usize, size: usize| {
        let modules = (1..count).map(|number| (format!("m{number}.lua"), vec![b' '; size]));
        zip(&modules.chain(files([("main.lua", bot(1).as_bytes())])).collect())
    };
    let nested =
        |depth| (1..depth).fold(modules(1, 0), |inner, _| zip(&files([("inner.zip", &inner)])));
    let large = zip(&files([("main.lua", &vec![b' '; 3 << 20])]));
    let folder = Folder::new();
    let imported = import(
        &folder,
        &files([
            ("full.zip", &modules(256, 16 << 10)),
            ("nested.zip", &nested(3)),
            ("deep.zip", &nested(4)),
            ("many.zip", &modules(257, 0)),
            ("heavy.zip", &modules(6, 1 << 20)),
            ("large.zip", &large),
            ("liar.zip", &replaced(&large, &(3u32 << 20).to_le_bytes(), &9u32.to_le_bytes())),
        ]),
    );
    assert_eq!(column(&imported["students"], "id"), ["full", "nested"]);
    assert_has(
        &problems(&imported),
        &["3 deep", "256 Lua files", "4 MB", "larger than 1 MB", "liar has no bot"],
    );
    // What import lets through, the arena takes.
    assert_eq!(folder.log("play class/full class/nested")[0]["forfeits"], serde_json::json!([]));
}

#[test]
fn importing_again_updates_and_keeps_the_teacher_s_changes() {
    let (folder, one, two) = (Folder::new(), bot(1), bot(2));
    let (one, two) = (one.as_bytes(), two.as_bytes());
    import(
        &folder,
        &files([
            ("ada/main.lua", one),
            ("ada/gone.lua", b"return 1"),
            ("bo.lua", one),
            ("cy.lua", one),
            ("di/a.lua", one),
            ("di/b.lua", two),
            ("ed.lua", one),
            ("flo.docx", b""),
        ]),
    );
    folder.write("class/bo/main.lua", "fixed").write("class/cy/notes.txt", "see me");
    fs::rename(folder.path("class/di/b.lua"), folder.path("class/di/main.lua")).unwrap();
    let names = folder.read("class/names.csv").replace("ada,ada", "ada,Ada Ng");
    folder.write("class/names.csv", &names);
    let again = import(
        &folder,
        &files([
            ("ada/main.lua", two),
            ("bo.lua", two),
            ("cy.lua", one),
            ("di/a.lua", one),
            ("di/b.lua", two),
            ("flo.lua", one),
        ]),
    );
    assert_eq!(column(&again["students"], "id"), ["ada", "bo", "cy", "di", "flo"]);
    assert_eq!(column(&again["students"], "change")[..3], ["updated", "updated", "unchanged"]);
    assert_eq!([listing(&folder, "class/ada"), listing(&folder, "class/flo")], [["main.lua"]; 2]);
    for (file, text) in [
        ("ada/main.lua", &*bot(2)),
        ("bo/main.lua", &bot(2)),
        ("bo/main.lua.set-aside", "fixed"),
        ("cy/notes.txt", "see me"),
        ("di/main.lua", &bot(2)),
        ("ed/main.lua", &bot(1)),
        ("names.csv", &names),
    ] {
        assert_eq!(folder.read(&format!("class/{file}")), text);
    }
    assert_has(
        &problems(&again),
        &[
            "main.lua: your edit was to another attempt, so it is set aside",
            "notes.txt: you added it",
            "ed: it is kept, though not in this download",
        ],
    );
}

#[test]
fn what_is_no_download_is_refused_and_nothing_is_written() {
    let (folder, whole) = (Folder::new(), zip(&files([("ada.lua", bot(1).as_bytes())])));
    folder
        .write("whole.zip", &whole)
        .write("cut.zip", &whole[..50])
        .write("class.rar", "Rar!\x1a\x07");
    folder.write("empty.zip", zip(&files([("README.md", b"")]))).write("in/ada.lua", "");
    for (arguments, message) in [
        ("cut.zip -o class", "damaged"),
        ("class.rar -o class", "a RAR archive"),
        ("empty.zip -o class", "no student's work"),
        ("whol.zip -o class", "did you mean `whole.zip`"),
        ("whole.zip -o class --platform canvas", "no student's work"),
        ("whole.zip -o class --due 1/3/2026", "year first"),
        ("whole.zip -o class --due 2026-03-01", "does not say when"),
        ("whole.zip -o whole.zip", "a folder of its own"),
        ("in -o in", "a folder of its own"),
    ] {
        folder.ttt(&format!("import {arguments}")).refused(&[message]);
    }
    assert!(!folder.path("class").exists());
    // The output may lie within the download, and is no student.
    folder.json("import in -o in/class");
    assert_eq!(column(&folder.json("import in -o in/class")["students"], "id"), ["ada"]);
}
