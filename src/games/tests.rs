//! Holds the boards to reference games and counts, and to what every board game keeps to.

use serde_json::Value;

use super::*;
use crate::rules::{Cell, Game, Illegal, Mechanics, Rng, Seat, Status};
use crate::testing::{
    board_after, grid_of, numbers, random_ultimate, random_variant, vector, vector_lines,
};

fn winner_number(board: &Board) -> Value {
    board.winner().map(Seat::number).into()
}

fn replay(game: &(impl BoardGame + Clone), case: &Value, winner: &str) -> Box<Board> {
    let mut board = game.empty_board();
    for (name, legal) in case["moves"].as_array().unwrap().iter().zip(numbers(&case["legal"])) {
        assert_eq!(game.moves(&board).len() as u64, legal, "{case}");
        game.play(&mut board, &name.as_str().unwrap().parse().unwrap()).unwrap();
    }
    assert!(board.is_over(), "{case}");
    assert_eq!(winner_number(&board), case[winner], "{case}");
    board
}

#[test]
fn reference_games_agree() {
    let cases = [vector_lines("games.jsonl"), vector_lines("variants.jsonl")].concat();
    assert_eq!(cases.len(), 460 + 240);
    for case in cases {
        if let Some(grid) = grid_of(&case["game"]) {
            replay(&grid, &case, "winner");
        } else {
            replay(&Ultimate::new(Tiebreak::MostBoards), &case, "winner_most_boards");
            let board = replay(&Ultimate::default(), &case, "winner");
            let groups = Ultimate::default().groups(&board);
            let won = |seat| groups.iter().filter(|group| group.owner == Some(seat)).count() as u64;
            assert_eq!(Seat::all(2).map(won).collect::<Vec<_>>(), numbers(&case["boards_won"]));
        }
    }
}

/// Adds up the sequences of each length, as far as `counts` goes.
fn count_sequences(game: &impl BoardGame, board: &mut Board, counts: &mut [u64]) {
    counts[0] += 1;
    match counts.len() {
        1 => {}
        2 => counts[1] += game.moves(board).len() as u64,
        _ => {
            let previous = board.last();
            for cell in game.moves(board) {
                game.place(board, cell);
                count_sequences(game, board, &mut counts[1..]);
                game.unplace(board, previous);
            }
        }
    }
}

#[test]
fn move_counts_up_to_ten_million_agree() {
    fn check(game: &(impl BoardGame + Clone), case: &Value) {
        let mut expected = numbers(&case["nodes"]);
        expected.truncate(expected.iter().take_while(|&&count| count <= 10_000_000).count());
        let mut counts = vec![0; expected.len()];
        count_sequences(game, &mut board_after(game, &case["moves"]), &mut counts);
        assert_eq!(counts, expected, "{}", case["game"]);
    }
    for case in vector("perft.json")["cases"].as_array().unwrap() {
        match grid_of(&case["game"]) {
            Some(grid) => check(&grid, case),
            None => check(&Ultimate::default(), case),
        }
    }
}

/// What every board game keeps to, through one random game.
fn conforms(game: &(impl BoardGame + Clone), rng: &mut Rng) {
    let mut board = game.empty_board();
    let mut owners = vec![9; game.width() * game.height()];
    loop {
        let around = Cell::all(game.width() + 1, game.height() + 1);
        let legal: Vec<_> = around.filter(|&cell| game.check(&board, cell).is_ok()).collect();
        assert_eq!(game.moves(&board), legal);
        game.owners_into(&board, &mut owners);
        for (cell, &owner) in Cell::all(game.width(), game.height()).zip(&owners) {
            let empty = if game.is_blocked(cell) { u8::MAX } else { 0 };
            assert_eq!(game.owner(&board, cell).map_or(empty, u8::from), owner);
        }
        let Some(cell) = game.random_move(&board, rng) else { return assert!(legal.is_empty()) };

        let (before, mover) = (board.clone(), board.mover());
        game.play(&mut board, &cell).unwrap();
        assert_eq!(game.wins(&before, cell, mover), board.winner() == Some(mover));
        let is_beaten = board.is_out(mover) || board.winner().is_some_and(|seat| seat != mover);
        assert_eq!(game.loses(&before, cell, mover), is_beaten && game.variant().misere);
        assert_ne!(game.key(&before), game.key(&board));
        let mut undone = board.clone();
        assert!(game.play(&mut undone, &cell).is_err());
        game.unplace(&mut undone, before.last());
        assert_eq!(undone, before);
    }
}

#[test]
fn every_board_game_conforms() {
    let mut rng = Rng::new(2);
    for _ in 0..60 {
        conforms(&random_ultimate(&mut rng), &mut rng);
        conforms(&random_ultimate(&mut rng), &mut rng);
        let size = [(); 2].map(|()| *rng.pick(&[1, 2, 3, 4, 5, 7, 9, 13, 63, 64]).unwrap());
        conforms(&random_variant(size, 5, 2 + rng.below(7), &mut rng), &mut rng);
    }
}

#[test]
fn random_moves_are_uniform() {
    fn check(game: &impl BoardGame, board: &Board) {
        let (moves, mut rng) = (game.moves(board), Rng::new(3));
        let mut counts = vec![0; moves.len()];
        for _ in 0..moves.len() * 1000 {
            counts[moves.binary_search(&game.random_move(board, &mut rng).unwrap()).unwrap()] += 1;
        }
        assert!(counts.iter().all(|count| (860..1140).contains(count)), "{counts:?}");
    }
    let (grid, ultimate) = (Grid::new(13, 11, 5, 2).unwrap(), Ultimate::default());
    check(&grid, &board_after(&grid, &["a1", "m5", "l5"].into()));
    let falling = grid.with_variant(Variant { gravity: true, ..Variant::default() }, &[]).unwrap();
    check(&falling, &board_after(&falling, &["a11", "a10", "m11"].into()));
    check(&ultimate, &ultimate.empty_board());
    check(&ultimate, &board_after(&ultimate, &["e5"].into()));
}

#[test]
fn refusals_say_why() {
    let game = Ultimate::default();
    let mut board = board_after(&game, &["a2", "a4", "b2", "d4", "c2"].into());
    let mut refusal =
        |name: &str| game.play(&mut board, &name.parse().unwrap()).err().map(|why| why.to_string());
    assert_eq!(refusal("j1").unwrap(), "j1 is off the board, which runs from a1 to i9");
    assert_eq!(refusal("b2").unwrap(), "b2 is already taken");
    assert_eq!(
        refusal("e5").unwrap(),
        "e5 is outside the small board to play in, which runs from g4 to i6"
    );
    assert_eq!(refusal("g4"), None);
    assert_eq!(refusal("a1").unwrap(), "a1 is in a small board that is closed");
}

#[test]
fn a_retired_seat_is_skipped_and_the_last_one_left_wins() {
    let grid = Grid::new(4, 4, 3, 3).unwrap();
    let mut board = board_after(&grid, &["a1"].into());
    grid.retire(&mut board, Seat::at(1));
    assert_eq!(board.turn(), Some(Seat::at(2)));
    grid.play(&mut board, &Cell::new(1, 1)).unwrap();
    grid.play(&mut board, &Cell::new(2, 2)).unwrap();
    assert_eq!(board.turn(), Some(Seat::at(2)));
    grid.retire(&mut board, Seat::at(2));
    let Status::Over(outcome) = grid.status(&board) else { panic!("the game goes on") };
    assert_eq!(outcome.places(), [1, 2, 2]);
    assert_eq!(grid.winning_line(&board), []);
    assert_eq!(grid.play(&mut board, &Cell::new(3, 3)), Err(Illegal::GameOver));
}
