//! Finds the move that threw a game.

use crate::arbiter::Record;
use crate::games::{Board, Rules};
use crate::rules::Cell;
use crate::search::{Searchable, Solver, Verdict};

const TABLE_BYTES: usize = 16 << 20;

/// The last move that changed what best play leads to.
#[derive(Debug, PartialEq)]
pub(super) struct Blunder {
    /// Among all the moves, from 0.
    pub index: usize,
    /// What its seat had in hand before it.
    pub thrown: Verdict,
}

/// Takes a game, and the nodes for each of its positions. It learns from game to game.
pub(super) type Examiner = Box<dyn FnMut(&Record, u64) -> Option<Blunder>>;

pub(super) fn examiner(rules: &Rules) -> Examiner {
    match rules {
        Rules::Grid(grid) => for_boards(grid.clone()),
        Rules::Ultimate(ultimate) => for_boards(*ultimate),
        Rules::Words(_) => Box::new(|_, _| None),
    }
}

fn for_boards<G: Searchable>(game: G) -> Examiner {
    let mut solver = Solver::new(&game, TABLE_BYTES).ok();
    Box::new(move |record, nodes| find(&game, solver.as_mut()?, record, nodes))
}

/// Works back from the end, where positions are easy, until one is too hard.
fn find<G: Searchable>(
    game: &G,
    solver: &mut Solver<G>,
    record: &Record,
    nodes: u64,
) -> Option<Blunder> {
    // A forfeit decides a game whatever its moves were.
    if !record.forfeits().is_empty() {
        return None;
    }
    let mut board = game.empty_board();
    let mut before: Vec<Box<Board>> = Vec::new();
    for text in record.moves() {
        before.push(board.clone());
        let cell: Cell = text.parse().ok()?;
        game.check(&board, cell).ok()?;
        game.place(&mut board, cell);
    }
    for (index, board) in before.iter().enumerate().skip(record.opening as usize).rev() {
        let got = match record.outcome().winner() {
            Some(winner) if Some(winner) == board.turn() => continue,
            Some(_) => Verdict::Loss,
            None => Verdict::Draw,
        };
        let thrown = solver.verdict(board, nodes).ok()??;
        if thrown > got {
            return Some(Blunder { index, thrown });
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arbiter::{Arbiter, Deal};
    use crate::builtins::Builtin;
    use crate::games::{BoardGame, Grid, Mechanics};

    /// Plain minimax, for the seat to move.
    fn value(game: &Grid, board: &Board) -> i8 {
        let after = |cell| {
            let mut next = board.to_owned();
            game.place(&mut next, cell);
            -value(game, &next)
        };
        let ended = -i8::from(!game.winning_line(board).is_empty());
        game.moves(board).into_iter().map(after).max().unwrap_or(ended)
    }

    #[test]
    fn the_blunder_is_the_last_move_that_lowers_the_minimax_value() {
        let game = Grid::new(3, 3, 3, 2).unwrap();
        let (mut arbiter, mut examiner) = (Arbiter::new(game.clone()), for_boards(game.clone()));
        let mut found = 0;
        for seed in 0..60 {
            let mut players = [Builtin::Blocker.player(), Builtin::Random.player()];
            let record = arbiter.play(Deal::new(seed).with_opening(2), &mut players, &mut ());
            let (mut board, mut expected) = (game.empty_board(), None);
            for (index, cell) in record.moves().enumerate() {
                let had = (index >= 2).then(|| value(&game, &board));
                game.place(&mut board, cell.parse().unwrap());
                if let Some(had) = had.filter(|&had| had > -value(&game, &board)) {
                    expected = Some((index, had));
                }
            }
            found += usize::from(expected.is_some());
            assert_eq!(examiner(record, 100_000).map(|it| (it.index, it.thrown as i8)), expected);
        }
        assert!(found > 20);
    }
}
