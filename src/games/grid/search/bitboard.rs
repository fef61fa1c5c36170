//! A small grid with gravity, for two seats, searched with one word for each seat's pieces.
//!
//! Each column takes its cells from the bottom up and then one spare bit, so that no run crosses
//! into the next column. Blocked cells cut a column into stacks, which fill independently.

use crate::games::Grid;
use crate::rules::{Board, BoardGame, Cell, Mechanics, Rng, Seat, bits, seed};
use crate::search::{Candidate, Ending, Leaders, Outlook, Position};

/// What a cell that would complete a run is worth, and how much more if it is likely to fall to
/// the same seat. A piece is worth the number of runs through its cell.
const THREAT: i32 = 16;
const TIMELY_THREAT: i32 = 32;

/// The pieces at one point of a line of play.
#[derive(Clone, Copy, Default)]
struct Pieces {
    /// Those of the seat to move, then the other's.
    own: [u64; 2],
    /// The same, mirrored from left to right.
    mirrored: [u64; 2],
    /// By the same order, the empty cells that would complete a run.
    wins: [u64; 2],
    legal: u64,
    /// The mover's lead in the worth of its pieces.
    lead: i32,
}

pub(crate) struct BitboardPosition {
    /// It has no cells.
    board: Box<Board>,
    now: Pieces,
    /// For each move to take back, what came before it.
    line: Vec<(Pieces, Option<Cell>)>,
    width: usize,
    height: usize,
    in_a_row: usize,
    capacity: usize,
    /// The cells that are not blocked.
    cells: u64,
    /// The cells that have an even number above them in their stack.
    uppers: u64,
    is_symmetric: bool,
    /// By bit: its cell, and the number of runs through it.
    names: [(Cell, i32); 64],
}

impl BitboardPosition {
    pub fn suits(grid: &Grid) -> bool {
        let variant = grid.variant();
        variant.gravity
            && !(variant.misere || variant.exact || variant.wrap)
            && grid.seat_count() == 2
            && (3..=6).contains(&grid.in_a_row())
            && grid.width() > 1
            && grid.width() * (grid.height() + 1) <= 64
    }

    #[inline]
    fn bit(&self, row: usize, col: usize) -> usize {
        col * (self.height + 1) + self.height - 1 - row
    }

    /// The cells, empty or not, that would give `pieces` a run.
    #[inline]
    fn completing(&self, pieces: u64) -> u64 {
        match self.in_a_row {
            3 => completing::<3>(pieces, self.height),
            4 => completing::<4>(pieces, self.height),
            5 => completing::<5>(pieces, self.height),
            _ => completing::<6>(pieces, self.height),
        }
    }

    #[inline]
    fn has_run(&self, pieces: u64) -> bool {
        self.completing(pieces) & pieces != 0
    }

    #[inline]
    fn empty(&self) -> u64 {
        self.cells & !(self.now.own[0] | self.now.own[1])
    }

    /// The legal cells after which the other seat cannot win at once.
    #[inline]
    fn safe_moves(&self) -> u64 {
        let Pieces { wins: [_, theirs], legal, .. } = self.now;
        let choices = match theirs & legal {
            0 => legal,
            block if block.is_power_of_two() => block,
            _ => 0,
        };
        choices & !(theirs >> 1)
    }
}

#[inline(always)]
fn completing<const RUN: usize>(pieces: u64, height: usize) -> u64 {
    // Nothing lies above an empty cell, so a column counts from below alone.
    let mut found = (1..RUN).fold(u64::MAX, |below, _| (below & pieces) << 1);
    for step in [height, height + 1, height + 2] {
        // By count: the cells with that many pieces straight before them, and after them.
        let (mut before, mut after) = ([u64::MAX; RUN], [u64::MAX; RUN]);
        for count in 1..RUN {
            before[count] = (before[count - 1] & pieces) << step;
            after[count] = (after[count - 1] & pieces) >> step;
        }
        found = (0..RUN).fold(found, |found, count| found | before[count] & after[RUN - 1 - count]);
    }
    found
}

impl Position for BitboardPosition {
    type Game = Grid;

    fn new(grid: &Grid, board: &Board) -> BitboardPosition {
        let (width, height) = (grid.width(), grid.height());
        let mut position = BitboardPosition {
            board: board.without_cells(),
            now: Pieces::default(),
            line: Vec::new(),
            width,
            height,
            in_a_row: grid.in_a_row(),
            capacity: grid.capacity(),
            cells: 0,
            uppers: 0,
            is_symmetric: true,
            names: [(Cell::default(), 0); 64],
        };
        let mut now = Pieces::default();
        for cell in Cell::all(width, height).filter(|&cell| !grid.is_blocked(cell)) {
            let (row, far_col) = (cell.row(), width - 1 - cell.col());
            let (bit, worth) = (
                position.bit(row, cell.col()),
                grid.runs().through(cell.index(width)).len() as i32,
            );
            position.names[bit] = (cell, worth);
            position.cells |= 1 << bit;
            position.uppers |= !position.uppers >> 1 & 1 << bit;
            position.is_symmetric &= !grid.is_blocked(Cell::at(row, far_col));
            if let Some(seat) = grid.owner(board, cell) {
                let side = usize::from(seat != board.mover());
                now.own[side] |= 1 << bit;
                now.mirrored[side] |= 1 << position.bit(row, far_col);
                now.lead += [worth, -worth][side];
            }
        }
        let bottoms = position.cells & !(position.cells << 1);
        let taken = now.own[0] | now.own[1];
        now.legal = (taken + bottoms) & position.cells;
        now.wins = now.own.map(|own| position.completing(own) & position.cells & !taken);
        BitboardPosition { now, ..position }
    }

    #[inline]
    fn board(&self) -> &Board {
        &self.board
    }

    #[inline]
    fn play(&mut self, cell: Cell) {
        let (now, seat) = (self.now, self.board.mover());
        self.line.push((now, self.board.last()));
        let bit = self.bit(cell.row(), cell.col());
        let mirrored = 1 << self.bit(cell.row(), self.width - 1 - cell.col());
        let (piece, empty) = (1 << bit, self.empty() ^ 1 << bit);
        self.now = Pieces {
            own: [now.own[1], now.own[0] | piece],
            mirrored: [now.mirrored[1], now.mirrored[0] | mirrored],
            wins: [now.wins[1] & empty, self.completing(now.own[0] | piece) & empty],
            legal: (now.legal | piece << 1) & empty,
            lead: -now.lead - self.names[bit].1,
        };
        self.board.advance(cell);
        if now.wins[0] & piece != 0 || empty == 0 {
            self.board.finish((now.wins[0] & piece != 0).then_some(seat));
        }
    }

    #[inline]
    fn undo(&mut self) {
        if let Some((before, previous)) = self.line.pop() {
            self.now = before;
            self.board.rewind(Seat::at(1 - self.board.mover().index()), previous);
        }
    }

    #[inline]
    fn key(&self) -> u64 {
        // Each stack of n pieces gives a number from 2^n - 1 to 2^(n+1) - 2, so no two agree.
        let code = |[mine, theirs]: [u64; 2]| mine + (mine | theirs);
        let mirrored = if self.is_symmetric { self.now.mirrored } else { self.now.own };
        seed::mix(code(self.now.own).min(code(mirrored)))
    }

    #[inline]
    fn outlook(&mut self) -> Outlook {
        let Pieces { wins, legal, .. } = self.now;
        if wins[0] & legal != 0 {
            return Outlook::Decided(Ending::win(self.board.mover(), &self.board, 1));
        }
        match self.safe_moves() {
            0 => Outlook::Decided(Ending::win(self.board.next_mover(), &self.board, 2)),
            only if only.is_power_of_two() => Outlook::Forced,
            _ => Outlook::Open,
        }
    }

    #[inline]
    fn candidates(&mut self, moves: &mut Vec<Candidate>) {
        let (Pieces { own, wins, legal, .. }, empty) = (self.now, self.empty());
        let choices = [wins[0] & legal, self.safe_moves(), wins[1] & legal, legal];
        let choices = choices.into_iter().find(|&cells| cells != 0).unwrap_or(0);
        moves.extend(bits::ones(choices).map(|bit| {
            let (cell, worth) = self.names[bit];
            let threats = self.completing(own[0] | 1 << bit) & empty & !(1 << bit);
            // A piece under a cell of its own that wins lets the other seat take that cell.
            let is_wasteful = wins[0] >> 1 >> bit & 1 != 0;
            let gain = threats.count_ones() as i32 - 3 * i32::from(is_wasteful);
            Candidate { cell, priority: THREAT * gain + worth }
        }));
    }

    #[inline]
    fn soonest_win(&self, seat: Seat) -> Option<usize> {
        let Pieces { own, wins, legal, .. } = self.now;
        let (moves, within_reach) = if seat != self.board.mover() {
            (if self.safe_moves() == 0 { 2 } else { 4 }, own[1] | self.empty())
        } else if wins[0] & legal != 0 {
            return Some(self.board.placed() + 1);
        } else if legal & self.uppers == 0 {
            // Every stack has an even number of empty cells, so the other seat can answer each
            // piece with the one above it.
            (3, own[0] | self.empty() & !self.uppers)
        } else {
            (3, own[0] | self.empty())
        };
        let end = self.board.placed() + moves;
        (end <= self.capacity && self.has_run(within_reach)).then_some(end)
    }

    fn evaluate(&self, seat: Seat) -> i32 {
        // If the board fills up, the upper cells of the last stack go to the seat that moves last.
        let moves_last = (self.capacity - self.board.placed()) % 2 == 1;
        let timely = if moves_last { self.uppers } else { !self.uppers };
        let worth = |wins: u64, timely: u64| {
            THREAT * wins.count_ones() as i32 + TIMELY_THREAT * (wins & timely).count_ones() as i32
        };
        let [mine, theirs] = self.now.wins;
        let lead = self.now.lead + worth(mine, timely) - worth(theirs, !timely);
        if seat == self.board.mover() { lead } else { -lead }
    }

    /// Each seat takes a win and blocks one, which costs nothing here, and else plays at random.
    fn playout(&mut self, rng: &mut Rng) -> Leaders {
        let Pieces { mut own, mut wins, mut legal, .. } = self.now;
        let (mut seat, mut empty) = (self.board.mover().index(), self.empty());
        while legal != 0 && wins[0] & legal == 0 {
            let choices = if wins[1] & legal == 0 { legal } else { wins[1] & legal };
            let piece = 1 << bits::nth(&[choices], rng.below(choices.count_ones() as usize));
            empty ^= piece;
            legal = (legal | piece << 1) & empty;
            own = [own[1], own[0] | piece];
            wins = [wins[1], self.completing(own[1])];
            seat ^= 1;
        }
        Leaders::of_two((legal != 0).then(|| Seat::at(seat)))
    }

    #[inline]
    fn breadth(&self) -> Option<usize> {
        None
    }

    #[inline]
    fn cost(&self) -> u64 {
        1
    }
}
