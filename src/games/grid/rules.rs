//! The rules of a grid.

use std::sync::{Arc, OnceLock};

use super::runs::{DIRECTIONS, Runs};
use crate::rules::board_game::BLOCKED;
use crate::rules::{Board, BoardGame, Cell, Illegal, Mechanics, Rng, Seat, Variant, bits};

/// Tic-tac-toe on any rectangle, for 2 to 8 seats. The first run of `in_a_row` or more pieces
/// along a row, a column or either diagonal wins, and a full board is a draw.
/// [`Grid::with_variant`] changes those rules.
///
/// ```
/// use ttt::games::{BoardGame, Grid};
///
/// let gomoku = Grid::new(15, 15, 5, 2)?;
/// assert_eq!(gomoku.moves(&gomoku.empty_board()).len(), 225);
/// # Ok::<(), ttt::games::GridError>(())
/// ```
// A board's body is a bit set of the legal cells, then for each seat one word per row, column
// and diagonal. A side of 64 just fits, and a win shows in four words on a board of any size.
// Under misère rules one more word holds `Mechanics::exits`.
#[derive(Clone, Debug)]
pub struct Grid {
    width: usize,
    height: usize,
    in_a_row: usize,
    seats: usize,
    variant: Variant,
    run_test: RunTest,
    legal_words: usize,
    lines_per_seat: usize,
    /// How many cells are not blocked.
    capacity: usize,
    /// Every cell in reading order, which spares a division for each move that is listed.
    cells: Arc<[Cell]>,
    /// A bit set of the cells that are not blocked.
    unblocked: Arc<[u64]>,
    /// A bit set of the legal cells of an empty board.
    first_moves: Arc<[u64]>,
    runs: Arc<OnceLock<Arc<Runs>>>,
}

impl PartialEq for Grid {
    fn eq(&self, other: &Grid) -> bool {
        let numbers = |grid: &Grid| (grid.width, grid.height, grid.in_a_row, grid.seats);
        numbers(self) == numbers(other)
            && (self.variant, &self.unblocked) == (other.variant, &other.unblocked)
    }
}

impl Eq for Grid {}

/// How a move is tested for a run. It is one byte, so that a plain grid pays for no variant.
#[derive(Clone, Copy, Debug)]
enum RunTest {
    Three,
    AtLeast,
    Variant,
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
    /// A blocked cell is off the board.
    #[error("the blocked cell {0} is off the board")]
    OffBoard(Cell),
    /// Every run would cross a blocked cell.
    #[error("the blocked cells leave no room for a run")]
    NoRun,
}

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
        Grid::of_variant([width, height, in_a_row, seats], Variant::default(), &[])
    }

    /// The same board with these changes to the rules, and with cells that nobody may play.
    /// [`Variant`] has an example.
    ///
    /// # Errors
    ///
    /// A blocked cell is off the board, or together they leave no room for a run.
    pub fn with_variant(self, variant: Variant, blocked: &[Cell]) -> Result<Grid, GridError> {
        Grid::of_variant([self.width, self.height, self.in_a_row, self.seats], variant, blocked)
    }

    /// Both at once, which allows the runs that fit only across the edges.
    pub(crate) fn of_variant(
        [width, height, in_a_row, seats]: [usize; 4],
        variant: Variant,
        blocked: &[Cell],
    ) -> Result<Grid, GridError> {
        if ![width, height].iter().all(|side| (1..=Grid::MAX_SIDE).contains(side)) {
            return Err(GridError::Size);
        } else if !(1..=Grid::longest_run(width, height, variant)).contains(&in_a_row) {
            return Err(GridError::Run);
        } else if !(2..=Seat::MAX).contains(&seats) {
            return Err(GridError::Seats);
        }
        let mut is_blocked = vec![false; width * height];
        for &cell in blocked {
            if cell.row() >= height || cell.col() >= width {
                return Err(GridError::OffBoard(cell));
            }
            is_blocked[cell.index(width)] = true;
        }
        let is_supported =
            |at: usize| !variant.gravity || is_blocked.get(at + width) != Some(&false);
        let Variant { gravity, misere, exact, wrap, .. } = variant;
        let grid = Grid {
            width,
            height,
            in_a_row,
            seats,
            variant,
            run_test: match in_a_row {
                _ if gravity || misere || exact || wrap => RunTest::Variant,
                3 => RunTest::Three,
                _ => RunTest::AtLeast,
            },
            legal_words: (width * height).div_ceil(64),
            lines_per_seat: 3 * (width + height) - 2,
            capacity: is_blocked.iter().filter(|&&is_blocked| !is_blocked).count(),
            cells: Cell::all(width, height).collect(),
            unblocked: bits::set_of(width * height, |at| !is_blocked[at]).collect(),
            first_moves: bits::set_of(width * height, |at| !is_blocked[at] && is_supported(at))
                .collect(),
            runs: Arc::default(),
        };
        if !blocked.is_empty() && grid.runs().count() == 0 {
            return Err(GridError::NoRun);
        }
        Ok(grid)
    }

    /// The most that `in_a_row` can be.
    pub(crate) fn longest_run(width: usize, height: usize, variant: Variant) -> usize {
        match variant.wrap {
            true => super::runs::cycle(width, height, DIRECTIONS[2]).min(Grid::MAX_SIDE),
            false => width.max(height),
        }
    }

    /// How many cells are not blocked.
    #[inline]
    pub(crate) fn capacity(&self) -> usize {
        self.capacity
    }

    /// Every place where a run could be made.
    pub(super) fn runs(&self) -> &Arc<Runs> {
        self.runs.get_or_init(|| Runs::new(self).into())
    }

    /// The length of a winning run.
    pub fn in_a_row(&self) -> usize {
        self.in_a_row
    }

    /// How many cells are legal, if the game is not over.
    #[inline(always)]
    pub(super) fn legal_count(&self, board: &Board) -> usize {
        match self.variant.gravity {
            true => {
                board.body()[..self.legal_words].iter().map(|it| it.count_ones() as usize).sum()
            }
            false => self.capacity - board.placed(),
        }
    }

    /// Plays uniformly random moves to the end. `moves` is scratch space.
    #[inline]
    pub(super) fn play_at_random(&self, board: &mut Board, moves: &mut Vec<Cell>, rng: &mut Rng) {
        if self.variant.gravity {
            while let Some(cell) = self.random_move(board, rng) {
                self.place(board, cell);
            }
        } else {
            self.moves_into(board, moves);
            while !board.is_over() {
                self.place(board, moves.swap_remove(rng.below(moves.len())));
            }
        }
    }

    /// How many legal cells come before this one in reading order.
    #[inline]
    pub(crate) fn legal_before(&self, board: &Board, cell: Cell) -> usize {
        let (index, body) = (cell.index(self.width), board.body());
        let whole: u32 = body[..index / 64].iter().map(|word| word.count_ones()).sum();
        (whole + (body[index / 64] & ((1 << (index % 64)) - 1)).count_ones()) as usize
    }

    /// Where the seat's lines start in the body. Its rows come first.
    #[inline]
    fn first_line(&self, seat: Seat) -> usize {
        self.legal_words + seat.index() * self.lines_per_seat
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

    /// Whether the cell with this index in reading order is legal, if the game is not over.
    #[inline]
    pub(super) fn is_legal(&self, board: &Board, at: usize) -> bool {
        bits::has(board.body(), at)
    }

    #[inline]
    fn holds(&self, board: &Board, cell: Cell, seat: Seat) -> bool {
        board.body()[self.first_line(seat) + cell.row()] >> cell.col() & 1 != 0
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

    /// Whether a piece of `seat` on `cell` is, or would be, part of a run that counts.
    #[inline]
    pub(super) fn makes_run(&self, board: &Board, cell: Cell, seat: Seat) -> bool {
        if self.variant.exact || self.variant.wrap {
            // One cell past the length settles whether a run counts.
            return self.find_run(board, cell, seat, self.in_a_row + 1).is_some();
        }
        let lines = &board.body()[self.first_line(seat)..];
        let runs = self.lines_through(cell).map(|(line, bit)| self.is_run(lines[line], bit));
        runs.into_iter().fold(false, |any, is_run| any | is_run)
    }

    /// The first cell, the direction and the length of such a run, followed for `most` cells.
    fn find_run(
        &self,
        board: &Board,
        cell: Cell,
        seat: Seat,
        most: usize,
    ) -> Option<(Cell, (isize, isize), usize)> {
        DIRECTIONS.into_iter().find_map(|(down, right)| {
            let held = |direction| {
                let onward = self.walk(cell, direction).skip(1);
                onward.take_while(|&other| other != cell && self.holds(board, other, seat))
            };
            let (before, first) = (held((-down, -right)).take(most - 1))
                .fold((0, cell), |(count, _), other| (count + 1, other));
            // Around a whole cycle, the cells after are those before.
            let after = held((down, right)).take_while(|&other| other != first);
            let length = 1 + before + after.take(most - 1 - before).count();
            let counts = length == self.in_a_row || length > self.in_a_row && !self.variant.exact;
            counts.then_some((first, (down, right), length))
        })
    }

    /// `cell` and those that follow it in a direction. If the edges wrap, there is no end.
    #[inline]
    pub(super) fn walk(
        &self,
        cell: Cell,
        (down, right): (isize, isize),
    ) -> impl Iterator<Item = Cell> + use<> {
        let (width, height, wraps) = (self.width, self.height, self.variant.wrap);
        let step = move |at: usize, by: isize, side: usize| match at.wrapping_add_signed(by) {
            next if next < side => Some(next),
            _ => wraps.then_some(if by > 0 { 0 } else { side - 1 }),
        };
        std::iter::successors(Some(cell), move |cell| {
            Some(Cell::at(step(cell.row(), down, height)?, step(cell.col(), right, width)?))
        })
    }

    /// Whether `seat` could be asked about a piece on `cell`.
    #[inline]
    fn is_open_to(&self, board: &Board, cell: Cell, seat: Seat) -> bool {
        self.contains(cell)
            && self.is_legal(board, cell.index(self.width))
            && !board.is_over()
            && seat.index() < self.seats
    }

    /// Under gravity, makes the cell above this one legal, or illegal again.
    #[inline]
    fn toggle_above(&self, board: &mut Board, cell: Cell) {
        if self.variant.gravity
            && let Some(at) = cell.index(self.width).checked_sub(self.width)
        {
            board.body_mut()[at / 64] ^= self.unblocked[at / 64] & 1 << (at % 64);
        }
    }

    fn place_in_variant(&self, board: &mut Board, cell: Cell) {
        let seat = board.mover();
        let made_run = self.makes_run(board, cell, seat);
        self.toggle(board, cell, seat, |_, _| false);
        self.toggle_above(board, cell);
        board.advance(cell);
        if made_run && self.variant.misere {
            board.retire(seat);
            self.set_exit(board, seat, board.seats_out().count_ones() as u8);
        } else if made_run {
            board.finish(Some(seat));
        }
        if !board.is_over() && board.placed() == self.capacity {
            board.finish(None);
        }
    }

    #[inline]
    fn set_exit(&self, board: &mut Board, seat: Seat, exit: u8) {
        if self.variant.misere
            && let Some(exits) = board.body_mut().last_mut()
        {
            let shift = 8 * seat.index();
            *exits = *exits & !(255 << shift) | u64::from(exit) << shift;
        }
    }

    /// Why a cell that is on the board is not legal.
    #[cold]
    fn refusal(&self, board: &Board, cell: Cell) -> Illegal {
        let mut below = (cell.row()..self.height).map(|row| Cell::at(row, cell.col()));
        if self.is_blocked(cell) {
            Illegal::Blocked(cell)
        } else if self.owner(board, cell).is_none()
            && let Some(landing) = below.find(|it| self.is_legal(board, it.index(self.width)))
        {
            Illegal::Floating { cell, landing }
        } else {
            Illegal::Taken(cell)
        }
    }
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
        !self.variant.misere
            && self.is_open_to(board, cell, seat)
            && self.makes_run(board, cell, seat)
    }

    #[inline]
    fn loses(&self, board: &Board, cell: Cell, seat: Seat) -> bool {
        self.variant.misere
            && self.is_open_to(board, cell, seat)
            && !board.is_out(seat)
            && self.makes_run(board, cell, seat)
    }

    #[inline]
    fn variant(&self) -> Variant {
        self.variant
    }

    #[inline]
    fn is_blocked(&self, cell: Cell) -> bool {
        self.contains(cell) && !bits::has(&self.unblocked, cell.index(self.width))
    }

    fn winning_line(&self, board: &Board) -> Vec<Cell> {
        let last = board.last().filter(|_| board.is_over() || self.variant.misere);
        let run =
            last.and_then(|last| self.find_run(board, last, self.owner(board, last)?, usize::MAX));
        run.map_or_else(Vec::new, |(first, direction, length)| {
            self.walk(first, direction).take(length).collect()
        })
    }

    #[inline]
    fn moves_into(&self, board: &Board, moves: &mut Vec<Cell>) {
        moves.clear();
        if !board.is_over() {
            for (cells, &legal) in self.cells.chunks(64).zip(board.body()) {
                let mut legal = legal;
                moves.extend((0..legal.count_ones()).map(|_| {
                    let cell = cells[legal.trailing_zeros() as usize];
                    legal &= legal - 1;
                    cell
                }));
            }
        }
    }

    #[inline(always)]
    fn random_move(&self, board: &Board, rng: &mut Rng) -> Option<Cell> {
        board.turn()?;
        let chosen = rng.below(self.legal_count(board));
        Some(self.cells[bits::nth(&board.body()[..self.legal_words], chosen)])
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
        self.legal_words + self.seats * self.lines_per_seat + usize::from(self.variant.misere)
    }

    #[inline]
    fn reset(&self, board: &mut Board) {
        board.clear(self.seats);
        // Most boards have one word, which a loop copies sooner than a call would.
        for (legal, &first) in board.body_mut().iter_mut().zip(&*self.first_moves) {
            *legal |= first;
        }
    }

    #[inline]
    fn check_cell(&self, board: &Board, cell: Cell) -> Result<(), Illegal> {
        match self.is_legal(board, cell.index(self.width)) {
            true => Ok(()),
            false => Err(self.refusal(board, cell)),
        }
    }

    #[inline(always)]
    fn place(&self, board: &mut Board, cell: Cell) {
        let seat = board.mover();
        let won = match self.run_test {
            // There was no run before this move, so any will do.
            RunTest::Three => {
                self.toggle(board, cell, seat, |line, _| line & line >> 1 & line >> 2 != 0)
            }
            RunTest::AtLeast => self.toggle(board, cell, seat, |line, bit| self.is_run(line, bit)),
            RunTest::Variant => return self.place_in_variant(board, cell),
        };
        board.advance(cell);
        if won || board.placed() == self.capacity {
            board.finish(won.then_some(seat));
        }
    }

    #[inline]
    fn unplace(&self, board: &mut Board, previous: Option<Cell>) {
        if let Some(cell) = board.last()
            && let Some(seat) = self.owner(board, cell)
        {
            self.toggle(board, cell, seat, |_, _| false);
            self.toggle_above(board, cell);
            self.set_exit(board, seat, 0);
            board.rewind(seat, previous);
        }
    }

    fn exits(&self, board: &Board) -> [u8; Seat::MAX] {
        board.body().last().filter(|_| self.variant.misere).map_or(0, |&exits| exits).to_le_bytes()
    }

    fn forfeit(&self, board: &mut Board, seat: Seat) {
        self.set_exit(board, seat, 0);
        board.retire(seat);
    }

    #[inline]
    fn run_test_steps(&self) -> u64 {
        if self.variant.exact || self.variant.wrap { 4 + 2 * self.in_a_row as u64 } else { 0 }
    }

    fn owners_into(&self, board: &Board, owners: &mut [u8]) {
        owners.fill(0);
        if self.capacity < owners.len() {
            for (at, owner) in owners.iter_mut().enumerate() {
                *owner = if bits::has(&self.unblocked, at) { 0 } else { BLOCKED };
            }
        }
        for seat in Seat::all(self.seats) {
            let rows = &board.body()[self.first_line(seat)..];
            for (owners, &row) in owners.chunks_mut(self.width).zip(rows) {
                bits::ones(row).for_each(|col| owners[col] = seat.into());
            }
        }
    }
}
