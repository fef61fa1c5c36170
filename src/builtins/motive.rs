//! Why a built-in made its move.

use crate::games::{Board, BoardGame};
use crate::rules::Cell;
use crate::search::Finding;
use crate::text::counted;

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
    /// In this many moves of its own.
    WinIn(usize),
    /// In this many moves of the winner.
    LoseIn(usize),
    /// It would lose if its several rivals all played against it.
    HoldOut,
    Draw,
    Forced,
    LookAhead(u8),
    Playouts {
        percent: u8,
        playouts: u32,
    },
}

impl Motive {
    /// The motive for a move that a search recommends.
    pub fn of(finding: Finding, game: &impl BoardGame, board: &Board, cell: Cell) -> Motive {
        let mut rivals = board.rivals(board.mover());
        let seats = 1 + rivals.clone().count();
        match finding {
            Finding::Wins(1) => Motive::Win,
            Finding::Wins(moves) => Motive::WinIn(moves.div_ceil(seats)),
            Finding::Loses(moves) if seats == 2 => Motive::LoseIn(moves.div_ceil(seats)),
            Finding::Loses(_) => Motive::HoldOut,
            Finding::Draws => Motive::Draw,
            Finding::Forced if rivals.any(|rival| game.wins(board, cell, rival)) => Motive::Block,
            Finding::Forced => Motive::Forced,
            Finding::Looks(0) => Motive::OpenLines,
            Finding::Looks(depth) => Motive::LookAhead(depth),
            Finding::Sampled { percent, playouts } => Motive::Playouts { percent, playouts },
        }
    }

    /// Why a person should play `cell`, as a clause that follows the cell's name.
    pub fn advice(self, cell: Cell) -> String {
        match self {
            Motive::Chance => "it is as good as any".into(),
            Motive::Win => "it wins the game".into(),
            Motive::Block => "it stops an opponent from winning there".into(),
            Motive::Fork => "it makes two threats at once".into(),
            Motive::SaveBoard => "it saves a small board".into(),
            Motive::WinIn(moves) => format!("it forces a win in {}", counted(moves, "move")),
            Motive::LoseIn(_) | Motive::HoldOut => {
                "every move loses against best play, and this one lasts longest".into()
            }
            Motive::Forced => "no other move is better".into(),
            Motive::Playouts { .. } => format!("it scores {}", self.describe(cell)),
            Motive::StopFork
            | Motive::OpenLines
            | Motive::WinBoard
            | Motive::Send
            | Motive::Draw
            | Motive::LookAhead(_) => format!("it {}", self.describe(cell)),
        }
    }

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
            Motive::WinIn(moves) => format!("wins in {moves}"),
            Motive::LoseIn(moves) => format!("loses in {moves} against best play"),
            Motive::HoldOut => "holds out as long as it can".into(),
            Motive::Draw => "draws against best play".into(),
            Motive::Forced => "has no better move".into(),
            Motive::LookAhead(depth) => {
                format!("looks best {} ahead", counted(depth, "move"))
            }
            Motive::Playouts { percent, playouts } => {
                format!("{percent}% of {}", counted(playouts, "playout"))
            }
        }
    }
}
