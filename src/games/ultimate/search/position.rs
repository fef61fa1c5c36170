//! Ultimate as the searches walk it.

use super::chances::{self, CERTAIN};
use super::playout::playout;
use crate::games::ultimate::{ALL_NINE, Boards, LINES, cell_at, has_line};
use crate::games::{Tiebreak, Ultimate};
use crate::rules::{Board, BoardGame, Cell, Mechanics, Rng, Seat, bits, seed};
use crate::search::{Candidate, Ending, Leaders, Outlook, Position};

/// What the choice of board is worth to the seat to move.
const FREE_CHOICE: i32 = 250;

/// For each set of nine bits, the further members that would each give it a line.
static COMPLETING: [u16; 512] = {
    let mut table = [0; 512];
    let mut entry = 0;
    while entry < 512 * LINES.len() {
        let set = entry / LINES.len();
        let missing = LINES[entry % LINES.len()] & !(set as u16);
        if missing.count_ones() == 1 {
            table[set] |= missing;
        }
        entry += 1;
    }
    table
};

#[inline]
fn completing(set: u16) -> u16 {
    COMPLETING[usize::from(set & ALL_NINE)]
}

/// The spots with which a seat would win an open small board.
#[inline]
fn capturing_spots(boards: &Boards, seat: usize, small: usize) -> u16 {
    completing(boards.marks[seat][small]) & boards.empty_spots(small)
}

/// The legal moves that win the game for the seat to move, by a line of small boards.
#[inline]
fn winning_moves(game: &Ultimate, board: &Board) -> impl Iterator<Item = Cell> {
    let (boards, seat) = (Boards::of(board), board.mover().index());
    let deciding = if game.variant().misere { 0 } else { completing(boards.won[seat]) };
    bits::ones((deciding & boards.active).into()).flat_map(move |small| {
        bits::ones(capturing_spots(boards, seat, small).into())
            .map(move |spot| cell_at(small, spot))
    })
}

pub(crate) struct UltimatePosition {
    game: Ultimate,
    board: Box<Board>,
    /// For each move to take back, the move before it.
    line: Vec<Option<Cell>>,
}

impl Position for UltimatePosition {
    type Game = Ultimate;

    fn new(game: &Ultimate, board: &Board) -> UltimatePosition {
        UltimatePosition { game: *game, board: board.to_owned(), line: Vec::new() }
    }

    #[inline]
    fn board(&self) -> &Board {
        &self.board
    }

    #[inline]
    fn play(&mut self, cell: Cell) {
        self.line.push(self.board.last());
        self.game.place(&mut self.board, cell);
    }

    #[inline]
    fn undo(&mut self) {
        if let Some(previous) = self.line.pop() {
            self.game.unplace(&mut self.board, previous);
        }
    }

    /// The marks in a closed board no longer matter, and leaving them out joins far more
    /// positions than symmetry would.
    fn key(&self) -> u64 {
        let boards = Boards::of(&self.board);
        let pack =
            |fields: &[u16]| fields.iter().fold(0, |word, &field| word << 9 | u64::from(field));
        let open_marks = |small: usize| match boards.closed >> small & 1 {
            0 => pack(&[boards.marks[0][small], boards.marks[1][small]]),
            _ => 0,
        };
        let whole = [
            self.board.placed() as u16,
            boards.won[0],
            boards.won[1],
            boards.closed,
            boards.active,
        ];
        [0, 3, 6].into_iter().fold(seed::mix(pack(&whole)), |key, band| {
            seed::mix(
                key ^ open_marks(band) ^ open_marks(band + 1) << 18 ^ open_marks(band + 2) << 36,
            )
        })
    }

    #[inline]
    fn outlook(&mut self) -> Outlook {
        match winning_moves(&self.game, &self.board).next() {
            Some(_) => Outlook::Decided(Ending::win(self.board.mover(), &self.board, 1)),
            None => Outlook::Open,
        }
    }

    fn candidates(&mut self, moves: &mut Vec<Candidate>) {
        let first = moves.len();
        moves.extend(
            winning_moves(&self.game, &self.board).map(|cell| Candidate { cell, priority: 0 }),
        );
        if moves.len() > first {
            return;
        }
        let (boards, me) = (Boards::of(&self.board), self.board.mover().index());
        let misere = self.game.variant().misere;
        for small in bits::ones(boards.active.into()) {
            let (mine, theirs) = (boards.marks[me][small], boards.marks[1 - me][small]);
            let lead = |mine| {
                chances::of_small_board(mine, theirs) - chances::of_small_board(theirs, mine)
            };
            let before = lead(mine);
            moves.extend(bits::ones(boards.empty_spots(small).into()).map(|spot| {
                let is_free = boards.closed >> spot & 1 != 0;
                let gives = is_free || !misere && capturing_spots(boards, 1 - me, spot) != 0;
                let gain = lead(mine | 1 << spot) - before;
                let priority = if misere { -gain } else { gain } - i32::from(gives) * CERTAIN / 2;
                Candidate { cell: cell_at(small, spot), priority }
            }));
        }
    }

    #[inline]
    fn soonest_win(&self, seat: Seat) -> Option<usize> {
        let boards = Boards::of(&self.board);
        let maker = seat.index() ^ usize::from(self.game.variant().misere);
        let within_reach = boards.won[maker] | !boards.closed;
        let can_win = has_line(within_reach) || self.game.tiebreak() == Tiebreak::MostBoards;
        can_win.then_some(self.board.placed() + 1)
    }

    fn evaluate(&self, seat: Seat) -> i32 {
        let boards = Boards::of(&self.board);
        let counts_boards = self.game.tiebreak() == Tiebreak::MostBoards;
        let has_choice = bits::count_of_nine(boards.active) > 1;
        let worth = |side: usize| {
            let chances = chances::of_small_boards(boards, side);
            let progress = chances::of_lines(&chances)
                + i32::from(counts_boards) * chances.iter().sum::<i32>();
            (if self.game.variant().misere { -progress } else { progress })
                + i32::from(has_choice && side == self.board.mover().index()) * FREE_CHOICE
        };
        worth(seat.index()) - worth(1 - seat.index())
    }

    #[inline]
    fn playout(&mut self, rng: &mut Rng) -> Leaders {
        let mut boards = *Boards::of(&self.board);
        Leaders::of_two(playout(&self.game, &mut boards, self.board.mover(), rng))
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
