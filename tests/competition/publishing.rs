//! What classmates are shown of each other.

use std::collections::HashMap;
use std::fs;

use serde_json::{Value, json};

use crate::support::{Folder, assert_has};

const SEED: u64 = 7_391_046_218_833_017;
/// Two share a label, one has their id for a label, one fails in play and one while loading.
const IDS: [&str; 6] = ["s7700101", "s7700102", "s7700103", "s7700104", "s7700105", "s7700106"];
const LABELS: [&str; 6] = ["Owl", "Sam Lee", "Sam Lee", "s7700104", "Fox", "Wren"];

/// A class whose sources, prints and errors each hold a secret, after `cup.ron` with these fields.
fn class(fields: &str) -> Folder {
    let (folder, mut names) = (Folder::new(), String::from("name,label\n"));
    for (number, (id, label)) in (1..).zip(IDS.iter().zip(LABELS)) {
        let failure = format!("error('ERROR' .. '_{number}')");
        let (on_load, on_move) = match number {
            5 => ("", failure.as_str()),
            6 => (failure.as_str(), ""),
            _ => ("", ""),
        };
        let source = format!(
            "-- SOURCE_{number}\n{on_load}\nfunction move(game) print('PRINT' .. '_{number}') \
             {on_move} return game.moves[math.random(#game.moves)] end"
        );
        folder.write(&format!("homework/{id}.lua"), source);
        names += &format!("{id},{label}\n");
    }
    folder.write("homework/names.csv", names);
    folder.write("cup.ron", format!(r#"(roster: ["homework/*"], seed: {SEED}, {fields})"#));
    folder.ttt("run cup.ron").ok();
    folder
}

/// Asserts that a file has no secret, but for those of the student with this number, from 1.
#[track_caller]
fn assert_has_no_secret(folder: &Folder, file: &str, owner: Option<usize>) {
    let bytes = fs::read(folder.path(file)).unwrap();
    let has = |part: &[u8]| bytes.windows(part.len()).any(|window| window == part);
    let mut secrets = vec![SEED.to_string(), "homework".into()];
    for (number, id) in (1..).zip(IDS).filter(|(number, _)| Some(*number) != owner) {
        secrets.extend(["SOURCE", "PRINT", "ERROR"].map(|kind| format!("{kind}_{number}")));
        secrets.push(id.into());
    }
    for secret in secrets {
        assert!(!has(secret.as_bytes()), "{secret} is in {file}");
    }
    // SQLite drops the zero bytes at the start of a number.
    assert!(!has(&SEED.to_be_bytes()[1..]), "the seed is in {file}");
}

#[test]
fn an_export_has_nothing_of_classmates_but_public_names() {
    let folder = class("format: RoundRobin, opening: 1");
    for (number, id) in (1..).zip(IDS) {
        folder.ttt(&format!("replay results/cup.db --player {id} --export own.db")).ok();
        assert_has_no_secret(&folder, "own.db", Some(number));
        let listed = folder.ttt("replay own.db").ok();
        assert_has(&listed, &["Owl", "Sam Lee (1)", "Sam Lee (2)", "Student 1", "Fox", "Wren"]);
    }
    assert_eq!(folder.json("replay own.db --verify")["games"], 10);
}

#[test]
fn the_teacher_can_look_up_a_public_name_and_a_playoff_keeps_it() {
    let folder = class("format: RoundRobin");
    folder.write("final.ron", r#"(format: Playoff(from: "results/cup.db", top: 4))"#);
    let owner = |file: &str, name: &str| {
        let games =
            |name: &str| folder.json(&format!("replay results/{file}.db --player '{name}'"));
        let wanted = games(name);
        IDS[..4].iter().find(|id| games(id) == wanted).copied()
    };
    assert_eq!(owner("cup", "Student 1"), Some("s7700104"));
    // Numbers that were dealt again would differ for one seed in two.
    for seed in 1..=4 {
        folder.ttt(&format!("run final.ron --seed {seed} --results results/{seed}.db")).ok();
        assert_eq!(owner(&seed.to_string(), "Sam Lee (1)"), owner("cup", "Sam Lee (1)"));
    }
}

/// The data from which a page is drawn.
fn summary(folder: &Folder, file: &str) -> Value {
    let page = folder.read(file);
    let data = page.split_once(r#"id="report">"#).unwrap().1.split_once("</script>").unwrap().0;
    serde_json::from_str(data).unwrap()
}

#[track_caller]
fn assert_is_owner_only(folder: &Folder, file: &str) {
    let permissions = folder.path(file).metadata().unwrap().permissions();
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::PermissionsExt::mode(&permissions) & 0o077, 0, "{file}");
    assert!(!permissions.readonly());
}

#[test]
fn a_report_has_secrets_only_if_it_is_private() {
    for format in
        ["RoundRobin", "Swiss(rounds: 4)", r#"Gauntlet(against: ["homework/s7700105.lua"])"#]
    {
        let folder = class(&format!("format: {format}"));
        let ids = folder.log("run cup.ron").into_iter().map(|game| game["id"].clone());
        let ids: Vec<_> = ids.map(|id| id.as_str().unwrap().to_owned()).collect();
        for file in ["r.html", "r.md"] {
            folder.ttt(&format!("report results/cup.db -o {file}")).ok();
            assert_has_no_secret(&folder, file, None);
            let public = folder.read(file);
            assert_has(&public, &["Owl", "Sam Lee (1)", "Sam Lee (2)", "Student 1", "error"]);
            assert!(!ids.iter().any(|id| public.contains(id)));

            folder.ttt(&format!("report results/cup.db -o {file} --private")).ok();
            let private = folder.read(file).replace('\\', "");
            assert_has(&private, &IDS);
            assert_has(&private, &["Student 1", "ERROR_5", "ERROR_6", &SEED.to_string()]);
            assert!(!private.contains("SOURCE"));
            assert_is_owner_only(&folder, file);
        }
        assert_has(&folder.read("r.html"), &["PRINT_1", &ids[0]]);
        assert_has(&folder.read("r.md"), &["Private: do not publish"]);
    }
}

#[test]
fn the_teacher_s_tables_give_each_public_name() {
    let folder = class("format: Swiss(rounds: 1)");
    for file in ["r.csv", "r.json"] {
        folder.ttt(&format!("report results/cup.db -o {file}")).ok();
        assert_is_owner_only(&folder, file);
    }
    let table = folder.read("r.csv");
    assert_has(table.lines().find(|line| line.contains("s7700104")).unwrap(), &[",Student 1,"]);
    let report: Value = serde_json::from_str(&folder.read("r.json")).unwrap();
    assert_eq!(report["public_names"][3], json!({"name": "s7700104", "public_name": "Student 1"}));
    assert_has(report["standings"][5]["load_failure"]["message"].as_str().unwrap(), &["ERROR_6"]);
}

#[test]
fn each_entrant_s_page_has_their_own_games_and_secrets_alone() {
    let folder = class("format: RoundRobin");
    let pages = folder.json("report results/cup.db --each pages")["pages"].clone();
    assert_eq!(fs::read_dir(folder.path("pages")).unwrap().count(), IDS.len());
    for (number, id) in (1..).zip(IDS) {
        let file = format!("pages/{id}.html");
        assert_eq!(pages[number - 1]["name"], id);
        assert_has_no_secret(&folder, &file, Some(number));
        assert_is_owner_only(&folder, &file);
        let own = format!("{}_{number}", if number < 5 { "PRINT" } else { "ERROR" });
        assert_has(&folder.read(&file), &[&own]);
        let report = summary(&folder, &file);
        let [rows, games] = ["rows", "games"].map(|key| report[key].as_array().unwrap());
        let is_own = |game: &Value| game["seats"].as_array().unwrap().contains(&report["owner"]);
        assert_eq!((rows.len(), games.len(), games.iter().all(is_own)), (6, 10, true));
    }
    folder.ttt("report results/cup.db --each cup.ron").refused(&["cup.ron is a file"]);
    folder.ttt("report results/cup.db --each pages --private").refused(&["--private"]);
}

#[test]
fn a_folder_of_pages_has_no_key_and_its_old_pages_are_named() {
    let folder = class("format: RoundRobin");
    folder.ttt("report results/cup.db --each pages/ --anonymous").ok();
    assert_has(&folder.read("pages.key.txt"), &IDS);
    assert_eq!(fs::read_dir(folder.path("pages")).unwrap().count(), IDS.len());
    change_the_class(&folder);
    let ran = folder.ttt("report results/cup.db --each pages");
    assert_has(&ran.err, &["not of this run: s7700106.html\n"]);
}

#[test]
fn a_group_s_page_has_no_member_s_id() {
    let folder = Folder::new();
    folder.write("class/770101/main.lua", "function move() error('oops') end");
    folder.write("class/names.csv", "name,label\n770101,Ada and Bo\n");
    folder.write("cup.ron", r#"(roster: ["class/*", "random"], format: RoundRobin)"#);
    folder.ttt("run cup.ron").ok();
    folder.ttt("report results/cup.db --each pages").ok();
    let page = folder.read("pages/770101.html");
    assert_has(&page, &["Ada and Bo", "\"main.lua:1: oops"]);
    assert!(!page.contains("770101"));
}

#[test]
fn names_that_are_paths_stay_in_the_folder_of_pages() {
    let folder = Folder::new();
    let roster =
        ["../up", "a/b", "A_B"].map(|name| format!("(player: \"random\", name: {name:?})"));
    folder.write("cup.ron", format!("(roster: [{}], format: RoundRobin)", roster.join(",")));
    folder.ttt("run cup.ron").ok();
    folder.ttt("report results/cup.db --each pages").ok();
    assert_eq!(fs::read_dir(folder.path("pages")).unwrap().count(), 3);
}

/// A late entry that sorts first, an edited bot, and one that leaves.
fn change_the_class(folder: &Folder) {
    folder
        .write("homework/s7700100.lua", crate::RANDOM)
        .write("homework/s7700101.lua", crate::FIRST);
    folder.write("homework/names.csv", folder.read("homework/names.csv") + "s7700100,Ant\n");
    fs::remove_file(folder.path("homework/s7700106.lua")).unwrap();
    folder.ttt("run cup.ron").ok();
}

#[test]
fn an_address_names_the_same_bot_or_game_in_a_later_report_or_none() {
    let folder = class("format: RoundRobin");
    let read = |flags: &str| {
        folder.ttt(&format!("report results/cup.db -o r.html {flags}")).ok();
        let (report, page) = (summary(&folder, "r.html"), folder.read("r.html"));
        let list = |key: &str| report[key].as_array().unwrap().clone();
        let name = |at: &Value| list("entrants")[at.as_u64().unwrap() as usize]["name"].clone();
        let replays = page.split_once(r#"id="replays">"#).unwrap().1.lines();
        let bots =
            list("entrants").into_iter().map(|it| (it["address"].clone(), it["name"].clone()));
        let games = list("games").into_iter().zip(replays).map(|(game, replay)| {
            let seats: Value = game["seats"].as_array().unwrap().iter().map(name).collect();
            (game["address"].clone(), json!([seats, replay.trim_end_matches("</script>")]))
        });
        bots.chain(games).collect::<HashMap<_, _>>()
    };
    let before = read("");
    assert_eq!(before.len(), 6 + 30);
    change_the_class(&folder);
    let after = read("");
    let kept: Vec<_> = before.keys().filter(|address| after.contains_key(address)).collect();
    assert!(kept.iter().all(|address| before[address] == after[address]));
    // Five bots are still there, and so are the games among the four that did not change.
    assert!((5 + 12..before.len()).contains(&kept.len()), "{}", kept.len());
    assert!(read("--anonymous").keys().all(|address| !after.contains_key(address)));
}

#[test]
fn an_anonymous_report_keeps_its_numbers_and_no_key_is_lost() {
    let folder = class(r#"format: Gauntlet(against: ["blocker"])"#);
    let key = || {
        folder.ttt("report results/cup.db -o a.html --anonymous").ok();
        assert_is_owner_only(&folder, "a.key.txt");
        folder.read("a.key.txt")
    };
    let first = key();
    assert_has(&first, &["Bot 6: ", ": s7700101 (Owl)\n"]);
    folder.ttt("report results/cup.db -o a.md --anonymous").ok();
    for file in ["a.html", "a.md"] {
        assert_has_no_secret(&folder, file, None);
        let page = folder.read(file);
        assert_has(&page, &["Bot 6", "blocker"]);
        assert!(
            ["Owl", "Sam Lee", "Student 1", "Bot 7", "\"cup"].iter().all(|it| !page.contains(it))
        );
    }

    change_the_class(&folder);
    let second = key();
    assert_eq!(second, first + "Bot 7: s7700100 (Ant)\n");
    assert!(!folder.path("a.key.1.txt").exists());

    fs::remove_dir_all(folder.path("results")).unwrap();
    folder.ttt("run cup.ron").ok();
    assert_ne!(key(), second);
    assert_eq!(folder.read("a.key.1.txt"), second);
    assert_is_owner_only(&folder, "a.key.1.txt");
    folder.ttt("report results/cup.db -o a.csv --anonymous").refused(&["--anonymous", ".html"]);
}
