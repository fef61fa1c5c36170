//! The rules of a grid.

use std::sync::Arc;

use crate::rules::{Board, BoardGame, Cell, Illegal, Mechanics, Rng, Seat, bits};

/// Tic-tac-toe on any rectangle, for 2 to 8 seats. The first run of `in_a_row` or more pieces
/// along a row, a column or either diagonal wins, and a full board is a draw.
///
/// ```
/// use ttt::games::{BoardGame, Grid};
///
/// let gomoku = Grid::new(15, 15, 5, 2)?;
/// assert_eq!(gomoku.moves(&gomoku.empty_board()).len(), 225);
/// # Ok::<(), ttt::games::GridError>(())
/// ```
// A board's body is a bit set of the empty cells, then for each seat one word per row, column
// and diagonal. A side of 64 just fits, and a win shows in four words on a board of any size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    width: usize,
    height: usize,
    in_a_row: usize,
    seats: usize,
    empty_words: usize,
    lines_per_seat: usize,
    /// Every cell in reading order, which spares a division for each move that is listed.
    cells: Arc<[Cell]>,
}

/// Why a [`Grid`] cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// A side is 0 or over [`Grid::MAX_SIDE`].
    #[error("a side of the board must be from 1 to 64")]
    Size,
    /// The run is 0, or longer than both sides.
    #[error("the run must be at least 1, and must fit on the board")]
    Run,
    /// There are fewer than 2 seats or more than 8.
    #[error("a grid seats 2 to 8 players")]
    Seats,
}

/// The steps in row and column along the four lines through a cell, in the order of
/// [`Grid::lines_through`].
const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (-1, 1)];

impl Grid {
    /// The longest side of a board.
    pub const MAX_SIDE: usize = 64;

    /// The rules for a board of `width` columns and `height` rows.
    ///
    /// # Errors
    ///
    /// Names the number that is out of range.
    pub fn new(
        width: usize,
        height: usize,
        in_a_row: usize,
        seats: usize,
    ) -> Result<Grid, GridError> {
        if ![width, height].iter().all(|side| (1..=Grid::MAX_SIDE).contains(side)) {
            Err(GridError::Size)
        } else if !(1..=width.max(height)).contains(&in_a_row) {
            Err(GridError::Run)
        } else if !(2..=Seat::MAX).contains(&seats) {
            Err(GridError::Seats)
        } else {
            Ok(Grid {
                width,
                height,
                in_a_row,
                seats,
                empty_words: (width * height).div_ceil(64),
                lines_per_seat: 3 * (width + height) - 2,
                cells: Cell::all(width, height).collect(),
            })
        }
    }

    /// How long a run wins.
    pub fn in_a_row(&self) -> usize {
        self.in_a_row
    }

    /// How many empty cells come before this one in reading order.
    #[inline]
    pub(crate) fn empty_before(&self, board: &Board, cell: Cell) -> usize {
        let (index, body) = (cell.index(self.width), board.body());
        let whole: u32 = body[..index / 64].iter().map(|word| word.count_ones()).sum();
        (whole + (body[index / 64] & ((1 << (index % 64)) - 1)).count_ones()) as usize
    }

    /// Where the seat's lines start in the body. Its rows come first.
    #[inline]
    fn first_line(&self, seat: Seat) -> usize {
        self.empty_words + seat.index() * self.lines_per_seat
    }

    /// The row, column, falling and rising diagonal through `cell`: each as its word among a
    /// seat's lines, and the cell's bit in that word.
    #[inline]
    fn lines_through(&self, cell: Cell) -> [(usize, usize); 4] {
        let (row, col) = (cell.row(), cell.col());
        let falling = self.height + self.width;
        let rising = 2 * falling - 1;
        [
            (row, col),
            (self.height + col, row),
            (falling + row + self.width - 1 - col, col),
            (rising + row + col, col),
        ]
    }

    #[inline]
    fn is_empty(&self, board: &Board, cell: Cell) -> bool {
        let index = cell.index(self.width);
        board.body()[index / 64] >> (index % 64) & 1 != 0
    }

    #[inline]
    fn contains(&self, cell: Cell) -> bool {
        cell.row() < self.height && cell.col() < self.width
    }

    /// Puts a piece on an empty cell or takes it off, and tells whether `test` holds for any of
    /// the seat's lines through it.
    #[inline(always)]
    fn toggle(
        &self,
        board: &mut Board,
        cell: Cell,
        seat: Seat,
        test: impl Fn(u64, usize) -> bool,
    ) -> bool {
        let (body, index) = (board.body_mut(), cell.index(self.width));
        body[index / 64] ^= 1 << (index % 64);
        let lines = &mut body[self.first_line(seat)..];
        self.lines_through(cell).into_iter().fold(false, |holds, (line, bit)| {
            lines[line] ^= 1 << bit;
            holds | test(lines[line], bit)
        })
    }

    /// Whether `line` would have a winning run through `bit`, were that set.
    #[inline]
    fn is_run(&self, line: u64, bit: usize) -> bool {
        // With the run's end moved to the top, its length is one comparison. Counting leading
        // ones is slow on a baseline x86-64.
        let line = line | 1 << bit;
        let end = bit + (line >> bit).trailing_ones() as usize;
        line << (64 - end) >= u64::MAX << (64 - self.in_a_row)
    }
}

/// How many set bits lie directly below and directly above `bit`.
fn run_around(line: u64, bit: usize) -> (usize, usize) {
    let below = (line << (63 - bit) << 1).leading_ones();
    let above = (line >> bit >> 1).trailing_ones();
    (below as usize, above as usize)
}

impl BoardGame for Grid {
    #[inline]
    fn width(&self) -> usize {
        self.width
    }

    #[inline]
    fn height(&self) -> usize {
        self.height
    }

    #[inline]
    fn owner(&self, board: &Board, cell: Cell) -> Option<Seat> {
        // A sum has no branch to mispredict.
        let number = |seat: Seat| {
            seat.number()
                * (board.body()[self.first_line(seat) + cell.row()] >> cell.col() & 1) as usize
        };
        self.contains(cell).then(|| Seat::from_number(Seat::all(self.seats).map(number).sum()))?
    }

    #[inline]
    fn wins(&self, board: &Board, cell: Cell, seat: Seat) -> bool {
        let playable = self.contains(cell) && self.is_empty(board, cell) && !board.is_over();
        playable && seat.index() < self.seats && {
            let lines = &board.body()[self.first_line(seat)..];
            self.lines_through(cell).into_iter().any(|(line, bit)| self.is_run(lines[line], bit))
        }
    }

    fn winning_line(&self, board: &Board) -> Vec<Cell> {
        let (Some(seat), Some(last)) = (board.winner(), board.last()) else { return Vec::new() };
        let lines = &board.body()[self.first_line(seat)..];
        for ((line, bit), (down, right)) in self.lines_through(last).into_iter().zip(DIRECTIONS) {
            // A seat that won as the last one left need not own the last move.
            if lines[line] >> bit & 1 != 0 && self.is_run(lines[line], bit) {
                let (before, after) = run_around(lines[line], bit);
                let step = |by: isize| {
                    Cell::at(
                        last.row().wrapping_add_signed(by * down),
                        last.col().wrapping_add_signed(by * right),
                    )
                };
                return (-(before as isize)..=after as isize).map(step).collect();
            }
        }
        Vec::new()
    }

    #[inline]
    fn moves_into(&self, board: &Board, moves: &mut Vec<Cell>) {
        moves.clear();
        if !board.is_over() {
            for (cells, &empty) in self.cells.chunks(64).zip(board.body()) {
                let mut empty = empty;
                moves.extend((0..empty.count_ones()).map(|_| {
                    let cell = cells[empty.trailing_zeros() as usize];
                    empty &= empty - 1;
                    cell
                }));
            }
        }
    }

    #[inline(always)]
    fn random_move(&self, board: &Board, rng: &mut Rng) -> Option<Cell> {
        board.turn()?;
        let chosen = rng.below(self.cells.len() - board.placed());
        Some(self.cells[bits::nth(&board.body()[..self.empty_words], chosen)])
    }

    #[inline]
    fn key(&self, board: &Board) -> u64 {
        let rows = |seat| &board.body()[self.first_line(seat)..][..self.height];
        board.key(Seat::all(self.seats).flat_map(rows).copied())
    }
}

impl Mechanics for Grid {
    #[inline]
    fn seat_count(&self) -> usize {
        self.seats
    }

    fn body_words(&self) -> usize {
        self.empty_words + self.seats * self.lines_per_seat
    }

    #[inline]
    fn reset(&self, board: &mut Board) {
        board.clear(self.seats);
        for (empty, cells) in board.body_mut().iter_mut().zip(self.cells.chunks(64)) {
            *empty = u64::MAX >> (64 - cells.len());
        }
    }

    #[inline]
    fn check_cell(&self, board: &Board, cell: Cell) -> Result<(), Illegal> {
        if self.is_empty(board, cell) { Ok(()) } else { Err(Illegal::Taken(cell)) }
    }

    #[inline(always)]
    fn place(&self, board: &mut Board, cell: Cell) {
        let seat = board.mover();
        let won = match self.in_a_row {
            // There was no run before this move, so any will do.
            3 => self.toggle(board, cell, seat, |line, _| line & line >> 1 & line >> 2 != 0),
            _ => self.toggle(board, cell, seat, |line, bit| self.is_run(line, bit)),
        };
        board.advance(cell);
        if won || board.placed() == self.cells.len() {
            board.finish(won.then_some(seat));
        }
    }

    #[inline]
    fn unplace(&self, board: &mut Board, previous: Option<Cell>) {
        if let Some(cell) = board.last()
            && let Some(seat) = self.owner(board, cell)
        {
            self.toggle(board, cell, seat, |_, _| false);
            board.rewind(seat, previous);
        }
    }

    fn owners_into(&self, board: &Board, owners: &mut [u8]) {
        owners.fill(0);
        for seat in Seat::all(self.seats) {
            let rows = &board.body()[self.first_line(seat)..];
            for (owners, &row) in owners.chunks_mut(self.width).zip(rows) {
                bits::ones(row).for_each(|col| owners[col] = seat.into());
            }
        }
    }
}
