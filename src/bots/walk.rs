//! Plays every line of every opponent against one player, in search of its shortest loss.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use crate::arbiter::Fault;
use crate::rules::{Board, BoardGame, Cell, Seat};

/// On a board with more cells, short lines are all tried before longer ones.
const SMALL_BOARD: usize = 12;

/// How far a walk may go.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Budget {
    /// The first seed. Those after it follow.
    pub seed: u64,
    /// The most seeds that a player who draws random numbers is tried with.
    pub seeds: u64,
    /// For all seeds together.
    pub positions: u64,
    /// For all seeds together.
    pub steps: u64,
    /// No further seed is started once this many steps have been spent.
    pub steps_for_seeds: u64,
}

/// A game that the player lost.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LostLine {
    pub seat: Seat,
    pub seed: u64,
    pub moves: Vec<Cell>,
    /// How the player failed after those moves, if it did.
    pub forfeit: Option<Fault>,
}

impl LostLine {
    /// A forfeit counts as a move.
    pub fn length(&self) -> usize {
        self.moves.len() + usize::from(self.forfeit.is_some())
    }
}

/// What a walk has covered and found.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Coverage {
    pub loss: Option<LostLine>,
    pub positions: u64,
    /// What the player spent.
    pub steps: u64,
    /// With how many seeds every line was followed, to its end or to the length of `loss`.
    pub seeds: u64,
    /// Every line of up to this many moves was followed with the first seed.
    pub depth: usize,
    /// Whether chance could have led the player to moves that were not tried.
    pub has_chance: bool,
    /// Whether the player's slowness ended the walk.
    pub is_out_of_steps: bool,
}

/// What asking a player has taken.
#[derive(Default)]
pub(crate) struct Cost {
    pub steps: u64,
    pub has_chance: bool,
}

/// The player that is walked against.
pub(crate) trait WalkPlayer {
    /// Whether its moves can depend on how a position came about.
    const HAS_MEMORY: bool;

    /// Starts a game.
    fn new_game(&mut self, seat: Seat, seed: u64, cost: &mut Cost) -> Result<(), Fault>;

    /// Its legal answers after `line`. It has been asked at each of its earlier turns in that line,
    /// and since then only in lines that begin in the same way.
    fn answers(
        &mut self,
        board: &Board,
        line: &[Cell],
        cost: &mut Cost,
    ) -> Result<Vec<Cell>, Fault>;
}

pub(crate) fn walk<G: BoardGame, S: WalkPlayer>(
    game: &G,
    subject: &mut S,
    budget: Budget,
) -> Coverage {
    let mut walk = Walk {
        game,
        subject,
        budget,
        coverage: Coverage::default(),
        cost: Cost::default(),
        seat: Seat::FIRST,
        seed: budget.seed,
        board: game.empty_board(),
        line: Vec::new(),
        seen: HashSet::new(),
    };
    while walk.deepen().is_some() {
        walk.coverage.seeds += 1;
        if !walk.cost.has_chance
            || walk.coverage.seeds == budget.seeds
            || walk.cost.steps > budget.steps_for_seeds
        {
            break;
        }
        walk.seed = walk.seed.wrapping_add(1);
    }
    Coverage { steps: walk.cost.steps, has_chance: walk.cost.has_chance, ..walk.coverage }
}

/// Its methods give `None` when the budget has run out.
struct Walk<'a, G, S> {
    game: &'a G,
    subject: &'a mut S,
    budget: Budget,
    coverage: Coverage,
    cost: Cost,
    seat: Seat,
    seed: u64,
    board: Box<Board>,
    line: Vec<Cell>,
    /// The keys of this pass's positions, for a player without memory.
    seen: HashSet<u64>,
}

impl<G: BoardGame, S: WalkPlayer> Walk<'_, G, S> {
    fn deepen(&mut self) -> Option<()> {
        let (cells, seats) = (self.game.width() * self.game.height(), self.game.seat_count());
        let mut depth = if cells <= SMALL_BOARD { cells } else { seats };
        loop {
            for seat in Seat::all(seats) {
                self.seat = seat;
                self.seen.clear();
                match self.subject.new_game(seat, self.seed, &mut self.cost) {
                    Ok(()) => self.visit(depth)?,
                    Err(fault) => self.lose(Some(fault.while_loading())),
                }
            }
            if self.coverage.seeds == 0 {
                self.coverage.depth = depth;
            }
            if depth >= cells || depth + 1 >= self.shortest() {
                return Some(());
            }
            depth += seats;
        }
    }

    /// Follows every line from here, as far as `depth` moves from the start.
    fn visit(&mut self, depth: usize) -> Option<()> {
        let is_out = self.board.is_out(self.seat);
        let Some(mover) = self.board.turn().filter(|_| !is_out) else {
            if is_out || self.board.winner().is_some_and(|winner| winner != self.seat) {
                self.lose(None);
            }
            return Some(());
        };
        if self.line.len() >= depth.min(self.shortest() - 1)
            || !S::HAS_MEMORY && !self.seen.insert(self.game.key(&self.board))
        {
            return Some(());
        }
        if self.coverage.positions >= self.budget.positions {
            return None;
        }
        if self.cost.steps >= self.budget.steps {
            self.coverage.is_out_of_steps = true;
            return None;
        }
        self.coverage.positions += 1;
        let moves = if mover == self.seat {
            self.subject.answers(&self.board, &self.line, &mut self.cost).unwrap_or_else(|fault| {
                self.lose(Some(fault));
                Vec::new()
            })
        } else {
            let moves = self.game.moves(&self.board);
            self.cost.steps += 10 * moves.len() as u64;
            // No loss from here is shorter than a win at once.
            let win = moves.iter().find(|&&cell| self.game.wins(&self.board, cell, mover));
            win.copied().map_or(moves, |cell| vec![cell])
        };
        for cell in moves {
            self.game.place(&mut self.board, cell);
            self.line.push(cell);
            self.visit(depth)?;
            self.line.pop();
            self.game.unplace(&mut self.board, self.line.last().copied());
        }
        Some(())
    }

    fn shortest(&self) -> usize {
        self.coverage.loss.as_ref().map_or(usize::MAX, LostLine::length)
    }

    fn lose(&mut self, forfeit: Option<Fault>) {
        let loss = LostLine { seat: self.seat, seed: self.seed, moves: self.line.clone(), forfeit };
        if loss.length() < self.shortest() {
            self.coverage.loss = Some(loss);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Grid;
    use crate::rules::{Mechanics, seed};

    /// Plays a move that depends on the whole line.
    struct Whimsical(Grid, u64);

    impl Whimsical {
        fn choose(&self, board: &Board, line: &[Cell]) -> Cell {
            let hash =
                line.iter().fold(self.1, |hash, cell| seed::mix(hash ^ cell.index(8) as u64));
            let moves = self.0.moves(board);
            let block =
                |cell: &&Cell| board.rivals(board.mover()).any(|it| self.0.wins(board, **cell, it));
            *moves.iter().find(block).unwrap_or(&moves[hash as usize % moves.len()])
        }

        /// The length of the shortest loss, by trying every line to at most `most` moves.
        fn naive(&self, seat: Seat, board: &Board, line: &[Cell], most: usize) -> Option<usize> {
            let moves = match board.turn() {
                None => return board.winner().filter(|&it| it != seat).map(|_| line.len()),
                Some(_) if line.len() == most => return None,
                Some(mover) if mover == seat => vec![self.choose(board, line)],
                Some(_) => self.0.moves(board),
            };
            let follow = |cell| {
                let mut next = board.to_owned();
                self.0.place(&mut next, cell);
                self.naive(seat, &next, &[line, &[cell]].concat(), most)
            };
            moves.into_iter().filter_map(follow).min()
        }
    }

    impl WalkPlayer for Whimsical {
        const HAS_MEMORY: bool = true;

        fn new_game(&mut self, _: Seat, _: u64, _: &mut Cost) -> Result<(), Fault> {
            Ok(())
        }

        fn answers(
            &mut self,
            board: &Board,
            line: &[Cell],
            _: &mut Cost,
        ) -> Result<Vec<Cell>, Fault> {
            Ok(vec![self.choose(board, line)])
        }
    }

    #[test]
    fn the_loss_is_as_short_as_a_naive_search_finds() {
        let budget =
            Budget { seed: 0, seeds: 1, positions: u64::MAX, steps: u64::MAX, steps_for_seeds: 0 };
        for (width, height, seats, most) in [(3, 3, 2, 9), (4, 4, 2, 7), (3, 3, 3, 9), (7, 2, 2, 7)]
        {
            for whim in 0..5 {
                let grid = Grid::new(width, height, 3, seats).unwrap();
                let mut player = Whimsical(grid.clone(), whim);
                let naive = |seat| player.naive(seat, &grid.empty_board(), &[], most);
                let shortest = Seat::all(seats).filter_map(naive).min();
                let found = walk(&grid, &mut player, budget).loss.map(|loss| loss.length());
                assert_eq!(found.filter(|&length| length <= most), shortest, "{grid:?}");
            }
        }
    }
}
