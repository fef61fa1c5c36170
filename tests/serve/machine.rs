//! The server's worker processes, and trouble with the machine.

use std::fs;

use serde_json::json;

use crate::support::locks::lose_locks;
use crate::support::{Folder, assert_has};
use crate::{Server, moves};

/// Plays the last free cell at its first move, the last but one at its second, and so on.
const COUNTER: &str =
    "local n = -1 function move(game) n = n + 1 return game.moves[#game.moves - n] end";

fn workers(server: &Server) -> usize {
    let stats = fs::read_dir("/proc").unwrap();
    let stats = stats.filter_map(|entry| fs::read_to_string(entry.ok()?.path().join("stat")).ok());
    let parent = |stat: String| stat.rsplit_once(") ")?.1.split(' ').nth(1)?.parse().ok();
    stats.filter_map(parent).filter(|parent: &u32| *parent == server.process.id()).count()
}

#[test]
fn a_finished_game_keeps_no_worker_and_can_still_be_undone() {
    let folder = Folder::new();
    folder.write("players/counter.lua", COUNTER).write("players/typo.lua", "function move(");
    let server = Server::start(&folder, "");
    let mut view = server.open("grid", &["human", "script/counter"]);
    for action in [json!({ "move": "a1" }), json!("advance")] {
        view = server.act(&view, action);
    }
    assert_eq!(workers(&server), 1);
    view = server.act(&view, json!("resign"));
    assert_eq!(workers(&server), 0);
    for action in [json!("undo"), json!({ "move": "b1" }), json!("advance")] {
        view = server.act(&view, action);
    }
    assert_eq!((moves(&view), workers(&server)), (vec!["a1", "c3", "b1", "a3"], 1));
    server.act(&view, json!({ "move": "c1" }));
    server.open("grid", &["human", "script/typo", "random"]);
    assert_eq!(workers(&server), 0);
}

#[test]
fn a_worker_that_cannot_start_costs_no_game_and_the_move_can_be_asked_for_again() {
    let folder = Folder::new();
    let (broken, wrapper) = (folder.path("broken"), folder.path("wrapper"));
    folder.write("wrapper", format!("test ! -e {} && exec \"$@\"", broken.display()));
    folder.write("players/counter.lua", COUNTER);
    let mut command = folder.command("serve --port 0 --json");
    let server = Server::of(command.env("TTT_WORKER_WRAPPER", format!("sh {}", wrapper.display())));
    let mut view = server.open("grid", &["human", "script/counter"]);
    // After an undo the script needs a new worker.
    for action in
        [json!({ "move": "a1" }), json!("advance"), json!("undo"), json!({ "move": "b2" })]
    {
        view = server.act(&view, action);
    }

    folder.write("broken", "");
    let again = format!("{}/again", crate::on("POST", &view));
    for (status, answer) in
        [server.attempt(&view, json!("advance")), server.call(&again, json!(null))]
    {
        assert_eq!(status, 422);
        assert_has(&answer.to_string(), &["worker process", "No bot forfeits"]);
    }
    assert_eq!(server.look(&view), view);
    assert!(!folder.path("results/record.json").exists());
    fs::remove_file(broken).unwrap();
    assert_eq!(moves(&server.act(&view, json!("advance"))), ["b2", "c3"]);
}

#[test]
fn a_record_on_a_file_system_without_locks_is_left_as_it_is_with_what_to_do() {
    let without_locks = || {
        let folder = Folder::new();
        let before = folder.copy("tests/formats/1-record.json", "mine.json").read("mine.json");
        lose_locks();
        let view = Server::start(&folder, "--record mine.json").resign_to("random");
        let advice = ["mine.json", "has no locks", "local disk", "--record"];
        assert_has(&view["warnings"].to_string(), &advice);
        assert_eq!(folder.read("mine.json"), before);
    };
    std::thread::spawn(without_locks).join().unwrap();
}
