//! The positions that a class is asked about.

use std::collections::HashSet;

use crate::rules::{Board, BoardGame, Cell, Rng, Seat};

const MOST_POSITIONS: usize = 200;
/// A large board gets fewer positions, so that all have at most this many cells.
const MOST_CELLS: usize = 50_000;
const MOST_MOVES: usize = 60;

/// A position with a real choice in it.
pub(super) struct Position {
    /// The moves that lead to it.
    pub line: Vec<Cell>,
    pub board: Box<Board>,
    /// The legal moves, in reading order.
    pub moves: Vec<Cell>,
}

/// Different positions of random games. None has a win to take or to block, as all would agree.
pub(super) fn draw(game: &impl BoardGame, seed: u64) -> Vec<Position> {
    let cells = game.width() * game.height();
    let wanted = (MOST_CELLS / cells).clamp(1, MOST_POSITIONS);
    let (mut rng, mut seen) = (Rng::new(seed), HashSet::new());
    let attempt = |_| {
        let (mut board, mut line) = (game.empty_board(), Vec::new());
        for _ in 0..2 + rng.below((cells * 3 / 5).clamp(1, MOST_MOVES)) {
            line.push(game.random_move(&board, &mut rng)?);
            game.place(&mut board, *line.last()?);
        }
        let moves = game.moves(&board);
        let wins = |seat| moves.iter().any(|&cell| game.wins(&board, cell, seat));
        let is_open = moves.len() >= 3 && !Seat::all(game.seat_count()).any(wins);
        (is_open && seen.insert(game.key(&board))).then_some(Position { line, board, moves })
    };
    (0..20 * wanted).filter_map(attempt).take(wanted).collect()
}
