//! Makes each platform's download of one class, with all that students really hand in.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub type Files = Vec<(String, Vec<u8>)>;

pub const PLATFORMS: [&str; 5] = ["canvas", "moodle", "blackboard", "gradescope", "folders"];
pub const DUE: &str = "2026-03-01 17:00";
pub const RTF: &str = r"{\rtf1\ansi function move(game) return game.moves[1] end}";
const USES_UTIL: &str =
    "local util = require 'util'\nfunction move(game) return util.pick(game) end\n";

/// What should become of a submission.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    Plays,
    /// It is imported, and its feedback says this.
    FailsToLoad(&'static str),
    /// `import` says this.
    Unusable(&'static str),
}

pub struct Student {
    pub id: String,
    pub name: String,
    pub is_late: bool,
    pub files: Files,
    pub fate: Fate,
}

pub fn files<const N: usize>(files: [(&str, &[u8]); N]) -> Files {
    files.map(|(name, bytes)| (name.into(), bytes.into())).into()
}

pub fn zip(files: &Files) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A bot that no other number gives.
pub fn bot(number: usize) -> String {
    format!("function move(game)\n  return game.moves[{number} % #game.moves + 1]\nend\n")
}

pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// Thirty students. Two share a name, and two names differ only in case.
pub fn class(starter: &str, definitions: &str) -> Vec<Student> {
    let names =
        ["Zoë Ng", "Sam Lee", "Sam Lee", "sam lee", "Łukasz O'Neil", "王芳", "=Ada Formula"];
    let student = |number: usize| {
        let (files, fate) = work(number, starter, definitions);
        Student {
            id: (4000 + number).to_string(),
            name: names.get(number).map_or(format!("Student No{number}"), |name| name.to_string()),
            is_late: number % 7 == 3,
            files,
            fate,
        }
    };
    (0..30).map(student).collect()
}

fn work(number: usize, starter: &str, definitions: &str) -> (Files, Fate) {
    let (text, other) = (bot(number), bot(100 + number));
    let util =
        format!("return {{ pick = function(game) return game.moves[1 + 0 * {number}] end }}");
    let (own, util, user) = (text.as_bytes(), util.as_bytes(), USES_UTIL.as_bytes());
    let zipped = |inner: Files| files([("work.zip", &zip(&inner))]);
    let single = |bytes: &[u8]| files([("bot.lua", bytes)]);
    let plays = |files| (files, Fate::Plays);
    match number {
        1 => plays(files([("bot.lua.txt", own)])),
        2 => plays(files([("BOT.LUA", own)])),
        3 => plays(files([("bot.lua", user), ("util.lua", util)])),
        4 => plays(zipped(files([
            ("my bot/main.lua", user),
            ("my bot/util.lua", util),
            ("my bot/.DS_Store", b"\0\0\0\x01Bud1"),
            ("my bot/.git/hooks/old.lua", own),
            ("__MACOSX/my bot/._main.lua", b"\0\x05\x16\x07"),
        ]))),
        5 => plays(zipped(zipped(files([("a/b/player.lua", own), ("a/b/._player.lua", b"\0")])))),
        6 => plays(single(&utf16(&text))),
        7 => plays(single(format!("\u{feff}{}", text.replace('\n', "\r\n")).as_bytes())),
        8 => plays(single(format!("#!/usr/bin/env lua\n{text}").as_bytes())),
        9 => plays(zipped(files([
            ("kit/my_bot.lua", starter.as_bytes()),
            ("kit/ttt.d.lua", definitions.as_bytes()),
            ("kit/HANDOUT.md", b"# Write a game bot"),
            ("kit/rubric.ron", b"Rubric()"),
            ("kit/clever.lua", own),
        ]))),
        10 => plays(files([("bot.lua", own), ("report.pdf", b"%PDF-1.7")])),
        11 => plays(files([("my_bot.lua", starter.as_bytes())])),
        12 => {
            plays(single(format!("-- All my own work.\n{}", bot(0).replace("  ", "\t")).as_bytes()))
        }
        13 => (single(RTF.as_bytes()), Fate::Unusable("rich text (RTF)")),
        14 => (single(&zip(&files([("word/document.xml", own)]))), Fate::Unusable("Word document")),
        15 => (
            files([("first.lua", own), ("second.lua", other.as_bytes())]),
            Fate::Unusable("first.lua or second.lua"),
        ),
        16 => (files([("bot.py", b"def move(): pass")]), Fate::Unusable("bot.py")),
        17 => (files([("work.zip", &zip(&single(own))[..40])]), Fate::Unusable("damaged")),
        18 => {
            (single("function move() return “b2” end".as_bytes()), Fate::FailsToLoad("curly quote"))
        }
        19 => (single(text.replace(' ', "\u{a0}").as_bytes()), Fate::FailsToLoad("invisible")),
        _ => plays(single(own)),
    }
}

pub fn download(platform: &str, class: &[Student]) -> Files {
    let mut all = files([("__MACOSX/._download", b"\0"), (".DS_Store", b"\0")]);
    let mut metadata = String::from("---\n");
    for (number, Student { id, name, is_late, files, .. }) in class.iter().enumerate() {
        let day = if *is_late { "02" } else { "01" };
        let attempt = format!("Game_bot 1_{id}_attempt_2026-03-{day}-16-59-00");
        for (upload, (file, bytes)) in (90_000 + 10 * number..).zip(files) {
            let path = match platform {
                "canvas" => {
                    let user = name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
                    let late = if *is_late { "LATE_" } else { "" };
                    let file =
                        if number % 2 == 1 { file.replacen('.', "-1.", 1) } else { file.clone() };
                    format!("{user}_{late}{id}_{upload}_{file}")
                }
                "moodle" => {
                    format!(
                        "{name}_{id}_assignsubmission_file{}{file}",
                        ["/", "_/", "_"][number % 3]
                    )
                }
                "blackboard" => format!("{attempt}_{file}"),
                "gradescope" => format!("assignment_7_export/submission_{}/{file}", 500 + number),
                _ => format!("autumn/bots/{id}/{file}"),
            };
            all.push((path, bytes.clone()));
        }
        if platform == "blackboard" {
            let receipt = format!("Name: {name} ({id})\r\nAssignment: Game_bot 1\r\n");
            let earlier = if *is_late { "03-02" } else { "02-27" };
            let first_try = format!("Game_bot 1_{id}_attempt_2026-{earlier}-10-00-00");
            all.push((format!("{attempt}.txt"), receipt.clone().into()));
            all.push((format!("{first_try}.txt"), receipt.into()));
            // An earlier script would count in place of an attempt with none.
            let ending = if files[0].0 == "bot.py" { "py" } else { "lua" };
            all.push((format!("{first_try}_old.{ending}"), b"error('an earlier attempt')".into()));
        }
        metadata += &format!(
            "submission_{}:\n  :submitters:\n  - :name: \"{name}\"\n    :sid: '{id}'\n    \
             :email: s{id}@example.edu\n  :created_at: 2026-03-{day} 16:59:00.123456000 Z\n  \
             :history:\n  - :created_at: 2026-02-27 10:00:00.000000000 Z\n    :submitters:\n    \
             - :sid: '1'\n",
            500 + number
        );
    }
    if platform == "gradescope" {
        all.push(("assignment_7_export/submission_metadata.yml".into(), metadata.into()));
    }
    all
}
