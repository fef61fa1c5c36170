//! For unit tests: seeded cases, and the reference values in `tests/vectors`.

use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

use crate::games::Grid;
use crate::rules::{Board, BoardGame, Game};

/// The same cases on every run.
pub fn cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn vector_text(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/vectors/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn vector(name: &str) -> Value {
    serde_json::from_str(&vector_text(name)).unwrap()
}

pub fn vector_lines(name: &str) -> Vec<Value> {
    vector_text(name).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn numbers(list: &Value) -> Vec<u64> {
    list.as_array().unwrap().iter().map(|number| number.as_u64().unwrap()).collect()
}

/// The grid that a vector's `game` describes; `None` for Ultimate.
pub fn grid_of(game: &Value) -> Option<Grid> {
    let field = |name| game[name].as_u64().map(|number| number as usize);
    Grid::new(field("width")?, field("height")?, field("line")?, field("players").unwrap_or(2)).ok()
}

/// The board after a list of cell names.
pub fn board_after(game: &(impl BoardGame + Clone), moves: &Value) -> Box<Board> {
    let mut board = game.empty_board();
    for name in moves.as_array().unwrap() {
        game.play(&mut board, &name.as_str().unwrap().parse().unwrap()).unwrap();
    }
    board
}
