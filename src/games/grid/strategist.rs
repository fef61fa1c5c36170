//! The strategist's rules on a grid.

use super::runs::run_worth;
use super::search::{Threats, fork_survives};
use crate::bots::builtin::{
    Heuristics, MoveReason, Strategy, keep_best, narrow, play_to_first_line, win_or_block,
};
use crate::games::Grid;
use crate::rules::{Board, BoardGame, Cell, Mechanics, Rng, Seat};

impl Heuristics for Grid {
    type Strategist = Strategist;

    fn fill_at_random(
        &self,
        board: &mut Board,
        order: &mut Vec<Cell>,
        rng: &mut Rng,
    ) -> Option<Seat> {
        if self.variant().gravity {
            return play_to_first_line(self, board, rng);
        }
        if order.is_empty() {
            self.moves_into(board, order);
        }
        rng.shuffle(order);
        while !board.is_over() && board.seats_out() == 0 {
            self.place(board, order[board.placed()]);
        }
        self.owner(board, board.last()?)
            .filter(|&it| board.winner() == Some(it) || board.is_out(it))
    }
}

/// Wins, blocks, forks, stops a fork or takes the best open lines. Under misère rules it takes the
/// worst.
///
/// It holds what the runs that are still open say about each empty cell, by its index in reading order.
#[derive(Default)]
pub(crate) struct Strategist {
    owners: Vec<u8>,
    worth: Vec<i32>,
    threats: [Threats; Seat::MAX],
}

impl Strategy<Grid> for Strategist {
    fn shortlist(&mut self, grid: &Grid, board: &Board, moves: &mut Vec<Cell>) -> MoveReason {
        grid.moves_into(board, moves);
        let urgent = win_or_block(grid, board, moves);
        if let (Some(reason), [_]) = (urgent, &moves[..]) {
            return reason;
        }
        self.take(grid, board);
        let (me, width) = (board.mover(), grid.width());
        if grid.variant().misere {
            keep_best(moves, |cell| -self.worth[cell.index(width)]);
            return MoveReason::FewestLines;
        }
        if urgent.is_none() && grid.variant().gravity {
            // A piece under a cell that wins hands that cell to the next seat.
            for seat in [board.next_mover(), me] {
                narrow(moves, |cell| {
                    let above = Cell::at(cell.row().saturating_sub(1), cell.col());
                    cell.row() == 0 || grid.is_blocked(above) || !grid.makes_run(board, above, seat)
                });
            }
        }
        let reason = urgent.unwrap_or_else(|| {
            if narrow(moves, |cell| self.threats[me.index()].made_by(cell.index(width)).len() > 1) {
                MoveReason::Fork
            } else if board.rivals(me).any(|rival| self.stop_forks(me, rival, width, moves)) {
                MoveReason::StopFork
            } else {
                MoveReason::OpenLines
            }
        });
        keep_best(moves, |cell| self.worth[cell.index(width)]);
        reason
    }
}

impl Strategist {
    fn take(&mut self, grid: &Grid, board: &Board) {
        let cells = grid.width() * grid.height();
        self.owners.resize(cells, 0);
        grid.owners_into(board, &mut self.owners);
        self.worth.clear();
        self.worth.resize(cells, 0);
        self.threats.iter_mut().for_each(Threats::clear);
        let runs = grid.runs();
        // Under gravity, a threat needs a legal cell, and one to win on that is legal after it.
        let follows = |first: usize, then: usize| {
            grid.is_legal(board, first)
                && (grid.is_legal(board, then) || then + grid.width() == first)
        };
        for index in 0..runs.count() {
            let run = runs.cells(index);
            let mut pieces = run.clone().map(|at| self.owners[at]).filter(|&owner| owner != 0);
            let first = pieces.next();
            let held = pieces.try_fold(usize::from(first.is_some()), |held, owner| {
                (Some(owner) == first).then_some(held + 1)
            });
            let holder = first.and_then(|owner| Seat::from_number(owner.into()));
            let is_useless = |seat: Seat| {
                board.is_out(seat) || runs.flanks(index).any(|at| self.owners[at] == u8::from(seat))
            };
            let Some(held) = held.filter(|_| !holder.is_some_and(is_useless)) else {
                continue;
            };
            let mut empty = run.filter(|&at| self.owners[at] == 0);
            // Building counts for a little more than spoiling.
            let weight = if holder == Some(board.mover()) { 5 } else { 4 };
            let worth = weight * run_worth(grid.in_a_row(), held);
            empty.clone().for_each(|at| self.worth[at] += worth);
            if let (Some(one), Some(other), None) = (empty.next(), empty.next(), empty.next()) {
                let seats = Seat::all(grid.seat_count());
                for seat in seats.filter(|&seat| holder.is_none_or(|holder| holder == seat)) {
                    let threats = [(one, other), (other, one)].into_iter();
                    self.threats[seat.index()].extend(threats.filter(|it| follows(it.0, it.1)));
                }
            }
        }
        self.threats.iter_mut().for_each(Threats::sort);
    }

    /// Keeps the moves that best meet the rival's forks, and tells whether it has any.
    fn stop_forks(&self, me: Seat, rival: Seat, width: usize, moves: &mut Vec<Cell>) -> bool {
        let (mine, theirs) = (&self.threats[me.index()], &self.threats[rival.index()]);
        let forks: Vec<_> = theirs.forks().collect();
        let spoils_all =
            |cell: Cell| !forks.iter().any(|fork| fork_survives(fork, cell.index(width)));
        // A threat gains time, unless the reply that it forces is itself a fork.
        let gains_time = |cell: Cell| match *mine.made_by(cell.index(width)) {
            [(taken, reply)] => !fork_survives(theirs.made_by(reply), taken),
            _ => false,
        };
        let takes_one = |cell: Cell| theirs.made_by(cell.index(width)).len() > 1;
        !forks.is_empty()
            && (narrow(moves, spoils_all) || narrow(moves, gains_time) || narrow(moves, takes_one))
    }
}
