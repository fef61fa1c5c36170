//! The vocabulary that all games share: seats, pieces, cells, outcomes and randomness.

pub(crate) mod bits;
pub(crate) mod board;
pub(crate) mod board_game;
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
pub(crate) mod settings;
pub(crate) mod spec;
pub(crate) mod variant;

pub(crate) use board::Board;
pub(crate) use board_game::{BoardGame, Mechanics};
pub use cell::Cell;
pub(crate) use game::Sealed;
pub use game::{Game, Illegal};
pub(crate) use letter::Letter;
pub(crate) use options::{OptionValue, Options};
pub use outcome::{Outcome, Status};
pub use piece::{Piece, PieceError};
pub use rng::Rng;
pub use seat::Seat;
pub(crate) use settings::{FormField, OptionKind, OptionSpec, SettingValue, Settings};
pub(crate) use spec::{Describe, GameSpec};
pub(crate) use variant::Variant;
