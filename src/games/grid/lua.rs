//! The `game` table of a grid.

use super::Grid;
use crate::bots::lua::board_api::{self, ScriptedBoard};
use crate::bots::lua::board_tables::fill_moves;
use crate::bots::lua::host::{SetUp, Stack, held};
use crate::bots::lua::position::scan_steps;
use crate::rules::{Board, BoardGame, Cell, Mechanics, Rng, Seat};
use crate::sandbox::vm::{Interrupted, Table};

impl ScriptedBoard for Grid {
    const KIND: &str = "grid";

    fn install<'a>(&self, set_up: &SetUp<'a, Grid>, game: &Table<'a>) {
        game.set("in_a_row", self.in_a_row());
        board_api::install(self, set_up, game);
    }

    fn play_out(
        &self,
        board: &mut Board,
        cells: &mut Vec<Cell>,
        rng: &mut Rng,
    ) -> (Option<Seat>, u64) {
        let placed = board.placed();
        // Under gravity each move is looked for; otherwise all are listed once.
        let (listing, finding) = match self.variant().gravity {
            true => (0, 2 + scan_steps(self)),
            false => (scan_steps(self) + self.legal_count(board) as u64 / 4, 0),
        };
        self.play_at_random(board, cells, rng);
        let moves = (board.placed() - placed) as u64;
        (board.winner(), listing + moves * (3 + finding + self.run_test_steps()))
    }

    #[inline]
    fn update(stack: &mut Stack<'_, Grid>, news: &[Cell]) -> Result<(), Interrupted> {
        if stack.host().game.variant().gravity {
            return fill_moves(stack);
        }
        for (done, &cell) in news.iter().enumerate() {
            let host = stack.host();
            let still_listed = news[done + 1..].iter().filter(|&&later| later < cell).count();
            let index = host.game.legal_before(&host.state, cell) + still_listed;
            stack.remove_entry(held::MOVES, index);
        }
        Ok(())
    }
}
