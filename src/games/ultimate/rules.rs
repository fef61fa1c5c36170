//! Ultimate tic-tac-toe: nine small boards in one.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use crate::rules::board_game::BLOCKED;
use crate::rules::scene::Group;
use crate::rules::{Board, BoardGame, Cell, Illegal, Mechanics, Rng, Seat, Variant, bits};

/// Ultimate tic-tac-toe, for two seats, on nine 3x3 boards.
///
/// A move's place in its small board picks the board in which the opponent plays. Won and full
/// boards are closed, and a seat that is sent to one may play in any open board. Three won boards
/// in a line win.
///
/// ```
/// use ttt::games::{BoardGame, Tiebreak, Ultimate};
/// use ttt::rules::Game;
///
/// let game = Ultimate::new(Tiebreak::Draw);
/// let mut board = game.empty_board();
/// game.play(&mut board, &"d4".parse()?)?;
/// assert_eq!(game.active(&board), Some((0, 0)));
/// assert!(game.play(&mut board, &"e5".parse()?).is_err());
/// # Ok::<(), ttt::rules::Illegal>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ultimate {
    tiebreak: Tiebreak,
    variant: Variant,
    /// By small board, its blocked spots.
    blocked: [u16; 9],
    /// The small boards that are blocked all over.
    closed: u16,
}

/// Why a variant of [`Ultimate`] cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UltimateError {
    /// The variant has a rule that only a grid takes.
    #[error("Ultimate takes no gravity, exact or wrap")]
    GridOnly,
    /// A blocked cell is off the board.
    #[error("the blocked cell {0} is off the board")]
    OffBoard(Cell),
    /// The blocked cells would make every game a draw.
    #[error("the blocked cells leave no room for a line of small boards")]
    NoRun,
}

/// What decides a game of [`Ultimate`] in which all nine boards close with no line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Tiebreak {
    /// Nothing: it is a draw.
    #[default]
    Draw,
    /// The seat that won more small boards wins.
    MostBoards,
}

impl Tiebreak {
    /// The name in match files and in Lua.
    pub fn name(self) -> &'static str {
        match self {
            Tiebreak::Draw => "draw",
            Tiebreak::MostBoards => "most_boards",
        }
    }
}

/// A board's body. Every field is a set of nine bits in reading order: the spots of a small
/// board, or the small boards themselves.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(8))]
pub(crate) struct Boards {
    /// By seat, then by small board.
    pub marks: [[u16; 9]; 2],
    /// By small board, the spots that are neither marked nor blocked.
    empty: [u16; 9],
    /// By seat.
    pub won: [u16; 2],
    /// Won or full.
    pub closed: u16,
    /// Where the next move may be made.
    pub active: u16,
    padding: u16,
}

pub(crate) const ALL_NINE: u16 = 0o777;
pub(crate) const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

static HAS_LINE: [bool; 512] = {
    let mut table = [false; 512];
    let mut entry = 0;
    while entry < 512 * LINES.len() {
        let (set, line) = (entry / LINES.len(), LINES[entry % LINES.len()]);
        table[set] |= set as u16 & line == line;
        entry += 1;
    }
    table
};

#[inline]
pub(crate) fn has_line(set: u16) -> bool {
    HAS_LINE[usize::from(set & ALL_NINE)]
}

/// Every cell, by its small board and then its spot there.
static CELLS: [[Cell; 9]; 9] = {
    let mut table = [[Cell::at(0, 0); 9]; 9];
    let mut entry = 0;
    while entry < 81 {
        let (small, spot) = (entry / 9, entry % 9);
        table[small][spot] = Cell::at(small / 3 * 3 + spot / 3, small % 3 * 3 + spot % 3);
        entry += 1;
    }
    table
};

/// By set of spots, their cells in the first small board. The rest of each list is filler.
static SPOTS: [[Cell; 9]; 512] = {
    let (mut table, mut set) = ([[Cell::at(0, 0); 9]; 512], 0);
    while set < 512 {
        let (mut spot, mut count) = (0, 0);
        while spot < 9 {
            table[set][count] = Cell::at(spot / 3, spot % 3);
            count += set >> spot & 1;
            spot += 1;
        }
        set += 1;
    }
    table
};

/// The small board that holds `cell`, and the cell's spot in it.
#[inline]
pub(crate) fn locate(cell: Cell) -> (usize, usize) {
    // Swapping the middle digits in base 3 is its own inverse.
    let located = CELLS[cell.row()][cell.col()];
    (located.row(), located.col())
}

/// The inverse of [`locate`].
#[inline]
pub(crate) fn cell_at(small: usize, spot: usize) -> Cell {
    CELLS[small][spot]
}

impl Boards {
    #[inline]
    pub(crate) fn of(board: &Board) -> &Boards {
        &bytemuck::cast_slice(board.body())[0]
    }

    #[inline]
    pub(crate) fn of_mut(board: &mut Board) -> &mut Boards {
        &mut bytemuck::cast_slice_mut(board.body_mut())[0]
    }

    #[inline]
    pub(crate) fn empty_spots(&self, small: usize) -> u16 {
        self.empty[small]
    }

    /// Marks a spot, and tells whether that closed its small board.
    #[inline]
    pub(crate) fn mark(&mut self, seat: usize, small: usize, spot: usize) -> bool {
        let closes = self.mark_without_sending(seat, small, spot);
        self.send_to(Some(spot));
        closes
    }

    /// The same for a caller that keeps track of the board to play in. `active` goes stale.
    #[inline]
    pub(crate) fn mark_without_sending(&mut self, seat: usize, small: usize, spot: usize) -> bool {
        self.marks[seat][small] |= 1 << spot;
        self.empty[small] &= !(1 << spot);
        let won = has_line(self.marks[seat][small]);
        let closes = won | (self.empty_spots(small) == 0);
        if closes {
            self.won[seat] |= u16::from(won) << small;
            self.closed |= 1 << small;
        }
        closes
    }

    /// A legal move as a small board and a spot, each equally likely. The game must be open.
    ///
    /// `small` is a guess at the board to play in, which the processor has sooner than `active`.
    #[inline(always)]
    fn random_spot(&self, mut small: usize, rng: &mut Rng) -> (usize, usize) {
        let count = |small| bits::count_of_nine(self.empty_spots(small));
        let chosen = if self.active == 1 << small {
            rng.below(count(small))
        } else {
            // Running totals, one in each byte, spare loops of unpredictable length.
            let count = |small: usize| count(small) * usize::from(self.active >> small & 1);
            let counts = u64::from_le_bytes(std::array::from_fn(|small| count(small) as u8));
            let totals = counts.wrapping_mul(bits::BYTES);
            let chosen = rng.below((totals >> 56) as usize + count(8));
            small = (bits::bytes_up_to(totals, chosen as u64) ^ bits::TOPS).trailing_zeros()
                as usize
                / 8;
            chosen - usize::from((u128::from(totals) << 8 >> (8 * small)) as u8)
        };
        (small, bits::nth_of_nine(self.empty_spots(small), chosen))
    }

    #[inline]
    fn send_to(&mut self, small: Option<usize>) {
        let open = !self.closed & ALL_NINE;
        let picked = small.map_or(0, |small| open & 1 << small);
        self.active = if picked == 0 { open } else { picked };
    }

    fn holder(&self, small: usize) -> Option<Seat> {
        Seat::all(2).find(|seat| self.won[seat.index()] >> small & 1 != 0)
    }

    fn winning_boards(&self) -> u16 {
        let is_won = |line: &u16| self.won.iter().any(|won| won & line == *line);
        LINES.into_iter().find(is_won).unwrap_or(0)
    }
}

impl Ultimate {
    /// The rules with this tie-break.
    pub fn new(tiebreak: Tiebreak) -> Ultimate {
        Ultimate { tiebreak, ..Ultimate::default() }
    }

    /// The same game with these changes to the rules, and with cells that nobody may play. Under
    /// misère rules three boards in a line lose, and so do more boards where those are counted.
    ///
    /// # Errors
    ///
    /// A change is for grids alone, a blocked cell is off the board, or no game could be won.
    pub fn with_variant(
        self,
        variant: Variant,
        blocked: &[Cell],
    ) -> Result<Ultimate, UltimateError> {
        if variant.gravity || variant.exact || variant.wrap {
            return Err(UltimateError::GridOnly);
        }
        let mut spots = [0; 9];
        for &cell in blocked {
            if cell.row() >= 9 || cell.col() >= 9 {
                return Err(UltimateError::OffBoard(cell));
            }
            let (small, spot) = locate(cell);
            spots[small] |= 1 << spot;
        }
        let boards_where = |test: fn(u16) -> bool| {
            (0..9).fold(0, |set, small| set | u16::from(test(spots[small])) << small)
        };
        let winnable = boards_where(|blocked| has_line(!blocked));
        if !has_line(winnable) && (winnable == 0 || self.tiebreak == Tiebreak::Draw) {
            return Err(UltimateError::NoRun);
        }
        let closed = boards_where(|blocked| blocked == ALL_NINE);
        Ok(Ultimate { variant, blocked: spots, closed, ..self })
    }

    /// By small board, its blocked spots.
    #[inline]
    pub(super) fn blocked_spots(&self) -> &[u16; 9] {
        &self.blocked
    }

    /// What decides a game with no line.
    pub fn tiebreak(&self) -> Tiebreak {
        self.tiebreak
    }

    /// The row and column, from 0, of the small board that the last move picked. It is `None`
    /// when the choice is free, and once the game is over.
    #[inline]
    pub fn active(&self, board: &Board) -> Option<(usize, usize)> {
        let (_, small) = locate(board.last()?);
        let is_open = Boards::of(board).closed >> small & 1 == 0;
        (is_open && !board.is_over()).then_some((small / 3, small % 3))
    }

    /// The state of the small board at this row and column, from 0: `None` while it is open (or
    /// if there is no such board), then its winner, if it has one.
    #[inline]
    pub fn small_board(&self, board: &Board, row: usize, col: usize) -> Option<Option<Seat>> {
        let small = (row < 3 && col < 3).then(|| row * 3 + col)?;
        let boards = Boards::of(board);
        (boards.closed >> small & 1 != 0).then(|| boards.holder(small))
    }

    /// Why a cell may not be played.
    #[cold]
    fn refusal(&self, board: &Board, cell: Cell) -> Illegal {
        match self.active(board).map(|(row, col)| row * 3 + col) {
            _ if self.is_blocked(cell) => Illegal::Blocked(cell),
            _ if self.owner(board, cell).is_some() => Illegal::Taken(cell),
            Some(small) => {
                Illegal::WrongBoard { cell, first: cell_at(small, 0), last: cell_at(small, 8) }
            }
            None => Illegal::ClosedBoard(cell),
        }
    }

    /// How the game stands once `mover` has closed a small board: `None` while it goes on, then
    /// its winner, if it has one.
    #[inline]
    pub(crate) fn verdict(&self, boards: &Boards, mover: Seat) -> Option<Option<Seat>> {
        let winner = |ahead: usize| Seat::at(ahead ^ usize::from(self.variant.misere));
        if has_line(boards.won[mover.index()]) {
            return Some(Some(winner(mover.index())));
        }
        (boards.closed == ALL_NINE).then(|| {
            let [first, second] = boards.won.map(bits::count_of_nine);
            let decides = self.tiebreak == Tiebreak::MostBoards && first != second;
            decides.then(|| winner(usize::from(second > first)))
        })
    }

    /// The seat that would have won once `seat` had a piece on `cell`.
    fn winner_after(&self, board: &Board, cell: Cell, seat: Seat) -> Option<Seat> {
        if cell.row() >= 9 || cell.col() >= 9 || seat.index() >= 2 || board.is_over() {
            return None;
        }
        let (mut boards, (small, spot)) = (*Boards::of(board), locate(cell));
        let closes = boards.closed >> small & 1 == 0
            && boards.empty_spots(small) >> spot & 1 != 0
            && boards.mark(seat.index(), small, spot);
        closes.then(|| self.verdict(&boards, seat))??
    }
}

impl BoardGame for Ultimate {
    #[inline]
    fn width(&self) -> usize {
        9
    }

    #[inline]
    fn height(&self) -> usize {
        9
    }

    #[inline]
    fn owner(&self, board: &Board, cell: Cell) -> Option<Seat> {
        let (small, spot) = (cell.row() < 9 && cell.col() < 9).then(|| locate(cell))?;
        let [first, second] = &Boards::of(board).marks;
        Seat::from_number(((first[small] >> spot & 1) + 2 * (second[small] >> spot & 1)).into())
    }

    fn wins(&self, board: &Board, cell: Cell, seat: Seat) -> bool {
        self.winner_after(board, cell, seat) == Some(seat)
    }

    fn loses(&self, board: &Board, cell: Cell, seat: Seat) -> bool {
        self.variant.misere && self.winner_after(board, cell, seat).is_some_and(|it| it != seat)
    }

    #[inline]
    fn variant(&self) -> Variant {
        self.variant
    }

    #[inline]
    fn is_blocked(&self, cell: Cell) -> bool {
        let located = (cell.row() < 9 && cell.col() < 9).then(|| locate(cell));
        located.is_some_and(|(small, spot)| self.blocked[small] >> spot & 1 != 0)
    }

    fn winning_line(&self, board: &Board) -> Vec<Cell> {
        bits::ones(Boards::of(board).winning_boards().into())
            .map(|small| cell_at(small, 4))
            .collect()
    }

    #[inline]
    fn moves_into(&self, board: &Board, moves: &mut Vec<Cell>) {
        moves.clear();
        if board.is_over() {
            return;
        }
        let boards = Boards::of(board);
        if boards.active.is_power_of_two() {
            // Writing all nine and then cutting spares a loop of unpredictable length.
            let small = boards.active.trailing_zeros() as usize;
            let spots = boards.empty_spots(small);
            let (mut all, corner) = (SPOTS[usize::from(spots & ALL_NINE)], cell_at(small, 0));
            all.iter_mut().for_each(|cell| *cell = cell.moved_by(corner));
            moves.extend_from_slice(&all);
            return moves.truncate(bits::count_of_nine(spots));
        }
        // A band of three small boards at a time, as three rows of nine bits: reading order.
        for band in (0..3).filter(|band| boards.active >> (3 * band) & 7 != 0) {
            let mut open = 0;
            for across in bits::ones((boards.active >> (3 * band) & 7).into()) {
                let spots = u64::from(boards.empty_spots(3 * band + across));
                open |=
                    (spots & 0o7 | (spots & 0o70) << 13 | (spots & 0o700) << 26) << (3 * across);
            }
            moves.extend(bits::ones(open).map(|bit| Cell::at(3 * band + bit / 16, bit % 16)));
        }
    }

    #[inline(always)]
    fn random_move(&self, board: &Board, rng: &mut Rng) -> Option<Cell> {
        board.turn()?;
        let (_, sent_to) = locate(board.last().unwrap_or_default());
        let (small, spot) = Boards::of(board).random_spot(sent_to, rng);
        Some(cell_at(small, spot))
    }

    #[inline]
    fn key(&self, board: &Board) -> u64 {
        board.key(board.body().iter().copied())
    }
}

impl Mechanics for Ultimate {
    #[inline]
    fn seat_count(&self) -> usize {
        2
    }

    fn body_words(&self) -> usize {
        size_of::<Boards>() / size_of::<u64>()
    }

    #[inline]
    fn reset(&self, board: &mut Board) {
        board.clear(2);
        let boards = Boards::of_mut(board);
        (boards.empty, boards.closed) = (self.blocked.map(|spots| spots ^ ALL_NINE), self.closed);
        boards.send_to(None);
    }

    #[inline(always)]
    fn check_cell(&self, board: &Board, cell: Cell) -> Result<(), Illegal> {
        let (boards, (small, spot)) = (Boards::of(board), locate(cell));
        let is_open = boards.empty_spots(small) >> spot & boards.active >> small & 1 != 0;
        if is_open { Ok(()) } else { Err(self.refusal(board, cell)) }
    }

    #[inline(always)]
    fn place(&self, board: &mut Board, cell: Cell) {
        let (seat, (small, spot)) = (board.mover(), locate(cell));
        board.advance(cell);
        let boards = Boards::of_mut(board);
        if boards.mark(seat.index(), small, spot)
            && let Some(winner) = self.verdict(boards, seat)
        {
            board.finish(winner);
        }
    }

    #[inline]
    fn unplace(&self, board: &mut Board, previous: Option<Cell>) {
        let Some((small, spot)) = board.last().map(locate) else { return };
        let boards = Boards::of_mut(board);
        let seat = usize::from(boards.marks[1][small] >> spot & 1);
        boards.marks[seat][small] &= !(1 << spot);
        boards.empty[small] |= 1 << spot;
        boards.won[seat] &= !(1 << small);
        boards.closed &= !(1 << small);
        boards.send_to(previous.map(|cell| locate(cell).1));
        board.rewind(Seat::at(seat), previous);
    }

    fn owners_into(&self, board: &Board, owners: &mut [u8]) {
        owners.fill(0);
        let [first, second] = &Boards::of(board).marks;
        for (owner, marks) in [(1, first), (2, second), (BLOCKED, &self.blocked)] {
            for (small, &spots) in marks.iter().enumerate() {
                bits::ones(spots.into())
                    .for_each(|spot| owners[cell_at(small, spot).index(9)] = owner);
            }
        }
    }

    fn groups(&self, board: &Board) -> Vec<Group> {
        let boards = Boards::of(board);
        let group = |small: usize| Group {
            corner: cell_at(small, 0),
            side: 3,
            owner: boards.holder(small),
            closed: boards.closed >> small & 1 != 0,
            active: boards.active >> small & 1 != 0 && !board.is_over(),
            winning: boards.winning_boards() >> small & 1 != 0,
        };
        (0..9).map(group).collect()
    }
}
