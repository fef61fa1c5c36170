//! Where a program must not run, and what becomes of its games.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use super::support::{Folder, assert_has};
use super::{folder, player, started, wait_until};

/// As a player, it leaves the file `ran`.
const TRAP: &str = "codingame:command=touch ran";

fn cup(folder: &Folder, games: u32) {
    let engine = player("codingame", "");
    let roster = format!(r#"roster: [{engine}, "first_free", "centre"]"#);
    folder.write("cup.ron", format!("({roster}, format: RoundRobin, games: {games}, seed: 1)"));
}

#[test]
fn a_program_in_a_file_needs_the_flag() {
    let folder = folder();
    for fields in [
        format!(r#"roster: ["random", "{TRAP}"]"#),
        r#"roster: ["random", (player: "codingame", options: (command: ["touch", "ran"]))]"#.into(),
        format!(r#"roster: ["random", "blocker"], format: RoundRobin, references: ["{TRAP}"]"#),
        format!(r#"roster: ["random"], format: Gauntlet(against: ["{TRAP}"])"#),
    ] {
        folder.write("m.ron", format!("({fields})"));
        for command in ["run m.ron", "serve m.ron --port 0 --no-open"] {
            folder.ttt(command).refused(&["m.ron:1:", "--allow-programs"]);
        }
        folder.ttt("play random blocker --match m.ron --allow-programs").ok();
        assert!(!folder.path("ran").exists());
        folder.ttt("run m.ron --allow-programs --no-results").ok();
        std::fs::remove_file(folder.path("ran")).unwrap();
    }
}

#[test]
fn a_file_s_name_is_never_the_flag() {
    let folder = Folder::new();
    folder
        .write("--allow-programs", "")
        .write("m.ron", format!(r#"(roster: ["random", "{TRAP}"])"#));
    folder.ttt_after("true", "run *").refused(&["--allow-programs"]);
}

#[test]
fn a_file_s_name_is_never_a_command() {
    let kinds: [fn(&Folder, &str); 3] = [
        |folder, name| _ = folder.write(name, ""),
        |folder, name| _ = folder.write(&format!("{name}/main.lua"), ""),
        |folder, name| std::os::unix::fs::symlink("nowhere", folder.path(name)).unwrap(),
    ];
    for name in [TRAP.into(), format!("{TRAP} "), format!(" {TRAP}"), format!("{TRAP} x.lua")] {
        for make in kinds {
            let folder = Folder::new();
            make(&folder, &name);
            folder.write(".cup.ron", r#"(roster: ["*", "random"])"#);
            for command in ["play * random", "play '*' random", "check *", "ask *", "run .cup.ron"]
            {
                folder.ttt_after("true", &format!("{command} --allow-programs"));
                assert!(!folder.path("ran").exists(), "{name:?}: {command}");
            }
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn nor_is_a_name_that_is_not_unicode() {
    let script = format!(r#": >"$(printf '{TRAP} \377.lua')""#);
    Folder::new().ttt_after(&script, "serve * --port 0 --no-open").refused(&["not valid text"]);
}

#[test]
fn other_commands_run_no_program() {
    let folder = folder();
    folder.ttt(&format!("prove '{TRAP}'")).refused(&["no external program"]);
    folder.ttt(&format!("engine '{TRAP}' --protocol codingame")).refused(&["no external program"]);
    folder.ttt("--keeper touch ran").refused(&["only ttt itself"]);
    assert!(!folder.path("ran").exists());
}

#[test]
fn a_script_of_a_protocol_s_name_comes_first() {
    let folder = folder();
    folder.copy("players/centre.lua", "players/codingame.lua");
    assert_eq!(folder.json("ask codingame")["move"], "b2");
    assert_has(&folder.ttt(&format!("ask '{TRAP}'")).err, &["is your script"]);
    assert!(!folder.path("ran").exists());
}

#[test]
fn no_program_is_run_from_a_results_file() {
    let folder = folder();
    cup(&folder, 2);
    let id = folder.log("run cup.ron --allow-programs")[0]["id"].as_str().unwrap().to_owned();
    let before = started(&folder).len();
    let verified = folder.json("replay results/cup.db --verify");
    assert_eq!(["games", "rules_only", "differing"].map(|key| &verified[key]), [6, 4, 0]);
    folder.ttt(&format!("replay results/cup.db {id} --all-prints")).ok();
    folder.ttt("report results/cup.db -o report.html").ok();
    for name in ["codingame", "centre"] {
        folder.ttt(&format!("replay results/cup.db --player {name} --export own.db")).ok();
        folder.ttt("replay own.db --verify").ok();
    }
    folder.write("final.ron", r#"(format: Playoff(from: "results/cup.db", top: 3))"#);
    folder.ttt("run final.ron --allow-programs").refused(&["none is run from a results file"]);
    assert_eq!(started(&folder).len(), before);
}

#[test]
fn its_games_are_never_repeats_and_serve_no_later_run() {
    let folder = folder();
    cup(&folder, 4);
    let run = || {
        let run = folder.json("run cup.ron --allow-programs");
        ["run", "played", "reused", "repeats"].map(|key| run[key].as_u64().unwrap())
    };
    // Only the two scripts repeat each other.
    assert_eq!([run(), run()], [[1, 12, 0, 2], [2, 8, 4, 2]]);
}

#[test]
fn its_games_finish_their_own_run_unless_it_has_changed() {
    for (shell, change, run) in [("sh", "", 1), ("sh", "#", 2), ("/usr/bin/env sh", "#", 2)] {
        let folder = folder();
        // The games are slow enough to be committed one by one, and the third hangs.
        let script = "[ -e go ] || [ $(ls pids | wc -l) -lt 2 ] || exec ./engine codingame hang
            exec ./engine codingame slow 100\n";
        folder.write("bot.sh", script);
        let play = &format!(
            "play 'codingame:command={shell} bot.sh,ms=60000' random --games 3 --jobs 1 --results r.db"
        );
        let mut ttt = folder.command(play).stdout(Stdio::null()).spawn().unwrap();
        wait_until(|| {
            folder.ttt("replay r.db").out.contains("of its 3 games")
                && !folder.ttt("replay r.db").out.contains("has 0 of")
        });
        ttt.kill().unwrap();
        ttt.wait().unwrap();
        folder.write("go", "").write("bot.sh", format!("{script}{change}"));
        let again = folder.json(play);
        assert_eq!((&again["run"], again["reused"] != 0), (&run.into(), run == 1), "{again}");
        assert_eq!(folder.json("replay r.db --verify")["games"], 3);
    }
}

#[test]
fn shards_with_a_program_merge() {
    let folder = folder();
    cup(&folder, 2);
    for shard in ["1/2", "2/2"] {
        folder.ttt(&format!("run cup.ron --allow-programs --shard {shard}")).ok();
    }
    folder.ttt("merge results/cup.1-of-2.db results/cup.2-of-2.db -o all.db").ok();
    assert_eq!(folder.json("replay all.db --verify")["games"], 6);
}

#[test]
fn the_page_plays_the_program_that_serve_was_given_and_can_name_no_other() {
    use std::io::{Read, Write};
    let folder = folder();
    let mut command =
        folder.command(&format!("serve {} --port 0 --no-open --json", player("codingame", "")));
    let mut ttt = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let line = BufReader::new(ttt.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let host = line.split("//").nth(1).unwrap().trim_end_matches(['"', '}', '/']).to_owned();
    let post = |path: &str, body: &str| {
        let (mut stream, mut reply) = (std::net::TcpStream::connect(&host).unwrap(), String::new());
        let head = format!("Host: {host}\r\nContent-Type: application/json\r\nConnection: close");
        write!(
            stream,
            "POST {path} HTTP/1.1\r\n{head}\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        )
        .unwrap();
        stream.read_to_string(&mut reply).unwrap();
        reply
    };
    let open = |first: &str, rules: &str| {
        post(
            "/api/games",
            &format!(r#"{{"chosen":{{"rules":{{{rules}}},"seats":["{first}","human"]}}}}"#),
        )
    };
    let replies = [
        open(TRAP, r#""game":"grid""#),
        open("given/codingame", r#""game":"words""#),
        open("given/codingame", r#""game":"grid""#),
    ];
    ttt.kill().unwrap();
    ttt.wait().unwrap();
    for (reply, part) in replies.iter().zip(["there is no player", "cannot express", " 200 "]) {
        assert_has(reply, &[part]);
    }
    assert!(!folder.path("ran").exists());
}
