//! Counts the wins and blocks that a player had before it, and those that it missed.

use super::Spot;
use super::sampling::repeating;
use super::trial::Trial;
use crate::arbiter::{Arbiter, Event};
use crate::bots::builtin::Builtin;
use crate::games::{Rules, with_board_game};
use crate::rules::{Board, BoardGame, Cell};
use crate::search::{GameValue, Searchable, verdict_of};

/// The solver's nodes for a move that looks like a miss. Only a weak player on a large board
/// leaves many positions unsolved, so after a few of those the rest get a short search.
const LONG_SEARCH: u64 = 100_000;
const SHORT_SEARCH: u64 = 1000;
const LONG_SEARCHES_UNSOLVED: u32 = 5;

/// A turn at which the player overlooked something.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Miss {
    pub spot: Spot,
    pub played: Cell,
    pub better: Cell,
}

/// The turns at which one kind of move was called for. A turn is left out if the player passed
/// that move over and lost nothing by it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Chances {
    pub count: u64,
    pub missed: u64,
    /// The miss with the fewest moves before it.
    pub example: Option<Miss>,
}

/// How sharp a player was in its trial games. The word game has nothing to count.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tactics {
    /// Turns at which it could win at once.
    pub wins: Chances,
    /// Other turns, at which the next seat threatened to win and could be stopped.
    pub blocks: Chances,
    /// How many positions the solver could not settle.
    unsolved: u32,
}

impl Tactics {
    /// Counts the entrant's turns in one more game.
    pub fn add(&mut self, rules: &Rules, trial: &Trial) {
        with_board_game!(rules, game => self.review(game, trial));
    }

    /// Gives the examples the seeds with which `ttt ask` repeats them, if the player was `builtin`.
    pub fn reseed_for(&mut self, rules: &Rules, builtin: &Builtin) {
        for chances in [&mut self.wins, &mut self.blocks] {
            chances.example = chances.example.take().and_then(|miss| {
                let spot = with_board_game!(rules, game => repeating(game, builtin, &miss.spot, miss.played));
                Some(Miss { spot: spot??, ..miss })
            });
        }
    }

    fn review<G: Searchable>(&mut self, game: &G, trial: &Trial) {
        let mut before = game.empty_board();
        let mut watch = |event: Event<'_, Cell>, after: &_| {
            if let Event::Moved { seat, chosen: &played, .. } = event
                && seat == trial.seat
            {
                self.note(game, &before, played, || trial.spot(before.placed()));
            }
            before.clone_from(after);
        };
        // The game has been verified already.
        _ = Arbiter::new(game.clone()).replay(trial.deal, &trial.record, &mut watch);
    }

    fn note<G: Searchable>(
        &mut self,
        game: &G,
        board: &Board,
        played: Cell,
        spot: impl FnOnce() -> Spot,
    ) {
        let wins = winning_moves(game, board);
        let can_win = !wins.is_empty();
        let right = if can_win { wins } else { blocking_moves(game, board) };
        let Some(&better) = right.first() else { return };
        let is_taken = right.contains(&played);
        let loses_nothing = match can_win {
            _ if is_taken => false,
            true => self.verdict(game, board, Some(played)) == Some(GameValue::Win),
            // More rivals could nearly always win together, but they do not play together.
            false => {
                game.seat_count() == 2 && self.verdict(game, board, None) == Some(GameValue::Loss)
            }
        };
        if loses_nothing {
            return;
        }
        let chances = if can_win { &mut self.wins } else { &mut self.blocks };
        chances.count += 1;
        if !is_taken {
            chances.missed += 1;
            if chances.example.as_ref().is_none_or(|miss| board.placed() < miss.spot.moves.len()) {
                chances.example = Some(Miss { spot: spot(), played, better });
            }
        }
    }

    fn verdict<G: Searchable>(
        &mut self,
        game: &G,
        board: &Board,
        cell: Option<Cell>,
    ) -> Option<GameValue> {
        let nodes = if self.unsolved < LONG_SEARCHES_UNSOLVED { LONG_SEARCH } else { SHORT_SEARCH };
        let verdict = verdict_of(game, board, cell, nodes);
        self.unsolved += u32::from(verdict.is_none());
        verdict
    }
}

fn winning_moves(game: &impl BoardGame, board: &Board) -> Vec<Cell> {
    let mut moves = game.moves(board);
    moves.retain(|&cell| game.wins(board, cell, board.mover()));
    moves
}

/// The moves after which the next seat cannot win at once, if there are others after which it can.
pub(super) fn blocking_moves(game: &impl BoardGame, board: &Board) -> Vec<Cell> {
    let Some(next) = board.rivals(board.mover()).next() else { return Vec::new() };
    let cells = Cell::all(game.width(), game.height());
    let threats: Vec<_> = cells.filter(|&cell| game.wins(board, cell, next)).collect();
    if threats.is_empty() {
        return Vec::new();
    }
    let is_safe = |&cell: &Cell| {
        let mut after = board.to_owned();
        game.place(&mut after, cell);
        let stands =
            |&threat: &Cell| game.check(&after, threat).is_ok() && game.wins(&after, threat, next);
        !threats.iter().any(stands) && winning_moves(game, &after).is_empty()
    };
    let (safe, fatal): (Vec<_>, Vec<_>) = game.moves(board).into_iter().partition(is_safe);
    if fatal.is_empty() { Vec::new() } else { safe }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Grid;
    use crate::rules::{Mechanics, Rng, Seat};

    /// 1, 0 or -1 for `me` after `cell`, if all the other seats play against it. Among three, each
    /// seat takes its own win, and else stops the next seat's.
    fn naive(grid: &Grid, board: &Board, cell: Cell, me: Seat) -> i8 {
        let mut after = board.to_owned();
        grid.place(&mut after, cell);
        let Some(mover) = after.turn() else {
            return after.winner().map_or(0, |winner| if winner == me { 1 } else { -1 });
        };
        let mut moves = grid.moves(&after);
        if grid.seat_count() > 2 {
            let wins_of = |seat| {
                Vec::from_iter(moves.iter().copied().filter(|&it| grid.wins(&after, it, seat)))
            };
            let urgent = [mover, after.rivals(mover).next().unwrap()].map(wins_of);
            moves = urgent.into_iter().find(|wins| !wins.is_empty()).unwrap_or(moves);
        }
        let values = moves.into_iter().map(|cell| naive(grid, &after, cell, me));
        if mover == me { values.max() } else { values.min() }.unwrap()
    }

    fn misses(grid: &Grid, board: &Board, played: Cell) -> [u64; 2] {
        let (mut tactics, seat) = (Tactics::default(), board.mover());
        tactics.note(grid, board, played, || Spot { moves: Vec::new(), seat, seed: 0, opening: 0 });
        [tactics.wins.missed, tactics.blocks.missed]
    }

    #[test]
    fn a_miss_is_a_move_that_a_naive_search_finds_worse() {
        let mut rng = Rng::new(5);
        for (width, height, seats) in [(3, 3, 2), (4, 3, 2), (4, 4, 3)] {
            let grid = Grid::new(width, height, 3, seats).unwrap();
            // How often a win at once was passed over: with a loss, and with none.
            let mut seen = [0, 0];
            for _ in 0..300 {
                let mut board = grid.empty_board();
                while let Some(me) = board.turn() {
                    let moves = grid.moves(&board);
                    let played = moves[rng.below(moves.len())];
                    if moves.len() <= 6 {
                        let value = |cell: Cell| naive(&grid, &board, cell, me);
                        let can_win = moves.iter().any(|&cell| grid.wins(&board, cell, me));
                        let blocks = blocking_moves(&grid, &board);
                        let is_lost = seats == 2 && moves.iter().all(|&cell| value(cell) < 0);
                        let no_block = !blocks.is_empty() && !blocks.contains(&played);
                        let expected =
                            [can_win && value(played) < 1, !can_win && no_block && !is_lost];
                        assert_eq!(misses(&grid, &board, played), expected.map(u64::from));
                        seen[usize::from(!expected[0])] +=
                            u32::from(can_win && !grid.wins(&board, played, me));
                    }
                    grid.place(&mut board, played);
                }
            }
            assert!(seen.iter().all(|&count| count > 0), "{grid:?}: {seen:?}");
        }
    }
}
