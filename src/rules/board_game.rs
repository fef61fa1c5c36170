//! What `grid` and `ultimate` have in common.

use super::scene::{Group, Scene, Tile};
use super::{Board, Cell, Game, Illegal, Piece, Rng, Sealed, Seat, Status, Variant};

/// What [`Mechanics::owners_into`] writes for a blocked cell. As a signed byte it is -1.
pub(crate) const BLOCKED: u8 = u8::MAX;

/// A game in which seats take turns to claim cells. Each is also a [`Game`] whose state is a
/// `Box<Board>` and whose move is a [`Cell`].
///
/// ```
/// use ttt::games::{BoardGame, Grid};
/// use ttt::rules::{Game, Piece, Seat};
///
/// let game = Grid::new(3, 3, 3, 2)?;
/// let mut board = game.empty_board();
/// for cell in ["a1", "a2", "b1", "b2"] {
///     game.play(&mut board, &cell.parse()?)?;
/// }
/// assert_eq!(game.moves(&board).len(), 5);
/// assert!(game.wins(&board, "c1".parse()?, Seat::FIRST));
/// assert_eq!(game.display(&board, &Piece::defaults(2)), "X X .\nO O .\n. . .\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait BoardGame: Mechanics {
    /// How many columns the board has.
    fn width(&self) -> usize;

    /// How many rows the board has.
    fn height(&self) -> usize;

    /// The seat whose piece is on `cell`, if it is on the board and holds one.
    fn owner(&self, board: &Board, cell: Cell) -> Option<Seat>;

    /// Whether a piece of `seat` on `cell` would win the game, whoever is to move and wherever
    /// they must play. It is false for a cell that nobody can play any more, or not yet.
    fn wins(&self, board: &Board, cell: Cell, seat: Seat) -> bool;

    /// The same for a piece that would put `seat` out, which happens only under misère rules.
    fn loses(&self, _board: &Board, _cell: Cell, _seat: Seat) -> bool {
        false
    }

    /// The changes to the rules.
    fn variant(&self) -> Variant {
        Variant::default()
    }

    /// Whether the rules let nobody play `cell`.
    fn is_blocked(&self, _cell: Cell) -> bool {
        false
    }

    /// The cells that nobody may play, in reading order.
    fn blocked(&self) -> Vec<Cell> {
        Cell::all(self.width(), self.height()).filter(|&cell| self.is_blocked(cell)).collect()
    }

    /// The line that the latest move completed, from end to end; empty if there is none. Under
    /// misère rules it is a losing one. In Ultimate these are the centres of three small boards.
    fn winning_line(&self, board: &Board) -> Vec<Cell>;

    /// Replaces the contents of `moves` with the legal moves, in reading order.
    fn moves_into(&self, board: &Board, moves: &mut Vec<Cell>);

    /// A legal move, each equally likely, or `None` once the game is over.
    fn random_move(&self, board: &Board, rng: &mut Rng) -> Option<Cell>;

    /// A hash of the position, for transposition tables.
    fn key(&self, board: &Board) -> u64;

    /// The legal moves, in reading order.
    fn moves(&self, board: &Board) -> Vec<Cell> {
        let mut moves = Vec::new();
        self.moves_into(board, &mut moves);
        moves
    }

    /// Checks a move without making it.
    ///
    /// # Errors
    ///
    /// Says why the seat to move may not play `cell`.
    #[inline(always)]
    fn check(&self, board: &Board, cell: Cell) -> Result<(), Illegal> {
        if board.is_over() {
            Err(Illegal::GameOver)
        } else if cell.row() >= self.height() || cell.col() >= self.width() {
            Err(Illegal::OffBoard { cell, last: Cell::at(self.height() - 1, self.width() - 1) })
        } else {
            self.check_cell(board, cell)
        }
    }

    /// The highest legal cell of a column, counted from 0: where a piece that drops into it lands.
    ///
    /// # Errors
    ///
    /// The column has none.
    fn landing(&self, board: &Board, col: usize) -> Result<Cell, Illegal> {
        let mut cells = (0..self.height()).map(|row| Cell::at(row, col));
        let landing = cells.find(|&cell| col < self.width() && self.check(board, cell).is_ok());
        landing.ok_or_else(|| match Cell::column_name(col) {
            _ if board.is_over() => Illegal::GameOver,
            column if col < self.width() => Illegal::FullColumn(column),
            column => Illegal::NoColumn { column, last: Cell::column_name(self.width() - 1) },
        })
    }

    /// The position before the first move.
    fn empty_board(&self) -> Box<Board> {
        let mut board = Board::zeroed(self.body_words());
        self.reset(&mut board);
        board
    }

    /// The board as lines of text, with `.` for an empty cell, `/` for a blocked one and `?` for a
    /// seat with no piece.
    fn display(&self, board: &Board, pieces: &[Piece]) -> String {
        let mut text = String::new();
        for cell in Cell::all(self.width(), self.height()) {
            text += match self.owner(board, cell) {
                Some(seat) => pieces.get(seat.index()).map_or("?", Piece::as_str),
                None if self.is_blocked(cell) => "/",
                None => ".",
            };
            text.push(if cell.col() + 1 == self.width() { '\n' } else { ' ' });
        }
        text
    }
}

/// The unchecked half of a [`BoardGame`], for this crate's own searches.
pub trait Mechanics: Send + Sync + 'static {
    /// How many seats play.
    fn seat_count(&self) -> usize;

    /// How many words of a [`Board`] the game needs.
    fn body_words(&self) -> usize;

    /// Makes `board` the position before the first move.
    fn reset(&self, board: &mut Board);

    /// Why a cell that is on an open board may not be played.
    fn check_cell(&self, board: &Board, cell: Cell) -> Result<(), Illegal>;

    /// Makes a move that is known to be legal.
    fn place(&self, board: &mut Board, cell: Cell);

    /// Takes back the latest move. `previous` is what [`Board::last`] gave before it was made.
    fn unplace(&self, board: &mut Board, previous: Option<Cell>);

    /// Writes each cell's seat number, 0 if it is empty or 255 if it is blocked, in reading order.
    fn owners_into(&self, board: &Board, owners: &mut [u8]);

    /// By seat: how many seats were out once a run had put it out, or else 0.
    fn exits(&self, _board: &Board) -> [u8; Seat::MAX] {
        [0; Seat::MAX]
    }

    /// Takes a seat out of the game after a forfeit.
    fn forfeit(&self, board: &mut Board, seat: Seat) {
        board.retire(seat);
    }

    /// The steps that a script pays, beyond the usual price, when a move is tested for a run.
    fn run_test_steps(&self) -> u64 {
        0
    }

    /// The blocks of cells that are won as one.
    fn groups(&self, _board: &Board) -> Vec<Group> {
        Vec::new()
    }
}

impl<G: BoardGame> Sealed for G {}

impl<G: BoardGame + Clone> Game for G {
    type State = Box<Board>;
    type Move = Cell;

    #[inline]
    fn seats(&self) -> usize {
        self.seat_count()
    }

    fn start(&self, _deal: &mut Rng) -> Box<Board> {
        self.empty_board()
    }

    #[inline(always)]
    fn status(&self, board: &Box<Board>) -> Status {
        match board.turn() {
            Some(seat) => Status::Turn(seat),
            None => Status::Over(board.outcome(|| self.exits(board))),
        }
    }

    #[inline(always)]
    fn play(&self, board: &mut Box<Board>, &cell: &Cell) -> Result<(), Illegal> {
        self.check(board, cell)?;
        self.place(board, cell);
        Ok(())
    }

    fn retire(&self, board: &mut Box<Board>, seat: Seat) {
        if seat.index() < self.seat_count() {
            self.forfeit(board, seat);
        }
    }

    #[inline]
    fn parse_move(&self, text: &str) -> Result<Cell, Illegal> {
        text.parse()
    }

    fn read_move(&self, board: &Box<Board>, text: &str) -> Result<Cell, Illegal> {
        match Cell::parse_column(text).filter(|_| self.variant().gravity) {
            Some(col) => self.landing(board, col),
            None => text.parse(),
        }
    }

    #[inline]
    fn seats_out(&self, board: &Box<Board>) -> u8 {
        board.seats_out()
    }

    #[inline]
    fn restart(&self, board: &mut Box<Board>, _deal: &mut Rng) {
        self.reset(board);
    }

    #[inline(always)]
    fn write_move(&self, cell: &Cell, out: &mut String) {
        cell.push_spaced(out);
    }

    fn opening_move(&self, board: &Box<Board>, rng: &mut Rng) -> Option<Cell> {
        // No seat may be out before its player has had a move.
        self.random_move(board, rng).filter(|&cell| !self.loses(board, cell, board.mover()))
    }

    fn scene(&self, board: &Box<Board>, _viewer: Option<Seat>) -> Scene {
        let tile = |cell| Tile {
            owner: self.owner(board, cell),
            playable: self.check(board, cell).is_ok(),
            blocked: self.is_blocked(cell),
            face: None,
        };
        let tiles = Cell::all(self.width(), self.height()).map(tile).collect();
        Scene { tiles, ..self.brief_scene(board) }
    }

    fn brief_scene(&self, board: &Box<Board>) -> Scene {
        Scene {
            width: self.width(),
            height: self.height(),
            tiles: Vec::new(),
            groups: self.groups(board),
            last: board.last(),
            line: self.winning_line(board),
            variant: self.variant(),
            words: None,
        }
    }
}
