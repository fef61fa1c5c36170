//! Interrupts an import before each of its changes, and checks the choice among attempts.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use proptest::prelude::*;
use walkdir::WalkDir;

use super::*;
use crate::config::class_folder;
use crate::support::Origin;

thread_local! {
    /// How many more changes this thread's import may make.
    static CHANGES_LEFT: Cell<usize> = const { Cell::new(usize::MAX) };
}

/// An import cleans nothing up after an error, so it leaves what a killed one would.
pub(super) fn count_change() -> Result<(), Problem> {
    let left = CHANGES_LEFT.get().checked_sub(1).ok_or_else(|| Problem::new("interrupted"))?;
    CHANGES_LEFT.set(left);
    Ok(())
}

/// Canvas's, in the order in which they were made.
const DOWNLOADS: [&[(&str, &str)]; 3] = [
    &[
        ("ada_1_10_one.lua", "function move() return 1 end"),
        ("ada_1_11_two.lua", "function move() return 2 end"),
        ("bo_2_12_main.lua", "require 'util'"),
        ("bo_2_13_util.lua", "function move() return 3 end"),
        ("cy_3_14_bot.py", "pass"),
    ],
    &[
        ("ada_1_20_new.lua", "function move() return 4 end"),
        ("bo_2_21_main.lua", "require 'lists'"),
        ("bo_2_22_lists.lua", "function move() return 5 end"),
        ("cy_3_14_bot.py", "pass"),
        ("di_4_23_bot.lua", "function move() return 6 end"),
    ],
    &[
        ("ada_LATE_1_30_new.lua", "function move() return 7 end"),
        ("bo_2_31_bot.lua", "function move() return 8 end"),
        ("cy_3_14_bot.py", "pass"),
        ("di_4_23_bot.lua", "function move() return 6 end"),
    ],
];

struct Course(tempfile::TempDir);

impl Course {
    /// With the first download imported, and fixed by the teacher.
    fn new() -> Course {
        let course = Course(tempfile::tempdir().unwrap());
        for (number, files) in DOWNLOADS.iter().enumerate() {
            let download = course.0.path().join(number.to_string());
            fs::create_dir(&download).unwrap();
            files.iter().for_each(|(name, text)| fs::write(download.join(name), text).unwrap());
        }
        assert!(course.import(0, usize::MAX).is_some());
        let class = course.class();
        fs::rename(class.join("1/one.lua"), class.join("1/main.lua")).unwrap();
        fs::write(class.join("2/util.lua"), "fixed").unwrap();
        fs::write(class.join("3/main.lua"), "translated").unwrap();
        fs::write(class.join("names.csv"), "name,label\n1,Ada\n2,bo\n3,cy\n").unwrap();
        course
    }

    fn class(&self) -> std::path::PathBuf {
        self.0.path().join("class")
    }

    /// `None` if it was interrupted after that many `changes`.
    fn import(&self, download: usize, changes: usize) -> Option<Update> {
        let download =
            Download::read(&self.0.path().join(download.to_string()), None, &self.class());
        CHANGES_LEFT.set(changes);
        update(&self.class(), download.unwrap(), None, None).ok()
    }

    /// Those that are not hidden.
    fn files(&self) -> BTreeMap<String, String> {
        let walk = WalkDir::new(self.class()).min_depth(1).into_iter();
        let files =
            walk.filter_entry(|it| !it.is_hidden()).flatten().filter(|it| it.path().is_file());
        let read = |it: walkdir::DirEntry| {
            let name = it.relative_path().to_str().unwrap().replace('\\', "/");
            (name, fs::read_to_string(it.path()).unwrap())
        };
        files.map(read).collect()
    }
}

/// What the teacher's class must hold after the second download, whatever came between.
fn expected() -> BTreeMap<String, String> {
    let files = [
        ("1/main.lua", "function move() return 4 end"),
        ("1/main.lua.set-aside", "function move() return 1 end"),
        ("2/lists.lua", "function move() return 5 end"),
        ("2/main.lua", "require 'lists'"),
        ("2/util.lua.set-aside", "fixed"),
        ("3/main.lua", "translated"),
        ("4/main.lua", "function move() return 6 end"),
        ("names.csv", "\u{feff}name,label\r\n1,Ada\r\n2,bo\r\n3,cy\r\n4,di\r\n"),
    ];
    files.map(|(name, text)| (name.into(), text.into())).into()
}

#[test]
fn an_import_that_stops_at_any_point_is_finished_by_the_next() {
    let mut points = 0;
    loop {
        let course = Course::new();
        let before = course.files();
        if course.import(1, points).is_some() {
            break;
        }
        let is_marked = class_folder::check_finished(&course.class()).is_err();
        assert!(is_marked || course.files() == before, "{points}");
        // The next one stops too.
        course.import(1, 2 + points * 7 % 11);
        let update = course.import(1, usize::MAX).unwrap();
        assert_eq!(course.files(), expected(), "{points}");
        let named: Vec<_> = update.entrants.iter().map(|it| it.set_aside.len()).collect();
        assert_eq!(named, [1, 1, 0, 0], "{points}");
        class_folder::check_finished(&course.class()).unwrap();
        points += 1;
    }
    assert!(points > 20, "{points}");
}

#[test]
fn the_next_import_may_be_of_an_older_or_a_newer_download() {
    for points in 0.. {
        let (older, newer) = (Course::new(), Course::new());
        if older.import(1, points).is_some() {
            break;
        }
        newer.import(1, points);
        // Either the second download was recorded, or it is as if it had never been imported.
        let is_recorded = Ledger::read(&older.class()).unwrap().groups.len() == 4;

        older.import(0, usize::MAX).unwrap();
        if is_recorded {
            assert_eq!(older.files(), expected(), "{points}");
        } else {
            assert_eq!(older.files()["2/util.lua"], "fixed", "{points}");
        }

        newer.import(2, usize::MAX).unwrap();
        let files = newer.files();
        let of_bo: Vec<_> = files.iter().filter(|(name, _)| name.starts_with("2/")).collect();
        let of_bo: Vec<_> = of_bo.iter().map(|(_, text)| text.as_str()).collect();
        assert_eq!(of_bo, ["function move() return 8 end", "fixed"], "{points}");
        let on_time = if is_recorded { "return 4" } else { "return 1" };
        assert!(files["1/main.lua"].contains(on_time), "{points}");
    }
}

#[test]
fn a_second_import_at_the_same_time_is_refused() {
    let course = Course::new();
    let running = ClassWriter::start(&course.class()).unwrap();
    assert!(course.import(1, usize::MAX).is_none());
    drop(running);
    assert!(course.import(1, usize::MAX).is_some());
}

proptest! {
    #![proptest_config(crate::testing::cases(300))]

    /// Each number is the day of an attempt, of which a download may hold any.
    #[test]
    fn the_order_of_downloads_does_not_change_what_counts(
        days in prop::collection::vec(1..10u8, 1..12), due in 1..10u8, accept_late: bool,
    ) {
        let deadline = Time::deadline(&Origin::of_flag("--due", &format!("2026-03-{due}")));
        let policy = LatePolicy { due: deadline.ok(), accept_late };
        let time = |day| Time::parse(&format!("2026-03-0{day} 12:00:00"));
        let mut attempts = Vec::new();
        for &day in &days {
            let files = [("main.lua".into(), (day % 3).to_string())].into();
            Attempt { time: time(day), files, has_code: true, ..Attempt::default() }.add_to(&mut attempts, policy);
        }
        let days: BTreeSet<_> = days.into_iter().collect();
        let kept: Vec<_> = attempts.iter().map(|it| it.time).collect();
        prop_assert_eq!(&kept, &days.iter().map(|&day| time(day)).collect::<Vec<_>>());
        let on_time = days.range(..=due).next_back().filter(|_| !accept_late);
        prop_assert_eq!(kept[policy.choose(&attempts, None)], time(*on_time.or(days.last()).unwrap()));
    }
}
