//! A position of a game in which seats take turns to claim cells.

use bytemuck::allocation::TransparentWrapperAlloc;
use bytemuck::{Pod, TransparentWrapper, Zeroable};

use super::{Cell, Outcome, Seat, seed};

/// A position of a [`BoardGame`](super::BoardGame). It knows whose turn it is and who won; ask
/// the game that made it about its cells.
///
/// It is owned as a `Box<Board>`, whose `clone_from` does not allocate.
// Plain words, so that the same rules run on a position that lives inside a Lua VM.
#[derive(Debug, PartialEq, Eq, Hash, TransparentWrapper)]
#[repr(transparent)]
pub struct Board([u64]);

/// The first word of every board. The rest belongs to the game.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Head {
    turn: u8,
    seats: u8,
    /// A bit for each seat that is out.
    out: u8,
    /// [`OPEN`], [`NO_WINNER`] or the winner's number.
    result: u8,
    /// Its row, then its column.
    last: u16,
    placed: u16,
}

const OPEN: u8 = 0;
const NO_WINNER: u8 = u8::MAX;

impl Board {
    /// The seat to move, or `None` once the game is over.
    #[inline]
    pub fn turn(&self) -> Option<Seat> {
        (!self.is_over()).then(|| self.mover())
    }

    /// Whether the game has ended.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.head().result != OPEN
    }

    /// The seat that has won, if one has.
    #[inline]
    pub fn winner(&self) -> Option<Seat> {
        Seat::from_number(self.head().result.into())
    }

    /// The latest move.
    #[inline]
    pub fn last(&self) -> Option<Cell> {
        let [row, col] = self.head().last.to_be_bytes();
        (self.head().placed > 0).then_some(Cell::new(row, col))
    }

    /// How many pieces are on the board.
    #[inline]
    pub fn placed(&self) -> usize {
        self.head().placed.into()
    }

    /// Whether the seat has forfeited, or has completed a run under misère rules.
    #[inline]
    pub fn is_out(&self, seat: Seat) -> bool {
        self.head().out >> seat.index() & 1 != 0
    }

    /// The other seats that are still in the game, in the order in which they move after `seat`.
    pub fn rivals(&self, seat: Seat) -> impl Iterator<Item = Seat> + Clone + use<> {
        let Head { seats, out, .. } = *self.head();
        let seats = usize::from(seats);
        (1..seats)
            .map(move |ahead| (seat.index() + ahead) % seats)
            .filter(move |index| out >> index & 1 == 0)
            .map(Seat::at)
    }

    pub(crate) fn zeroed(body_words: usize) -> Box<Board> {
        Board::wrap_box(vec![0; 1 + body_words].into_boxed_slice())
    }

    /// A copy of all but the game's own part.
    pub(crate) fn without_cells(&self) -> Box<Board> {
        Board::wrap_box(self.0[..1].into())
    }

    #[inline]
    pub(crate) fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline]
    pub(crate) fn from_words(words: &mut [u64]) -> &mut Board {
        Board::wrap_mut(words)
    }

    /// The seat to move, on a board that is known to be open.
    #[inline]
    pub(crate) fn mover(&self) -> Seat {
        Seat::at(self.head().turn.into())
    }

    /// The seat that moves after it.
    #[inline]
    pub(crate) fn next_mover(&self) -> Seat {
        let mut head = *self.head();
        head.pass_turn();
        Seat::at(head.turn.into())
    }

    /// A bit for each seat that is out.
    #[inline]
    pub(crate) fn seats_out(&self) -> u8 {
        self.head().out
    }

    /// A bit for each seat that is not.
    #[inline]
    pub(crate) fn seats_in(&self) -> u8 {
        !self.head().out & u8::MAX >> (Seat::MAX as u8 - self.head().seats)
    }

    #[inline]
    pub(crate) fn body(&self) -> &[u64] {
        &self.0[1..]
    }

    #[inline]
    pub(crate) fn body_mut(&mut self) -> &mut [u64] {
        &mut self.0[1..]
    }

    #[inline]
    pub(crate) fn clear(&mut self, seats: usize) {
        self.0.fill(0);
        self.head_mut().seats = seats as u8;
    }

    /// Notes a move and passes the turn to the next seat that is still in.
    #[inline]
    pub(crate) fn advance(&mut self, cell: Cell) {
        let head = self.head_mut();
        head.last = cell.index(256) as u16;
        head.placed += 1;
        head.pass_turn();
    }

    /// Undoes [`Board::advance`] and [`Board::finish`], and takes the mover in again.
    #[inline]
    pub(crate) fn rewind(&mut self, mover: Seat, previous: Option<Cell>) {
        let head = self.head_mut();
        head.last = previous.map_or(0, |cell| cell.index(256) as u16);
        head.placed -= 1;
        head.turn = mover.index() as u8;
        head.out &= !(1 << mover.index());
        head.result = OPEN;
    }

    #[inline]
    pub(crate) fn finish(&mut self, winner: Option<Seat>) {
        self.head_mut().result = winner.map_or(NO_WINNER, u8::from);
    }

    /// The last seat left wins, unless it too forfeits before a move is made.
    pub(crate) fn retire(&mut self, seat: Seat) {
        self.head_mut().out |= 1 << seat.index();
        let mut left = self.rivals(seat);
        match (left.next(), left.next()) {
            (last, None) => self.finish(last),
            _ if self.mover() == seat => self.head_mut().pass_turn(),
            _ => {}
        }
    }

    /// The places as they stand: the winner, then those still in, then those who are out. `exits`
    /// has, by seat, how many were out once a run had put it out, and 0 for a forfeit.
    #[inline]
    pub(crate) fn outcome(&self, exits: impl FnOnce() -> [u8; Seat::MAX]) -> Outcome {
        if self.head().out == 0 {
            return Outcome::won_by(self.winner(), self.head().seats.into());
        }
        let (mut scores, exits) = ([None; Seat::MAX], exits());
        let scores = &mut scores[..self.head().seats.into()];
        for (seat, score) in Seat::all(Seat::MAX).zip(scores.iter_mut()) {
            *score = match self.is_out(seat) {
                true => Some(exits[seat.index()].into()).filter(|&exit| exit > 0),
                false => Some(Seat::MAX as u64 + u64::from(self.winner() == Some(seat))),
            };
        }
        Outcome::by_score(scores)
    }

    /// A hash of `words` and of whose turn it is.
    #[inline]
    pub(crate) fn key(&self, words: impl Iterator<Item = u64>) -> u64 {
        let turn = u64::from(self.head().turn) | u64::from(self.head().out) << 8;
        words.fold(seed::mix(turn), |key, word| seed::mix(key ^ word))
    }

    #[inline]
    fn head(&self) -> &Head {
        bytemuck::cast_ref(&self.0[0])
    }

    #[inline]
    fn head_mut(&mut self) -> &mut Head {
        bytemuck::cast_mut(&mut self.0[0])
    }
}

impl Head {
    #[inline]
    fn pass_turn(&mut self) {
        loop {
            self.turn = if self.turn + 1 == self.seats { 0 } else { self.turn + 1 };
            if self.out >> self.turn & 1 == 0 {
                return;
            }
        }
    }
}

impl ToOwned for Board {
    type Owned = Box<Board>;

    fn to_owned(&self) -> Box<Board> {
        Board::wrap_box(self.0.into())
    }

    #[inline]
    fn clone_into(&self, target: &mut Box<Board>) {
        if target.0.len() == self.0.len() {
            target.0.copy_from_slice(&self.0);
        } else {
            *target = self.to_owned();
        }
    }
}

impl Clone for Box<Board> {
    fn clone(&self) -> Box<Board> {
        Board::to_owned(self)
    }

    #[inline]
    fn clone_from(&mut self, source: &Box<Board>) {
        Board::clone_into(source, self);
    }
}
