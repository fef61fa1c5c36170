//! What a search asks of a game.

use crate::rules::{Board, Cell, Rng, Seat};

/// A board that a search walks, with the game's own tactics and judgement. Apart from
/// [`board`](Position::board) and [`undo`](Position::undo), its methods need an open game.
pub(crate) trait Position {
    type Game;

    fn new(game: &Self::Game, board: &Board) -> Self;

    fn board(&self) -> &Board;

    /// Makes a legal move.
    fn play(&mut self, cell: Cell);

    /// Takes back the latest [`play`](Position::play).
    fn undo(&mut self);

    /// A hash that positions share only if the same future lies before them.
    fn key(&self) -> u64;

    /// What can be told without a search.
    fn outlook(&mut self) -> Outlook;

    /// Appends at least one move. Between two seats, a move is left out only if one that is
    /// listed is as good. Among more, no seat lets the next one win at once if it can help it.
    fn candidates(&mut self, moves: &mut Vec<Candidate>);

    /// With two seats left, the fewest pieces with which the game could end in a win for `seat`.
    /// It is `None` if the other seat can surely prevent that.
    fn soonest_win(&self, seat: Seat) -> Option<usize>;

    /// A guess at how well `seat` stands, where 0 is even.
    fn evaluate(&self, seat: Seat) -> i32;

    /// The winner of a random game from here. The position stays as it is.
    fn playout(&mut self, rng: &mut Rng) -> Option<Seat>;

    /// How many of the most promising moves are worth a look, if there are too many to try all.
    fn breadth(&self) -> Option<usize>;

    /// How many nodes a visit counts for, so that a budget takes about as long on any board.
    fn cost(&self) -> u64;
}

/// How an open game stands at a glance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outlook {
    /// Best play ends so, and every candidate leads there.
    Decided(Ending),
    /// The seat to move must block a win.
    Forced,
    Open,
}

/// How a game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ending {
    pub winner: Option<Seat>,
    /// How many pieces are on the board by then.
    pub placed: u16,
}

impl Ending {
    /// The ending of a game that is over.
    #[inline]
    pub fn of(board: &Board) -> Option<Ending> {
        board.is_over().then(|| Ending { winner: board.winner(), placed: board.placed() as u16 })
    }

    /// A win that comes `moves` after `board`.
    #[inline]
    pub fn win(winner: Seat, board: &Board, moves: usize) -> Ending {
        Ending { winner: Some(winner), placed: (board.placed() + moves) as u16 }
    }
}

/// A move to try.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate {
    pub cell: Cell,
    /// The higher, the sooner it is tried.
    pub priority: i32,
}

/// Puts the most promising first. Cells break ties, so the order owes nothing to the algorithm.
pub(super) fn sort_by_priority(moves: &mut [Candidate]) {
    moves.sort_unstable_by_key(|candidate| (-candidate.priority, candidate.cell));
}

/// How many seats are still in the game.
pub(crate) fn seats_left(board: &Board) -> usize {
    1 + board.rivals(board.mover()).count()
}
