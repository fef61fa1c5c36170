//! The ladder with real games.

use serde_json::{Value, json};

use crate::support::assert_has;
use crate::{Course, FIRST_FREE, LAST_FREE, column, own};

const RANDOM: &str = "function move(game) return game.moves[math.random(#game.moves)] end";
const BLOCKER: &str = "function move(game)
  for _, seat in ipairs { game.me, 3 - game.me } do
    for _, cell in ipairs(game.moves) do if game:wins(cell, seat) then return cell end end
  end
  return game.moves[math.random(#game.moves)]
end";

#[test]
fn a_stronger_version_climbs_and_a_restart_keeps_the_ladder() {
    let mut course = Course::new(r#"bosses: ["random", (player: "minimax", name: "Gold")]"#);
    course.post("ada", "nickname", json!({ "name": " Ada  <b>" }));
    for (name, status) in [("ada <B>", 409), ("gold", 409), ("", 422)] {
        assert_eq!(course.call("bo", "POST /api/nickname", json!({ "name": name })).0, status);
    }
    course.submit("ada", RANDOM);
    let weak = own(&course.wait("ada", "ladder", |it| own(it)["rank"] == 1)).clone();
    let version = course.submit("ada", BLOCKER);
    let ladder = course.settled("ada");
    assert_eq!(column(&ladder["standings"], "name"), ["Gold", "Ada <b>", "random"]);
    assert_eq!(column(&ladder["standings"], "rank"), [Value::Null, 1.into(), Value::Null]);
    assert_eq!(ladder["next_boss"], "Gold");
    assert_ne!(own(&ladder)["player"], weak["player"]);

    let rating = &own(&ladder)["rating"];
    let versions =
        course.wait("ada", "versions", |it| it["versions"][1]["rating"]["value"] == *rating);
    assert!(versions["versions"][0]["rating"]["value"].is_i64());
    let results = column(&course.get("ada", &format!("{version}/games"))["games"], "result");
    assert!(results[0] == "Lost" && results.is_sorted_by_key(|it| *it != "Lost"));
    course.start();
    assert_eq!(own(&course.settled("ada"))["player"], own(&ladder)["player"]);
    assert!(own(&course.settled("ada"))["games"].as_u64() >= Some(100));
}

#[test]
fn new_rules_start_a_new_ladder_from_the_newest_version_that_passes_under_them() {
    let mut course = Course::new("");
    course.submit("ada", FIRST_FREE);
    course.submit("ada", "function move(game) assert(game.width == 3) return game.moves[1] end");
    course.submit("bo", LAST_FREE);
    // Each seating has one game, and the rest are repeats.
    assert_eq!(column(&course.settled("ada")["standings"], "games"), [2, 2]);
    course.folder.write("host.ron", "Host(size: 4)");
    course.start();
    let ladder = course.settled("ada");
    assert_eq!((&own(&ladder)["player"], &own(&ladder)["games"]), (&1.into(), &2.into()));
    assert_eq!(column(&course.get("ada", "versions")["versions"], "verdict"), ["passed", "failed"]);
    assert_has(&course.get("teacher", "class")["log"].to_string(), &["started a new ladder"]);
}

#[test]
fn every_game_and_table_is_served() {
    let stops = "function move(game) return nil end";
    for (rules, source) in [
        (r#"game: "ultimate""#, FIRST_FREE),
        (r#"size: 5, pieces: ["X", "O", "Z"], misere: true, opening: 2"#, FIRST_FREE),
        (r#"game: "words", word_list: "words.txt", letters: ["te", "as"]"#, stops),
    ] {
        let course = Course::with_files(
            &format!(r#"{rules}, bosses: ["random"]"#),
            &[("words.txt", "tea\nsea\neat\n")],
        );
        let version = course.submit("ada", source);
        course.submit("bo", source);
        course.wait("ada", "ladder", |it| own(it)["rank"].is_u64());
        let games = course.wait("ada", &format!("{version}/games"), |it| it["games"] != json!([]));
        let replay = course.get("ada", &format!("replays/{}", games["games"][0]["id"]));
        assert_eq!(column(&replay["seats"], "name").len(), if rules.contains('Z') { 3 } else { 2 });
        assert_eq!(
            course.test("ada", source, json!({ "opponent": null, "seat": 2 })).1["problem"],
            Value::Null
        );
    }
}

#[test]
fn a_frozen_ladder_stands_still_and_a_hidden_one_shows_no_classmate() {
    let mut course = Course::new("");
    course.submit("ada", FIRST_FREE);
    course.submit("bo", LAST_FREE);
    let before = course.settled("ada");
    course.post("teacher", "class", json!({ "set_visibility": "frozen" }));
    let version = course.submit("cy", FIRST_FREE);
    course.settled("cy");
    course.start();
    assert_eq!(course.get("ada", "ladder")["standings"], before["standings"]);
    assert_eq!(course.get("cy", &format!("{version}/games"))["games"], json!([]));
    assert_eq!(course.get("cy", &version)["version"]["rating"], Value::Null);

    course.post("teacher", "class", json!({ "set_visibility": "hidden" }));
    assert_eq!(course.get("ada", "ladder")["standings"], json!([]));
    assert_eq!(column(&course.settled("teacher")["standings"], "name").len(), 3);
    let test = json!({ "draft": crate::draft(FIRST_FREE), "game": { "opponent": 2, "seat": 1 } });
    assert_eq!(course.call("ada", "POST /api/tests", test).0, 422);
    course.post("teacher", "class", json!({ "set_visibility": "open" }));
    assert!(own(&course.settled("cy"))["rank"].is_u64());
}
