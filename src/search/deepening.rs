//! Iterative deepening: the best moves that alpha-beta can find within a budget.

use super::alphabeta::{AlphaBeta, OutOfNodes, TO_THE_END};
use super::position::sort_by_priority;
use super::score::{Evaluation, MAX_GUESS, Score, WIN, moves_to_end, score_for};
use super::table::TranspositionTable;
use super::{Candidate, Outlook, Position, Searchable};
use crate::rules::{Board, Cell};

/// The most moves that [`best_moves`] can be asked to look ahead.
pub(crate) const MAX_DEPTH: u8 = 100;
const TABLE_BYTES: usize = 32 << 20;

/// Replaces `best` with the moves that score highest on an open board, in reading order. It
/// remembers nothing, so they depend on the arguments alone.
pub(crate) fn best_moves<G: Searchable>(
    game: &G,
    board: &Board,
    max_depth: u8,
    nodes: u64,
    best: &mut Vec<Cell>,
) -> Evaluation {
    let (mut position, mut moves) = (G::Position::new(game, board), Vec::new());
    position.candidates(&mut moves);
    sort_by_priority(&mut moves);
    best.clear();
    let finding = if let Outlook::Decided(ending) = position.outlook() {
        best.extend(moves.iter().map(|candidate| candidate.cell));
        Evaluation::proven(score_for(board.mover(), ending), board)
    } else {
        best.extend(moves.iter().filter(|it| it.priority == moves[0].priority).map(|it| it.cell));
        if moves.len() == 1 {
            return Evaluation::Forced;
        }
        let mut table = TranspositionTable::new(TABLE_BYTES);
        deepen(AlphaBeta::new(position, &mut table, nodes), max_depth, &mut moves, best)
    };
    if finding == Evaluation::Draws {
        keep_active(&moves, best);
    }
    best.sort_unstable();
    finding
}

/// Of moves that all draw, keeps those that leave an imperfect rival room to go wrong: the ones
/// with at least half the promise of the best.
fn keep_active(moves: &[Candidate], best: &mut Vec<Cell>) {
    let drawing: Vec<_> = moves.iter().filter(|it| best.contains(&it.cell)).collect();
    let top = drawing.iter().map(|it| it.priority).max().unwrap_or(0);
    *best =
        drawing.iter().filter(|it| top <= 0 || 2 * it.priority >= top).map(|it| it.cell).collect();
}

fn deepen<P: Position>(
    mut search: AlphaBeta<'_, P>,
    max_depth: u8,
    moves: &mut [Candidate],
    best: &mut Vec<Cell>,
) -> Evaluation {
    let mut finding = Evaluation::Looks(0);
    for depth in 1..=max_depth.min(TO_THE_END - 1) {
        let (mut pass, guesses) =
            (Pass { score: -WIN, best: Vec::new(), tried: 0 }, search.guesses);
        let is_whole = pass.run(&mut search, moves, depth).is_ok();
        let board = search.position.board();
        if !is_whole && pass.score < -MAX_GUESS {
            // What has been tried loses, so an untried move can be no worse.
            if pass.tried > 0 && !matches!(finding, Evaluation::Loses(_)) {
                *best = vec![moves[pass.tried].cell];
            }
            break;
        }
        let (is_exact, end) =
            (is_whole && search.guesses == guesses, moves_to_end(pass.score, board));
        finding = match is_exact || end.is_some() {
            true => Evaluation::proven(pass.score, board),
            false => Evaluation::Looks(depth),
        };
        *best = pass.best;
        if !is_whole || is_exact || end.is_some_and(|moves| moves <= depth.into()) {
            break;
        }
        moves.sort_by_key(|candidate| !best.contains(&candidate.cell));
    }
    finding
}

/// One look at every move, to one depth.
struct Pass {
    score: Score,
    /// The moves that share `score`.
    best: Vec<Cell>,
    tried: usize,
}

impl Pass {
    fn run<P: Position>(
        &mut self,
        search: &mut AlphaBeta<'_, P>,
        moves: &[Candidate],
        depth: u8,
    ) -> Result<(), OutOfNodes> {
        let breadth = search.position.breadth().map_or(usize::MAX, |breadth| 2 * breadth);
        for &Candidate { cell, .. } in moves {
            if self.tried >= breadth && self.score >= -MAX_GUESS {
                search.guesses += u64::from(self.score < search.limits().1);
                break;
            }
            // The window starts just below the best score, so that a tie shows as one.
            let score = match self.tried {
                0 => search.score_move(cell, depth - 1, -WIN, WIN)?,
                _ => search.score_rival_move(cell, depth - 1, self.score - 1, WIN)?,
            };
            if score > self.score {
                self.score = score;
                self.best.clear();
            }
            if score == self.score {
                self.best.push(cell);
            }
            self.tried += 1;
        }
        Ok(())
    }
}
