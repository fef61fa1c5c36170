//! Finds the move that lost a game, or why there is none.

use serde::Serialize;

use crate::arbiter::Record;
use crate::games::{Board, Rules};
use crate::rules::Cell;
use crate::search::{Searchable, Solver, Verdict};

const TABLE_BYTES: usize = 16 << 20;
/// Setting a position up takes time for each cell, however easy it is. This is the most cells of
/// all the positions that are looked at in one game: at least, and for each node of the budget.
const LEAST_CELLS: u64 = 40_000;
const CELLS_PER_NODE: u64 = 4;

/// What the solver makes of a game.
#[derive(Debug, PartialEq)]
pub(super) enum Finding {
    /// The last move that changed what best play leads to.
    Blunder {
        /// Among all the moves, from 0.
        index: usize,
        /// What its seat could have had.
        thrown: Verdict,
    },
    Loss(Loss),
}

/// Why a game that was lost has no marked move.
#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum Loss {
    /// Best play loses from the start, or from the end of the random opening.
    FromTheStart,
    /// A position was too hard.
    Unsolved {
        /// The number of the loser's first move that is known to be from a lost position.
        lost_before: Option<usize>,
    },
    /// The solver takes games for two.
    ManySeats,
}

/// Takes a game, and the nodes for each of its positions. It learns from game to game.
pub(super) type Examiner = Box<dyn FnMut(&Record, u64) -> Option<Finding>>;

pub(super) fn examiner(rules: &Rules) -> Examiner {
    match rules {
        Rules::Grid(grid) => for_boards(grid.clone()),
        Rules::Ultimate(ultimate) => for_boards(*ultimate),
        Rules::Words(_) => Box::new(|_, _| None),
    }
}

fn for_boards<G: Searchable>(game: G) -> Examiner {
    let mut solver = Solver::new(&game, TABLE_BYTES).ok();
    Box::new(move |record, nodes| {
        let finding = match &mut solver {
            None => Finding::Loss(Loss::ManySeats),
            // A forfeit decides a game whatever its moves were.
            Some(_) if !record.forfeits().is_empty() => return None,
            Some(solver) => find(&game, solver, record, nodes)?,
        };
        let is_lost_in_play =
            record.outcome().winner().is_some() && record.forfeits().len() + 1 < game.seat_count();
        (is_lost_in_play || matches!(finding, Finding::Blunder { .. })).then_some(finding)
    })
}

/// Works back from the end, where positions are easy, until one is too hard.
fn find<G: Searchable>(
    game: &G,
    solver: &mut Solver<G>,
    record: &Record,
    nodes: u64,
) -> Option<Finding> {
    let mut board = game.empty_board();
    let mut before: Vec<Box<Board>> = Vec::new();
    for text in record.moves() {
        before.push(board.clone());
        let cell: Cell = text.parse().ok()?;
        game.check(&board, cell).ok()?;
        game.place(&mut board, cell);
    }
    let winner = record.outcome().winner();
    let got = if winner.is_some() { Verdict::Loss } else { Verdict::Draw };
    let played = before.iter().enumerate().skip(record.opening as usize).rev();
    let most = LEAST_CELLS.max(CELLS_PER_NODE * nodes) / (game.width() * game.height()) as u64;
    let mut lost_before = None;
    for (count, (index, board)) in (0..).zip(played.filter(|(_, board)| board.turn() != winner)) {
        match if count < most { solver.verdict(board, nodes).ok()? } else { None } {
            None => return Some(Finding::Loss(Loss::Unsolved { lost_before })),
            Some(thrown) if thrown > got => return Some(Finding::Blunder { index, thrown }),
            Some(_) => lost_before = Some(index + 1),
        }
    }
    Some(Finding::Loss(Loss::FromTheStart))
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
        let (mut found, mut lost_at_once) = (0, 0);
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
            match examiner(record, 100_000) {
                Some(Finding::Blunder { index, thrown }) => {
                    assert_eq!(Some((index, thrown as i8)), expected)
                }
                other => {
                    let loss = record.outcome().winner().map(|_| Finding::Loss(Loss::FromTheStart));
                    lost_at_once += usize::from(loss.is_some());
                    assert_eq!((other, expected), (loss, None));
                }
            }
        }
        assert!(found > 20 && lost_at_once > 0);
    }
}
