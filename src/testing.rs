//! For unit tests: seeded cases, and the reference values in `tests/vectors`.

use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

use crate::games::{Grid, Tiebreak, Ultimate};
use crate::rules::{Board, BoardGame, Cell, Game, Rng, Variant};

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
    let is_on = |name| game[name] == true;
    let variant = Variant {
        gravity: is_on("gravity"),
        misere: is_on("misere"),
        exact: is_on("exact"),
        wrap: is_on("wrap"),
        ..Variant::default()
    };
    let blocked: Option<Vec<Cell>> = serde_json::from_value(game["blocked"].clone()).unwrap();
    let numbers =
        [field("width")?, field("height")?, field("line")?, field("players").unwrap_or(2)];
    Some(Grid::of_variant(numbers, variant, &blocked.unwrap_or_default()).unwrap())
}

/// A grid with a random mix of rules, and a run of at most `longest`.
pub fn random_variant(size: [usize; 2], longest: usize, seats: usize, rng: &mut Rng) -> Grid {
    let [width, height] = size;
    loop {
        let [gravity, misere, exact, wrap, has_blocks] = [(); 5].map(|()| rng.below(5) < 2);
        let variant = Variant { gravity, misere, exact, wrap, ..Variant::default() };
        let mut blocked: Vec<_> =
            Cell::all(width, height).filter(|_| has_blocks && rng.below(7) == 0).collect();
        if rng.below(2) == 0 {
            let mirrored = |cell: &Cell| Cell::at(cell.row(), width - 1 - cell.col());
            blocked.extend(Vec::from_iter(blocked.iter().map(mirrored)));
        }
        let run = (1 + rng.below(longest)).max(1 + rng.below(longest));
        if let Ok(grid) = Grid::of_variant([width, height, run, seats], variant, &blocked) {
            return grid;
        }
    }
}

/// Ultimate with a random mix of rules.
pub fn random_ultimate(rng: &mut Rng) -> Ultimate {
    loop {
        let tiebreak = [Tiebreak::Draw, Tiebreak::MostBoards][rng.below(2)];
        let variant = Variant { misere: rng.below(2) == 0, ..Variant::default() };
        let (percent, whole) = ([0, 5, 25][rng.below(3)], Cell::at(rng.below(6), rng.below(3)));
        let is_in_whole = |cell: &Cell| Cell::at(cell.row() / 3, cell.col() / 3) == whole;
        let blocked: Vec<_> = Cell::all(9, 9)
            .filter(|cell| rng.below(100) < percent || percent > 0 && is_in_whole(cell))
            .collect();
        if let Ok(game) = Ultimate::new(tiebreak).with_variant(variant, &blocked) {
            return game;
        }
    }
}

/// The board after a list of cell names.
pub fn board_after(game: &(impl BoardGame + Clone), moves: &Value) -> Box<Board> {
    let mut board = game.empty_board();
    for name in moves.as_array().unwrap() {
        game.play(&mut board, &name.as_str().unwrap().parse().unwrap()).unwrap();
    }
    board
}
