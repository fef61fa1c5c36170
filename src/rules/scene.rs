//! What a position looks like. The terminal and the browser draw this and know no rules.

use serde::Serialize;

use super::{Cell, Letter, Seat, Variant};

/// A position, as a viewer sees it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Scene {
    pub width: usize,
    pub height: usize,
    /// One per cell, in reading order.
    pub tiles: Vec<Tile>,
    /// Ultimate's small boards, in reading order.
    pub groups: Vec<Group>,
    /// The latest move.
    pub last: Option<Cell>,
    /// The line that the latest move completed, from end to end.
    pub line: Vec<Cell>,
    pub variant: Variant,
    /// The scores and words of a word game.
    pub words: Option<Scoresheet>,
}

/// One cell of a [`Scene`].
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Tile {
    pub owner: Option<Seat>,
    /// Whether the seat to move may play here.
    pub playable: bool,
    /// Whether nobody ever may.
    pub blocked: bool,
    /// What a word game's tile shows.
    pub face: Option<Face>,
}

/// What is printed on a tile of a letter grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Face {
    /// In lower case.
    pub letter: Letter,
    /// The letter as it is drawn. No two letters of a list have the same.
    pub capital: Letter,
    /// The letter's value, before any bonus.
    pub value: u32,
    pub bonus: Option<Bonus>,
}

/// What a tile doubles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Bonus {
    #[serde(rename = "DL")]
    DoubleLetter,
    #[serde(rename = "DW")]
    DoubleWord,
}

impl Bonus {
    /// The mark on the tile.
    pub(crate) fn mark(self) -> &'static str {
        match self {
            Bonus::DoubleLetter => "DL",
            Bonus::DoubleWord => "DW",
        }
    }
}

/// How a word game stands.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Scoresheet {
    /// By seat.
    pub scores: Vec<u64>,
    /// By seat, in the order found. Until the game is over, only the viewer's are given.
    pub found: Vec<Option<Vec<ScoredWord>>>,
    /// Every word on the grid in alphabetical order, once the game is over.
    pub all: Option<Vec<ScoredWord>>,
}

/// A word on a letter grid, with its best path and what that scores.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ScoredWord {
    pub word: String,
    pub score: u64,
    pub path: Vec<Cell>,
}

/// A square block of cells that is won or drawn as one.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Group {
    pub corner: Cell,
    pub side: usize,
    pub owner: Option<Seat>,
    /// Won or full.
    pub closed: bool,
    /// Whether the next move may be made here.
    pub active: bool,
    /// Whether it is part of the winning line.
    pub winning: bool,
}

impl Scene {
    pub(crate) fn tile(&self, cell: Cell) -> &Tile {
        &self.tiles[cell.index(self.width)]
    }

    pub(crate) fn group_of(&self, cell: Cell) -> Option<&Group> {
        self.groups.iter().find(|group| {
            let spans = |from: usize, at: usize| (from..from + group.side).contains(&at);
            spans(group.corner.row(), cell.row()) && spans(group.corner.col(), cell.col())
        })
    }
}
