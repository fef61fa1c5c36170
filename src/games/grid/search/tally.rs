//! A running count of who holds how much of each run.

use super::runs::{Run, run_worth};
use crate::games::Grid;
use crate::rules::{BoardGame, Seat};

/// The pieces in one run.
#[derive(Clone, Copy)]
struct RunState {
    run: Run,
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
    /// The runs through a cell are `through[starts[at]..starts[at + 1]]`.
    through: Vec<u16>,
    starts: Vec<usize>,
    is_taken: Vec<bool>,
    /// [`run_worth`] by pieces held.
    run_worths: Vec<i32>,
    /// By cell, the worth of the open runs through it.
    cell_worths: Vec<i32>,
    /// By seat and pieces held, how many open runs there are. Empty ones are counted apart.
    counts: [[u16; Grid::MAX_SIDE + 1]; Seat::MAX],
    empty_runs: u16,
    /// The runs that have come within two cells of a win, whatever became of them since.
    near: Vec<u16>,
}

impl RunCounts {
    /// The tally of an empty board.
    pub fn new(grid: &Grid) -> RunCounts {
        let (length, cells) = (grid.in_a_row(), grid.width() * grid.height());
        let unheld = |run| RunState { run, holder: Seat::FIRST, held: 0, blockers: 0 };
        let holdings: Vec<_> = Run::all(grid).map(unheld).collect();
        let mut starts = vec![0; cells + 1];
        holdings.iter().flat_map(|holding| holding.run.cells()).for_each(|at| starts[at] += 1);
        let cell_worths = starts[..cells].iter().map(|&runs| runs as i32 * run_worth(length, 0));
        let cell_worths = cell_worths.collect();
        // Each start begins as its cell's end, and comes down as the runs are filled in.
        (0..cells).for_each(|at| starts[at + 1] += starts[at]);
        let mut through = vec![0; starts[cells]];
        for (index, holding) in holdings.iter().enumerate() {
            for at in holding.run.cells() {
                starts[at] -= 1;
                through[starts[at]] = index as u16;
            }
        }
        let empty_runs = holdings.len() as u16;
        RunCounts {
            length,
            holdings,
            through,
            starts,
            is_taken: vec![false; cells],
            run_worths: (0..=length).map(|held| run_worth(length, held)).collect(),
            cell_worths,
            counts: [[0; Grid::MAX_SIDE + 1]; Seat::MAX],
            empty_runs,
            near: (0..if length <= 2 { empty_runs } else { 0 }).collect(),
        }
    }

    /// Adds a piece. One with no seat, left by a forfeit, blocks every run that it is in.
    #[inline]
    pub fn add(&mut self, at: usize, seat: Option<Seat>) {
        self.is_taken[at] = true;
        for slot in self.starts[at]..self.starts[at + 1] {
            let index = self.through[slot];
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
            let after = *holding;
            self.recount(before, after);
        }
    }

    /// Removes the latest piece.
    #[inline]
    pub fn remove(&mut self, at: usize) {
        self.is_taken[at] = false;
        for slot in self.starts[at]..self.starts[at + 1] {
            let holding = &mut self.holdings[usize::from(self.through[slot])];
            let before = *holding;
            if before.blockers > 0 {
                holding.blockers -= 1;
            } else {
                holding.held -= 1;
                if usize::from(before.held) + 2 == self.length {
                    self.near.pop();
                }
            }
            let after = *holding;
            self.recount(before, after);
        }
    }

    /// Drops the dead runs from those that are watched. No piece added so far may be removed.
    pub fn forget_dead(&mut self) {
        self.near.retain(|&index| self.holdings[usize::from(index)].blockers == 0);
    }

    #[inline]
    fn recount(&mut self, before: RunState, after: RunState) {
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
            after.run.cells().for_each(|at| self.cell_worths[at] += change);
        }
    }

    /// How many open runs `seat` could complete with just `missing` more pieces.
    #[inline]
    pub fn count(&self, seat: Seat, missing: usize) -> usize {
        match self.length.checked_sub(missing) {
            Some(0) => self.empty_runs.into(),
            Some(held) => self.counts[seat.index()][held].into(),
            None => 0,
        }
    }

    /// The empty cells of each run that [`RunCounts::count`] counts, for one or two missing.
    #[inline]
    pub fn gaps(
        &self,
        seat: Seat,
        missing: usize,
    ) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        let near = self.near.iter().rev().map(|&index| self.holdings[usize::from(index)]);
        near.filter(move |it| usize::from(it.held) + missing == self.length && it.is_open_to(seat))
            .take(self.count(seat, missing))
            .map(|holding| holding.run.cells().filter(|&at| !self.is_taken[at]))
    }

    /// How many runs [`RunCounts::gaps`] may have to look at.
    #[inline]
    pub fn near_runs(&self) -> usize {
        self.near.len()
    }

    /// What the runs that `seat` has begun are worth together.
    #[inline]
    pub fn seat_worth(&self, seat: Seat) -> i32 {
        let counts = &self.counts[seat.index()];
        counts.iter().zip(&self.run_worths).map(|(&count, worth)| i32::from(count) * worth).sum()
    }

    /// What the runs through a cell are worth to their holders. It is 0 if all are dead.
    #[inline]
    pub fn cell_worth(&self, at: usize) -> i32 {
        self.cell_worths[at]
    }

    /// The cells that hold no piece.
    #[inline]
    pub fn empty_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.is_taken.len()).filter(|&at| !self.is_taken[at])
    }
}

impl RunState {
    #[inline]
    fn is_open_to(self, seat: Seat) -> bool {
        self.blockers == 0 && (self.held == 0 || self.holder == seat)
    }
}
