//! Whose each file of a download is.

use super::*;

fn ids(download: &[&str]) -> Vec<String> {
    let download = download.iter().map(|name| (name.to_string(), WEAK.into())).collect();
    column(&import(&Folder::new(), &download)["students"], "id")
}

#[test]
fn a_group_is_one_entrant_with_an_id_of_its_own() {
    assert_eq!(ids(&["redteam_101_9001_my_bot.lua", "team_1_103_9002_my_bot.lua"]), ["101", "103"]);
    assert_eq!(ids(&["red_1_101_9001_my_bot.lua", "blue_1_103_9002_my_bot.lua"]), ["101", "103"]);
    let moodle =
        ["Red_13_assignsubmission_file/a.lua", "Default group_assignsubmission_file/a.lua"];
    assert_eq!(ids(&moodle), ["0", "13"]);
    assert_eq!(ids(&moodle[1..]), ["0"]);

    let folder = Folder::new();
    let imported = import(&folder, &gradescope(&[(1, &[101, 102], GOOD), (2, &[103], WEAK)], ""));
    assert_eq!(column(&imported["students"], "name"), ["Student 101, Student 102", "Student 103"]);
    assert_eq!(listing(&folder, "class"), ["101", "103", "names.csv"]);
}

#[test]
fn a_module_is_found_under_the_uuid_that_canvas_adds() {
    let (folder, util) = (Folder::new(), format!("{GOOD}return move\n"));
    let download = sources([
        ("bo_102_9003_main-7.lua", "return require 'util'"),
        ("bo_102_9004_util-00000000-1111-4222-8333-abcdefabcdef.lua", &util),
    ]);
    import(&folder, &download);
    assert_eq!(marks(&folder, "class"), ["102: 100"]);
}

#[test]
fn the_name_in_the_handout_is_the_bot_unless_a_copy_of_it_may_be_newer() {
    let folder = Folder::new();
    folder.write("ada.zip", zip(&sources([("my_bot.lua", GOOD), ("sparring.lua", WEAK)])));
    assert_eq!(marks(&folder, "ada.zip"), ["ada: 100"]);
    assert_has(&folder.ttt("grade rubric.ron ada.zip").err, &["sparring.lua is not used"]);
    let download = sources([
        ("bo/my_bot.lua", WEAK),
        ("bo/my_bot (1).lua", GOOD),
        ("cy/my_bot.lua", GOOD),
        ("cy/old/my_bot.lua", WEAK),
    ]);
    assert_has(&problems(&import(&folder, &download)), &["bo has no bot: the bot could be"]);
    assert_eq!(folder.read("class/cy/main.lua"), GOOD);
}

#[test]
fn gradescope_s_metadata_may_hold_any_amount_of_output() {
    // Ruby puts the last quote of a text at the start of its line.
    let output = "        It took 20 of 20 chances in 40 games: 100%.\n".repeat(700_000);
    let rest = format!("  :history:\n  - :results:\n      output: 'a\n{output}'\n  :score: 1.0\n");
    let download = gradescope(&[(1, &[101], WEAK), (2, &[102], WEAK)], &rest);
    assert!(download.iter().any(|(_, bytes)| bytes.len() > 64 << 20));
    let folder = Folder::new();
    for (name, bytes) in &download {
        folder.write(&format!("in/{name}"), bytes);
    }
    let imported = folder.json("import in -o class");
    assert_eq!(column(&imported["students"], "id"), ["101", "102"]);
    assert_eq!(imported["students"][1]["attempts"][0]["time"], "2026-03-02 12:00:00+00:00");
}

#[test]
fn d2l_has_several_attempts_in_files_or_folders() {
    let (folder, util) = (Folder::new(), format!("{GOOD}return move\n"));
    let download = sources([
        ("101-5512 - Ada Sample - Feb 27, 2026 905 AM - my_bot.lua", WEAK),
        ("101-5512 - Ada Sample - Mar 1, 2026 1159 PM - my_bot.lua", GOOD),
        ("102-5512 - Bo Example - Mar 1, 2026 400 PM - main.lua", "return require 'util'"),
        ("102-5512 - Bo Example - Mar 1, 2026 400 PM - util.lua", &util),
        ("103-5512 - Cy Madeup - Mar 1, 2026 1205 AM/bot.lua", WEAK),
        ("103-5512 - Cy Madeup - Mar 1, 2026 905 AM/bot.lua", GOOD),
        ("index.html", "<html></html>"),
    ]);
    let imported = import(&folder, &download);
    assert_eq!((&imported["platform"], problems(&imported)), (&"d2l".into(), String::new()));
    assert_eq!(column(&imported["students"], "name"), ["Ada Sample", "Bo Example", "Cy Madeup"]);
    assert_eq!(marks(&folder, "class"), ["101: 100", "102: 100", "103: 100"]);
    folder.ttt("import download.zip -o class --due '2026-03-01 17:00'").ok();
    assert_eq!(folder.read("class/101/main.lua"), WEAK);
    assert_eq!(ids(&["7-55 - Ada - 1 maart 2026 2359 - a.lua"]), ["7"]);
}

#[test]
fn github_classroom_s_ids_are_the_user_names() {
    let folder = Folder::new();
    for user in ["asample", "b-example"] {
        folder.write(&format!("game-bot-submissions/game-bot-{user}/my_bot.lua"), GOOD);
        folder.write(&format!("renamed/game-bot-{user}/my_bot.lua"), GOOD);
    }
    for download in ["game-bot-submissions", "renamed --platform github"] {
        let imported = folder.json(&format!("import {download} -o class"));
        assert_eq!(column(&imported["students"], "id"), ["asample", "b-example"]);
    }
    assert_eq!(ids(&["bot-submissions/bot-ada/main.lua"]), ["ada"]);
    assert_eq!(ids(&["4b/team-1/main.lua", "4b/team-2/main.lua"]), ["team-1", "team-2"]);
}

#[test]
fn a_download_whose_owners_cannot_be_told_is_refused() {
    let folder = Folder::new();
    let d2l = ["7-5 - Ada - 1 maart 2026 2359 - a.lua", "7-5 - Ada - 2 mei 2026 900 - a.lua"];
    for (names, why) in [
        (&["Bots/my_bot.lua", "Bots/my_bot(1).lua", "Bots/my_bot(2).lua"][..], "my_bot(1).lua"),
        (&["Bots/my_bot.lua", "Bots/my_bot (1).lua"], "under one name"),
        (&["my_bot.lua", "my_bot-1.lua", "ada.lua", "bo.lua", "cy.lua"], "under one name"),
        (&["Copy of my_bot.lua", "my_bot copy.lua", "my_bot_2.lua"], "under one name"),
        (&["Ada - my_bot.lua", "Ada - util.lua", "bo.lua"], "may be one student's"),
        (&["ada.zip", "work.zip", "work(1).zip"], "under one name"),
        (&["bot.lua", "ada.lua", "player.lua"], "names of bots"),
        (&["submission_1/a.lua", "submission_2/a.lua"], "no submission_metadata.yml"),
        (&["7-5 - Ada - Mar 1, 2026 900 AM/a.lua", "7-6 - Bo - Mar 1, 2026 900 AM/a.lua"], "id 7"),
        (&d2l, "which attempt of Ada is newer"),
    ] {
        folder.write(
            "in.zip",
            zip(&names.iter().map(|it| (it.to_string(), bot(it.len()).into())).collect()),
        );
        folder.ttt("import in.zip -o class").refused(&[why]);
        assert!(!folder.path("class").exists());
    }
    let twins = zip(&sources([("Bots/my_bot.lua", GOOD), ("Bots/my_bat.lua", WEAK)]));
    folder.write("in.zip", replaced(&twins, b"my_bat", b"my_bot"));
    folder.ttt("import in.zip -o class").refused(&["several files share a name"]);

    assert_eq!(ids(&["Sam (17).lua", "Sam (18).lua"]), ["Sam (17)", "Sam (18)"]);
    assert_eq!(ids(&["Ada - bot.lua", "Bo - bot.lua"]).len(), 2);
    folder.write("in.zip", zip(&sources([("ada.lua", GOOD), ("bo.lua", WEAK), ("bot.lua", WEAK)])));
    assert_has(&folder.ttt("import in.zip -o other").err, &["`bot` is imported as a student's id"]);
    folder.write("in/sam.lua", GOOD).write("in/sam (2).lua", GOOD);
    assert_has(&folder.ttt("import in -o class --platform folders").ok(), &["2 students"]);
}
