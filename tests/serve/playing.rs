//! What the page is sent as a game is chosen and played.

use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Folder, assert_has};
use crate::{Server, moves, on, order};

#[test]
fn a_mistake_in_the_form_is_named_as_the_form_names_it() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    for (rules, says) in [
        (json!({ "game": "grid", "size": "big" }), "Size must be a whole number from 1 to 64"),
        (json!({ "game": "grid", "size": "7x65" }), "Size must be"),
        (json!({ "game": "grid", "in_a_row": "-1" }), "In a row must be"),
        (json!({ "game": "grid", "in_a_row": "4" }), "4 in a row does not fit"),
        (json!({ "game": "grid", "pieces": ["X", "X"] }), "two seats have the piece X"),
        (json!({ "game": "grid", "pieces": ["X", ""] }), "a piece must be visible"),
        (json!({ "game": "grid", "pieces": ["X", "a,b"] }), "a piece is one character"),
        (json!({ "game": "words", "size": "0" }), "Size must be a whole number from 2 to 8"),
        (json!({ "game": "words", "size": "9" }), "Size must be a whole number from 2 to 8"),
        (json!({ "game": "words", "seconds": "2 min" }), "Seconds must be"),
        (json!({ "game": "words", "seconds": "0" }), "leave it empty for 120"),
        (json!({ "game": "words", "word_list": "mine.txt" }), "has no such field"),
    ] {
        let (status, answer) = server.call("POST /api/games", order(rules, &["human"; 2]));
        assert_has(&answer.to_string(), &[says]);
        assert!(status == 422 && !answer.to_string().contains("--"), "{answer}");
    }
    let rules = json!({ "game": "grid", "pieces": [",", "-"] });
    assert_eq!(server.ok("POST /api/games", order(rules, &["human"; 2]))["seats"][0]["piece"], ",");
}

#[test]
fn a_run_that_is_left_out_is_one_that_can_be_completed() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    for (size, in_a_row, run) in [("15", "", 5), ("9x4", "", 4), ("3", "", 3), ("15", "9", 9)] {
        let rules = json!({ "game": "grid", "size": size, "in_a_row": in_a_row });
        let view = server.ok("POST /api/games", order(rules, &["human"; 2]));
        assert_has(view["rules"].as_str().unwrap(), &[&format!(" {run} in a row")]);
    }
}

#[test]
fn every_game_starts_with_what_its_form_offers() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let list = |value: &Value| value.as_array().unwrap().clone();
    let mut choices = 0;
    for form in list(&server.ok("GET /api/overview", json!(null))["games"]) {
        let seats = |key| vec!["human"; form[key].as_u64().unwrap() as usize];
        let rules = json!({ "game": form["name"], "pieces": form["pieces"], "size": "" });
        server.ok("POST /api/games", order(rules, &seats("max_seats")));
        for field in list(&form["fields"]) {
            for choice in list(&field[1]["choices"]) {
                let rules = json!({ "game": form["name"], field[0].as_str().unwrap(): choice[0] });
                server.ok("POST /api/games", order(rules, &seats("min_seats")));
                choices += 1;
            }
        }
    }
    assert!(choices >= 2);
}

#[test]
fn the_form_withholds_methods_from_scripts() {
    let folder = Folder::new();
    let script = "function move(game)
        local position, wins = pcall(function() game:position() end), pcall(function() game:wins(1) end)
        return (position and 'a' or 'b') .. (wins and 1 or 2)
    end";
    folder.write("players/probe.lua", script);
    let server = Server::start(&folder, "");
    let games = server.ok("GET /api/overview", json!(null))["games"].take();
    for form in games.as_array().unwrap().iter().filter(|form| form["name"] != "words") {
        let field = form["fields"].as_array().unwrap().iter().find(|it| it[0] == "without");
        let played = field.unwrap()[1]["choices"].as_array().unwrap().iter().map(|choice| {
            let rules = json!({ "game": form["name"], "without": choice[0] });
            let view = server.ok("POST /api/games", order(rules, &["script/probe", "human"]));
            moves(&server.act(&view, json!("advance"))).concat()
        });
        assert_eq!(Vec::from_iter(played), ["a1", "b1", "a2", "b2"]);
    }
}

#[test]
fn no_two_seats_share_a_name() {
    let folder = Folder::new();
    folder.write("players/You.lua", "function move() end");
    folder.write("m.ron", r#"Match(roster: ["human", "adaptive:level=6", "adaptive:level=6"])"#);
    let server = Server::start(&folder, "m.ron");
    let names = |view: Value| -> Value {
        view["seats"].as_array().unwrap().iter().map(|seat| seat["name"].clone()).collect()
    };
    assert_eq!(
        names(server.open("grid", &["human", "difficulty/Medium", "difficulty/Medium"])),
        json!(["You", "Computer (medium) 1", "Computer (medium) 2"])
    );
    assert_eq!(
        names(server.ok("POST /api/games", json!("given"))),
        json!(["You", "adaptive (level 6) 1", "adaptive (level 6) 2"])
    );
    assert_eq!(names(server.open("grid", &["human", "script/You"])), json!(["You 1", "You 2"]));
}

#[test]
fn a_move_sends_no_more_late_in_a_game_than_early() {
    let folder = Folder::new();
    let talker = "function move(game) print(('x'):rep(100)) return game.moves[1] end";
    folder.write("players/talker.lua", talker);
    let server = Server::start(&folder, "--seed 1");
    for (rules, seats) in [
        (json!({ "game": "grid", "size": "20", "in_a_row": "20" }), ["script/talker", "random"]),
        (json!({ "game": "words", "size": "5" }), ["strategist", "strategist"]),
    ] {
        let mut view = server.ok("POST /api/games", order(rules, &seats));
        for _ in 0..30 {
            let (_, update) = server.attempt(&view, json!("advance"));
            assert!(update.to_string().len() < 900, "{update}");
            view["version"] = update["version"].clone();
        }
        let whole = server.look(&view);
        assert!(moves(&whole).len() == 30 && whole.to_string().len() > 3000);
    }
}

/// A server whose game is of words on a small grid, with these fields.
fn words(folder: &Folder, fields: &str) -> (Server, Value) {
    folder.write("list.txt", "tea\nsea\n");
    let rules = r#"game: "words", letters: ["tea", "xxs"], word_list: "list.txt""#;
    let server = Server::start(folder.write("m.ron", format!("Match({rules}, {fields})")), "m.ron");
    let view = server.ok("POST /api/games", json!("given"));
    (server, view)
}

fn under_way(server: &Server) -> usize {
    server.ok("GET /api/overview", json!(null))["under_way"].as_array().unwrap().len()
}

#[test]
fn the_server_keeps_the_words_to_itself() {
    let folder = Folder::new();
    let (server, view) = words(&folder, r#"roster: ["strategist", "human"]"#);
    assert!(!view.to_string().contains("faces"), "{view}");
    let view = server.act(&view, json!("advance"));
    assert!(!view.to_string().contains("\"sea\""), "{view}");
    let (_, refusal) = server.attempt(&view, json!({ "path": ["c1", "a1"] }));
    assert_has(&refusal.to_string(), &["the path breaks at a1"]);
    assert!(moves(&server.act(&view, json!("stop"))).contains(&"sea"));
}

#[test]
fn a_round_is_under_way_from_its_start_until_its_time_is_up() {
    let folder = Folder::new();
    assert_eq!(under_way(&words(&folder, r#"roster: ["human"]"#).0), 1);

    let (server, view) = words(&folder, r#"roster: ["human"], seconds: 1"#);
    let (other, unseen) = words(&folder, r#"roster: ["human"], seconds: 1"#);
    std::thread::sleep(Duration::from_secs(1));
    assert_eq!(server.attempt(&view, json!({ "path": ["a1", "b1", "c1"] })).0, 409);
    assert_eq!(under_way(&other), 0);
    let round = json!({ "milliseconds": 0, "is_running": false, "ran_out": true });
    assert_eq!([&server.look(&view)["round"], &other.look(&unseen)["round"]], [&round; 2]);
}

#[test]
fn a_round_that_is_ended_early_keeps_the_time_that_was_left() {
    let folder = Folder::new();
    let (server, view) = words(&folder, r#"roster: ["human", "strategist"]"#);
    let view = server.act(&view, json!({ "path": ["a1", "b1", "c1"] }));
    let stopped = server.act(&view, json!("stop"));
    let left = |view: &Value| view["round"]["milliseconds"].as_u64().unwrap();
    assert!((1..=left(&view)).contains(&left(&stopped)) && left(&view) < 120_000);
    assert_eq!(moves(&stopped), ["tea", "."]);
    assert_eq!(server.act(&stopped, json!("advance"))["round"], stopped["round"]);
}

#[test]
fn the_next_person_is_shown_the_whole_time() {
    let folder = Folder::new();
    let (server, view) = words(&folder, r#"roster: ["human", "human"]"#);
    let view = server.act(&server.act(&view, json!("begin")), json!("stop"));
    assert_eq!(view["round"]["milliseconds"], 120_000);
}

/// The words of a game that is ended at once.
fn all_words(server: &Server, view: &Value) -> Value {
    let end = server.act(view, json!("stop"));
    end["replay"]["words"].as_array().unwrap().iter().map(|word| word[0].clone()).collect()
}

#[test]
fn the_word_list_flag_applies_to_the_start_page_whatever_game_was_named() {
    let folder = Folder::new();
    folder.write("one.txt", "cat\n").write("m.ron", r#"Match(roster: ["human", "random"])"#);
    for given in ["", "random", "m.ron", "--game ultimate"] {
        let server = Server::start(&folder, &format!("{given} --word-list one.txt"));
        server.ok("POST /api/games", json!("given"));
        assert_eq!(all_words(&server, &server.open("words", &["human"])), json!(["cat"]));
    }
    folder.ttt("serve --port 0 --word-list none.txt").refused(&["none.txt"]);
}

#[test]
fn a_restart_follows_the_match_file_to_another_word_list() {
    let folder = Folder::new();
    let (server, view) = words(&folder, r#"roster: ["human"]"#);
    let again = format!("{}/again", on("POST", &view));
    folder.write("m.ron", folder.read("m.ron").replace("list.txt", "other.txt"));
    assert_has(&server.call(&again, json!(null)).1.to_string(), &["other.txt"]);
    folder.write("other.txt", "tea\n");
    assert_eq!(all_words(&server, &server.ok(&again, json!(null))), json!(["tea"]));
}
