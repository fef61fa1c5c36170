//! Finds the move that lost a game, or why there is none.

use serde::Serialize;

use crate::arbiter::Record;
use crate::games::{Rules, with_board_game};
use crate::rules::Cell;
use crate::search::{GameValue, Searchable, Solver};

const TABLE_BYTES: usize = 16 << 20;
/// Setting a position up takes work for each cell of each line, however easy the position is. This
/// is the most of that work for one game: at least, and for each node of the budget.
const LEAST_SET_UP: u64 = 200_000;
const SET_UP_PER_NODE: u64 = 20;

/// What the solver makes of a game.
#[derive(Debug, PartialEq)]
pub(super) enum Finding {
    /// The last move that changed what best play leads to.
    Blunder {
        /// Among all the moves, from 0.
        index: usize,
        /// What its seat could have had.
        thrown: GameValue,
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
    with_board_game!(rules, game => for_boards(game.clone())).unwrap_or(Box::new(|_, _| None))
}

fn for_boards<G: Searchable>(game: G) -> Examiner {
    let set_up = (game.width() * game.height() * game.run_length()) as u64;
    let mut solver = Solver::new(&game, TABLE_BYTES).ok();
    Box::new(move |record, nodes| {
        let finding = match &mut solver {
            None => Finding::Loss(Loss::ManySeats),
            // A forfeit decides a game whatever its moves were.
            Some(_) if !record.forfeits().is_empty() => return None,
            Some(solver) => {
                let positions = LEAST_SET_UP.max(SET_UP_PER_NODE * nodes).div_ceil(set_up);
                find(&game, solver, record, nodes, positions)?
            }
        };
        let is_lost_in_play =
            record.outcome().winner().is_some() && record.forfeits().len() + 1 < game.seat_count();
        (is_lost_in_play || matches!(finding, Finding::Blunder { .. })).then_some(finding)
    })
}

/// Works back from the end, where positions are easy, until one is too hard or `positions` are
/// used up.
fn find<G: Searchable>(
    game: &G,
    solver: &mut Solver<G>,
    record: &Record,
    nodes: u64,
    mut positions: u64,
) -> Option<Finding> {
    let mut board = game.empty_board();
    let moves: Vec<Cell> = record.moves().map(|text| text.parse().ok()).collect::<Option<_>>()?;
    for &cell in &moves {
        game.check(&board, cell).ok()?;
        game.place(&mut board, cell);
    }
    let (winner, mut lost_before) = (record.outcome().winner(), None);
    let got = if winner.is_some() { GameValue::Loss } else { GameValue::Draw };
    for index in (record.opening as usize..moves.len()).rev() {
        game.unplace(&mut board, moves[..index].last().copied());
        if board.turn() == winner {
            continue;
        }
        match if positions > 0 { solver.verdict(&board, nodes).ok()? } else { None } {
            None => return Some(Finding::Loss(Loss::Unsolved { lost_before })),
            Some(thrown) if thrown > got => return Some(Finding::Blunder { index, thrown }),
            Some(_) => (lost_before, positions) = (Some(index + 1), positions - 1),
        }
    }
    Some(Finding::Loss(Loss::FromTheStart))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arbiter::{Arbiter, Deal};
    use crate::bots::builtin::Builtin;
    use crate::games::Grid;
    use crate::rules::{Board, BoardGame, Mechanics};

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
