//! Keeps the tables of a board's `game` right: `board`, `moves`, `history` and the rest.
//!
//! They are made once, with the VM. Before each move they are filled again if the bot has changed
//! any, and else updated where the latest moves call for it. So a bot may keep them or modify them,
//! and a move makes no garbage. A VM must be shown a game's positions in order.

use std::mem;

use super::board_api::ScriptedBoard;
use super::host::{Stack, fill_out, held, set_field};
use crate::rules::{Cell, Seat};
use crate::sandbox::vm::Interrupted;

/// Shows the empty board.
pub(crate) fn prepare<G: ScriptedBoard>(stack: &mut Stack<'_, G>) -> Result<(), Interrupted> {
    let host = stack.host();
    host.game.reset(&mut host.state);
    host.out = 0;
    fill(stack, &[])
}

#[inline(always)]
pub(crate) fn refresh<G: ScriptedBoard>(
    stack: &mut Stack<'_, G>,
    history: &[Cell],
) -> Result<(), Interrupted> {
    if stack.take_touched() {
        return fill(stack, history);
    }
    let news = &history[stack.watched_length(held::HISTORY)..];
    let width = stack.host().game.width();
    for &cell in news {
        let host = stack.host();
        let owner = host.game.owner(&host.state, cell).map_or(0, |seat| seat.number() as i8);
        stack.update_grid(held::BOARD_ROWS, cell, owner);
        stack.append_entry(held::HISTORY, held::CELLS, cell.index(width));
    }
    if stack.host().out != 0 {
        fill_out(stack)?;
    }
    link_last(stack, history)?;
    G::update(stack, news)
}

#[inline(never)]
fn fill<G: ScriptedBoard>(stack: &mut Stack<'_, G>, history: &[Cell]) -> Result<(), Interrupted> {
    let width = stack.host().game.width();
    let host = stack.host();
    let mut owners = mem::take(&mut host.numbers);
    owners.resize(width * host.game.height(), 0);
    host.game.owners_into(&host.state, bytemuck::cast_slice_mut(&mut owners));
    stack.fill_grid(held::BOARD, held::BOARD_ROWS, width, &owners)?;
    stack.host().numbers = owners;
    stack.fill_cells(held::HISTORY, held::CELLS, width, history)?;
    fill_out(stack)?;
    set_field(stack, held::BOARD_NAME, held::BOARD)?;
    set_field(stack, held::MOVES_NAME, held::MOVES)?;
    set_field(stack, held::HISTORY_NAME, held::HISTORY)?;
    set_field(stack, held::OUT_NAME, held::OUT)?;
    link_last(stack, history)?;
    G::fill(stack)?;
    stack.watch(held::GAME)
}

#[inline(always)]
fn link_last<G: ScriptedBoard>(
    stack: &mut Stack<'_, G>,
    history: &[Cell],
) -> Result<(), Interrupted> {
    let width = stack.host().game.width();
    let last = history.last().map(|last| last.index(width));
    stack.link_entry(held::GAME, held::LAST_NAME, held::CELLS, last)
}

#[inline(always)]
pub(crate) fn fill_moves<G: ScriptedBoard>(stack: &mut Stack<'_, G>) -> Result<(), Interrupted> {
    let width = stack.host().game.width();
    let host = stack.host();
    let mut moves = mem::take(&mut host.cells);
    host.game.moves_into(&host.state, &mut moves);
    stack.fill_cells(held::MOVES, held::CELLS, width, &moves)?;
    stack.host().cells = moves;
    Ok(())
}

/// A result as Lua sees it: nil while open, -1 for a draw, else the seat.
#[inline]
pub(crate) fn result_number(result: Option<Option<Seat>>) -> Option<i64> {
    result.map(|winner| winner.map_or(-1, |seat| seat.number() as i64))
}
