//! Tournaments from end to end: formats, the results file, and the commands that read it.

mod support;

#[path = "competition/formats.rs"]
mod formats;
#[path = "competition/outputs.rs"]
mod outputs;
#[path = "competition/publishing.rs"]
mod publishing;
#[path = "competition/rated.rs"]
mod rated;
#[path = "competition/reading.rs"]
mod reading;
#[path = "competition/storing.rs"]
mod storing;
#[path = "competition/warnings.rs"]
mod warnings;

use serde_json::Value;
use support::Folder;

const RANDOM: &str = "function move(game) return game.moves[math.random(#game.moves)] end\n";
const FIRST: &str = "function move(game) return game.moves[1] end\n";

/// This many random bots in `class/`, and `class.ron` with these fields besides its roster.
fn class(bots: usize, fields: &str) -> Folder {
    let folder = Folder::new();
    for number in 1..=bots {
        folder.write(&format!("class/bot{number}.lua"), RANDOM);
    }
    folder.write("class.ron", format!("(roster: [\"class/*\"], {fields})"));
    folder
}

/// The games that a run played, and those that it reused.
fn work(result: &Value) -> [u64; 2] {
    ["played", "reused"].map(|key| result[key].as_u64().unwrap())
}

fn rows(result: &Value) -> &Vec<Value> {
    result["standings"].as_array().unwrap()
}

fn sql(folder: &Folder, file: &str, statements: &str) {
    rusqlite::Connection::open(folder.path(file)).unwrap().execute_batch(statements).unwrap();
}
