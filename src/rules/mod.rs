//! The vocabulary that all games share: seats, pieces, cells, outcomes and randomness.

mod cell;
mod game;
mod letter;
mod options;
mod outcome;
mod piece;
mod rng;
pub(crate) mod scene;
mod seat;
pub(crate) mod seed;

pub use cell::Cell;
pub(crate) use game::Sealed;
pub use game::{Game, Illegal};
pub(crate) use letter::Letter;
pub(crate) use options::{OptionValue, Options};
pub use outcome::{Outcome, Status};
pub use piece::{Piece, PieceError};
pub use rng::Rng;
pub use seat::Seat;
