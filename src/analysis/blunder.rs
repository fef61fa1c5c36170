//! Finds the move that lost a game.

use serde::Serialize;

use super::solve::board_after;
use super::tactics::blocking_moves;
use crate::arbiter::Record;
use crate::bots::walk::LostLine;
use crate::games::{Rules, with_board_game};
use crate::rules::scene::Scene;
use crate::rules::{Board, Cell, Game, Seat};
use crate::search::{GameValue, Searchable, Solver};
use crate::support::Problem;

/// The solver's budget for each position of a lost game, and its table.
const LOSS_NODES: u64 = 500_000;
const LOSS_BYTES: usize = 32 << 20;
/// A report looks at thousands of games, so it has a smaller table.
const REPORT_BYTES: usize = 16 << 20;
/// Setting up a position takes work for each cell of each line, however easy the position is. A
/// report limits that work for one game to the larger of these: in all, and for each node allowed.
const SETUP_WORK: u64 = 200_000;
const SETUP_WORK_PER_NODE: u64 = 20;

/// What the solver finds in a finished game. Moves are given by their index, from 0.
#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Finding {
    /// The last move that gave up a win or a draw.
    #[serde(skip)]
    Blunder { index: usize, had: GameValue },
    /// Best play loses from the start, or from the end of the random opening.
    FromTheStart,
    /// The position before this move was too hard.
    Unsolved {
        #[serde(skip)]
        index: usize,
        /// The number, from 1, of the loser's first move that is known to be from a lost position.
        lost_before: Option<usize>,
    },
    /// The solver takes games for two.
    ManySeats,
}

/// A lost game, and why it was lost.
pub(crate) struct Loss {
    pub line: LostLine,
    pub cause: LossCause,
    /// How many moves come before the turn at which to look: that of the cause, else its last.
    pub turn: usize,
    /// The position after each move, from the empty board on.
    pub scenes: Vec<Scene>,
}

/// Why a game was lost.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum LossCause {
    Forfeit,
    /// The move at that turn lost by force, and these would not have.
    Blunder {
        better: Vec<Cell>,
    },
    /// Best play beats anyone in that seat.
    ForcedLoss,
    /// The solver cannot tell.
    Unknown,
}

/// Checks a lost line against the rules, since it may come from a worker, and finds what lost it.
/// The line ends where its seat goes out, even if the others played on.
pub(crate) fn examine<G: Searchable>(game: &G, mut line: LostLine) -> Result<Loss, Problem> {
    let false_line = || Problem::new("a worker sent a game that was not lost").help("try again");
    if line.seat.index() >= game.seats() {
        return Err(false_line());
    }
    let (mut board, mut last_turn) = (game.empty_board(), None);
    let mut scenes = vec![game.scene(&board, None)];
    for (index, cell) in line.moves.iter().enumerate() {
        if board.is_out(line.seat) {
            break;
        } else if board.turn() == Some(line.seat) {
            last_turn = Some(index);
        }
        game.play(&mut board, cell).map_err(|_| false_line())?;
        scenes.push(game.scene(&board, None));
    }
    line.moves.truncate(board.placed());
    let is_beaten = board.is_out(line.seat) || board.winner().is_some_and(|it| it != line.seat);
    let (cause, turn) = match (&line.forfeit, last_turn) {
        (Some(_), _) if !is_beaten && !board.is_over() => (LossCause::Forfeit, line.moves.len()),
        (None, Some(last)) if is_beaten => find_cause(game, &line, last, board.winner()),
        (None, None) if is_beaten => (LossCause::ForcedLoss, 0),
        _ => return Err(false_line()),
    };
    Ok(Loss { line, cause, turn, scenes })
}

/// `last` is the index of the loser's last move. A game for more than two may have no winner yet.
fn find_cause<G: Searchable>(
    game: &G,
    line: &LostLine,
    last: usize,
    winner: Option<Seat>,
) -> (LossCause, usize) {
    let board_at = |turn: usize| board_after(game, &line.moves[..turn]);
    // What can be told with no solver.
    let missed_block = |turn: usize| {
        let better = blocking_moves(game, &board_at(turn));
        let is_missed = !better.is_empty() && !better.contains(&line.moves[turn]);
        (if is_missed { LossCause::Blunder { better } } else { LossCause::Unknown }, turn)
    };
    let Ok(mut solver) = Solver::new(game, LOSS_BYTES) else { return missed_block(last) };
    let solve = |board: &Board| solver.verdict(board, LOSS_NODES).ok().flatten();
    match last_blunder(game, &line.moves, 0, winner, solve) {
        Finding::Blunder { index, .. } => {
            let better = solver.solve(&board_at(index), 4 * LOSS_NODES);
            (LossCause::Blunder { better: better.iter().flat_map(|it| it.best()).collect() }, index)
        }
        Finding::Unsolved { index, .. } => missed_block(index),
        _ => (LossCause::ForcedLoss, last),
    }
}

/// Takes a stored game, and the solver's nodes for each position. It gives nothing for a game with
/// nothing to explain, such as a faultless draw or a forfeit. Its table lasts from game to game.
pub(crate) type BlunderFinder = Box<dyn FnMut(&Record, u64) -> Option<Finding>>;

pub(crate) fn blunder_finder(rules: &Rules) -> BlunderFinder {
    with_board_game!(rules, game => finder_for(game.clone())).unwrap_or(Box::new(|_, _| None))
}

fn finder_for<G: Searchable>(game: G) -> BlunderFinder {
    let setup_work = (game.width() * game.height() * game.run_length()) as u64;
    let mut solver = Solver::new(&game, REPORT_BYTES).ok();
    Box::new(move |record, nodes| {
        let winner = record.outcome().winner();
        if record.forfeits().len() + 1 >= game.seat_count() {
            return None;
        }
        let Some(solver) = &mut solver else { return winner.map(|_| Finding::ManySeats) };
        let moves: Vec<_> = record.moves().map(|text| text.parse().ok()).collect::<Option<_>>()?;
        let mut positions = SETUP_WORK.max(SETUP_WORK_PER_NODE * nodes).div_ceil(setup_work);
        let solve = |board: &Board| {
            positions = positions.checked_sub(1)?;
            solver.verdict(board, nodes).ok()?
        };
        let finding = last_blunder(&game, &moves, record.opening as usize, winner, solve);
        (winner.is_some() || matches!(finding, Finding::Blunder { .. })).then_some(finding)
    })
}

/// Works back from the end of a legal game for two, where positions are easy, to its `opening`.
fn last_blunder<G: Searchable>(
    game: &G,
    moves: &[Cell],
    opening: usize,
    winner: Option<Seat>,
    mut solve: impl FnMut(&Board) -> Option<GameValue>,
) -> Finding {
    let (mut board, mut lost_before) = (board_after(game, moves), None);
    let result = if winner.is_some() { GameValue::Loss } else { GameValue::Draw };
    for index in (opening..moves.len()).rev() {
        game.unplace(&mut board, moves[..index].last().copied());
        if board.turn() == winner {
            continue;
        }
        match solve(&board) {
            None => return Finding::Unsolved { index, lost_before },
            Some(had) if had > result => return Finding::Blunder { index, had },
            Some(_) => lost_before = Some(index + 1),
        }
    }
    Finding::FromTheStart
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arbiter::{Arbiter, Deal};
    use crate::bots::builtin::Builtin;
    use crate::games::Grid;
    use crate::rules::{BoardGame, Mechanics, Variant};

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
    fn a_misere_loss_ends_where_its_seat_goes_out() {
        let misere = Variant { misere: true, ..Variant::default() };
        let game = Grid::of_variant([4, 4, 3, 4], misere, &[]).unwrap();
        let (mut arbiter, mut after_another) = (Arbiter::new(game.clone()), 0);
        for seed in 0..200 {
            let mut players = [(); 4].map(|()| Builtin::Random.player());
            let record = arbiter.play(Deal::new(seed), &mut players, &mut ());
            let moves: Vec<Cell> = record.moves().flat_map(str::parse).collect();
            let end = board_after(&game, &moves);
            for seat in Seat::all(4) {
                let loss =
                    examine(&game, LostLine { seat, seed, moves: moves.clone(), forfeit: None });
                assert_eq!(loss.is_ok(), record.outcome().places()[seat.index()] > 1, "{moves:?}");
                let Ok(loss) = loss else { continue };
                let last =
                    moves.iter().rposition(|&it| game.owner(&end, it) == Some(seat)).unwrap();
                assert_eq!((loss.turn, &loss.line.moves[..]), (last, &moves[..=last]));
                after_another += usize::from(last % 4 != seat.index());
            }
        }
        assert!(after_another > 0);
    }

    #[test]
    fn the_blunder_is_the_last_move_that_lowers_the_minimax_value() {
        let game = Grid::new(3, 3, 3, 2).unwrap();
        let (mut arbiter, mut finder) = (Arbiter::new(game.clone()), finder_for(game.clone()));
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
            match finder(record, 100_000) {
                Some(Finding::Blunder { index, had }) => {
                    assert_eq!(Some((index, had as i8)), expected)
                }
                other => {
                    let loss = record.outcome().winner().map(|_| Finding::FromTheStart);
                    lost_at_once += usize::from(loss.is_some());
                    assert_eq!((other, expected), (loss, None));
                }
            }
        }
        assert!(found > 20 && lost_at_once > 0);
    }
}
