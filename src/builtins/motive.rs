//! Why a built-in made its move.

use crate::rules::Cell;

/// The reason for a move. It becomes text only if someone asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Motive {
    Chance,
    Win,
    Block,
    Fork,
    StopFork,
    OpenLines,
    WinBoard,
    SaveBoard,
    Send,
}

impl Motive {
    /// What the player says of playing `cell`.
    pub fn describe(self, cell: Cell) -> String {
        match self {
            Motive::Chance => "picks at random".into(),
            Motive::Win => format!("wins at {cell}"),
            Motive::Block => format!("blocks {cell}"),
            Motive::Fork => format!("forks at {cell}"),
            Motive::StopFork => "stops a fork".into(),
            Motive::OpenLines => "takes the best open lines".into(),
            Motive::WinBoard => "wins a small board".into(),
            Motive::SaveBoard => format!("blocks {cell} in a small board"),
            Motive::Send => "sends the opponent where it gains least".into(),
        }
    }
}
