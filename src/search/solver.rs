//! The exact values of a position and of its moves.

use super::alphabeta::{AlphaBeta, OutOfNodes, TO_THE_END};
use super::score::{GameValue, Score, moves_to_end, win_at};
use super::table::TranspositionTable;
use super::{Position, Searchable};
use crate::rules::{Board, Cell};

/// The nodes that each score gets in the first round.
const FIRST_SHARE: u64 = 1000;
const SMALL_TABLE_BYTES: usize = 4 << 20;

/// Solves positions of one game for two seats. What it learns from one speeds up the next, and
/// on a grid it treats mirror images and rotations as one position.
pub(crate) struct Solver<G> {
    game: G,
    table: TranspositionTable,
}

/// Why there is nothing to solve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unsolvable {
    #[error("only a game for two seats has an exact value, and this one has {0}")]
    Seats(usize),
    #[error("the game is over")]
    GameOver,
    #[error("this game has no solver")]
    Game,
}

/// The result of best play, for the seat to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Value {
    pub verdict: GameValue,
    /// The moves of both seats, the next one included, until the game ends if the winner hurries
    /// and the loser holds out. It is `None` for a draw, and if the budget ran out first.
    pub distance: Option<usize>,
}

/// What [`Solver::solve`] settled. A value is `None` where the budget ran out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Solution {
    pub value: Option<Value>,
    /// Every legal move in reading order, with its value for the seat that makes it.
    pub moves: Vec<(Cell, Option<Value>)>,
    /// How much of the budget was used.
    pub nodes: u64,
    /// Whether any value or distance is missing.
    pub ran_out: bool,
}

impl Solution {
    /// The moves that are known to keep the position's verdict, however slowly they win.
    pub fn best(&self) -> impl Iterator<Item = Cell> {
        let verdict = |value: Option<Value>| value.map(|value| value.verdict);
        let keeps =
            move |value: Option<Value>| value.is_some() && verdict(value) == verdict(self.value);
        self.moves.iter().filter(move |(_, value)| keeps(*value)).map(|&(cell, _)| cell)
    }
}

impl<G: Searchable> Solver<G> {
    /// A solver whose table grows as needed up to `max_bytes`. A full table only slows it down.
    pub fn new(game: &G, max_bytes: usize) -> Result<Solver<G>, Unsolvable> {
        match game.seat_count() {
            2 => Ok(Solver { game: game.clone(), table: TranspositionTable::new(max_bytes) }),
            seats => Err(Unsolvable::Seats(seats)),
        }
    }

    /// The verdict for the seat to move, or `None` if `nodes` are not enough. This is the cheap
    /// way to find the move that lost a game.
    pub fn verdict(&mut self, board: &Board, nodes: u64) -> Result<Option<GameValue>, Unsolvable> {
        let mut bounds = [ScoreBounds::new(board, None)];
        settle(&mut self.search(board, nodes)?, &mut bounds, Goal::GameValue);
        Ok(bounds[0].verdict())
    }

    /// The values of the position and of each move, as far as `nodes` go. Verdicts come before
    /// distances, and a hard move does not starve the others.
    pub fn solve(&mut self, board: &Board, nodes: u64) -> Result<Solution, Unsolvable> {
        let moves = self.game.moves(board);
        let cells = [None].into_iter().chain(moves.iter().copied().map(Some));
        let mut bounds: Vec<_> = cells.map(|cell| ScoreBounds::new(board, cell)).collect();
        let mut search = self.search(board, nodes)?;
        settle(&mut search, &mut bounds, Goal::GameValue);
        settle(&mut search, &mut bounds, Goal::Distance);
        let mut values = bounds.iter().map(|score_bounds| score_bounds.value(board));
        Ok(Solution {
            value: values.next().flatten(),
            moves: moves.into_iter().zip(values).collect(),
            nodes: nodes - search.nodes,
            ran_out: !bounds.iter().all(|score_bounds| score_bounds.meets(Goal::Distance)),
        })
    }

    /// Every move that keeps the position's verdict, or `None` if `nodes` do not settle all moves.
    pub fn best_moves(
        &mut self,
        board: &Board,
        nodes: u64,
    ) -> Result<Option<Vec<Cell>>, Unsolvable> {
        let cells = [None].into_iter().chain(self.game.moves(board).into_iter().map(Some));
        let mut bounds: Vec<_> = cells.map(|cell| ScoreBounds::new(board, cell)).collect();
        settle(&mut self.search(board, nodes)?, &mut bounds, Goal::GameValue);
        let best = bounds.iter().filter(|it| it.verdict() == bounds[0].verdict());
        let is_settled = bounds.iter().all(|it| it.verdict().is_some());
        Ok(is_settled.then(|| best.filter_map(|it| it.cell).collect()))
    }

    /// Those of `moves` that `nodes` show to keep the position's `verdict`. Once [`Solver::verdict`]
    /// has found that, the table holds the proof of one legal move, so a few nodes will find it.
    pub fn keeping(
        &mut self,
        board: &Board,
        verdict: GameValue,
        moves: &[Cell],
        nodes: u64,
    ) -> Result<Vec<Cell>, Unsolvable> {
        let bounds_of = |&cell: &Cell| {
            let any = ScoreBounds::new(board, Some(cell));
            match verdict {
                GameValue::Win => any,
                GameValue::Draw => ScoreBounds { upper: 0, ..any },
                GameValue::Loss => ScoreBounds { upper: -1, ..any },
            }
        };
        let mut bounds: Vec<_> = moves.iter().map(bounds_of).collect();
        settle(&mut self.search(board, nodes)?, &mut bounds, Goal::GameValue);
        Ok(bounds
            .iter()
            .filter(|it| it.verdict() == Some(verdict))
            .filter_map(|it| it.cell)
            .collect())
    }

    fn search(
        &mut self,
        board: &Board,
        nodes: u64,
    ) -> Result<AlphaBeta<'_, G::Position>, Unsolvable> {
        board.turn().ok_or(Unsolvable::GameOver)?;
        Ok(AlphaBeta::new(G::Position::new(&self.game, board), &mut self.table, nodes))
    }
}

/// The verdict for the seat to move on an open board, against all the other seats together: after
/// `cell`, or else after its best move. It is `None` if `nodes` are not enough, and it depends on
/// the arguments alone. Among more than two seats, each is taken to stop the next one's win.
pub(crate) fn verdict_of<G: Searchable>(
    game: &G,
    board: &Board,
    cell: Option<Cell>,
    nodes: u64,
) -> Option<GameValue> {
    let (mut table, mut bounds) =
        (TranspositionTable::new(SMALL_TABLE_BYTES), [ScoreBounds::new(board, cell)]);
    let mut search = AlphaBeta::new(G::Position::new(game, board), &mut table, nodes);
    settle(&mut search, &mut bounds, Goal::GameValue);
    bounds[0].verdict()
}

#[derive(Clone, Copy, PartialEq)]
enum Goal {
    GameValue,
    Distance,
}

/// Narrows the bounds in rounds of growing shares. If the first is about the position, the others
/// must be about all its moves or none, and it gets as much as they do together.
fn settle<P: Position>(search: &mut AlphaBeta<'_, P>, bounds: &mut [ScoreBounds], goal: Goal) {
    let (mut share, mut left) = (FIRST_SHARE, search.nodes);
    while left > 0
        && let open @ 1.. = bounds.iter().filter(|score_bounds| !score_bounds.meets(goal)).count()
    {
        for score_bounds in bounds.iter_mut() {
            let weight = if score_bounds.cell.is_none() { open as u64 } else { 1 };
            let nodes = share.saturating_mul(weight);
            // A search to the end can lose itself in long lines and miss a short win.
            for (step, nodes) in [(Goal::Distance, nodes / 8), (goal, nodes)] {
                search.nodes = nodes.min(left);
                left -= search.nodes;
                while !score_bounds.meets(goal) && score_bounds.narrow(search, step).is_ok() {}
                left += search.nodes;
            }
        }
        if let [position, moves @ ..] = bounds
            && position.cell.is_none()
        {
            position.reconcile(moves);
        }
        share = share.saturating_mul(4);
    }
    search.nodes = left;
}

/// What is known of the score of one move, or of the position itself.
struct ScoreBounds {
    cell: Option<Cell>,
    lower: Score,
    upper: Score,
}

impl ScoreBounds {
    fn new(board: &Board, cell: Option<Cell>) -> ScoreBounds {
        let most = win_at(board.placed() + 1);
        ScoreBounds { cell, lower: -most, upper: most }
    }

    /// Asks whether the score is above one bar: next to a draw for a verdict, and next to the
    /// soonest end that is still possible for a distance.
    fn narrow<P: Position>(
        &mut self,
        search: &mut AlphaBeta<'_, P>,
        step: Goal,
    ) -> Result<(), OutOfNodes> {
        let bar = match step {
            Goal::GameValue => self.upper.min(1) - 1,
            Goal::Distance if self.upper >= -self.lower => self.upper - 1,
            Goal::Distance => self.lower,
        };
        let score = match self.cell {
            Some(cell) => search.score_move(cell, TO_THE_END, bar, bar + 1)?,
            None => search.score(TO_THE_END, bar, bar + 1)?,
        };
        *(if score > bar { &mut self.lower } else { &mut self.upper }) = score;
        Ok(())
    }

    /// A position scores what its best move does.
    fn reconcile(&mut self, moves: &mut [ScoreBounds]) {
        let best = |bound: fn(&ScoreBounds) -> Score| moves.iter().map(bound).max();
        self.lower = self.lower.max(best(|it| it.lower).unwrap_or(self.lower));
        self.upper = self.upper.min(best(|it| it.upper).unwrap_or(self.upper));
        moves.iter_mut().for_each(|it| it.upper = it.upper.min(self.upper));
    }

    fn meets(&self, goal: Goal) -> bool {
        self.lower == self.upper || (goal == Goal::GameValue && self.verdict().is_some())
    }

    fn verdict(&self) -> Option<GameValue> {
        match (self.lower, self.upper) {
            (1.., _) => Some(GameValue::Win),
            (_, ..0) => Some(GameValue::Loss),
            (0, 0) => Some(GameValue::Draw),
            _ => None,
        }
    }

    fn value(&self, board: &Board) -> Option<Value> {
        let distance = moves_to_end(self.lower, board).filter(|_| self.lower == self.upper);
        Some(Value { verdict: self.verdict()?, distance })
    }
}
