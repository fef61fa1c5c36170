//! What the searches and the strategist know about a grid.

mod bitboard;
mod playout;
mod position;
mod symmetry;
mod tactics;
mod tally;
mod threats;

pub(super) use threats::{Threats, fork_survives};

use self::bitboard::BitboardPosition;
use self::position::CountedPosition;
use super::Grid;
use crate::rules::{Board, Cell, Rng, Seat};
use crate::search::{Candidate, Leaders, Outlook, Position, Searchable};

impl Searchable for Grid {
    type Position = GridPosition;

    fn run_length(&self) -> usize {
        self.in_a_row()
    }

    fn has_fast_path(&self) -> bool {
        BitboardPosition::suits(self)
    }
}

/// A grid in the form that is quickest to search under its rules.
#[allow(clippy::large_enum_variant, reason = "a search has one, and a box would slow every call")]
pub(crate) enum GridPosition {
    Counted(CountedPosition),
    Bitboard(BitboardPosition),
}

macro_rules! delegate {
    ($($name:ident($($argument:ident: $type:ty),*) of $this:ty $(=> $result:ty)?;)+) => {$(
        #[inline]
        fn $name(self: $this, $($argument: $type),*) $(-> $result)? {
            match self {
                GridPosition::Counted(position) => position.$name($($argument),*),
                GridPosition::Bitboard(position) => position.$name($($argument),*),
            }
        }
    )+};
}

impl Position for GridPosition {
    type Game = Grid;

    fn new(grid: &Grid, board: &Board) -> GridPosition {
        match BitboardPosition::suits(grid) {
            true => GridPosition::Bitboard(BitboardPosition::new(grid, board)),
            false => GridPosition::Counted(CountedPosition::new(grid, board)),
        }
    }

    delegate! {
        board() of &Self => &Board;
        play(cell: Cell) of &mut Self;
        undo() of &mut Self;
        key() of &Self => u64;
        outlook() of &mut Self => Outlook;
        candidates(moves: &mut Vec<Candidate>) of &mut Self;
        soonest_win(seat: Seat) of &Self => Option<usize>;
        evaluate(seat: Seat) of &Self => i32;
        playout(rng: &mut Rng) of &mut Self => Leaders;
        breadth() of &Self => Option<usize>;
        cost() of &Self => u64;
    }
}
