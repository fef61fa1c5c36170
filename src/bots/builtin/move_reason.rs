//! Why a built-in made its move.

use crate::rules::{Board, BoardGame, Cell};
use crate::search::Evaluation;
use crate::support::text::counted;

/// The reason for a move. It becomes text only if someone asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveReason {
    Chance,
    Win,
    Block,
    Fork,
    StopFork,
    OpenLines,
    StayIn,
    FewestLines,
    AvoidBoard,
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

/// A percentage of fewer playouts than this would mean nothing.
const FEW_PLAYOUTS: u32 = 50;

impl MoveReason {
    /// The reason for a move that a search recommends.
    pub fn of(finding: Evaluation, game: &impl BoardGame, board: &Board, cell: Cell) -> MoveReason {
        let mut rivals = board.rivals(board.mover());
        let seats = 1 + rivals.clone().count();
        match finding {
            Evaluation::Wins(1) => MoveReason::Win,
            Evaluation::Wins(moves) => MoveReason::WinIn(moves.div_ceil(seats)),
            Evaluation::Loses(moves) if seats == 2 => MoveReason::LoseIn(moves.div_ceil(seats)),
            Evaluation::Loses(_) => MoveReason::HoldOut,
            Evaluation::Draws => MoveReason::Draw,
            Evaluation::Forced if rivals.any(|rival| game.wins(board, cell, rival)) => {
                MoveReason::Block
            }
            Evaluation::Forced => MoveReason::Forced,
            Evaluation::Looks(0) if game.variant().misere => MoveReason::FewestLines,
            Evaluation::Looks(0) => MoveReason::OpenLines,
            Evaluation::Looks(depth) => MoveReason::LookAhead(depth),
            Evaluation::Sampled { percent, playouts } => MoveReason::Playouts { percent, playouts },
        }
    }

    /// Why a person should play the move, as a clause that follows the cell's name.
    pub fn advice(self) -> String {
        match self {
            MoveReason::Chance => "it is as good as any".into(),
            MoveReason::Block => "it stops an opponent from winning there".into(),
            MoveReason::Fork => "it makes two threats at once".into(),
            MoveReason::WinIn(moves) => format!("it forces a win in {}", counted(moves, "move")),
            MoveReason::LoseIn(_) | MoveReason::HoldOut => {
                "every move loses against best play, and this one lasts longest".into()
            }
            MoveReason::Forced => "no other move is better".into(),
            MoveReason::Playouts { playouts: FEW_PLAYOUTS.., .. } => {
                format!("it scores {}", self.describe())
            }
            MoveReason::Win
            | MoveReason::SaveBoard
            | MoveReason::StopFork
            | MoveReason::OpenLines
            | MoveReason::StayIn
            | MoveReason::FewestLines
            | MoveReason::AvoidBoard
            | MoveReason::WinBoard
            | MoveReason::Send
            | MoveReason::Draw
            | MoveReason::Playouts { .. }
            | MoveReason::LookAhead(_) => format!("it {}", self.describe()),
        }
    }

    /// What the player says of its move.
    pub fn describe(self) -> String {
        match self {
            MoveReason::Chance => "picks at random".into(),
            MoveReason::Win => "wins the game".into(),
            MoveReason::Block => "blocks a win".into(),
            MoveReason::Fork => "makes a fork".into(),
            MoveReason::StopFork => "stops a fork".into(),
            MoveReason::OpenLines => "takes the best open lines".into(),
            MoveReason::StayIn => "avoids completing a line".into(),
            MoveReason::FewestLines => "keeps out of the open lines".into(),
            MoveReason::AvoidBoard => "avoids winning a small board".into(),
            MoveReason::WinBoard => "wins a small board".into(),
            MoveReason::SaveBoard => "saves a small board".into(),
            MoveReason::Send => "sends the opponent where it gains least".into(),
            MoveReason::WinIn(moves) => format!("wins in {moves}"),
            MoveReason::LoseIn(moves) => format!("loses in {moves} against best play"),
            MoveReason::HoldOut => "holds out as long as it can".into(),
            MoveReason::Draw => "draws against best play".into(),
            MoveReason::Forced => "has no better move".into(),
            MoveReason::LookAhead(depth) => {
                format!("looks best {} ahead", counted(depth, "move"))
            }
            MoveReason::Playouts { playouts: playouts @ ..FEW_PLAYOUTS, .. } => {
                format!("guesses, after only {}", counted(playouts, "playout"))
            }
            MoveReason::Playouts { percent, playouts } => {
                format!("{percent}% of {}", counted(playouts, "playout"))
            }
        }
    }
}
