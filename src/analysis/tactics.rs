//! Counts the wins and blocks that a player could have made, and those that it missed.

use super::BotTurn;
use super::sampling::reseed;
use super::trial::Trial;
use crate::arbiter::{Arbiter, Event};
use crate::bots::Program;
use crate::games::{Rules, with_board_game};
use crate::rules::{Board, BoardGame, Cell};
use crate::search::{GameValue, Searchable, seats_left, verdict_of};

/// The solver's nodes for one turn. On a large board many turns stay unsolved, so after a few of
/// those the rest get a short search.
const LONG_SEARCH: u64 = 100_000;
const SHORT_SEARCH: u64 = 1000;
const MAX_LONG_UNSOLVED: u64 = 5;

/// A kind of move that a player can miss.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tactic {
    /// One that wins at once. Under misère rules, one that leaves the last rival no safe move.
    Win,
    /// With no such move, one that stops the next seat from winning at once. Under misère rules,
    /// one that does not put the player out.
    Block,
}

impl Tactic {
    pub fn name(self) -> &'static str {
        match self {
            Tactic::Win => "win",
            Tactic::Block => "block",
        }
    }

    /// What a move that takes this chance does in `board`, as the end of a sentence.
    fn effect(self, game: &impl BoardGame, board: &Board, cell: Cell) -> &'static str {
        let (variant, next) = (game.variant(), board.next_mover());
        let is_threatened = || game.moves(board).into_iter().any(|it| game.wins(board, it, next));
        match self {
            Tactic::Win if game.wins(board, cell, board.mover()) => "wins",
            Tactic::Win => "leaves its opponent no safe move",
            Tactic::Block if variant.misere => "keeps it in the game",
            Tactic::Block if variant.gravity && !is_threatened() => "gives no win away",
            Tactic::Block => "blocks",
        }
    }
}

/// A turn at which the player missed a tactic.
#[derive(Clone, Debug)]
pub(crate) struct Miss {
    pub tactic: Tactic,
    pub turn: BotTurn,
    pub played: Cell,
    pub better: Cell,
    /// What `better` does, such as "blocks".
    pub effect: &'static str,
}

/// The turns of a player that called for one tactic. The word game has none.
#[derive(Clone, Debug)]
pub(crate) struct Chances {
    pub tactic: Tactic,
    pub count: u64,
    pub missed: u64,
    /// How many were counted because the solver could not tell whether they mattered.
    pub unsolved: u64,
    /// The miss with the fewest moves before it.
    pub example: Option<Miss>,
}

impl Chances {
    /// Counts them in the games of `program`.
    pub fn count(tactic: Tactic, rules: &Rules, program: &Program, trials: &[Trial]) -> Chances {
        let mut chances = Chances::new(tactic);
        trials.iter().for_each(|trial| chances.add(rules, trial));
        chances.reseed_example(rules, program);
        chances
    }

    pub fn new(tactic: Tactic) -> Chances {
        Chances { tactic, count: 0, missed: 0, unsolved: 0, example: None }
    }

    /// Counts the player's turns in one more game.
    pub fn add(&mut self, rules: &Rules, trial: &Trial) {
        with_board_game!(rules, game => self.add_game(game, trial));
    }

    /// Gives the example the seed with which `ttt ask` repeats it, if `program` is a built-in.
    pub fn reseed_example(&mut self, rules: &Rules, program: &Program) {
        let Some(builtin) = program.builtin() else { return };
        self.example = self.example.take().and_then(|miss| {
            let turn =
                with_board_game!(rules, game => reseed(game, builtin, &miss.turn, miss.played));
            Some(Miss { turn: turn??, ..miss })
        });
    }

    fn add_game<G: Searchable>(&mut self, game: &G, trial: &Trial) {
        let mut before = game.empty_board();
        let mut watch = |event: Event<'_, Cell>, after: &_| {
            if let Event::Moved { seat, chosen: &played, .. } = event
                && seat == trial.seat
            {
                self.add_turn(game, &before, played, || trial.turn(before.placed()));
            }
            before.clone_from(after);
        };
        // The game has been verified already.
        _ = Arbiter::new(game.clone()).replay(trial.deal, &trial.record, &mut watch);
    }

    fn add_turn<G: Searchable>(
        &mut self,
        game: &G,
        board: &Board,
        played: Cell,
        turn: impl FnOnce() -> BotTurn,
    ) {
        let right = match (self.tactic, winning_moves(game, board)) {
            (Tactic::Win, wins) => wins,
            (Tactic::Block, wins) if wins.is_empty() => blocking_moves(game, board),
            (Tactic::Block, _) => return,
        };
        let Some(&better) = right.first() else { return };
        let is_taken = right.contains(&played);
        let is_left_out = match self.tactic {
            Tactic::Win => {
                !is_taken && self.solve(game, board, Some(played)) == Some(GameValue::Win)
            }
            // A lost position is left out even if the player blocked, or luck there would earn
            // marks. Several rivals could nearly always win together, but do not play together.
            Tactic::Block => {
                game.seat_count() == 2 && self.solve(game, board, None) == Some(GameValue::Loss)
            }
        };
        if is_left_out {
            return;
        }
        self.count += 1;
        if !is_taken {
            self.missed += 1;
            if self.example.as_ref().is_none_or(|miss| board.placed() < miss.turn.moves.len()) {
                let (tactic, effect) = (self.tactic, self.tactic.effect(game, board, better));
                self.example = Some(Miss { tactic, turn: turn(), played, better, effect });
            }
        }
    }

    fn solve<G: Searchable>(
        &mut self,
        game: &G,
        board: &Board,
        cell: Option<Cell>,
    ) -> Option<GameValue> {
        let nodes = if self.unsolved < MAX_LONG_UNSOLVED { LONG_SEARCH } else { SHORT_SEARCH };
        let value = verdict_of(game, board, cell, nodes);
        self.unsolved += u64::from(value.is_none());
        value
    }
}

pub(super) fn winning_moves(game: &impl BoardGame, board: &Board) -> Vec<Cell> {
    let mut moves = game.moves(board);
    let traps_rival = |cell| {
        let mut after = board.to_owned();
        game.place(&mut after, cell);
        let loses = |reply: &Cell| game.loses(&after, *reply, after.mover());
        !after.is_over() && game.moves(&after).iter().all(loses)
    };
    let is_misere_duel = game.variant().misere && seats_left(board) == 2;
    moves.retain(|&cell| {
        game.wins(board, cell, board.mover()) || is_misere_duel && traps_rival(cell)
    });
    moves
}

/// The moves after which the next seat cannot win at once, if there are others after which it can.
pub(super) fn blocking_moves(game: &impl BoardGame, board: &Board) -> Vec<Cell> {
    let (variant, me, next) = (game.variant(), board.mover(), board.next_mover());
    // Under gravity, a move can hand the next seat a win that was not there before.
    let mut cells = Cell::all(game.width(), game.height());
    if !variant.misere && !variant.gravity && !cells.any(|cell| game.wins(board, cell, next)) {
        return Vec::new();
    }
    let is_safe = |&cell: &Cell| {
        if variant.misere {
            return !game.loses(board, cell, me);
        }
        let mut after = board.to_owned();
        game.place(&mut after, cell);
        !game.moves(&after).into_iter().any(|reply| game.wins(&after, reply, next))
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

    /// How many chances the move counts as, and how many misses.
    fn counted(tactic: Tactic, grid: &Grid, board: &Board, played: Cell) -> [u64; 2] {
        let (mut chances, seat) = (Chances::new(tactic), board.mover());
        let turn = || BotTurn { moves: Vec::new(), seat, seed: 0, opening: 0 };
        chances.add_turn(grid, board, played, turn);
        [chances.count, chances.missed]
    }

    #[test]
    fn wins_and_blocks_follow_the_variant() {
        let names =
            |cells: Vec<Cell>| Vec::from_iter(cells.into_iter().map(String::from)).join(" ");
        let game = |rule: &str, width: u8| {
            let game = serde_json::json!({"width": width, "height": 3, "line": 3, rule: true});
            crate::testing::grid_of(&game).unwrap()
        };
        let after = |grid, moves: &str| {
            crate::testing::board_after(grid, &Vec::from_iter(moves.split(' ')).into())
        };
        // A piece on b3 would let the second seat win on b2.
        let gravity = game("gravity", 5);
        let board = after(&gravity, "c3 a3 c2 c1");
        assert_eq!(names(blocking_moves(&gravity, &board)), "a2 d3 e3");

        let misere = game("misere", 3);
        let board = after(&misere, "a1 a2 b1 b2");
        assert_eq!(names(blocking_moves(&misere, &board)), "c2 a3 b3 c3");
        let board = after(&misere, "a1 a2 b1 b2 a3 b3 c3");
        assert_eq!(names(winning_moves(&misere, &board)), "");
        let board = after(&misere, "a1 a2 b1 b2 a3 b3 c2");
        assert_eq!(names(winning_moves(&misere, &board)), "c3");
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
                        let (wins, misses) =
                            (grid.wins(&board, played, me), can_win && value(played) < 1);
                        let expected = [wins || misses, misses].map(u64::from);
                        assert_eq!(counted(Tactic::Win, &grid, &board, played), expected);
                        let must_block = !can_win && !blocks.is_empty() && !is_lost;
                        let expected =
                            [must_block, must_block && !blocks.contains(&played)].map(u64::from);
                        assert_eq!(counted(Tactic::Block, &grid, &board, played), expected);
                        seen[usize::from(!misses)] += u32::from(can_win && !wins);
                    }
                    grid.place(&mut board, played);
                }
            }
            assert!(seen.iter().all(|&count| count > 0), "{grid:?}: {seen:?}");
        }
    }
}
