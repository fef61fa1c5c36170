//! The exact value of a position, or all the words of a grid.

use crate::arbiter::Deal;
use crate::games::{Rules, with_board_game};
use crate::rules::scene::{Scene, ScoredWord};
use crate::rules::{Board, BoardGame, Cell, Game, Rng};
use crate::search::{Searchable, Solution, Solver, Unsolvable};

/// A solved position.
pub(crate) enum Solved {
    Board(Solution),
    /// In alphabetical order. Longer words than `most_letters` do not count on this grid.
    Words {
        words: Vec<ScoredWord>,
        total: u64,
        most_letters: usize,
    },
}

/// Solves the position after `moves`, which must have been checked, within `nodes` and a table of
/// `table_bytes`.
pub(crate) fn solve(
    rules: &Rules,
    deal: Deal,
    moves: &[Cell],
    nodes: u64,
    table_bytes: usize,
) -> Result<(Scene, Solved), Unsolvable> {
    if let Rules::Words(game) = rules {
        let rounds = game.start(&mut Rng::new(deal.board_seed));
        let words = rounds.puzzle().words().map(ScoredWord::from).collect();
        let (total, most_letters) = (rounds.puzzle().total(), rounds.puzzle().max_letters());
        return Ok((game.scene(&rounds, None), Solved::Words { words, total, most_letters }));
    }
    with_board_game!(rules, game => solve_board(game, moves, nodes, table_bytes))
        .unwrap_or(Err(Unsolvable::Game))
}

fn solve_board<G: Searchable>(
    game: &G,
    moves: &[Cell],
    nodes: u64,
    table_bytes: usize,
) -> Result<(Scene, Solved), Unsolvable> {
    let board = board_after(game, moves);
    let solution = Solver::new(game, table_bytes)?.solve(&board, nodes)?;
    Ok((game.scene(&board, None), Solved::Board(solution)))
}

/// The position after moves that are known to be legal.
pub(super) fn board_after(game: &impl BoardGame, moves: &[Cell]) -> Box<Board> {
    let mut board = game.empty_board();
    moves.iter().for_each(|&cell| game.place(&mut board, cell));
    board
}
