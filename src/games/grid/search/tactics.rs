//! Wins, blocks and forks on a grid, found without a search.

use super::tally::RunCounts;
use super::threats::{Threats, fork_survives};
use crate::games::Grid;
use crate::rules::{Board, BoardGame, Seat};
use crate::search::{Ending, Outlook, seats_left};

/// The tactics of the position that was last read.
#[derive(Default)]
pub(super) struct Tactics {
    /// The only cells worth playing, as indices in reading order. It is empty if any might be.
    pub urgent: Vec<usize>,
    /// If none is urgent, the legal cells that lose at once, unless all do.
    pub losing: Vec<usize>,
    mine: Threats,
    theirs: Threats,
}

impl Tactics {
    /// Reads an open position. Forks count only in a duel, since a third seat could block them.
    pub fn read(
        &mut self,
        grid: &Grid,
        tally: &RunCounts,
        board: &Board,
        is_duel: bool,
    ) -> Outlook {
        let (me, next, variant) = (board.mover(), board.next_mover(), grid.variant());
        let decided = |winner, moves| Outlook::Decided(Ending::win(winner, board, moves));
        self.urgent.clear();
        self.losing.clear();
        if variant.misere {
            self.losing.extend(tally.gaps(me, 1).flatten());
            let is_lost = self.forget_losing_if_all(grid, board) && seats_left(board) == 2;
            return if is_lost { decided(next, 1) } else { Outlook::Open };
        }
        if self.find_wins(grid, tally, board, me) > 0 {
            return decided(me, 1);
        }
        let threats = self.find_wins(grid, tally, board, next);
        if threats < 2 && variant.gravity {
            // A piece under a cell that wins makes that cell legal.
            self.losing.extend(tally.gaps(next, 1).flatten().map(|at| at + grid.width()));
            let is_lost = match self.urgent.first() {
                Some(block) => self.losing.contains(block),
                None => self.forget_losing_if_all(grid, board),
            };
            if is_lost {
                return decided(next, 2);
            }
        }
        match threats {
            0 if is_duel && !variant.gravity => {}
            0 => return Outlook::Open,
            1 => return Outlook::Forced,
            _ => return decided(next, 2),
        }
        if tally.count(me, 2) > 1 {
            find_threats(tally, me, &mut self.mine);
            self.urgent.extend(self.mine.forks().map(|fork| fork[0].0));
            if !self.urgent.is_empty() {
                return decided(me, 3);
            }
        }
        if tally.count(next, 2) > 1 && self.meet_forks(tally, me, next) == Some(false) {
            return decided(next, 4);
        }
        Outlook::Open
    }

    /// Makes the cells on which `seat` wins urgent, and counts them.
    #[inline]
    fn find_wins(&mut self, grid: &Grid, tally: &RunCounts, board: &Board, seat: Seat) -> usize {
        if tally.count(seat, 1) > 0 {
            self.urgent
                .extend(tally.gaps(seat, 1).flatten().filter(|&at| grid.is_legal(board, at)));
            self.sort_urgent();
        }
        self.urgent.len()
    }

    /// Tells whether every legal cell loses, and if so leaves them all to choose from.
    fn forget_losing_if_all(&mut self, grid: &Grid, board: &Board) -> bool {
        let cells = grid.width() * grid.height();
        self.losing.retain(|&at| at < cells && grid.is_legal(board, at));
        self.losing.sort_unstable();
        self.losing.dedup();
        let is_all = self.losing.len() == grid.legal_count(board);
        if is_all {
            self.losing.clear();
        }
        is_all
    }

    /// If the rival has a fork, only the moves that block all its forks or that make a threat are
    /// urgent, and this tells whether there are any.
    fn meet_forks(&mut self, tally: &RunCounts, me: Seat, rival: Seat) -> Option<bool> {
        find_threats(tally, rival, &mut self.theirs);
        let forks = || self.theirs.forks();
        let first = forks().next()?;
        let (fork_cell, involved) = (first[0].0, first.iter().flat_map(|&(cell, win)| [cell, win]));
        self.urgent.extend(involved.filter(|&at| !forks().any(|fork| fork_survives(fork, at))));
        self.urgent.extend(tally.gaps(me, 2).flatten());
        let has_answer = !self.urgent.is_empty();
        if !has_answer {
            self.urgent.push(fork_cell);
        }
        self.sort_urgent();
        Some(has_answer)
    }

    fn sort_urgent(&mut self) {
        self.urgent.sort_unstable();
        self.urgent.dedup();
    }
}

fn find_threats(tally: &RunCounts, seat: Seat, threats: &mut Threats) {
    threats.clear();
    for mut gaps in tally.gaps(seat, 2) {
        if let (Some(one), Some(other)) = (gaps.next(), gaps.next()) {
            threats.extend([(one, other), (other, one)]);
        }
    }
    threats.sort();
}
