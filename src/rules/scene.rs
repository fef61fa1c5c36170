//! What a position looks like. The terminal and the browser draw this and know no rules.

use serde::Serialize;

use super::{Cell, Seat};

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
    /// The winning line, from end to end.
    pub line: Vec<Cell>,
}

/// One cell of a [`Scene`].
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Tile {
    pub owner: Option<Seat>,
    /// Whether the seat to move may play here.
    pub playable: bool,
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
