//! `ttt tune` on real bots. Its statistics are tested in simulation, beside its code.

mod support;

use serde_json::json;
use support::{Folder, assert_has};

/// It wins and blocks most reliably with `depth=4` and `style=bold`.
const BOT: &str = "local options = ...
function move(game)
  local care = 1 - 0.3 * math.abs((options.depth or 1) - 4) - (options.style == 'shy' and 0.6 or 0)
  for _, seat in ipairs(math.random() < care and { game.me, 3 - game.me } or {}) do
    for _, cell in ipairs(game.moves) do
      if game:wins(cell, seat) then return cell end
    end
  end
  return game.moves[math.random(#game.moves)]
end";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("bot.lua", BOT);
    folder
}

#[test]
fn it_finds_the_known_best_and_confirms_it_as_compare_would() {
    let folder = folder();
    let command = "tune bot.lua --option depth=1..6 --option style=shy,bold --games 6000 --seed 1";
    let found = folder.json(command);
    assert_eq!(found["best"], json!({"depth": 4, "style": "bold"}));
    assert_eq!(found["player"], "bot.lua:depth=4,style=bold");
    assert!(found["options"].as_array().unwrap().iter().all(|it| it["matters"] == true));
    let games = |it: &serde_json::Value| it["games"].as_u64().unwrap();
    assert!(games(&found) + games(&found["confirmation"]) <= 6000);
    assert_eq!(
        found["options"][0]["values"].as_array().unwrap().iter().map(games).sum::<u64>(),
        games(&found)
    );
    assert_eq!(found["confirmation"]["stronger"], "bot:depth=4,style=bold");
    assert_eq!(
        found["confirmation"],
        folder.json("compare bot.lua:depth=4,style=bold bot.lua --seed 1")
    );
    assert_eq!(folder.json(&format!("{command} --jobs 1")), found);
}

#[test]
fn beating_the_opponent_does_not_make_an_option_matter() {
    let ran = folder()
        .ttt("tune bot.lua:depth=4 --option deep=0.5..2.0 --against random --games 800 --seed 1");
    assert_has(&ran.err, &["does not seem to read `deep`"]);
    assert_has(
        &ran.ok(),
        &[
            "No option is shown to matter",
            "too few to tell whether deep",
            "bot.lua:depth=4,deep=",
            "is stronger than random.",
        ],
    );
}

#[test]
fn a_built_in_is_tuned_under_any_rules() {
    let found = folder().json("tune mcts --option playouts=1,60 --against blocker --size 4 --in-a-row 3 --games 200 --seed 1");
    assert_eq!(found["best"], json!({"playouts": 60}));
}

#[test]
fn a_bot_with_no_defaults_meets_its_middle_values_and_forfeits_count_as_losses() {
    let folder = Folder::new();
    folder.write(
        "bot.lua",
        "function move(game) return assert(game.options.n < 5) and game.moves[1] end",
    );
    let command = "tune bot.lua --option n=4..5 --games 200 --seed 1";
    let found = folder.json(command);
    assert_eq!(
        (&found["best"]["n"], &found["confirmation"]["players"][1]),
        (&json!(4), &json!("bot:n=4"))
    );
    assert_has(&folder.ttt(command).ok(), &["the first by bot:n=5", "assertion failed"]);
    assert_has(
        &folder.ttt("tune bot.lua --option n=5,6 --games 40").ok(),
        &["Every game ends in a forfeit"],
    );
}

#[test]
fn mistakes_are_refused_before_any_game() {
    let folder = folder();
    for (arguments, message) in [
        ("bot.lua --option depth", "needs a name and its values"),
        ("bot.lua --option depth=3", "BOT:depth=VALUE"),
        ("bot.lua --option depth=6..1", "from a lower number"),
        ("bot.lua --option depth=1...6", "two dots"),
        ("bot.lua --option depth=0,5..1,5", "cannot hold a range"),
        ("bot.lua --option depth=1..3,5", "cannot hold a range"),
        ("bot.lua --option depth=1..x", "two dots"),
        ("bot.lua --option depth=1..3,c=1..2", "its own --option"),
        ("bot.lua --option depth=1,2,1.0", "given twice"),
        ("bot.lua --option depth=1,2 --option depth=3,4", "given twice"),
        ("bot.lua --option depth=1,2 --games 5", "--games"),
        ("bot.lua --option depth=1,2 --against human", "one bot"),
        ("human --option depth=1,2", "one bot"),
        ("minimax --option dept=1..3", "depth"),
        ("adaptive --option level=1..11", "level=11"),
    ] {
        let ran = folder.ttt(&format!("tune {arguments}"));
        ran.refused(&[message]);
        assert_eq!(ran.out, "");
    }
}

#[test]
fn an_option_that_forfeits_matters_even_in_few_games() {
    let folder = Folder::new();
    folder.write("bot.lua", "function move(g) return assert(g.options.a == 2) and g.moves[1] end");
    let found = folder.json("tune bot.lua --option a=1,2 --against random --games 100 --seed 1");
    assert_eq!((&found["options"][0]["matters"], &found["best"]["a"]), (&json!(true), &json!(2)));
}

#[test]
fn a_winner_that_beats_the_untuned_bot_is_not_put_down_to_chance() {
    let command = "tune bot.lua --option depth=4,4.001 --games 800 --seed 1";
    let shown = folder().ttt(command).ok();
    assert_has(&shown, &["The best so far is", "is stronger than bot."]);
    assert!(!shown.contains("chance"), "{shown}");
}

#[test]
fn games_that_repeat_are_no_evidence_and_are_soon_dropped() {
    let folder = Folder::new();
    folder
        .write("bot.lua", "function move(g) return g.moves[(g.options.k or 0) % #g.moves + 1] end");
    let command = "tune bot.lua --option k=0..4 --opening 0 --seed 1";
    let found = folder.json(command);
    assert_eq!((&found["games"], &found["repeats"]), (&json!(10), &json!(10)));
    assert_has(&folder.ttt(command).ok(), &["only repeated", "Raise --opening"]);
}

#[test]
fn likely_slips_in_an_option_are_warned_of() {
    let ran = folder().ttt("tune bot.lua --option care=0..1 --option depth=0,1 --games 40");
    assert_has(&ran.err, &["does not seem to read `care`", "care=0.0..1.0"]);
    assert!(!ran.err.contains("depth"), "{ran:?}");
}
