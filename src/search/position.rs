//! What a search asks of a game.

use crate::rules::{Board, Cell, Rng, Seat, bits};

/// A board that a search walks, with the game's own tactics and judgement. Apart from
/// [`board`](Position::board) and [`undo`](Position::undo), its methods need an open game.
pub(crate) trait Position {
    type Game;

    fn new(game: &Self::Game, board: &Board) -> Self;

    /// It need not know its cells.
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
    /// listed is as good. Among more, no seat lets the next one win at once, or puts itself out,
    /// if it can help it.
    fn candidates(&mut self, moves: &mut Vec<Candidate>);

    /// With two seats left, the fewest pieces with which the game could end in a win for `seat`.
    /// It is `None` if the other seat can surely prevent that.
    fn soonest_win(&self, seat: Seat) -> Option<usize>;

    /// A guess at how well `seat` stands, where 0 is even.
    fn evaluate(&self, seat: Seat) -> i32;

    /// How a random game from here ends. The position stays as it is.
    fn playout(&mut self, rng: &mut Rng) -> Leaders;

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

/// The seats that share first place when a game ends, a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Leaders(u8);

impl Leaders {
    /// Of a game that is over.
    #[inline]
    pub fn of(board: &Board) -> Leaders {
        board.winner().map_or(Leaders(board.seats_in()), Leaders::alone)
    }

    /// Of a game for two seats.
    #[inline]
    pub fn of_two(winner: Option<Seat>) -> Leaders {
        winner.map_or(Leaders(0b11), Leaders::alone)
    }

    #[inline]
    fn alone(winner: Seat) -> Leaders {
        Leaders(1 << winner.index())
    }

    #[inline]
    pub fn has(self, seat: Seat) -> bool {
        self.0 >> seat.index() & 1 != 0
    }

    #[inline]
    pub fn count(self) -> usize {
        bits::count_of_nine(self.0.into())
    }
}

/// How a game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ending {
    pub leaders: Leaders,
    /// How many pieces are on the board by then.
    pub placed: u16,
}

impl Ending {
    /// The ending of a game that is over.
    #[inline]
    pub fn of(board: &Board) -> Option<Ending> {
        let placed = board.placed() as u16;
        board.is_over().then(|| Ending { leaders: Leaders::of(board), placed })
    }

    /// A win that comes `moves` after `board`.
    #[inline]
    pub fn win(winner: Seat, board: &Board, moves: usize) -> Ending {
        Ending { leaders: Leaders::alone(winner), placed: (board.placed() + moves) as u16 }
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
    bits::count_of_nine(board.seats_in().into())
}
