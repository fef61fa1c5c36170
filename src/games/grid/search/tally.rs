//! A running count of who holds how much of each run.

use std::sync::Arc;

use crate::games::Grid;
use crate::games::grid::runs::{Runs, run_worth};
use crate::rules::board_game::BLOCKED;
use crate::rules::{BoardGame, Cell, Seat};

/// The pieces in one run.
#[derive(Clone, Copy)]
struct RunState {
    holder: Seat,
    held: u8,
    /// How many came with or after the first piece that left the run useless to every seat.
    blockers: u8,
}

/// The state of every run, kept up to date piece by piece. Cells are indices in reading order,
/// and pieces must be removed in the reverse of the order in which they were added.
pub(super) struct RunCounts {
    length: usize,
    holdings: Vec<RunState>,
    runs: Arc<Runs>,
    /// By cell: 0 if it is empty, else the number of a seat that is in, else [`BLOCKED`].
    owners: Vec<u8>,
    totals: Totals,
    /// The runs that have come within two cells of a win, whatever became of them since.
    near: Vec<u16>,
}

/// What the open runs add up to.
struct Totals {
    /// [`run_worth`] by pieces held.
    run_worths: Vec<i32>,
    /// By cell, the worth of the open runs through it.
    cell_worths: Vec<i32>,
    /// By seat and pieces held, how many open runs there are. Empty ones are counted apart.
    counts: [[u16; Grid::MAX_SIDE + 1]; Seat::MAX],
    empty_runs: u16,
}

impl RunCounts {
    /// The tally of an empty board.
    pub fn new(grid: &Grid) -> RunCounts {
        let (length, runs) = (grid.in_a_row(), grid.runs().clone());
        let cells = Cell::all(grid.width(), grid.height());
        let owners: Vec<_> = cells.map(|cell| BLOCKED * u8::from(grid.is_blocked(cell))).collect();
        let worth = |at| runs.through(at).len() as i32 * run_worth(length, 0);
        let (cell_worths, empty_runs) =
            ((0..owners.len()).map(worth).collect(), runs.count() as u16);
        RunCounts {
            length,
            holdings: vec![RunState { holder: Seat::FIRST, held: 0, blockers: 0 }; runs.count()],
            runs,
            owners,
            totals: Totals {
                run_worths: (0..=length).map(|held| run_worth(length, held)).collect(),
                cell_worths,
                counts: [[0; Grid::MAX_SIDE + 1]; Seat::MAX],
                empty_runs,
            },
            near: (0..if length <= 2 { empty_runs } else { 0 }).collect(),
        }
    }

    /// Adds a piece. One with no seat, left by a seat that is out, blocks every run that it is in.
    #[inline]
    pub fn add(&mut self, at: usize, seat: Option<Seat>) {
        self.owners[at] = seat.map_or(BLOCKED, u8::from);
        for &index in self.runs.through(at) {
            let holding = &mut self.holdings[usize::from(index)];
            let before = *holding;
            match seat {
                Some(seat) if before.is_open_to(seat) => {
                    (holding.holder, holding.held) = (seat, before.held + 1);
                    if usize::from(holding.held) + 2 == self.length {
                        self.near.push(index);
                    }
                }
                _ => holding.blockers += 1,
            }
            self.totals.recount(self.runs.cells(index.into()), before, *holding);
        }
    }

    /// Removes the latest piece.
    #[inline]
    pub fn remove(&mut self, at: usize) {
        self.owners[at] = 0;
        for &index in self.runs.through(at) {
            let holding = &mut self.holdings[usize::from(index)];
            let before = *holding;
            if before.blockers > 0 {
                holding.blockers -= 1;
            } else {
                holding.held -= 1;
                if usize::from(before.held) + 2 == self.length {
                    self.near.pop();
                }
            }
            self.totals.recount(self.runs.cells(index.into()), before, *holding);
        }
    }

    /// Drops the dead runs from those that are watched. No piece added so far may be removed.
    pub fn forget_dead(&mut self) {
        self.near.retain(|&index| self.holdings[usize::from(index)].blockers == 0);
    }

    /// How many open runs `seat` could complete with just `missing` more pieces.
    #[inline]
    pub fn count(&self, seat: Seat, missing: usize) -> usize {
        match self.length.checked_sub(missing) {
            Some(0) => self.totals.empty_runs.into(),
            Some(held) => self.totals.counts[seat.index()][held].into(),
            None => 0,
        }
    }

    /// The empty cells of each run that [`RunCounts::count`] counts, for one or two missing, but
    /// for the runs that would be too long.
    #[inline]
    pub fn gaps(
        &self,
        seat: Seat,
        missing: usize,
    ) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        let is_counted = move |&run: &usize| {
            let holding = self.holdings[run];
            usize::from(holding.held) + missing == self.length && holding.is_open_to(seat)
        };
        let near = self.near.iter().rev().map(|&run| usize::from(run));
        near.filter(is_counted)
            .take(self.count(seat, missing))
            .filter(move |&run| self.runs.flanks(run).all(|at| self.owners[at] != u8::from(seat)))
            .map(|run| self.runs.cells(run).filter(|&at| self.owners[at] == 0))
    }

    /// How many runs [`RunCounts::gaps`] may have to look at.
    #[inline]
    pub fn near_runs(&self) -> usize {
        self.near.len()
    }

    /// What the runs that `seat` has begun are worth together.
    #[inline]
    pub fn seat_worth(&self, seat: Seat) -> i32 {
        let counts = &self.totals.counts[seat.index()];
        counts
            .iter()
            .zip(&self.totals.run_worths)
            .map(|(&count, worth)| i32::from(count) * worth)
            .sum()
    }

    /// What the runs through a cell are worth to their holders. It is 0 if all are dead.
    #[inline]
    pub fn cell_worth(&self, at: usize) -> i32 {
        self.totals.cell_worths[at]
    }

    /// The cells that hold no piece and are not blocked.
    #[inline]
    pub fn empty_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.owners.len()).filter(|&at| self.owners[at] == 0)
    }
}

/// The cells on which each seat would fill a run. It is all that a playout needs of [`RunCounts`],
/// and is far quicker to keep up.
#[derive(Default)]
pub(super) struct WinningCells {
    length: usize,
    holdings: Vec<RunState>,
    /// By cell, a bit for each seat.
    seats: Vec<u8>,
}

impl WinningCells {
    pub fn start_from(&mut self, tally: &RunCounts, seats: usize) {
        self.length = tally.length;
        self.holdings.clone_from(&tally.holdings);
        self.seats.clear();
        self.seats.resize(tally.owners.len(), 0);
        for seat in Seat::all(seats) {
            tally.gaps(seat, 1).flatten().for_each(|at| self.seats[at] |= 1 << seat.index());
        }
    }

    #[inline]
    pub fn add(&mut self, runs: &Runs, at: usize, seat: Seat) {
        for run in runs.through(at).iter().map(|&run| usize::from(run)) {
            let holding = &mut self.holdings[run];
            holding.blockers = u8::from(!holding.is_open_to(seat));
            (holding.holder, holding.held) = (seat, holding.held + 1);
            if holding.blockers == 0 && usize::from(holding.held) + 1 == self.length {
                runs.cells(run).for_each(|at| self.seats[at] |= 1 << seat.index());
            }
        }
    }

    /// For an empty cell. Under exact rules the run may be too long.
    #[inline]
    pub fn may_win(&self, at: usize, seat: Seat) -> bool {
        self.seats[at] >> seat.index() & 1 != 0
    }
}

impl Totals {
    #[inline]
    fn recount(&mut self, cells: impl Iterator<Item = usize>, before: RunState, after: RunState) {
        let mut change = 0;
        for (holding, sign) in [(before, -1), (after, 1)] {
            if holding.blockers == 0 {
                let count = match holding.held {
                    0 => &mut self.empty_runs,
                    held => &mut self.counts[holding.holder.index()][usize::from(held)],
                };
                *count = count.wrapping_add_signed(sign);
                change += i32::from(sign) * self.run_worths[usize::from(holding.held)];
            }
        }
        if change != 0 {
            cells.for_each(|at| self.cell_worths[at] += change);
        }
    }
}

impl RunState {
    #[inline]
    fn is_open_to(self, seat: Seat) -> bool {
        self.blockers == 0 && (self.held == 0 || self.holder == seat)
    }
}
