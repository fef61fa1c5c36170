//! Trouble with the machine is an error, or is put right. It never costs a bot a game.
#![cfg(target_os = "linux")]

mod support;

use std::fs;
use std::io::Write;
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use support::locks::lose_locks;
use support::{Folder, assert_has};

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

/// Long enough over one move that its worker can be caught at it.
const THINKER: &str = "function move(game)
      for _ = 1, #game.history == 2 and 2e7 or 0 do end
      return game.moves[math.random(#game.moves)]
    end";
const QUICK: &str = "function move(game) return game.moves[1] end";

#[test]
fn a_worker_that_is_killed_or_stopped_changes_no_game() {
    let folder = Folder::new();
    let command = "play bot.lua random_pick --games 20 --seed 3 --jobs 1 --cpu-seconds 3";
    let undisturbed = folder.write("bot.lua", THINKER).log_text(command);
    assert!(!undisturbed.contains("reason"));
    for signal in [Signal::KILL, Signal::STOP] {
        let mut ttt = start(&folder, &format!("{command} --log hit.jsonl"));
        kill_process(worker_of(&ttt, 5), signal).unwrap();
        assert!(ttt.wait().unwrap().success());
        assert_eq!(folder.read("hit.jsonl"), undisturbed);
    }
}

#[test]
fn a_limit_of_the_system_is_an_error_and_stores_no_game() {
    for (limit, bot, says) in [
        ("-t 1", "function move() while true do end end", "ulimit -t"),
        ("-d 100000", "function move() return ('x'):rep(200 << 20) end", "ulimit -v"),
    ] {
        let folder = Folder::new();
        folder.write("ada.lua", bot).write(
            "cup.ron",
            r#"(roster: ["ada.lua", "random"], format: RoundRobin, limits: (steps: 1e12, memory_mb: 500))"#,
        );
        let ran = folder.ttt_after(&format!("ulimit {limit}"), "run cup.ron --jobs 1");
        ran.refused(&[says, "No bot forfeits"]);
        let stored = folder.ttt("replay results/cup.db --forfeits --json");
        assert!(!stored.out.contains("reason"), "{stored:?}");
    }
}

#[test]
fn a_worker_or_thread_that_cannot_start_is_an_error_in_every_command() {
    let folder = Folder::new();
    folder.write("bot.lua", QUICK).write("rubric.ron", "(tests: [NeverForfeits(marks: 1)])");
    folder.ttt("play bot.lua random --results good.db").ok();
    folder.ttt("replay good.db --player bot --export bot.db").ok();
    for trouble in [
        "export TTT_WORKER_WRAPPER=./missing",
        "export TTT_WORKER_WRAPPER=false",
        "export RUST_MIN_STACK=1000000000000000",
    ] {
        for command in [
            "play bot.lua random",
            "play bot.lua random --games 9",
            "play bot.lua human",
            "ask bot.lua",
            "check bot.lua",
            "prove bot.lua",
            "compare bot.lua random",
            "grade rubric.ron bot.lua",
            "replay good.db --verify",
            "replay bot.db --verify",
        ] {
            let ran = folder.ttt_after(trouble, command);
            assert_eq!(ran.status, Some(2), "{trouble}; {command}: {ran:?}");
            assert_has(&ran.err, &["No bot forfeits"]);
            assert!(!ran.out.contains("forfeit"), "{trouble}; {command}: {ran:?}");
        }
    }
}

#[test]
fn a_file_system_without_locks_is_named_with_what_to_do() {
    let folder = Folder::new();
    folder.ttt("play random random --results old.db").ok();
    let without_locks = move || {
        lose_locks();
        for command in ["play random random --results new.db", "report old.db"] {
            folder.ttt(command).refused(&["has no locks", "local disk"]);
        }
    };
    std::thread::spawn(without_locks).join().unwrap();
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
