//! Mistakes in match files and flags get their place and their fix, before any game.

mod support;

use support::Folder;

/// Each case is a field, on line 3 of a match file; the column; and what the message holds.
const BAD_FIELDS: &[(&str, usize, &[&str])] = &[
    ("sise: 5", 1, &["unknown field `sise`", "did you mean `size`?"]),
    ("steps: 5", 1, &["limits: (steps: ...)"]),
    ("limits: (step: 5)", 10, &["did you mean `steps`?"]),
    ("limits: 5", 9, &["(steps: 1_000_000)"]),
    ("limits: (steps: 5,000,000)", 19, &["5_000_000"]),
    ("limits: (cpu_seconds: -1)", 23, &["must be a number"]),
    ("size: 0", 7, &["from 1 to 64"]),
    ("size: (3, 65)", 11, &["from 1 to 64"]),
    ("size: 7x6", 8, &["(7, 6)"]),
    ("size: \"5\"", 7, &["(7, 6)"]),
    ("size: 3, size: 4", 10, &["given twice"]),
    ("in_a_row: 4", 11, &["does not fit on a 3x3 board"]),
    ("in-a-row: 3", 1, &["_ for a space or a dash"]),
    ("games: 0", 8, &["from 1"]),
    ("games: \"6\"", 8, &["leave out the quotes"]),
    ("opening: 9", 10, &["nearly always end"]),
    ("game: \"ultimat\"", 7, &["did you mean `ultimate`?"]),
    ("game: ultimate", 7, &["\"ultimate\""]),
    ("tiebreak: \"most_boards\"", 11, &["game: \"ultimate\""]),
    ("pieces: [\"X\"]", 9, &["1 for 2 players"]),
    ("pieces: [\"é\", \"é\"]", 15, &["two seats have the piece é"]),
    ("pieces: [\"XX\", \"O\"]", 10, &["one character"]),
    ("pieces: ['X', 'O']", 10, &["double quotes", "\"X\""]),
    ("pieces: [“X”, “O”]", 10, &["curly quote"]),
    ("pieces: [\"X\" \"O\"]", 14, &["comma is missing"]),
    ("pieces: [\"X\", \"O]", 15, &["not closed"]),
    ("# a comment", 1, &["//"]),
    ("size = 5", 6, &["size: 5"]),
    ("size: 5;", 8, &["comma"]),
    ("size:\u{a0}5", 6, &["invisible"]),
    ("size: 5 games: 2", 9, &["comma is missing"]),
    ("game: \"words\", letters: [\"ab\", \"c\"]", 25, &["row 2"]),
    ("game: \"words\", word_list: \"none.txt\"", 27, &["none.txt", "no such file"]),
];

const BAD_ENTRIES: &[(&str, usize, &[&str])] = &[
    ("\"blokcer\"", 2, &["no player called `blokcer`", "did you mean `blocker`?"]),
    ("\"mcts:playout=5\"", 7, &["did you mean `playouts`?"]),
    ("\"mcts:playouts=lots\"", 16, &["whole number"]),
    ("\"mcts:500\"", 7, &["a name and a value"]),
    ("\"random:depth=1\"", 9, &["takes no options"]),
    ("(player: \"adaptive\", options: (level: 11))", 39, &["from 1 to 10"]),
    ("(player: \"random\", nmae: \"x\")", 20, &["did you mean `name`?"]),
    ("(player: \"mcts\", playouts: 5)", 18, &["options: (playouts: ...)"]),
    ("(name: \"x\")", 1, &["names no player"]),
    ("(player: \"blocker\", name: \"random\")", 11, &["different players"]),
    ("\"bots/mien.lua\"", 2, &["no script", "mine.lua"]),
    ("\"bots/bot.lua\"", 2, &["bot.lua.txt", "rename"]),
    ("\"bots\"", 2, &["has no main.lua", "bots/*"]),
    ("\"class/*\"", 2, &["matches no script"]),
    (r#""players\random.lua""#, 1, &["backslash", "/"]),
    (r#""players\centre.lua""#, 11, &["backslash", "/"]),
    ("blocker", 1, &["\"blocker\""]),
];

#[test]
fn a_mistake_in_a_match_file_is_shown_on_its_line() {
    let folder = Folder::new();
    folder.write("bots/mine.lua", "").write("bots/bot.lua.txt", "");
    let fields = BAD_FIELDS
        .iter()
        .map(|case| (format!("Match(\nroster: [\"random\", \"random\"],\n{}\n)", case.0), case));
    let entries =
        BAD_ENTRIES.iter().map(|case| (format!("(\nroster: [\"random\",\n{}\n])", case.0), case));
    let mut wrong = String::new();
    for (file, (line, column, says)) in fields.chain(entries) {
        let ran = folder.write("m.ron", file).ttt("run m.ron");
        let has_all = [&format!("m.ron:3:{column}\n"), *line]
            .iter()
            .chain(*says)
            .all(|part| ran.err.contains(part));
        if !(has_all && ran.status == Some(2) && ran.out.is_empty()) {
            wrong +=
                &format!("{line} should be at column {column} and say {says:?}:\n{}\n", ran.err);
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn a_file_of_the_wrong_shape_is_refused() {
    let folder = Folder::new();
    let nested = format!("(roster: {})", "[".repeat(100_000 - 10));
    let large = format!("(roster: [\"random\", \"random\"]) //{}", "x".repeat(1 << 20));
    for (file, says) in [
        ("", "empty"),
        ("size: 5,\nroster: []", "outer parentheses"),
        ("{\"size\": 5}", "JSON"),
        ("Game(size: 5)", "start the file with `Match(`"),
        ("(size: 5)", "no players"),
        ("(roster: [\"random\"])", "seats 2 to 8 players, and there is 1 player"),
        ("(roster: [\"random\", \"random\"]", "never closed"),
        ("(roster: [\"random\", \"random\"]) size: 5", "after the closing parenthesis"),
        ("(game: \"ultimate\", roster: [\"random\", \"random\", \"random\"])", "Ultimate seats 2"),
        ("(game: \"words\", roster: [\"minimax\"])", "minimax cannot play words"),
        (&nested, "nested"),
        (&large, "larger than 1 MB"),
    ] {
        folder.write("m.ron", file).ttt("run m.ron").refused(&["m.ron", says]);
    }
    for typo in ["n.ron", "m"] {
        folder.ttt(&format!("run {typo}")).refused(&["did you mean `m.ron`?"]);
    }
    folder.write("bot.lua", "").ttt("run bot.lua").refused(&["ttt play bot.lua random"]);
}

#[test]
fn a_mistake_in_a_flag_is_shown_with_its_fix() {
    let folder = Folder::new();
    for (command, says) in [
        ("play random random --size 65", "--size 65"),
        ("play random random --size -1", "from 1 to 64"),
        ("play random random --size 7y6", "7x6"),
        ("play random random --in-a-row 4", "does not fit"),
        ("play random random --pieces X,X", "two seats"),
        ("play random random --steps 5,000", "leave out the commas"),
        ("play random random --gams 3", "--games"),
        ("play random random --jobs 0", "--jobs"),
        ("play random random --only 2", "no game 2"),
        ("play random", "add another player"),
        ("play random stratgist", "did you mean `strategist`?"),
        ("ask random --moves 'b2 b2'", "move 2 cannot be played: b2 is already taken"),
        ("ask random --moves 'a1 a2 b1 b2 c1'", "over after c1"),
        ("ask human", "one bot"),
        ("ask random --moves b2 a1", "--moves \"b2 a1\""),
        ("solve b2", "--moves \"b2\""),
        ("play random blocker 100", "--games 100"),
        ("play random blocker --game 100", "--games 100"),
        ("ask random blocker", "ttt play"),
        ("play random vs blocker", "leave it out"),
        ("play random,blocker", "not commas"),
        ("play random mcts playouts=5", "NAME:playouts=5"),
        ("simulate --game words", "no board to fill"),
        ("simulate --boards 0", "--boards"),
    ] {
        folder.ttt(command).refused(&[says]);
    }
}

#[test]
fn a_document_is_not_taken_for_a_word_list() {
    let folder = Folder::new();
    let word = "PK\x03\x04\x14\0\0\0";
    for (start, says) in [("{\\rtf1", "rich text"), ("%PDF-1.4", "a PDF"), (word, "not a text")] {
        folder.write("words.txt", format!("{start}\nplain tea\n"));
        folder.ttt("solve --game words --word-list words.txt").refused(&[says, "plain text"]);
    }
}

#[test]
fn an_output_never_replaces_an_input_and_is_untouched_by_a_mistake() {
    let folder = Folder::new();
    folder
        .write("bot.lua", "-- mine")
        .write("m.ron", r#"(roster: ["bot.lua", "random"])"#)
        .write("old.jsonl", "old");
    for input in ["bot.lua", "./m.ron"] {
        folder.ttt(&format!("run m.ron --log {input}")).refused(&["this command reads it"]);
    }
    folder.ttt("run m.ron --log bot.lua/log").refused(&["cannot write"]);
    folder.ttt("run m.ron --log old.jsonl --size 0").refused(&["--size"]);
    assert_eq!([folder.read("bot.lua"), folder.read("old.jsonl")], ["-- mine", "old"]);
}
