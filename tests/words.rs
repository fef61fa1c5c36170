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
    for (answer, says) in [("{ tea = true }", "not a list"), ("'tea', 'eat'", "all but the first")]
    {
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

/// A folder with the files of `tests/word_lists`. Some are not UTF-8, on purpose.
fn with_lists() -> Folder {
    let folder = Folder::new();
    folder.copy("tests/word_lists", ".");
    folder
}

/// Each list, its encoding, how many words it has, some of them, and some that it must not hold.
const LISTS: [(&str, &str, u64, &str, &str); 14] = [
    ("russian_1251.txt", "windows-1251", 28, "дом вода", "äîì"),
    ("greek_1253.txt", "windows-1253", 24, "νερό γάτα", "íåñü"),
    ("czech_1250.txt", "windows-1250", 28, "řeka město", "øeka"),
    ("polish.dic", "ISO-8859-2", 26, "ręka mąka", "domem"),
    ("meanings_tab.txt", "UTF-8", 20, "boat", "vessel"),
    ("meanings_capitals.txt", "UTF-8", 20, "boat", "vessel wolves"),
    ("meanings_dash.txt", "UTF-8", 20, "boat", "vessel"),
    ("names.dic", "UTF-8", 23, "bill", "london nato"),
    ("german.dic", "UTF-8", 23, "haus zug", "nähmlich rechn schul"),
    ("turkish_capitals.txt", "UTF-8", 26, "kız kedi KIZ KEDİ", "kiz KEDI"),
    ("greek_sigma.txt", "UTF-8", 20, "φως ΦΩΣ φωσ", "φω"),
    ("vietnamese.txt", "UTF-8", 56, "cá sữa", "sua"),
    ("hindi.txt", "UTF-8", 24, "बच्चा पेड़", "बचा"),
    ("thai.txt", "UTF-8", 24, "บ้าน ไก่ น้ำ", "บาน"),
];

#[test]
fn lists_of_every_kind_hold_their_words_and_no_others() {
    let folder = with_lists();
    for (name, encoding, count, held, others) in LISTS {
        let read = folder.json(&format!("words --word-list {name}"));
        assert_eq!(
            (&read["encoding"], &read["count"]),
            (&json!(encoding), &json!(count)),
            "{name}"
        );
        let bot = format!(
            "function move(game)
               for word in ('{held}'):gmatch('[^ ]+') do assert(game:is_word(word), word) end
               for word in ('{others}'):gmatch('[^ ]+') do assert(not game:is_word(word), word) end
             end"
        );
        let asked = folder
            .write("bot.lua", bot)
            .ttt(&format!("ask bot.lua --game words --word-list {name}"));
        let advice = format!("{name} is not Unicode, and was read as {encoding}");
        assert_eq!(asked.err.contains(&advice), encoding != "UTF-8", "{name}: {}", asked.err);
        assert!(!asked.ok().contains("forfeit"), "{name}");
    }
}

#[test]
fn a_stray_byte_in_a_list_script_or_match_file_is_reported_with_its_line() {
    let folder = Folder::new();
    folder.write("bot.lua", ["-- é\nfunction move() end -- it".as_bytes(), b"\x92s"].concat());
    folder.write("m.ron", b"Match(game: \"words\", roster: [\"bot.lua\"]) // Zo\xeb");
    let played = folder.ttt("run m.ron");
    assert_has(&played.err, &["m.ron is not Unicode", "bot.lua is not Unicode", "(line 2 is not"]);
    played.ok();
    let mut zip = zip::ZipWriter::new(std::fs::File::create(folder.path("bot.zip")).unwrap());
    zip.start_file("bot.lua", zip::write::SimpleFileOptions::default()).unwrap();
    std::io::Write::write_all(&mut zip, b"function move() end -- it\x92s").unwrap();
    zip.finish().unwrap();
    assert_has(&folder.ttt("ask bot.zip --game words").err, &["(line 1 is not valid UTF-8)"]);
    for list in ["été\nforêt\ntea\n", "дом\nвода\nлес\n"] {
        folder.write("list.txt", [list.as_bytes(), b"\xd0\n"].concat());
        assert_has(&folder.ttt("words --word-list list.txt").err, &["line 4 is not valid UTF-8"]);
    }
}

#[test]
fn a_script_finds_every_word_of_a_grid_in_any_script() {
    let folder = with_lists();
    for name in ["turkish_capitals", "greek_sigma", "vietnamese", "hindi", "thai"] {
        let flags = format!("--game words --word-list {name}.txt --games 4 --seed 1");
        for game in folder.log(&format!("play word_search strategist {flags}")) {
            let [mut own, mut all] =
                [0, 1].map(|seat| game["words"][seat].as_array().unwrap().clone());
            [&mut own, &mut all].into_iter().for_each(|words| words.sort_by_key(Value::to_string));
            assert!(own == all && !all.is_empty(), "{name}: {game}");
        }
    }
}

#[test]
fn a_person_types_words_in_any_script() {
    let folder = with_lists();
    for (list, letters, typed, says) in [
        (
            "turkish_capitals",
            "KI,Zİ",
            "kiz KIZ",
            &["\"kiz\" is not in", "kız scores", "| I ", "| İ "][..],
        ),
        ("greek_sigma", "φω,ςα", "ΦΩΣ", &["φως scores", "| Σ "]),
        ("hindi", "बच्चा,कक", "च्चा बच्चा", &["\"च्चा\" is too short", "बच्चा scores", "| च्चा "]),
        ("vietnamese", "sữ,aa", "su\u{31b}\u{303}a", &["sữa scores", "| Ữ "]),
    ] {
        let command = format!("play human --game words --word-list {list}.txt --letters {letters}");
        assert_has(&folder.ttt_typing(&command, &format!("{typed}\n.\n")).ok(), says);
    }
    let solved = folder.json("solve --game words --word-list greek_sigma.txt --letters φω,ςα");
    assert_eq!(solved["words"], json!(["φως"]));
}

#[test]
fn ttt_words_shows_what_was_read_from_a_list() {
    let folder = with_lists();
    let read = folder.json("words --word-list german.dic");
    assert_eq!((&read["format"], &read["words"][0]), (&json!("hunspell"), &json!("alt")));
    assert_eq!(read["tiles"][1], json!({ "letter": "b", "count": 4, "value": 4 }));
    assert_eq!(
        read["skipped"],
        json!([
            { "reason": "forbidden", "count": 2, "entries": ["Standart", "nähmlich"] },
            { "reason": "word_part", "count": 3, "entries": ["Arbeits", "Schul", "rechn"] },
        ])
    );
    let shown = folder.ttt("words --word-list names.dic");
    assert_has(
        &shown.err,
        &["in UTF-8", "Kept 23 words", "Skipped 5 entries with capitals", "London", "tiles"],
    );
    assert!(shown.ok().starts_with("apple\nbill\n"));
    assert_has(&folder.ttt("words --word-list czech_1250.txt").err, &["windows-1250", "as UTF-8"]);
    folder.ttt("words --word-list german.aff").refused(&["give german.dic"]);
    folder.ttt("words --word-list hindy.txt").refused(&["did you mean `hindi.txt`"]);
}

#[test]
fn a_list_that_is_written_out_plays_the_same_games() {
    let folder = with_lists();
    folder.write("tr.aff", "LANG tr").write("tr.dic", "2\nkedi\niki");
    folder.ttt("words --word-list tr.dic -o tr.txt").ok();
    folder.ttt("init kit --game words --word-list tr.dic").ok();
    for list in ["tr.txt", "kit/words.txt"] {
        let solved = folder.json(&format!("solve --game words --word-list {list} --letters İK,İI"));
        assert_eq!((&solved["letters"], &solved["words"]), (&json!(["ik", "iı"]), &json!(["iki"])));
    }
}

#[test]
fn a_dictionary_is_read_in_the_encoding_that_its_aff_file_names() {
    let folder = Folder::new();
    for (name, saved, word) in [
        ("microsoft-cp1251", &b"\xe4\xee\xec"[..], "дом"),
        ("KOI8-R", b"\xc4\xcf\xcd", "дом"),
        ("ISO8859-7", b"\xf6\xf9\xf2", "φως"),
        ("ISO8859-13", b"\xfeuvis", "žuvis"),
        ("ISO8859-16", b"\xfeap", "țap"),
        ("TIS620-2533", b"\xb9\xc1", "นม"),
        ("ISO8859-2", "mąka".as_bytes(), "mąka"),
    ] {
        folder
            .write("A.AFF", format!("\u{feff}SET {name}\r\n"))
            .write("A.DIC", [b"1\n", saved].concat());
        assert_eq!(folder.json("words --word-list A.DIC")["words"], json!([word]));
    }
    folder
        .write("b.aff", b"SET ISO8859-2\nFORBIDDENWORD \xb1")
        .write("b.dic", b"2\nno/\xb1\nyes/\xb3");
    assert_eq!(folder.json("words --word-list b.dic")["words"], json!(["yes"]));
    folder.write("b.aff", "SET ISCII-DEVANAGARI");
    folder.ttt("words --word-list b.dic").refused(&["b.aff", "ISCII", "SET UTF-8"]);
    folder.write("c.dic", "1\ntea/S");
    assert_has(&folder.ttt("words --word-list c.dic").err, &["without c.aff"]);
}

#[test]
fn games_that_engine_1_stored_keep_their_tiles_and_spelling() {
    let (folder, mut logs) = (Folder::new(), String::new());
    folder.copy("tests/formats/1-word-lists.db", "old.db");
    for run in 1..=5 {
        logs += &folder.log_text(&format!("replay old.db --run {run}"));
        folder.ttt(&format!("replay old.db --run {run} --verify")).ok();
        folder.ttt(&format!("replay old.db --run {run} 946d3bac786b26d2")).ok();
    }
    assert_eq!(logs, include_str!("formats/1-word-lists.jsonl"));
}
