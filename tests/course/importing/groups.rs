//! Groups that change between downloads.

use super::*;

type Submissions<'a> = &'a [(u32, &'a [u32], &'a str)];

/// "id: marks" for each student after these Gradescope downloads. Work after day 2 is late.
fn marks_after(downloads: &[Submissions<'_>]) -> Vec<String> {
    let folder = Folder::new();
    for download in downloads {
        folder.write("in.zip", zip(&gradescope(download, "")));
        folder.ttt("import in.zip -o class --due 2026-03-02").ok();
    }
    marks(&folder, "class")
}

#[test]
fn students_who_join_a_group_are_no_longer_entered_alone() {
    let folder = Folder::new();
    let alone = gradescope(&[(1, &[101], WEAK), (2, &[102], WEAK), (3, &[103], WEAK)], "");
    import(&folder, &alone);
    folder.write("class/102/notes.txt", "see me");
    let again = import(&folder, &gradescope(&[(3, &[103], WEAK), (4, &[101, 102], GOOD)], ""));
    assert_has(&problems(&again), &["group has changed", ".102.set-aside"]);
    assert_eq!(folder.read("class/.102.set-aside/notes.txt"), "see me");
    for download in [None, Some(&alone)] {
        download.map(|it| import(&folder, it));
        assert_eq!(listing(&folder, "class"), ["101", "103", "names.csv"]);
        assert_eq!(folder.read("class/101/main.lua"), GOOD);
        assert_eq!(folder.read("class/names.csv").lines().count(), 3);
    }
}

#[test]
fn a_late_attempt_that_changes_a_group_displaces_nobody_s_work() {
    let (ada, bo, both) = (&[101][..], &[102][..], &[101, 102][..]);
    let joined = marks_after(&[&[(1, ada, GOOD), (2, bo, WEAK)], &[(3, both, GOOD)]]);
    assert_eq!(joined, ["101: 100", "102: 10"]);
    assert_eq!(marks_after(&[&[(1, ada, GOOD)], &[(3, both, WEAK)]]), ["101: 100", "102: 10"]);
    for (stays, leaves) in [(ada, bo), (bo, ada)] {
        let split = marks_after(&[&[(1, both, GOOD)], &[(1, stays, GOOD), (3, leaves, WEAK)]]);
        assert_eq!(split, ["101: 100", "102: 100"]);
    }
}

#[test]
fn a_student_who_leaves_a_group_loses_its_mark() {
    let together: Submissions<'_> = &[(2, &[101, 102], GOOD)];
    let own = marks_after(&[together, &[(1, &[101], WEAK), (2, &[102], GOOD)]]);
    assert_eq!(own, ["101: 10", "102: 100"]);
    assert_eq!(marks_after(&[together, &[(2, &[102], GOOD)]]), ["102: 100"]);
    assert_eq!(marks_after(&[together, &[(2, &[101], GOOD)]]), ["101: 100"]);
}

#[test]
fn mailed_work_counts_for_that_member_alone() {
    for (id, expected) in [(101, ["101: 10", "102: 100"]), (102, ["101: 100", "102: 10"])] {
        let (folder, group) = (Folder::new(), gradescope(&[(1, &[101, 102], GOOD)], ""));
        import(&folder, &group);
        import(&folder, &sources([(&format!("{id}/my_bot.lua"), WEAK)]));
        assert_eq!(marks(&folder, "class"), expected);
        import(&folder, &group);
        assert_eq!(marks(&folder, "class"), expected);
    }
}

#[test]
fn deleting_a_group_s_folder_removes_all_its_members() {
    let folder = Folder::new();
    import(&folder, &gradescope(&[(1, &[101, 102], GOOD)], ""));
    fs::remove_dir_all(folder.path("class/101")).unwrap();
    import(&folder, &gradescope(&[(2, &[103], WEAK)], ""));
    assert_eq!(listing(&folder, "class"), ["103", "names.csv"]);
}

#[test]
fn a_canvas_group_stays_one_entrant_when_its_id_changes() {
    let (folder, old) = (Folder::new(), sources([("redteam_102_9001_my_bot.lua", WEAK)]));
    import(&folder, &old);
    for download in [&sources([("redteam_101_9005_my_bot.lua", GOOD)]), &old] {
        assert_has(&problems(&import(&folder, download)), &["is taken for one group"]);
        assert_eq!(marks(&folder, "class"), ["101: 100"]);
    }

    // Two sections, each with a Sam Lee.
    let folder = Folder::new();
    import(&folder, &sources([("leesam_1_901_a.lua", GOOD), ("ngada_2_902_a.lua", GOOD)]));
    import(&folder, &sources([("leesam_3_903_a.lua", WEAK), ("libo_4_904_a.lua", WEAK)]));
    assert_eq!(listing(&folder, "class"), ["1", "2", "3", "4", "names.csv"]);
}
