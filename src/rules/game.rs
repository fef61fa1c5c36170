//! What the arbiter needs from any game.

use std::fmt;

use super::scene::Scene;
use super::{Cell, Rng, Seat, Status};

/// Keeps the list of games closed, so that [`Game`] can grow without breaking anyone.
pub trait Sealed {}

/// The rules of a game. They never change; a position is a separate [`State`](Game::State).
///
/// ```
/// use ttt::games::Grid;
/// use ttt::rules::{Game, Rng, Status};
///
/// let game = Grid::new(3, 3, 3, 2)?;
/// let mut board = game.start(&mut Rng::new(0));
/// for cell in ["a1", "a2", "b1", "b2", "c1"] {
///     game.play(&mut board, &game.parse_move(cell)?)?;
/// }
/// let Status::Over(outcome) = game.status(&board) else { unreachable!() };
/// assert_eq!(outcome.places(), [1, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Game: Sealed + Clone + Send + Sync + 'static {
    /// A position.
    type State: Clone + Send;
    /// What a seat does on its turn. It displays as the text that [`Game::parse_move`] reads.
    type Move: Clone + Send + PartialEq + fmt::Debug + fmt::Display;

    /// How many seats play.
    fn seats(&self) -> usize;

    /// The position before the first move. Whatever is dealt at random comes from `deal`.
    fn start(&self, deal: &mut Rng) -> Self::State;

    /// Whose turn it is, or how the game ended.
    fn status(&self, state: &Self::State) -> Status;

    /// Makes a move for the seat whose turn it is.
    ///
    /// # Errors
    ///
    /// Says why the move is against the rules, and leaves `state` as it was.
    fn play(&self, state: &mut Self::State, chosen: &Self::Move) -> Result<(), Illegal>;

    /// Takes a seat out of the game after a forfeit. The others play on.
    fn retire(&self, state: &mut Self::State, seat: Seat);

    /// Reads a move as people write it.
    ///
    /// # Errors
    ///
    /// The text is not a move of this game in any position.
    fn parse_move(&self, text: &str) -> Result<Self::Move, Illegal>;

    /// The same, and also the short forms whose meaning depends on the position.
    #[doc(hidden)]
    fn read_move(&self, _state: &Self::State, text: &str) -> Result<Self::Move, Illegal> {
        self.parse_move(text)
    }

    /// A bit for each seat that is known from the position to be out of the game.
    #[doc(hidden)]
    fn seats_out(&self, _state: &Self::State) -> u8 {
        0
    }

    /// Sets `state` to what [`Game::start`] gives, keeping its allocations.
    #[doc(hidden)]
    fn restart(&self, state: &mut Self::State, deal: &mut Rng) {
        *state = self.start(deal);
    }

    /// Appends the move's text, which holds no space, and then a space.
    #[doc(hidden)]
    fn write_move(&self, chosen: &Self::Move, out: &mut String);

    /// A random move for an opening, if this game has openings and is not over.
    #[doc(hidden)]
    fn opening_move(&self, state: &Self::State, rng: &mut Rng) -> Option<Self::Move>;

    /// The move that ends a seat's round, in a game that is played in rounds. There a refused
    /// move is not a forfeit, spent steps stop the round, and no seat is shown another's moves.
    #[doc(hidden)]
    fn stop(&self) -> Option<Self::Move> {
        None
    }

    /// The position as `viewer` may see it; `None` is an onlooker.
    #[doc(hidden)]
    fn scene(&self, state: &Self::State, viewer: Option<Seat>) -> Scene;

    /// What an onlooker sees, though the tiles may be left out to save time.
    #[doc(hidden)]
    fn brief_scene(&self, state: &Self::State) -> Scene {
        self.scene(state, None)
    }
}

/// Why a move was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Illegal {
    /// The text does not name a cell.
    #[error("{0:?} is not a cell: write a column letter and a row number, such as b2")]
    NotACell(String),
    /// The cell's row is 0.
    #[error("there is no row 0: rows count from 1")]
    RowZero,
    /// The board has no such cell.
    #[error("{cell} is off the board, which runs from a1 to {last}")]
    OffBoard {
        /// The cell that was played.
        cell: Cell,
        /// The board's bottom right cell.
        last: Cell,
    },
    /// The cell holds a piece.
    #[error("{0} is already taken")]
    Taken(Cell),
    /// The rules let nobody play the cell.
    #[error("{0} is blocked: nobody may play there")]
    Blocked(Cell),
    /// Under gravity, the cell has nothing under it.
    #[error("{cell} has nothing under it: a piece there drops to {landing}")]
    Floating {
        /// The cell that was played.
        cell: Cell,
        /// The legal cell below it.
        landing: Cell,
    },
    /// Under gravity, no cell of the column with this name is legal.
    #[error("column {0} is full")]
    FullColumn(String),
    /// Under gravity, the board has no column with this name.
    #[error("there is no column {column}: they run from a to {last}")]
    NoColumn {
        /// The column that was played.
        column: String,
        /// The board's last column.
        last: String,
    },
    /// The cell is in a small board that is won or full.
    #[error("{0} is in a small board that is closed")]
    ClosedBoard(Cell),
    /// The cell is outside the small board that the last move picked.
    #[error("{cell} is outside the small board to play in, which runs from {first} to {last}")]
    WrongBoard {
        /// The cell that was played.
        cell: Cell,
        /// The top left cell of the board to play in.
        first: Cell,
        /// Its bottom right cell.
        last: Cell,
    },
    /// The word has fewer than two letters.
    #[error("\"{0}\" is too short: a word has 2 letters or more")]
    TooShort(Box<str>),
    /// The word has more letters than count on this grid.
    #[error("\"{word}\" is too long: a word has at most {most} letters here")]
    TooLong {
        /// The word, or its start.
        word: Box<str>,
        /// The most letters that a word may have.
        most: u8,
    },
    /// The word list does not hold the word.
    #[error("\"{0}\" is not in the word list")]
    NotInList(Box<str>),
    /// No path of neighbouring tiles spells the word.
    #[error("\"{0}\" has no path on the grid")]
    NoPath(Box<str>),
    /// The seat has scored the word before.
    #[error("\"{0}\" is already found")]
    AlreadyFound(Box<str>),
    /// A path jumps to this tile, or comes back to it.
    #[error("the path breaks at {0}: each tile must touch the one before, and is used once")]
    BrokenPath(Cell),
    /// No move is left to make.
    #[error("the game is over")]
    GameOver,
}
