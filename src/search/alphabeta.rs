//! Alpha-beta to a depth, or to the end of the game.

use super::deadline;
use super::score::{MAX_GUESS, Score, WIN, score_for, win_at};
use super::table::{Entry, TranspositionTable};
use super::{Candidate, Ending, Outlook, Position, seats_left};
use crate::rules::{Cell, Seat};

/// The depth of a search that never guesses.
pub(super) const TO_THE_END: u8 = u8::MAX;
/// The longest line that is followed, which bounds the stack.
const LONGEST_LINE: usize = 600;

/// The search has used all its nodes.
pub(super) struct OutOfNodes;

/// A search between two sides: the seat to move at its start, and all the others together.
/// Scores are for the side to move, and one outside the window is a bound.
pub(super) struct AlphaBeta<'a, P> {
    pub position: P,
    /// What is left of the budget.
    pub nodes: u64,
    /// Rises whenever a score rests on a guess or on moves left untried.
    pub guesses: u64,
    table: &'a mut TranspositionTable,
    me: Seat,
    is_duel: bool,
    longest: usize,
    /// The candidates of every position on the current line.
    moves: Vec<Candidate>,
}

impl<'a, P: Position> AlphaBeta<'a, P> {
    /// `table` may come from other searches of the same game only if it has two seats.
    pub fn new(position: P, table: &'a mut TranspositionTable, nodes: u64) -> Self {
        let board = position.board();
        let (me, is_duel) = (board.mover(), seats_left(board) == 2);
        let longest = board.placed() + LONGEST_LINE;
        AlphaBeta { position, nodes, guesses: 0, table, me, is_duel, longest, moves: Vec::new() }
    }

    /// The score of playing `cell`, with `depth` more moves to look at after it.
    pub fn score_move(
        &mut self,
        cell: Cell,
        depth: u8,
        alpha: Score,
        beta: Score,
    ) -> Result<Score, OutOfNodes> {
        let was_mine = self.is_my_turn();
        self.position.play(cell);
        let board = self.position.board();
        let score = match Ending::of(board) {
            Some(ending) => Ok(for_side(was_mine, score_for(self.me, ending))),
            None if board.is_out(self.me) => Ok(for_side(was_mine, -win_at(board.placed()))),
            None if self.is_my_turn() == was_mine => self.score(depth, alpha, beta),
            None => self.score(depth, -beta, -alpha).map(|score| -score),
        };
        self.position.undo();
        score
    }

    /// The same for a move that probably scores no more than `alpha`, which is cheaper to show.
    pub fn score_rival_move(
        &mut self,
        cell: Cell,
        depth: u8,
        alpha: Score,
        beta: Score,
    ) -> Result<Score, OutOfNodes> {
        match self.score_move(cell, depth, alpha, alpha + 1)? {
            score if alpha < score && score < beta => self.score_move(cell, depth, alpha, beta),
            score => Ok(score),
        }
    }

    /// The score of the position, which must be open.
    pub fn score(&mut self, depth: u8, alpha: Score, beta: Score) -> Result<Score, OutOfNodes> {
        self.spend()?;
        let (is_mine, outlook) = (self.is_my_turn(), self.position.outlook());
        if let Outlook::Decided(ending) = outlook {
            return Ok(for_side(is_mine, score_for(self.me, ending)));
        }
        let (mut lower, mut upper) = self.limits();
        if let Some(score) = settled(lower, upper, alpha, beta) {
            return Ok(score);
        }
        if depth == 0 && outlook == Outlook::Open {
            self.guesses += 1;
            let guess =
                self.position.evaluate(self.me).clamp((-MAX_GUESS).into(), MAX_GUESS.into());
            return Ok(for_side(is_mine, guess as Score).max(lower).min(upper));
        }

        let (key, nodes, guesses) = (self.position.key(), self.nodes, self.guesses);
        let known = self.table.get(key);
        if let Some(entry) = known.filter(|entry| entry.depth >= depth) {
            if let Some(score) = settled(entry.lower, entry.upper, alpha, beta) {
                self.guesses += u64::from(entry.depth != TO_THE_END);
                return Ok(score);
            }
            if entry.depth == TO_THE_END {
                (lower, upper) = (lower.max(entry.lower), upper.min(entry.upper));
            }
        }

        // A forced move is free, so that a run of threats is followed to its end.
        let below =
            if depth == TO_THE_END || outlook == Outlook::Forced { depth } else { depth - 1 };
        let (alpha, beta) = (alpha.max(lower), beta.min(upper));
        let first = self.moves.len();
        let found = self.best_move(known.map(|entry| entry.best), below, alpha, beta);
        self.moves.truncate(first);
        let (best, score) = found?;

        let score = score.max(lower).min(upper);
        let (is_floor, is_ceiling) = (score > alpha, score < beta);
        // A win or a loss is never claimed on a guess, so as a mere bound it holds at any depth.
        if (!is_ceiling && score > MAX_GUESS) || (!is_floor && score < -MAX_GUESS) {
            self.guesses = guesses;
        }
        self.table.put(Entry {
            key,
            lower: if is_floor { score } else { lower },
            upper: if is_ceiling { score } else { upper },
            best,
            depth: if self.guesses == guesses { TO_THE_END } else { depth },
            effort: (nodes - self.nodes + 1).ilog2() as u8 + 1,
        });
        Ok(score)
    }

    /// Tries `favourite` and then the other candidates, which it leaves on the stack.
    fn best_move(
        &mut self,
        favourite: Option<Cell>,
        depth: u8,
        mut alpha: Score,
        beta: Score,
    ) -> Result<(Cell, Score), OutOfNodes> {
        let first = self.moves.len();
        self.position.candidates(&mut self.moves);
        if let Some(found) = self.moves[first..].iter_mut().find(|it| Some(it.cell) == favourite) {
            found.priority = i32::MAX;
        }
        let breadth = self.position.breadth().filter(|_| depth != TO_THE_END);
        let mut best = (Cell::default(), -WIN);
        for tried in 0..self.moves.len() - first {
            // While every move loses, the rest are tried too: a loss must be certain.
            if breadth.is_some_and(|breadth| tried >= breadth) && best.1 >= -MAX_GUESS {
                self.guesses += 1;
                break;
            }
            let cell = pull_best(&mut self.moves[first + tried..]);
            let score = match tried {
                0 => self.score_move(cell, depth, alpha, beta)?,
                _ => self.score_rival_move(cell, depth, alpha, beta)?,
            };
            if score > best.1 {
                best = (cell, score);
                alpha = alpha.max(score);
            }
            if score >= beta {
                break;
            }
        }
        Ok(best)
    }

    /// The least and the most that the side to move can score.
    #[inline]
    pub fn limits(&self) -> (Score, Score) {
        let board = self.position.board();
        let most = |seat| match self.is_duel {
            true => self.position.soonest_win(seat).map_or(0, win_at),
            false => win_at(board.placed() + 1),
        };
        (-most(board.next_mover()), most(board.mover()))
    }

    #[inline]
    fn spend(&mut self) -> Result<(), OutOfNodes> {
        let in_reach = self.position.board().placed() < self.longest;
        let left = self.nodes.checked_sub(self.position.cost()).filter(|_| in_reach);
        // The clock is read about once in 256 nodes.
        let left = left.filter(|left| (left ^ self.nodes) < 256 || !deadline::has_passed());
        self.nodes = left.unwrap_or(0);
        left.map(drop).ok_or(OutOfNodes)
    }

    #[inline]
    fn is_my_turn(&self) -> bool {
        self.position.board().mover() == self.me
    }
}

#[inline]
fn for_side(is_mine: bool, my_score: Score) -> Score {
    if is_mine { my_score } else { -my_score }
}

/// The answer to a window, if these bounds already give one.
#[inline]
fn settled(lower: Score, upper: Score, alpha: Score, beta: Score) -> Option<Score> {
    if lower >= beta || lower == upper { Some(lower) } else { (upper <= alpha).then_some(upper) }
}

/// Moves the most promising candidate to the front. Most nodes need only a few, so this beats
/// sorting.
#[inline]
fn pull_best(moves: &mut [Candidate]) -> Cell {
    let best = (0..moves.len()).min_by_key(|&index| -moves[index].priority).unwrap_or(0);
    moves.swap(0, best);
    moves[0].cell
}
