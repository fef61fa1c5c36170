//! Wins, blocks and forks on a grid, found without a search.

use super::tally::RunCounts;
use super::threats::{Threats, fork_survives};
use crate::rules::{Board, Seat};
use crate::search::{Ending, Outlook};

/// The tactics of the position that was last read.
#[derive(Default)]
pub(super) struct Tactics {
    /// The only cells worth playing, as indices in reading order. It is empty if any might be.
    pub urgent: Vec<usize>,
    mine: Threats,
    theirs: Threats,
}

impl Tactics {
    /// Reads an open position. Forks count only in a duel, since a third seat could block them.
    pub fn read(&mut self, tally: &RunCounts, board: &Board, is_duel: bool) -> Outlook {
        let me = board.mover();
        let next = board.rivals(me).next().unwrap_or(me);
        let decided = |winner, moves| Outlook::Decided(Ending::win(winner, board, moves));
        self.urgent.clear();
        if self.find_wins(tally, me) > 0 {
            return decided(me, 1);
        }
        match self.find_wins(tally, next) {
            0 if is_duel => {}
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
    fn find_wins(&mut self, tally: &RunCounts, seat: Seat) -> usize {
        if tally.count(seat, 1) > 0 {
            self.urgent.extend(tally.gaps(seat, 1).flatten());
            self.sort_urgent();
        }
        self.urgent.len()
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
            threats.add(one, other);
        }
    }
    threats.sort();
}
