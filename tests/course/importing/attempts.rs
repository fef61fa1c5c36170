//! Which of a student's attempts is graded, and what becomes of the teacher's edits to another.

use super::*;

fn blackboard(time: &str, source: &str) -> Files {
    let stem = format!("Bot_asample_attempt_2026-03-{time}-00-00");
    files([
        (&format!("{stem}.txt"), b"Name: Ada Sample (asample)\n"),
        (&format!("{stem}_my_bot.lua"), source.as_bytes()),
    ])
}

#[test]
fn a_new_upload_is_graded_whatever_the_teacher_did_to_the_old_one() {
    let folder = Folder::new();
    let other = bot(1);
    import(&folder, &sources([("ada_101_9001_one.lua", WEAK), ("ada_101_9002_two.lua", &other)]));
    fs::rename(folder.path("class/101/one.lua"), folder.path("class/101/main.lua")).unwrap();
    folder.write("class/101/notes.txt", "see me");
    assert_eq!(marks(&folder, "class"), ["101: 10"]);

    let again = import(&folder, &sources([("ada_101_9003_new.lua", GOOD)]));
    assert_eq!(marks(&folder, "class"), ["101: 100"]);
    assert_eq!(listing(&folder, "class/101"), ["main.lua", "main.lua.set-aside", "notes.txt"]);
    assert_eq!(folder.read("class/101/main.lua.set-aside"), WEAK);
    assert_has(&problems(&again), &["is set aside as", "main.lua.set-aside"]);

    // A second edit does not take the place of the first.
    folder.write("class/101/main.lua", "second").write("class/101/util.lua", "added");
    import(&folder, &sources([("ada_101_9004_new.lua", WEAK)]));
    let texts = ["main.lua", "main.lua.set-aside", "main.lua.set-aside-2", "util.lua.set-aside"]
        .map(|name| folder.read(&format!("class/101/{name}")));
    assert_eq!(texts, [WEAK, WEAK, "second", "added"]);
}

#[test]
fn a_fix_stays_until_the_work_itself_changes_even_if_that_is_no_bot() {
    let folder = Folder::new();
    let download = |python| sources([("ada/bot.py", python), ("bo.lua", WEAK)]);
    import(&folder, &download("return 1"));
    folder.write("class/ada/main.lua", GOOD);
    import(&folder, &download("return 1"));
    assert_eq!(marks(&folder, "class"), ["ada: 100", "bo: 10"]);
    import(&folder, &download("return 2"));
    assert_eq!(listing(&folder, "class/ada"), ["NOT-IMPORTED.txt", "main.lua.set-aside"]);
}

#[test]
fn a_late_attempt_is_kept_and_named_and_counts_only_if_accepted() {
    let folder = Folder::new();
    folder.write("in.zip", zip(&[blackboard("01-16", GOOD), blackboard("03-09", WEAK)].concat()));
    let import = |flags: &str| folder.ttt(&format!("import in.zip -o class {flags}")).ok();
    let due = "--due '2026-03-01 17:00'";
    assert_has(
        &import(due),
        &["Ada Sample (asample)", "2026-03-03 09:00:00 is late", "--accept-late"],
    );
    assert_eq!(marks(&folder, "class"), ["asample: 100"]);

    let imported = folder.json("import in.zip -o class");
    let attempts = &imported["students"][0]["attempts"];
    assert_eq!(column(attempts, "time"), ["2026-03-01 16:00:00", "2026-03-03 09:00:00"]);
    assert_eq!([&attempts[0]["counts"], &attempts[1]["late"]], [true, true]);
    for (path, mark) in column(attempts, "path").iter().zip([": 100", ": 10"]) {
        assert!(marks(&folder, &format!("'{path}'"))[0].ends_with(mark));
    }

    assert_has(&import("--accept-late"), &["in place of the attempt of 2026-03-01 16:00:00"]);
    assert_eq!(folder.json("grade rubric.ron class")["students"][0]["late"], true);
    for (flags, source) in
        [("", WEAK), (due, GOOD), ("--accept-late", WEAK), ("--no-accept-late", GOOD)]
    {
        import(flags);
        assert_eq!(listing(&folder, "class/asample"), ["main.lua"]);
        assert_eq!(folder.read("class/asample/main.lua"), source, "{flags}");
    }
}

#[test]
fn an_attempt_on_time_still_counts_once_the_platform_has_dropped_it() {
    let folder = Folder::new();
    import(&folder, &sources([("ada_101_9001_bot.lua", "-- broken")]));
    folder.write("class/101/main.lua", GOOD);
    let late = sources([("ada_LATE_101_9005_bot-1.lua", WEAK), ("bo_LATE_102_9006_bot.lua", WEAK)]);
    assert_has(&problems(&import(&folder, &late)), &["ada_LATE_101_9005_bot-1.lua is late"]);
    assert_eq!(marks(&folder, "class"), ["101: 100", "102: 10"]);
    // With an extension, Canvas no longer marks it.
    import(&folder, &sources([("ada_101_9005_bot-1.lua", WEAK)]));
    assert_eq!(marks(&folder, "class"), ["101: 10", "102: 10"]);
}

#[test]
fn an_older_download_does_not_displace_newer_work() {
    let folder = Folder::new();
    import(&folder, &blackboard("02-10", GOOD));
    assert_has(&problems(&import(&folder, &blackboard("01-10", WEAK))), &["is older than one"]);
    assert_eq!(folder.read("class/asample/main.lua"), GOOD);
    // A deadline also holds for those who are not in the download.
    folder.write("other/Bot_bo_attempt_2026-03-01-10-00-00_bot.lua", WEAK);
    folder.ttt("import other -o class --due 2026-03-01").ok();
    assert_eq!(folder.read("class/asample/main.lua"), WEAK);
}

#[test]
fn work_with_no_time_counts_in_the_order_of_its_imports() {
    let folder = Folder::new();
    let from_canvas = sources([("ngada_101_9001_bot.lua", "-- first")]);
    import(&folder, &from_canvas);
    for source in [WEAK, GOOD, WEAK] {
        import(&folder, &sources([("101.lua", source)]));
        assert_eq!(folder.read("class/101/main.lua"), source);
    }
    assert_has(&folder.read("class/names.csv"), &["101,ngada"]);
    import(&folder, &from_canvas);
    assert_eq!(folder.read("class/101/main.lua"), WEAK);
}

#[test]
fn an_attempt_with_no_bot_does_not_displace_a_good_one() {
    let (pdf, broken) = (("report.pdf", "%PDF-1.4"), ("work.zip", "PK"));
    let (good, weak) = (("bot.lua", GOOD), ("bot.lua", WEAK));
    // Work after day 2 is late.
    for (attempts, expected, is_late) in [
        (&[(1, good), (2, pdf)][..], "ada: 100", false),
        (&[(1, good), (2, pdf), (3, weak)], "ada: 100", false),
        (&[(2, pdf), (3, good), (4, pdf)], "ada: 100", true),
        (&[(1, weak), (2, broken), (3, good)], "ada: 100", true),
        (&[(1, good), (2, broken)], "ada: 0", false),
        (&[(2, pdf), (3, pdf)], "ada: 0", false),
    ] {
        let folder = Folder::new();
        for (day, (name, text)) in attempts {
            folder.write(&format!("in/Bot_ada_attempt_2026-03-0{day}-12-00-00_{name}"), text);
        }
        let said = folder.ttt("import in -o class --due 2026-03-02").ok();
        assert_eq!(marks(&folder, "class"), [expected], "{attempts:?}");
        assert_eq!(folder.json("grade rubric.ron class")["students"][0]["late"], is_late);
        let has_later_pdf = attempts[1..].iter().any(|(_, file)| *file == pdf);
        assert_eq!(said.contains("has no .lua file, and is kept in"), has_later_pdf, "{said}");
    }
}

#[test]
fn a_d2l_upload_is_completed_from_earlier_ones() {
    let (folder, main) = (Folder::new(), "return require 'util'");
    let (good, weak) = (format!("{GOOD}return move"), format!("{WEAK}return move"));
    for (id, uploads) in [
        (1, &[("my_bot.lua", GOOD), ("report.pdf", "%PDF")][..]),
        (2, &[("util.lua", &good), ("main.lua", main)]),
        (3, &[("util.lua", &weak), ("main.lua", main), ("util.lua", &good)]),
        (4, &[("deep.lua", &good), ("util.lua", "return require 'deep'"), ("main.lua", main)]),
        (5, &[("first.lua", WEAK), ("second.lua", GOOD)]),
    ] {
        for (minute, (name, text)) in uploads.iter().enumerate() {
            folder.write(&format!("in/{id}-55 - S{id} - Mar 1, 2026 40{minute} PM - {name}"), text);
        }
    }
    folder.ttt("import in -o class").ok();
    assert_eq!(marks(&folder, "class"), ["1: 100", "2: 100", "3: 100", "4: 100", "5: 100"]);
    assert_eq!(listing(&folder, "class/3"), ["main.lua", "util.lua"]);
    assert_eq!(listing(&folder, "class/5"), ["main.lua"]);
}

#[test]
fn a_damaged_download_replaces_nothing() {
    let (folder, name) = (Folder::new(), "ada_101_9001_work.zip");
    let work = |source| zip(&sources([("bot.lua", source)]));
    let whole = files([(name, &work(GOOD))]);
    import(&folder, &whole);

    let mut crc = flate2::Crc::new();
    crc.update(&whole[0].1);
    folder.write("bad.zip", replaced(&zip(&whole), &crc.sum().to_le_bytes(), &[0; 4]));
    folder.ttt("import bad.zip -o class").refused(&[name, "damaged", "download it again"]);
    import(&folder, &files([(name, &work(GOOD)[..40])]));
    assert_eq!(folder.read("class/101/main.lua"), GOOD);

    // The teacher changes the download, and then goes back to the original.
    for source in [WEAK, GOOD] {
        let imported = import(&folder, &files([(name, &work(source))]));
        assert_eq!(folder.read("class/101/main.lua"), source);
        assert_eq!(imported["students"][0]["attempts"].as_array().unwrap().len(), 1);
    }
}

#[test]
fn a_moodle_download_that_was_imported_before_brings_no_old_work_back() {
    let folder = Folder::new();
    let moodle = |ada, bo| {
        sources([
            ("Ada_11_assignsubmission_file/a.lua", ada),
            ("Bo_12_assignsubmission_file/a.lua", bo),
        ])
    };
    import(&folder, &moodle(WEAK, WEAK));
    import(&folder, &moodle(GOOD, WEAK));
    assert_has(
        &problems(&import(&folder, &moodle(WEAK, WEAK))),
        &["Ada (11)", "is older than one"],
    );
    assert_eq!(folder.read("class/11/main.lua"), GOOD);
    // In a new download, it is Ada who went back.
    import(&folder, &moodle(WEAK, GOOD));
    assert_eq!(folder.read("class/11/main.lua"), WEAK);
}

#[cfg(unix)]
#[test]
fn an_import_that_is_killed_or_runs_out_of_room_is_finished_by_the_next() {
    let long = "-- A long remark.\n".repeat(100) + GOOD;
    let (mut killed, mut refused) = (0, 0);
    // At these sizes it stops in the first file, in a long bot, and in the ledger.
    for (blocks, trap) in [0, 1, 5].into_iter().flat_map(|it| [(it, ""), (it, "trap '' XFSZ;")]) {
        let folder = Folder::new();
        let class = |ada| {
            let others = (0..8).map(|number| (format!("s{number}.lua"), WEAK.into()));
            others.chain(sources([("ada.lua", ada), ("bo.lua", &long)])).collect()
        };
        folder.write("1.zip", zip(&class(WEAK)));
        let script =
            format!("{trap} ulimit -c 0; ulimit -f {blocks}; exec \"$0\" import 1.zip -o class");
        let mut shell = std::process::Command::new("sh");
        let ran = shell.args(["-c", &script, crate::support::TTT]).current_dir(folder.path(""));
        let status = ran.output().unwrap().status.code();
        killed += usize::from(status.is_none());
        refused += usize::from(status == Some(2));
        folder.write("rubric.ron", "Rubric(tests: [Loads(marks: 1)])");
        folder.ttt("grade rubric.ron class").refused(&["import into class has not finished"]);

        assert_eq!(problems(&import(&folder, &class(GOOD))), "");
        assert_eq!(
            [folder.read("class/ada/main.lua"), folder.read("class/bo/main.lua")],
            [GOOD, &long]
        );
        let left = walkdir::WalkDir::new(folder.path("class")).into_iter().flatten();
        assert!(!left.into_iter().any(|it| it.path().extension().is_some_and(|it| it == "part")));

        folder.write("class/.ttt-import.unfinished", "");
        folder.ttt("play class/ada random").refused(&["has not finished"]);
    }
    assert_eq!((killed, refused), (3, 3));
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_a_class() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::new();
    fs::create_dir(folder.path("class")).unwrap();
    import(
        &folder,
        &sources([("ada/main.lua", "require 'ai.x'"), ("ada/ai/x.lua", GOOD), ("bo.py", "")]),
    );
    for item in walkdir::WalkDir::new(folder.path("class")).into_iter().map(Result::unwrap) {
        let mode = item.path().metadata().unwrap().permissions().mode();
        assert_eq!(mode & 0o077, 0, "{:?}", item.path());
    }
}

#[test]
fn one_student_s_many_large_attempts_cost_only_the_oldest_of_them() {
    let (folder, source) = (Folder::new(), format!("{WEAK}--{}", "x".repeat(1_000_000)));
    for hour in 0..20 {
        folder.write(&format!("in/Bot_ada_attempt_2026-03-01-{hour:02}-00-00_bot.lua"), &source);
    }
    let imported = folder.json("import in -o class");
    assert_eq!(column(&imported["students"][0]["attempts"], "time")[0], "2026-03-01 03:00:00");
    assert_eq!(problems(&imported).matches("later attempts are too large").count(), 3);
}

#[test]
fn grade_flags_what_is_not_simply_the_newest_upload() {
    let folder = Folder::new();
    let download = sources([
        ("a_1_901_bot.lua", GOOD),
        ("b_2_902_bot.lua", GOOD),
        ("c_3_903_bot.lua", GOOD),
        ("c_LATE_3_904_bot.lua", WEAK),
        ("d_4_905_my_bot.lua", WEAK),
        ("d_4_906_final_bot.lua", GOOD),
    ]);
    import(&folder, &download);
    folder.write("class/2/main.lua", WEAK).write("rubric.ron", "Rubric(tests: [Loads(marks: 1)])");
    let graded = folder.json("grade rubric.ron class");
    for (index, flag) in [(1, "edited after the import"), (2, "is late"), (3, "not final_bot.lua")]
    {
        let has_flag =
            |student: usize| graded["students"][student]["flags"].to_string().contains(flag);
        assert_eq!([0, 1, 2, 3].map(has_flag), [0, 1, 2, 3].map(|it| it == index), "{flag}");
    }
}
