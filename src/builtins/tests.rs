//! The built-ins in set positions, and against each other.

use super::shortlist::Strategy;
use super::*;
use crate::arbiter::{Arbiter, Deal};
use crate::games::{Board, BoardGame, Grid, Mechanics, Tiebreak, Ultimate};
use crate::rules::{Game, Seat};

fn grid(side: usize, in_a_row: usize, seats: usize) -> Grid {
    Grid::new(side, side, in_a_row, seats).unwrap()
}

fn after(game: &impl Searchable, moves: &str) -> Box<Board> {
    let mut board = game.empty_board();
    for name in moves.split_whitespace() {
        game.play(&mut board, &name.parse().unwrap()).unwrap();
    }
    board
}

/// What a strategy would say of each move on its shortlist.
fn reasons<G>(mut strategy: impl Strategy<G>, game: &G, board: &Board) -> Vec<String> {
    let mut moves = Vec::new();
    let motive = strategy.shortlist(game, board, &mut moves);
    moves.into_iter().map(|cell| format!("{cell}: {}", motive.describe(cell))).collect()
}

/// The share of the points that `one` takes from `other`, with the seats swapped each game.
fn score<G: Searchable>(game: &G, one: &Builtin, other: &Builtin, games: u64) -> f64 {
    let (mut arbiter, mut players) = (Arbiter::new(game.clone()), [one.player(), other.player()]);
    let points = (0..games).map(|number| {
        let record = arbiter.play(Deal::new(number), &mut players, &mut ());
        assert_eq!(record.forfeits(), []);
        players.swap(0, 1);
        record.outcome().points(Seat::at(number as usize % 2))
    });
    points.sum::<f64>() / games as f64
}

#[test]
fn the_blocker_wins_before_it_blocks() {
    let game = grid(3, 3, 2);
    assert_eq!(reasons(Blocker, &game, &after(&game, "a1 a2 b1 b2")), ["c1: wins at c1"]);
    assert_eq!(reasons(Blocker, &game, &after(&game, "b1 a1 b2")), ["b3: blocks b3"]);
    assert_eq!(reasons(Blocker, &game, &after(&game, "b1")).len(), 8);
}

#[test]
fn the_soonest_threat_of_a_seat_still_in_is_blocked() {
    let game = grid(5, 3, 3);
    let mut board = after(&game, "e1 a3 a5 e4 b3 b5");
    assert_eq!(reasons(Blocker, &game, &board), ["c3: blocks c3"]);
    game.retire(&mut board, Seat::at(1));
    assert_eq!(reasons(Blocker, &game, &board), ["c5: blocks c5"]);
    assert_eq!(reasons(Strategist::default(), &game, &board), ["c5: blocks c5"]);
}

#[test]
fn the_strategist_never_loses_at_3x3() {
    fn endings(game: &Grid, board: &Board, seat: Seat) -> usize {
        let Some(mover) = board.turn() else {
            assert!(board.winner().is_none_or(|winner| winner == seat));
            return 1;
        };
        let mut moves = game.moves(board);
        if mover == seat {
            Strategist::default().shortlist(game, board, &mut moves);
            assert!(!moves.is_empty());
        }
        let follow = |cell| {
            let mut next = board.to_owned();
            game.place(&mut next, cell);
            endings(game, &next, seat)
        };
        moves.into_iter().map(follow).sum()
    }
    let game = grid(3, 3, 2);
    for seat in Seat::all(2) {
        assert!(endings(&game, &game.empty_board(), seat) > 50);
    }
}

#[test]
fn the_strategist_makes_and_stops_an_open_four() {
    let game = grid(15, 5, 2);
    let said = |moves| reasons(Strategist::default(), &game, &after(&game, moves));
    assert_eq!(said("g8 a1 h8 o1 i8"), ["f8: stops a fork", "j8: stops a fork"]);
    assert_eq!(said("g8 a1 h8 o1 i8 a15"), ["f8: forks at f8", "j8: forks at j8"]);
}

#[test]
fn the_strategist_beats_the_blocker() {
    let (one, other) = (Builtin::Strategist, Builtin::Blocker);
    assert!(score(&grid(15, 5, 2), &one, &other, 20) > 0.9);
    assert!(score(&Ultimate::new(Tiebreak::Draw), &one, &other, 100) > 0.9);
}

#[test]
fn every_builtin_plays_legally_on_odd_boards() {
    let shapes = [(1, 1, 1, 2), (1, 7, 2, 3), (6, 2, 4, 2), (5, 5, 3, 3), (4, 4, 2, 8)];
    for listing in CATALOG {
        let builtin = (listing.make)(&vec![None; listing.settings.len()]);
        for (width, height, in_a_row, seats) in shapes {
            let mut arbiter = Arbiter::new(Grid::new(width, height, in_a_row, seats).unwrap());
            let mut players: Vec<_> = (0..seats).map(|_| builtin.player()).collect();
            let record = arbiter.play(Deal::new(1), &mut players, &mut ());
            assert_eq!(record.forfeits(), [], "{}", listing.name);
        }
    }
}
