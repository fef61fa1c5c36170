//! The record of people's wins, draws and losses.

use serde_json::{Value, json};

use crate::support::{Folder, assert_has};
use crate::{Server, moves, on, order};

fn stored(folder: &Folder) -> Value {
    serde_json::from_str(&folder.read("results/record.json")).unwrap()
}

/// Each line's player, with their wins, draws and losses.
fn tallies(folder: &Folder) -> Value {
    let tally = |it: &Value| json!([it["player"], it["wins"], it["draws"], it["losses"]]);
    stored(folder)["records"].as_array().unwrap().iter().map(tally).collect()
}

#[test]
fn the_adaptive_level_follows_the_record_across_servers() {
    let folder = Folder::new();
    let lose =
        || Server::start(&folder, "").resign_to("difficulty/Adaptive")["seats"][1]["name"].clone();
    assert_eq!(
        [lose(), lose(), lose(), lose()],
        [3, 2, 1, 1].map(|level| json!(format!("adaptive (level {level})")))
    );
    let line = json!({
        "game": "3x3, 3 in a row", "player": "You", "against": "adaptive",
        "wins": 0, "draws": 0, "losses": 4, "level": 1,
    });
    let stored: Value = serde_json::from_str(&folder.read("results/record.json")).unwrap();
    assert_eq!(stored, json!({ "format": 1, "records": [line] }));
}

#[test]
fn a_given_level_is_a_start_and_a_difficulty_stays() {
    let folder = Folder::new();
    folder.write("m.ron", r#"Match(roster: ["human", "adaptive:level=6"])"#);
    let server = Server::start(&folder, "m.ron");
    let lose = || server.act(&server.ok("POST /api/games", json!("given")), json!("resign"));
    let names = [lose(), lose()].map(|view| view["seats"][1]["name"].clone());
    assert_eq!(names, ["adaptive (level 6)", "adaptive (level 5)"]);
    let hard = server.resign_to("difficulty/Hard");
    assert_eq!(hard["seats"][1]["name"], "Computer (hard)");
    assert_eq!(stored(&folder)["records"][1].get("level"), None);
}

#[test]
fn a_game_counts_once_however_it_is_undone() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let mut view = server.open("grid", &["human", "human"]);
    for action in [
        json!({ "move": "a1" }),
        json!("resign"),
        json!("undo"),
        json!({ "move": "b1" }),
        json!("resign"),
    ] {
        view = server.act(&view, action);
    }
    assert_eq!((moves(&view), &view["places"]), (vec!["a1", "b1"], &json!([2, 1])));
    assert_eq!(
        (&view["records"][0]["wins"], &view["records"][0]["losses"]),
        (&json!(1), &json!(0))
    );
}

#[test]
fn a_damaged_or_newer_record_is_left_as_it_is() {
    let folder = Folder::new();
    let server = Server::start(&folder, "--record mine.json");
    for (text, why) in [
        (r#"{"format": 1, "records": [{"wi"#, "damaged"),
        ("[]", "damaged"),
        (r#"{"format": 2}"#, "newer"),
    ] {
        folder.write("mine.json", text);
        assert_has(&server.resign_to("random")["warnings"].to_string(), &["mine.json", why]);
        assert_eq!(folder.read("mine.json"), text);
    }
    folder.write("mine.json", "\u{feff}{\"format\": 1,\r\n\"records\": [], \"note\": \"kept\"}");
    server.resign_to("random");
    assert_has(&folder.read("mine.json"), &[r#""note": "kept""#, r#""losses": 1"#]);
}

#[test]
fn a_game_that_was_left_open_moves_the_level_from_where_it_is_now() {
    let folder = Folder::new();
    // The first move wins.
    let rules = json!({ "game": "grid", "in_a_row": "1" });
    let server = Server::start(&folder, "");
    let open =
        || server.ok("POST /api/games", order(rules.clone(), &["human", "difficulty/Adaptive"]));
    let win =
        |view: &Value| server.act(view, json!({ "move": "a1" }))["records"][0]["level"].clone();
    assert_eq!(win(&open()), 4);
    let (early, earlier) = (open(), open());
    assert_eq!(early["seats"][1]["name"], "adaptive (level 4)");
    assert_eq!([win(&open()), win(&open()), win(&open()), win(&early)], [5, 6, 7, 8]);
    assert_eq!(server.act(&earlier, json!("resign"))["records"][0]["level"], 7);
}

#[test]
fn a_bot_that_fails_before_its_first_move_gives_no_win() {
    let folder = Folder::new();
    folder
        .write("players/typo.lua", "function move(")
        .write("players/boom.lua", "function move() error('no') end")
        .write("players/late.lua", "function move() return 'a1' end");
    let server = Server::start(&folder, "");
    let unloaded = server.open("grid", &["human", "script/typo"]);
    assert_eq!(unloaded["uncounted"]["failure"]["reason"], "load");
    server.ok(&format!("{}/again", on("POST", &unloaded)), json!(null));
    let at_once = server.act(&server.open("grid", &["script/boom", "human"]), json!("advance"));
    assert_eq!((&at_once["places"], &at_once["uncounted"]["seat"]), (&json!([2, 1]), &json!(1)));
    server.act(&server.open("grid", &["human", "script/typo", "random"]), json!("resign"));
    let words = server.act(&server.open("words", &["human", "script/typo"]), json!("stop"));
    assert_eq!((&words["turn"], &words["uncounted"]["seat"]), (&json!(null), &json!(2)));
    let words = server.act(&server.open("words", &["human", "script/boom"]), json!("stop"));
    assert_eq!(server.act(&words, json!("advance"))["uncounted"]["seat"], 2);
    let reply = |view: &Value, cell: &str| {
        server.act(&server.act(view, json!({ "move": cell })), json!("advance"))
    };
    assert_eq!(
        reply(&server.open("grid", &["human", "script/boom"]), "b2")["uncounted"]["seat"],
        2
    );
    let taken = reply(&server.open("grid", &["human", "script/late"]), "a1");
    assert_eq!(taken["uncounted"]["failure"]["reason"], "illegal");
    assert!(!folder.path("results/record.json").exists());

    // The failure is undone, and the next one comes after a move.
    let view = reply(&server.act(&taken, json!("undo")), "b2");
    assert_eq!(reply(&view, "c3")["uncounted"], json!(null));
    assert_eq!(tallies(&folder), json!([["You", 1, 0, 0]]));
}

#[test]
fn a_resignation_is_one_loss_at_once_while_others_play_on() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let view = server.act(&server.open("grid", &["human"; 3]), json!("resign"));
    assert_eq!((&view["turn"], tallies(&folder)), (&json!(2), json!([["Player 1", 0, 0, 1]])));
    server.act(&view, json!("resign"));
    assert_eq!(
        tallies(&folder),
        json!([["Player 1", 0, 0, 1], ["Player 2", 0, 0, 1], ["Player 3", 1, 0, 0]])
    );
}

#[test]
fn a_record_of_the_first_release_opens_whole_and_goes_on() {
    let folder = Folder::new();
    let mut expected = stored(folder.copy("tests/formats/1-record.json", "results/record.json"));
    let server = Server::start(&folder, "");
    let mut shown = expected["records"].clone();
    shown.as_array_mut().unwrap().iter_mut().for_each(|it| it["level"] = it["level"].take());
    assert_eq!(server.ok("GET /api/overview", json!(null))["records"], shown);

    assert_eq!(server.resign_to("difficulty/Adaptive")["seats"][1]["name"], "adaptive (level 7)");
    let rules = json!({ "game": "grid", "size": "5x4", "in_a_row": "3" });
    let seats = ["human", "difficulty/Medium", "difficulty/Medium"];
    server.act(&server.ok("POST /api/games", order(rules, &seats)), json!("resign"));
    let lines = &mut expected["records"];
    lines[0]["losses"] = json!(1);
    lines[0]["level"] = json!(6);
    lines[3]["losses"] = json!(2);
    assert_eq!(stored(&folder), expected);
}
