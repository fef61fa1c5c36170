//! A grid as the searches walk it.

use super::symmetry::SymmetricHash;
use super::tactics::Tactics;
use super::tally::RunCounts;
use crate::games::Grid;
use crate::rules::{Board, BoardGame, Cell, Mechanics, Rng, Seat};
use crate::search::{Candidate, Outlook, Position, seats_left};

/// With no more empty cells than this, every move is tried.
const FEW_CELLS: usize = 25;
const BREADTH: usize = 10;

pub(crate) struct GridPosition {
    grid: Grid,
    board: Box<Board>,
    is_duel: bool,
    /// Every cell, in reading order.
    cells: Vec<Cell>,
    /// For each move to take back, its seat and the move before it.
    line: Vec<(Seat, Option<Cell>)>,
    tally: RunCounts,
    images: SymmetricHash,
    tactics: Tactics,
    /// What `tactics` made of the board, until the board changes.
    outlook: Option<Outlook>,
    playout_board: Box<Board>,
    playout_moves: Vec<Cell>,
}

impl Position for GridPosition {
    type Game = Grid;

    fn new(grid: &Grid, board: &Board) -> GridPosition {
        let cells: Vec<_> = Cell::all(grid.width(), grid.height()).collect();
        let (mut tally, mut images) = (RunCounts::new(grid), SymmetricHash::new(grid));
        for (at, &cell) in cells.iter().enumerate() {
            if let Some(seat) = grid.owner(board, cell) {
                tally.add(at, (!board.is_out(seat)).then_some(seat));
                images.toggle(cell, seat);
            }
        }
        tally.forget_dead();
        GridPosition {
            grid: grid.clone(),
            board: board.to_owned(),
            is_duel: seats_left(board) == 2,
            cells,
            line: Vec::new(),
            tally,
            images,
            tactics: Tactics::default(),
            outlook: None,
            playout_board: board.to_owned(),
            playout_moves: Vec::new(),
        }
    }

    #[inline]
    fn board(&self) -> &Board {
        &self.board
    }

    fn play(&mut self, cell: Cell) {
        let seat = self.board.mover();
        self.line.push((seat, self.board.last()));
        self.grid.place(&mut self.board, cell);
        self.tally.add(cell.index(self.grid.width()), Some(seat));
        self.images.toggle(cell, seat);
        self.outlook = None;
    }

    fn undo(&mut self) {
        if let (Some((seat, previous)), Some(cell)) = (self.line.pop(), self.board.last()) {
            self.grid.unplace(&mut self.board, previous);
            self.tally.remove(cell.index(self.grid.width()));
            self.images.toggle(cell, seat);
            self.outlook = None;
        }
    }

    #[inline]
    fn key(&self) -> u64 {
        self.images.key()
    }

    #[inline]
    fn outlook(&mut self) -> Outlook {
        *self
            .outlook
            .get_or_insert_with(|| self.tactics.read(&self.tally, &self.board, self.is_duel))
    }

    fn candidates(&mut self, moves: &mut Vec<Candidate>) {
        self.outlook();
        let candidate =
            |at: usize| Candidate { cell: self.cells[at], priority: self.tally.cell_worth(at) };
        let first = moves.len();
        moves.extend(self.tactics.urgent.iter().copied().map(candidate));
        // In a duel a piece never hurts its owner, so a cell in no open run is a last resort.
        if moves.len() == first && self.is_duel {
            moves.extend(self.tally.empty_cells().map(candidate).filter(|it| it.priority > 0));
        }
        if moves.len() == first {
            moves.extend(self.tally.empty_cells().map(candidate));
        }
    }

    fn soonest_win(&self, seat: Seat) -> Option<usize> {
        let (length, is_to_move) = (self.grid.in_a_row(), self.board.mover() == seat);
        // The Erdős-Selfridge theorem: count each run as 1/2 to the power of its missing pieces.
        // A rival can block them all if the sum is under 1, or under 1/2 if it moves second.
        let (mut halves, mut fewest) = (0, 0);
        for missing in (1..=length).rev() {
            let runs = self.tally.count(seat, missing);
            halves = halves / 2 + runs;
            fewest = if runs > 0 { missing } else { fewest };
        }
        let end = self.board.placed() + 2 * fewest.max(1) - usize::from(is_to_move);
        (halves + usize::from(is_to_move) >= 2 && end <= self.cells.len()).then_some(end)
    }

    fn evaluate(&self, seat: Seat) -> i32 {
        // The seat to move is a piece ahead of what the board shows.
        let worth =
            |seat| self.tally.seat_worth(seat) * if seat == self.board.mover() { 3 } else { 2 };
        (worth(seat) - self.board.rivals(seat).map(worth).max().unwrap_or(0)) / 2
    }

    fn playout(&mut self, rng: &mut Rng) -> Option<Seat> {
        let (board, moves) = (&mut self.playout_board, &mut self.playout_moves);
        board.clone_from(&self.board);
        self.grid.moves_into(board, moves);
        while !board.is_over() {
            self.grid.place(board, moves.swap_remove(rng.below(moves.len())));
        }
        board.winner()
    }

    #[inline]
    fn breadth(&self) -> Option<usize> {
        (self.cells.len() - self.board.placed() > FEW_CELLS).then_some(BREADTH)
    }

    #[inline]
    fn cost(&self) -> u64 {
        let per_piece = self.grid.in_a_row().pow(2);
        1 + (self.cells.len() + 2 * per_piece + self.tally.near_runs()) as u64 / 128
    }
}
