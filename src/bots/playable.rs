//! What a game must offer for programs to play it, and for people to get hints.

use serde::Serialize;

use super::builtin::{self, BoardPlayer, Builtin, Heuristics};
use super::external::{ExternalRuntime, Protocol, Unsupported};
use super::lua::Scripted;
use crate::arbiter::Player;
use crate::rules::{Board, Cell, Describe};

/// A game that can be listed in the registry.
pub(crate) trait Playable: Scripted + Describe {
    /// Any of its built-in players. An enum keeps the quickest free of a call through a pointer.
    type Builtin: Player<Self> + Send;

    /// `None` if that built-in does not play this game.
    fn builtin(builtin: &Builtin) -> Option<Self::Builtin>;

    /// It draws no random numbers, so asking does not change the game.
    fn hint(&self, state: &Self::State) -> Option<Hint>;

    /// `None` if no protocol has this game's moves.
    fn external(_runtime: &mut ExternalRuntime) -> Option<&mut dyn Player<Self>> {
        None
    }

    /// `None` if `protocol` can express these rules.
    fn unsupported(&self, protocol: Protocol) -> Option<Unsupported> {
        Some(protocol.unsupported_game(Self::SPEC))
    }
}

/// A [`Playable`] game in which seats claim cells.
pub(crate) trait PlayableBoard:
    Playable<State = Box<Board>, Move = Cell> + Heuristics
{
}

impl<G: Playable<State = Box<Board>, Move = Cell> + Heuristics> PlayableBoard for G {}

/// Advice for the seat to move.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Hint {
    /// The cell to play, or the tile at which a word starts.
    pub cell: Cell,
    /// One sentence.
    pub advice: String,
}

impl<G: Heuristics + Scripted<State = Box<Board>, Move = Cell> + Describe> Playable for G {
    type Builtin = BoardPlayer<G>;

    fn builtin(builtin: &Builtin) -> Option<BoardPlayer<G>> {
        Some(builtin.player())
    }

    fn hint(&self, board: &Box<Board>) -> Option<Hint> {
        let (cell, reason) = builtin::hint(self, board)?;
        Some(Hint { cell, advice: format!("Try {cell}: {reason}.") })
    }

    fn external(runtime: &mut ExternalRuntime) -> Option<&mut dyn Player<G>> {
        Some(runtime)
    }

    fn unsupported(&self, protocol: Protocol) -> Option<Unsupported> {
        protocol.unsupported(self)
    }
}
