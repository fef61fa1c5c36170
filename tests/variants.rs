//! What the commands say and do under rule variants.

mod support;

use serde_json::json;
use support::{Folder, assert_has};

const MISERE_FOR_THREE: &str = "--size 5 --in-a-row 2 --misere --pieces X,O,Z";

/// A bot that plays the cells of a whole game's line that fall to it.
fn following(moves: &str) -> Folder {
    let folder = Folder::new();
    let names = moves.replace(' ', "', '");
    folder.write(
        "line.lua",
        format!("function move(game) return ({{ '{names}' }})[#game.history + 1] end"),
    );
    folder
}

#[test]
fn a_misere_game_says_who_is_out_and_credits_no_line_to_the_winner() {
    let play = format!("play line.lua line.lua line.lua {MISERE_FOR_THREE}");
    let shown = following("a1 c1 e1 a2 c2").ttt(&play).ok();
    assert_has(&shown, &["(X) has completed a line, and is out.", "(O) has completed a line"]);
    assert!(shown.ends_with("(Z) wins, as the last one left.\n"), "{shown}");

    // The line on the board is not the cause of this ending.
    let shown = following("a1 c1 e1 a2 a2").ttt(&play).out;
    assert_eq!(shown.matches("is out").count(), 1, "{shown}");
    assert!(shown.ends_with("(Z) wins, as the last one left.\n"), "{shown}");
}

#[test]
fn misere_ultimate_is_won_with_the_fewest_boards() {
    let play = "play blocker blocker --game ultimate --misere --tiebreak most_boards --seed";
    let mut endings = (1..20).map(|seed| Folder::new().ttt(&format!("{play} {seed}")).ok());
    let shown = endings.find(|shown| shown.contains("wins, with")).unwrap();
    assert!(shown.ends_with("wins, with the fewest boards.\n"), "{shown}");
}

#[test]
fn prove_shows_a_seat_that_goes_out_while_others_play_on() {
    let prove = format!("prove first_free {MISERE_FOR_THREE} --seed 1");
    let proof: serde_json::Value =
        serde_json::from_str(&Folder::new().ttt(&format!("{prove} --json")).out).unwrap();
    assert_eq!((&proof["verdict"], &proof["seat"]), (&json!("loses"), &json!(1)));
    assert_eq!(
        (proof["moves"].as_array().unwrap().len(), &proof["mistake"]["after"]),
        (4, &json!(3))
    );
    assert_has(&Folder::new().ttt(&prove).out, &["4. X ", "was the losing move"]);
}

#[test]
fn check_says_what_the_better_move_does_under_these_rules() {
    let checked =
        |rules: &str| Folder::new().ttt(&format!("check first_free {rules} --seed 1")).ok();
    let misere = checked("--size 4 --in-a-row 3 --misere --pieces X,O,Z");
    assert_has(&misere, &["keeps it in the game: ttt ask"]);

    // It blocks every threat, so all its misses are moves under a winning cell.
    let gravity =
        Folder::new().ttt("check win_or_block --size 5x4 --in-a-row 4 --gravity --seed 1").ok();
    assert_has(&gravity, &["gives no win away: ttt ask"]);
}

#[test]
fn a_variant_in_which_no_seat_gets_enough_pieces_is_refused() {
    let play = |rules: &str| Folder::new().ttt(&format!("play random random {rules}"));
    play("--size 3x4 --in-a-row 7 --wrap")
        .refused(&["no seat gets more than 6 pieces", "--in-a-row 7"]);
    play("--size 3x4 --in-a-row 13 --wrap").refused(&["does not fit", "ask for 6 or fewer"]);
    play("--size 3x4 --in-a-row 6 --wrap").ok();
    play("--blocked a2,b2,c2,a3,b3").refused(&["more than 2 pieces", "--blocked"]);
    play("--size 3x1 --in-a-row 3").ok();
    Folder::new()
        .ttt("init kit --size 3x1 --in-a-row 3")
        .refused(&["more than 2 pieces", "--size"]);
}

#[test]
fn each_starter_plays_under_its_rules_and_suggests_only_what_they_allow() {
    for (rules, hint) in [
        ("--without position", "game:wins(cell, seat)"),
        ("--without wins", "four directions"),
        ("--misere --without position", "game:loses(cell)"),
        ("--misere --without wins", "it puts you out"),
        ("--game ultimate --without wins", "position:moves()"),
        (
            "--game ultimate --without position",
            "write a function that tells whether a move wins its small board",
        ),
        ("--game ultimate --misere --without position", "game:loses(cell)"),
        ("--game ultimate --misere --without wins", "they lose"),
    ] {
        let folder = Folder::new();
        folder.ttt(&format!("new bot.lua {rules}")).ok();
        assert_has(&folder.read("bot.lua"), &[hint]);
        let shown = folder.ttt(&format!("play bot.lua random {rules} --seed 1")).ok();
        assert!(!shown.contains("forfeit"), "{shown}");
    }
}

#[test]
fn an_error_quotes_a_switch_as_it_can_be_typed() {
    let play = |rules: &str| Folder::new().ttt(&format!("play random random {rules}"));
    play("--game ultimate --gravity").refused(&["| --gravity=true"]);
    play("--wrap=yes").refused(&["must be true or false", "| --wrap=yes"]);
}

#[test]
fn a_value_after_a_switch_gets_a_hint() {
    for command in ["play random random", "solve", "new"] {
        let refusal = Folder::new().ttt(&format!("{command} --gravity false"));
        refusal.refused(&["write --gravity=false"]);
    }
    Folder::new().ttt("solve --misere True").refused(&["write --misere=true"]);
    Folder::new().ttt("play random --gravity random").ok();
}

#[test]
fn misere_with_a_run_of_one_is_refused() {
    let play = |rules: &str| Folder::new().ttt(&format!("play random random --misere {rules}"));
    play("--in-a-row 1").refused(&["every move puts its seat out", "| --in-a-row 1"]);
    play("--size 5x1").refused(&["2 or more in a row", "| --size 5x1"]);
    play("--size 5x1 --in-a-row 2").ok();
}

#[test]
fn an_error_marks_the_blocked_cell_that_is_off_the_board() {
    let folder = Folder::new();
    for game in ["grid", "ultimate"] {
        let refusal = folder.ttt(&format!("solve --game {game} --blocked a1,K2,b1"));
        refusal.refused(&["| --blocked a1,K2,b1\n", "|              ^^\n"]);
    }
    folder.write("match.ron", "(blocked: [\n\"a1\",\n\"k2\"])");
    folder.ttt("solve --match match.ron").refused(&["match.ron:3:1", "| ^^^^\n"]);
}

#[test]
fn a_line_across_the_edge_is_named_cell_by_cell() {
    let shown =
        following("e1 c3 a1 c4 b1").ttt("play line.lua line.lua --size 5 --in-a-row 3 --wrap").ok();
    assert!(shown.ends_with("wins, with the line e1 a1 b1.\n"), "{shown}");
}

#[test]
fn a_blocked_cell_takes_a_marker() {
    let folder = Folder::new();
    folder.write("bot.lua", "function move(game) print(table.concat(game:flat('.', 'x', 'o', '#'))) return game.moves[1] end");
    assert_has(&folder.ttt("ask bot.lua --blocked b1 --moves 'a1 b2'").ok(), &["x#..o...."]);
}

#[test]
fn withheld_methods_are_marked_for_the_editor_and_found_without_being_run() {
    let folder = Folder::new();
    folder.ttt("new bot.lua --without wins").ok();
    let definitions = folder.read("ttt.d.lua");
    assert_eq!(definitions.matches("@deprecated").count(), 4);
    assert_has(&definitions, &["@deprecated These rules withhold it.\nfunction Position:loses("]);

    let warns = |start: &str, call: &str| {
        let body = format!("if #game.history > 40 then return {call} end return game.moves[1]");
        folder.write("bot.lua", format!("{start}\nfunction move(game) {body} end"));
        folder
            .ttt("check bot.lua --without position,wins --seed 1")
            .out
            .contains("These rules withhold it")
    };
    assert!(warns("", "game:position():moves()[1]"));
    assert!(!warns("", "game.wins and game:wins(1)"));
    assert!(!warns("local lib = { Board = {} } function lib.Board:wins() end", "lib.Board:wins()"));
}
