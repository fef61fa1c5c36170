//! The `game` table of a grid.

use super::Grid;
use crate::bots::lua::board_api::{self, ScriptedBoard};
use crate::bots::lua::board_tables::fill_moves;
use crate::bots::lua::host::{SetUp, Stack, held};
use crate::rules::{BoardGame, Cell};
use crate::sandbox::vm::{Interrupted, Table};

impl ScriptedBoard for Grid {
    fn install<'a>(&self, set_up: &SetUp<'a, Grid>, game: &Table<'a>) {
        game.set("kind", "grid");
        game.set("in_a_row", self.in_a_row());
        board_api::install(self, set_up, game);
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
