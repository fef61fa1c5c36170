//! Finds the move that lost a game.

use super::solve::board_after;
use super::tactics::blocking_moves;
use crate::bots::walk::LostLine;
use crate::rules::scene::Scene;
use crate::rules::{Cell, Game};
use crate::search::{GameValue, Searchable, Solver};
use crate::support::Problem;

/// The solver's budget for each position of a lost game, and its table.
const BLAME_NODES: u64 = 500_000;
const BLAME_BYTES: usize = 32 << 20;

/// A lost game, and why it was lost.
pub(crate) struct Loss {
    pub line: LostLine,
    pub blame: Blame,
    /// How many moves come before the turn at which to look: that of the blame, else its last.
    pub turn: usize,
    /// The position after each move, from the empty board on.
    pub scenes: Vec<Scene>,
}

/// Why a game was lost.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Blame {
    Forfeit,
    /// The move at that turn lost by force, and these would not have.
    Blunder {
        better: Vec<Cell>,
    },
    /// Best play beats anyone in that seat.
    Hopeless,
    /// The solver cannot tell.
    Unknown,
}

/// Holds a lost line to the rules, since it may come from a worker, and finds what lost it.
pub(crate) fn examine<G: Searchable>(game: &G, line: LostLine) -> Result<Loss, Problem> {
    let false_line = || Problem::new("a worker sent a game that was not lost").help("try again");
    let mut board = game.empty_board();
    let mut scenes = vec![game.scene(&board, None)];
    for cell in &line.moves {
        game.play(&mut board, cell).map_err(|_| false_line())?;
        scenes.push(game.scene(&board, None));
    }
    let (blame, turn) = match board.winner() {
        _ if line.seat.index() >= game.seats() => return Err(false_line()),
        None if line.forfeit.is_some() && !board.is_over() => (Blame::Forfeit, line.moves.len()),
        Some(winner) if winner != line.seat && line.forfeit.is_none() => find_blame(game, &line),
        _ => return Err(false_line()),
    };
    Ok(Loss { line, blame, turn, scenes })
}

/// Goes back through the player's turns, to the last at which it was not yet lost.
fn find_blame<G: Searchable>(game: &G, line: &LostLine) -> (Blame, usize) {
    let turns = (line.seat.index()..line.moves.len()).step_by(game.seats());
    let Some(last) = turns.clone().next_back() else { return (Blame::Hopeless, 0) };
    let Ok(mut solver) = Solver::new(game, BLAME_BYTES) else {
        return blame_for_no_block(game, line, last);
    };
    for turn in turns.rev() {
        let board = board_after(game, &line.moves[..turn]);
        match solver.verdict(&board, BLAME_NODES) {
            Ok(Some(GameValue::Loss)) => {}
            Ok(Some(_)) => {
                let better = solver.solve(&board, 4 * BLAME_NODES).map(|it| it.best().collect());
                return (Blame::Blunder { better: better.unwrap_or_default() }, turn);
            }
            _ => return blame_for_no_block(game, line, turn),
        }
    }
    (Blame::Hopeless, last)
}

fn blame_for_no_block<G: Searchable>(game: &G, line: &LostLine, turn: usize) -> (Blame, usize) {
    let better = blocking_moves(game, &board_after(game, &line.moves[..turn]));
    let is_missed = !better.is_empty() && !better.contains(&line.moves[turn]);
    (if is_missed { Blame::Blunder { better } } else { Blame::Unknown }, turn)
}
