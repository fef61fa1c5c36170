//! Any script can be run: it forfeits alone, and every game repeats exactly.

mod support;

use std::fs;

use serde_json::Value;
use support::{Folder, assert_has, repository};

fn bots(kind: &str) -> Vec<String> {
    let entries = fs::read_dir(repository(&format!("tests/bots/{kind}"))).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn ordinary_bots_play_from_either_seat_without_a_forfeit() {
    let folder = Folder::new();
    folder.copy("tests/bots/ordinary", "bots");
    for bot in bots("ordinary") {
        for game in folder.log(&format!("play bots/{bot} random --games 2 --seed 1")) {
            assert_eq!(game["forfeits"], Value::Array(vec![]), "{bot}");
        }
    }
}

#[test]
fn broken_bots_forfeit_as_they_state_and_their_opponents_finish() {
    let folder = Folder::new();
    folder.copy("tests/bots/broken", "bots");
    for bot in bots("broken") {
        let source = folder.read(&format!("bots/{bot}"));
        let stated = |mark: &str| source.lines().find_map(|line| line.strip_prefix(mark));
        let games = folder
            .log(&format!("play bots/{bot} first_free --games 2 --steps 5000000 --seed 1 --json"));
        for (seat, game) in (1..).zip(games) {
            let [forfeit] = &game["forfeits"].as_array().unwrap()[..] else {
                panic!("{bot}: {game}")
            };
            assert_eq!(
                (&forfeit["seat"], &game["winner"]),
                (&seat.into(), &(3 - seat).into()),
                "{bot}"
            );
            assert!(
                stated("-- expect: ").unwrap().split('|').any(|reason| forfeit["reason"] == reason),
                "{bot}: {forfeit}"
            );
            let message = forfeit["message"].as_str().unwrap();
            assert_has(message, &[&bot, stated("-- says: ").unwrap_or_default()]);
            assert!(
                message.len() < 1000 && !message.contains(char::is_control),
                "{bot}: {message:?}"
            );
            if let Some(index) = source.lines().position(|line| line.ends_with("-- here")) {
                assert_eq!(forfeit["line"], index + 1, "{bot}: {forfeit}");
            }
        }
    }
}

/// `.ci/aarch64` holds another processor to the same file. If a change to it is meant, raise the
/// engine version and run this test with `SNAPSHOTS=overwrite`.
#[test]
fn the_pinned_log_holds_in_any_folder_and_with_any_jobs() {
    let matches = fs::read_to_string(repository("tests/pinned/matches.txt")).unwrap();
    let log = |place: &str, flags: &str| {
        let folder = Folder::new();
        folder.copy("tests/bots/pinned", place);
        let in_place = |word: &str| {
            if word.contains(".lua") { format!("'{place}/{word}'") } else { word.into() }
        };
        let command = |line: &str| line.split(' ').map(in_place).collect::<Vec<_>>().join(" ");
        matches
            .lines()
            .map(|line| folder.log_text(&format!("play {} --seed 1 {flags}", command(line))))
            .collect::<String>()
    };
    let plain = log(".", "--jobs 1 --json");
    snapbox::assert_data_eq!(&plain, snapbox::file!["pinned/log.jsonl": Text].raw());
    assert_eq!(log("a long/way/döwn", "--jobs 5 --json"), plain);
    assert_eq!(log(".", "--watch"), plain);
}

#[test]
fn instructions_give_what_they_give_in_stock_lua() {
    let folder = Folder::new();
    folder.write("bot.lua", include_str!("bots/instructions.lua"));
    let answer = folder.json("ask bot.lua --moves ''");
    let lines = |text: &str| Vec::from_iter(text.lines().map(String::from));
    assert_eq!(
        lines(answer["prints"].as_str().unwrap()),
        lines(include_str!("bots/instructions.txt"))
    );
}

#[test]
fn a_bot_within_its_limit_is_not_failed_for_the_gaps_in_its_memory() {
    let folder = Folder::new();
    let bot = "function move(game)
        local pins = {}
        for megabytes = 20, 44, 4 do
          local text = ('x'):rep(1 << 20):rep(megabytes)
          pins[#pins + 1] = ('y'):rep(#text // 32 + #pins)
          for _ = 1, 40 do pins[#pins + 1] = {} end
        end
        return game.moves[1]
      end";
    let answer = folder.write("bot.lua", bot).json("ask bot.lua --memory-mb 100");
    assert_eq!(answer["move"], "a1", "{answer}");
    assert_eq!(folder.json("ask bot.lua --memory-mb 80")["forfeit"]["reason"], "memory");
}

#[test]
fn garbage_does_not_count_against_the_memory_limit() {
    let folder = Folder::new();
    let bot = "function move(game)
        collectgarbage('stop')
        for i = 1, 200 do local _ = ('x'):rep(100000 + i) end
        return game.moves[1]
      end";
    assert_eq!(folder.write("bot.lua", bot).json("ask bot.lua --memory-mb 1")["move"], "a1");
}

#[test]
fn prints_are_shown_harmless_and_cut_off_without_a_forfeit() {
    let folder = Folder::new();
    folder.write("bot.lua", r#"function move(game) print("\27[2J\r", 1, nil) io.write(("x"):rep(1e6)) return game.moves[1] end"#);
    for command in ["ask bot.lua", "play bot.lua first_free"] {
        let shown = folder.ttt(command).ok();
        assert_has(&shown, &["\\x1b[2J\\r\t1\tnil\n", "[cut off"]);
        assert!(
            !shown.contains(['\x1b', '\r']) && !shown.contains("forfeit") && shown.len() < 100_000
        );
    }
    assert!(!folder.ttt("play bot.lua first_free --games 3").ok().contains("xxx"));
}

#[test]
fn a_bot_past_the_size_limits_fails_to_load() {
    let folder = Folder::new();
    let source = "function move(game) return game.moves[1] end\n";
    folder
        .write("large.lua", format!("{source}--{}", "x".repeat(1 << 20)))
        .write("many/main.lua", source);
    (0..300).for_each(|number| _ = folder.write(&format!("many/{number}.lua"), ""));
    folder.write("nested.lua", format!("return {}", "(".repeat(100_000)));
    for (bot, says) in
        [("large.lua", "larger than 1 MB"), ("many", "more than 256"), ("nested.lua", "overflow")]
    {
        let forfeit = &folder.json(&format!("ask {bot}"))["forfeit"];
        assert_eq!(forfeit["reason"], "load");
        assert_has(forfeit["message"].as_str().unwrap(), &[says]);
    }
}

#[test]
fn a_bot_cannot_borrow_a_classmate_s_work() {
    let folder = Folder::new();
    folder
        .write("class/ann.lua", "function move(game) return game.moves[1] end")
        .write("class/main.lua", "require 'ann'");
    let game = &folder.log("play 'class/*'")[0];
    assert_eq!((&game["players"][1], &game["forfeits"][0]["seat"]), (&"main".into(), &2.into()));
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(
            "../ann.lua",
            folder.write("class/bo/notes.txt", "").path("class/bo/main.lua"),
        )
        .unwrap();
        assert_has(&folder.ttt("ask class/bo").ok(), &["forfeits (load)", "is a link"]);
    }
}

#[test]
fn the_watchdog_costs_a_bot_only_the_games_in_which_it_hangs() {
    let folder = Folder::new();
    folder
        .write("bot.lua", "function move(game) while game.me == 2 do end return game.moves[1] end");
    for flags in ["", "--watch"] {
        let games = folder.log(&format!(
            "play bot.lua first_free --games 4 --steps 1e15 --cpu-seconds 0.1 {flags}"
        ));
        let reasons: Vec<_> =
            games.iter().map(|game| game["forfeits"][0]["reason"].as_str()).collect();
        assert_eq!(reasons, [None, Some("clock"), None, Some("clock")]);
        assert_eq!(
            (&games[1]["forfeits"][0]["seat"], &games[1]["forfeits"][0]["reproducible"]),
            (&2.into(), &false.into())
        );
    }
}
