//! A grid under any rules, searched with a running count of its runs.

use super::playout::{play_out_gravity, play_out_misere};
use super::symmetry::SymmetricHash;
use super::tactics::Tactics;
use super::tally::{RunCounts, WinningCells};
use crate::games::Grid;
use crate::rules::{Board, BoardGame, Cell, Mechanics, Rng, Seat};
use crate::search::{Candidate, Leaders, Outlook, Position, seats_left};

/// With no more empty cells than this, every move is tried.
const FEW_CELLS: usize = 25;
const BREADTH: usize = 10;

pub(crate) struct CountedPosition {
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
    playout_wins: WinningCells,
}

impl Position for CountedPosition {
    type Game = Grid;

    fn new(grid: &Grid, board: &Board) -> CountedPosition {
        let cells: Vec<_> = Cell::all(grid.width(), grid.height()).collect();
        let (mut tally, mut images) = (RunCounts::new(grid), SymmetricHash::new(grid));
        for (at, &cell) in cells.iter().enumerate() {
            if let Some(seat) = grid.owner(board, cell) {
                tally.add(at, (!board.is_out(seat)).then_some(seat));
                images.toggle(cell, seat);
            }
        }
        tally.forget_dead();
        CountedPosition {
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
            playout_wins: WinningCells::default(),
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
        *self.outlook.get_or_insert_with(|| {
            self.tactics.read(&self.grid, &self.tally, &self.board, self.is_duel)
        })
    }

    fn candidates(&mut self, moves: &mut Vec<Candidate>) {
        self.outlook();
        let variant = self.grid.variant();
        let candidate = |at: usize| {
            let worth = self.tally.cell_worth(at);
            Candidate {
                cell: self.cells[at],
                priority: if variant.misere { -worth } else { worth },
            }
        };
        let first = moves.len();
        moves.extend(self.tactics.urgent.iter().copied().map(candidate));
        // Where a piece never hurts its owner, a cell in no open run is a last resort.
        let can_hurt = !self.is_duel || variant.gravity || variant.misere || variant.exact;
        if moves.len() == first && !can_hurt {
            moves.extend(self.tally.empty_cells().map(candidate).filter(|it| it.priority > 0));
        }
        if moves.len() == first {
            let is_playable = |at: &usize| {
                self.grid.is_legal(&self.board, *at)
                    && self.tactics.losing.binary_search(at).is_err()
            };
            moves.extend(self.tally.empty_cells().filter(is_playable).map(candidate));
        }
    }

    fn soonest_win(&self, seat: Seat) -> Option<usize> {
        let (variant, mover) = (self.grid.variant(), self.board.mover());
        // The seat whose run it takes.
        let maker = match variant.misere {
            true if seat == mover => self.board.next_mover(),
            true => mover,
            false => seat,
        };
        let (length, is_to_move) = (self.grid.in_a_row(), maker == mover);
        // The Erdős-Selfridge theorem: count each run as 1/2 to the power of its missing pieces.
        // A rival can block them all if the sum is under 1, or under 1/2 if it moves second.
        let (mut halves, mut fewest) = (0, 0);
        for missing in (1..=length).rev() {
            let runs = self.tally.count(maker, missing);
            halves = halves / 2 + runs;
            fewest = if runs > 0 { missing } else { fewest };
        }
        let end = self.board.placed() + 2 * fewest.max(1) - usize::from(is_to_move);
        // The theorem needs a rival that may play any cell, and that wants to block.
        let is_possible = match variant.gravity || variant.misere {
            true => fewest > 0,
            false => halves + usize::from(is_to_move) >= 2,
        };
        (is_possible && end <= self.grid.capacity()).then_some(end)
    }

    fn evaluate(&self, seat: Seat) -> i32 {
        if self.grid.variant().misere {
            let rivals = self.board.rivals(seat).map(|rival| self.tally.seat_worth(rival));
            return rivals.min().unwrap_or(0) - self.tally.seat_worth(seat);
        }
        // The seat to move is a piece ahead of what the board shows.
        let worth =
            |seat| self.tally.seat_worth(seat) * if seat == self.board.mover() { 3 } else { 2 };
        (worth(seat) - self.board.rivals(seat).map(worth).max().unwrap_or(0)) / 2
    }

    fn playout(&mut self, rng: &mut Rng) -> Leaders {
        let (grid, board, moves) = (&self.grid, &mut self.playout_board, &mut self.playout_moves);
        board.clone_from(&self.board);
        if grid.variant().misere {
            play_out_misere(grid, board, moves, rng);
        } else if grid.variant().gravity {
            self.playout_wins.start_from(&self.tally, grid.seat_count());
            play_out_gravity(grid, board, moves, &mut self.playout_wins, rng);
        } else {
            grid.play_at_random(board, moves, rng);
        }
        Leaders::of(board)
    }

    #[inline]
    fn breadth(&self) -> Option<usize> {
        (self.grid.legal_count(&self.board) > FEW_CELLS).then_some(BREADTH)
    }

    #[inline]
    fn cost(&self) -> u64 {
        let per_piece = self.grid.in_a_row().pow(2);
        1 + (self.cells.len() + 2 * per_piece + self.tally.near_runs()) as u64 / 128
    }
}
