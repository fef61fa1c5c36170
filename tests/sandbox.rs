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

#[cfg(target_os = "linux")]
mod workers {
    use std::io::Write;
    use std::process::{Child, Stdio};
    use std::thread::sleep;
    use std::time::Duration;

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;

    /// Waits on what another process does. The bound only keeps a failure from hanging.
    fn eventually<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
        let mut rounds = (0..6000).inspect(|_| sleep(Duration::from_millis(10)));
        rounds.find_map(|_| probe()).unwrap_or_else(|| panic!("never saw {what}"))
    }

    /// The fields of a live process's `stat`, from its state on.
    fn stat(process: Pid) -> Option<Vec<String>> {
        let text = fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
        Some(text.rsplit_once(") ")?.1.split(' ').map(String::from).collect::<Vec<_>>())
            .filter(|fields| fields[0] != "Z")
    }

    /// A worker of `parent` that has used this many hundredths of a second.
    fn worker_of(parent: &Child, ticks: u64) -> Pid {
        let is_it = |fields: Vec<String>| {
            fields[1] == parent.id().to_string() && fields[11].parse::<u64>().unwrap() >= ticks
        };
        eventually("a worker", || {
            let processes = fs::read_dir("/proc")
                .unwrap()
                .filter_map(|entry| Pid::from_raw(entry.ok()?.file_name().to_str()?.parse().ok()?));
            processes.into_iter().find(|&process| stat(process).is_some_and(is_it))
        })
    }

    fn start(folder: &Folder, arguments: &str) -> Child {
        folder
            .command(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap()
    }

    #[test]
    fn a_worker_that_dies_or_stops_costs_one_bot_one_game() {
        let folder = Folder::new();
        // In one game of the forty it thinks for ever, so that is where its worker is hit.
        let bot = "local draw = math.random(40)
            function move(game)
              while game.me == 1 and #game.history == 2 and draw == FATAL do end
              return game.moves[math.random(#game.moves)]
            end";
        let command = "play bot.lua random_pick --games 40 --seed 3 --jobs 1";
        let with = |fatal: u32| folder.write("bot.lua", bot.replace("FATAL", &fatal.to_string()));
        let is_hit = |game: &Value| game["forfeits"] != Value::Array(vec![]);
        let hits = |fatal| {
            with(fatal)
                .log(&format!("{command} --steps 10000"))
                .iter()
                .map(is_hit)
                .collect::<Vec<_>>()
        };
        let fatal = (1..=40)
            .find(|&fatal| {
                matches!(
                    hits(fatal).split(|hit| *hit).collect::<Vec<_>>()[..],
                    [[_, _, _, ..], [_, _, _, ..]]
                )
            })
            .unwrap();
        let undisturbed = with(fatal).log(&format!("{command} --steps 10000"));

        for (signal, reason) in [(Signal::KILL, "crash"), (Signal::STOP, "clock")] {
            let mut ttt =
                start(&folder, &format!("{command} --steps 1e15 --cpu-seconds 3 --log hit.jsonl"));
            kill_process(worker_of(&ttt, 20), signal).unwrap();
            assert!(ttt.wait().unwrap().success());
            let games: Vec<Value> = folder
                .read("hit.jsonl")
                .lines()
                .map(|line| serde_json::from_str(line).unwrap())
                .collect();
            assert_eq!(games.len(), 40);
            for (game, expected) in games.iter().zip(&undisturbed) {
                if is_hit(expected) {
                    let forfeit = &game["forfeits"][0];
                    assert_eq!(
                        (&forfeit["reason"], &forfeit["seat"], &forfeit["after"]),
                        (&reason.into(), &1.into(), &2.into())
                    );
                } else {
                    assert_eq!(game, expected);
                }
            }
        }
    }

    #[test]
    fn a_worker_that_dies_while_a_person_thinks_is_rebuilt_with_the_bot_s_memory() {
        let folder = Folder::new();
        folder.copy("tests/bots/ordinary/fresh_every_game.lua", "bot.lua");
        let (command, moves) = (
            "play bot.lua human --size 4 --seed 1",
            "a1\nb1\nc1\nd1\na2\nb2\nc2\nd2\na3\nb3\nc3\nd3\na4\nb4\nc4\nd4\n",
        );
        folder.ttt_typing(&format!("{command} --log calm.jsonl"), moves).ok();

        let output = fs::File::create(folder.path("shown")).unwrap();
        let mut ttt = folder
            .command(&format!("{command} --log hit.jsonl"))
            .stdin(Stdio::piped())
            .stdout(output)
            .spawn()
            .unwrap();
        eventually("the prompt", || folder.read("shown").contains("your move").then_some(()));
        kill_process(worker_of(&ttt, 0), Signal::KILL).unwrap();
        ttt.stdin.take().unwrap().write_all(moves.as_bytes()).unwrap();
        assert!(ttt.wait().unwrap().success());
        assert_has(&folder.read("calm.jsonl"), &[r#""forfeits":[]"#]);
        assert_eq!(folder.read("hit.jsonl"), folder.read("calm.jsonl"));
    }

    #[test]
    fn a_worker_is_confined_and_does_not_outlive_ttt() {
        let folder = Folder::new();
        folder.copy("tests/bots/broken/loop.lua", "bot.lua");
        let mut ttt = start(&folder, "play bot.lua random --steps 1e15");
        let worker = worker_of(&ttt, 5);
        let status = fs::read_to_string(format!("/proc/{worker}/status")).unwrap();
        ttt.kill().unwrap();
        ttt.wait().unwrap();
        eventually("the worker end", || stat(worker).is_none().then_some(()));
        assert_has(&status, &["Seccomp:\t2", "NoNewPrivs:\t1"]);
    }
}
