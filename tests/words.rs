//! The word game, for scripts and people.

mod support;

use serde_json::{Value, json};
use support::{Folder, assert_has};

const TINY: &str =
    "--game words --letters te,ax --double-letter a2 --double-word a1 --word-list list.txt";

/// On the tiny grid, tea and eat score (1 + 1 + 2) * 2 = 8, and axe scores 2 + 8 + 1 = 11.
fn with_list() -> Folder {
    let folder = Folder::new();
    folder.write("list.txt", "tea\neat\naxe\ntee\nteapot\n");
    folder
}

fn round_of(bot: &str, flags: &str) -> Value {
    with_list()
        .write("bot.lua", bot)
        .log(&format!("play bot.lua strategist {TINY} {flags}"))
        .remove(0)
}

#[test]
fn a_script_sees_the_grid_and_its_own_words_alone() {
    let bot = "function move(game)
          assert(game.kind == 'words' and game.size == 2 and game.board[2][2] == 'x' and game.values[2][2] == 8)
          assert(game.bonus[1][1] == 'DW' and game.bonus[2][1] == 'DL' and game.bonus[1][2] == nil)
          assert(game:is_word('TEE') and not game:is_word('teap') and game:is_prefix('teap') and not game:is_prefix('x'))
          calls = (calls or 0) + 1
          assert(table.concat(game.found, ' ') == ({ '', 'tea', 'tea axe' })[calls])
          return ({ 'Tea', { 'tee', 'tea', 'zz', 'axe' } })[calls]
        end";
    let games =
        with_list().write("bot.lua", bot).log(&format!("play bot.lua strategist {TINY} --games 2"));
    assert_eq!(
        (&games[0]["words"][0], &games[0]["scores"]),
        (&json!(["tea", "axe"]), &json!([19, 27]))
    );
    assert_eq!(
        (&games[1]["words"][1], &games[1]["forfeits"], &games[1]["moves"]),
        (&json!(["tea", "axe"]), &json!([]), &Value::Null)
    );
}

#[test]
fn a_rejected_word_says_why() {
    let folder = with_list();
    folder.write("bot.lua", "function move() done = not done return done and { 'tea', 'tea', 'tee', 'tax', 't' } or nil end");
    let shown = folder.ttt(&format!("play bot.lua {TINY}")).ok();
    assert_eq!(shown.matches("[rejected: ").count(), 4, "{shown}");
    assert_has(&shown, &["found 1 out of 3 words, for 8 points"]);
    for (answer, says) in [("{ tea = true }", "no list"), ("'tea', 'eat'", "all but the first")] {
        folder.write(
            "bot.lua",
            format!("function move() if not done then done = true return {answer} end end"),
        );
        assert_has(&folder.ttt(&format!("play bot.lua {TINY}")).ok(), &[says]);
    }
}

#[test]
fn a_spent_budget_ends_the_round_and_what_was_handed_in_stands() {
    for bot in [
        "function move() return 'tea' end",
        "function move(game) while game.found[1] do end return 'tea' end",
    ] {
        let game = round_of(bot, "--steps 100000");
        assert_eq!(
            (
                &game["scores"],
                &game["steps"][0].as_u64().map(|steps| steps / 1000),
                &game["forfeits"]
            ),
            (&json!([8, 27]), &Some(100), &json!([]))
        );
    }
}

#[test]
fn an_error_forfeits_and_the_other_seats_play_their_rounds() {
    for (bot, reason) in [
        ("function move(game) assert(not game.found[1]) return 'tea' end", "error"),
        ("function move() return { 'tea', 7 } end", "illegal"),
    ] {
        let game = round_of(bot, "");
        assert_eq!(
            (&game["forfeits"][0]["reason"], &game["scores"][1], &game["places"]),
            (&json!(reason), &json!(27), &json!([2, 1]))
        );
    }
}

#[test]
fn the_search_example_finds_every_word_of_dealt_grids() {
    for game in
        Folder::new().log("play word_search strategist --game words --size 5x4 --games 6 --seed 1")
    {
        assert!(
            game["scores"][0] == game["scores"][1] && game["scores"][0].as_u64().unwrap() > 100,
            "{game}"
        );
    }
}

#[test]
fn a_person_gets_a_verdict_on_each_word_and_both_lists_at_the_end() {
    let shown =
        with_list().ttt_typing(&format!("play strategist human {TINY}"), "TEA tea\ntee\n.\n").ok();
    let (round, end) = shown.split_once("found 3 out of 3").unwrap();
    assert_has(round, &["02:00  score 0", "tea scores 8", "score 8", "already", "DL", "DW"]);
    assert!(!round.contains("axe"));
    assert_has(end, &["You found 1 out of 3 words, for 8 points", "axe 11", "strategist wins"]);
}

#[test]
fn a_person_s_round_ends_when_the_clock_does() {
    let folder = with_list();
    let mut command = folder.command(&format!("play human {TINY} --seconds 1"));
    let mut ttt = command
        .stdin(std::process::Stdio::piped())
        .stdout(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    let _keyboard = ttt.stdin.take();
    assert_has(
        &String::from_utf8(ttt.wait_with_output().unwrap().stdout).unwrap(),
        &["Time is up", "You found 0 out of 3 words"],
    );
}

#[test]
fn the_built_in_list_written_out_plays_the_same_games() {
    let folder = Folder::new();
    folder.ttt("words -o list.txt").ok();
    folder.ttt("words -o list.txt").refused(&["already exists"]);
    let command = "play strategist --game words --games 5 --seed 1";
    assert_eq!(
        folder.log_text(&format!("{command} --word-list list.txt")),
        folder.log_text(command)
    );
}

#[test]
fn a_word_list_works_however_it_is_saved_and_a_bad_one_is_refused() {
    let folder = Folder::new();
    let utf16 =
        "\u{feff}Eat, TEA\r\n\r\naxe tea it's".encode_utf16().flat_map(u16::to_be_bytes).collect();
    for saved in [utf16, b"4\ntea/SM\neat/G\naxe\n\xe9t\xe9\n".to_vec()] {
        assert_eq!(
            folder.write("list.txt", saved).log(&format!("play strategist {TINY}"))[0]["scores"],
            json!([27])
        );
    }
    for (saved, says) in [
        (&b""[..], "no words"),
        (b"1 2 3", "no word of"),
        (b"PK\x03\x04\x14\0\0\x08tea eat", "not a text file"),
    ] {
        folder
            .write("list.txt", saved)
            .ttt(&format!("play strategist {TINY}"))
            .refused(&["list.txt", says]);
    }
    std::fs::File::create(folder.path("list.txt")).unwrap().set_len(51 << 20).unwrap();
    folder.ttt(&format!("play strategist {TINY}")).refused(&["larger than 50 MB"]);
}
