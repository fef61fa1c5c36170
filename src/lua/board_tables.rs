//! Keeps the tables of a board's `game` right: `board`, `moves`, `history` and the rest.
//!
//! They are made once, with the VM. Before each move they are filled again if the bot has changed
//! any, and else updated where the latest moves call for it. So a bot may keep them or wreck them,
//! and a move makes no garbage. A VM must be shown a game's positions in order.

use std::mem;

use super::host::{Host, Stack, fill_out, held, set_field};
use super::vm::{Interrupted, Pool, Slot};
use crate::games::{BoardGame, Grid, Ultimate};
use crate::rules::{Cell, Seat};

/// Ultimate's `boards` and its rows, and the nine values of `active`.
pub(super) const BOARDS: Slot = held::own_slot(0);
pub(super) const BOARDS_ROWS: Pool = held::own_pool(0);
pub(super) const ACTIVES: Pool = held::own_pool(1);
pub(super) const BOARDS_NAME: Slot = held::own_slot(1);
pub(super) const ACTIVE_NAME: Slot = held::own_slot(2);

/// The part of the work that differs from game to game. It includes `moves`.
pub(super) trait Shown: BoardGame + Clone {
    fn fill(stack: &mut Stack<'_, Self>) -> Result<(), Interrupted>;

    /// `news` are the moves since the tables were last right.
    fn update(stack: &mut Stack<'_, Self>, news: &[Cell]) -> Result<(), Interrupted>;
}

/// Shows the empty board.
pub(super) fn prepare<G: Shown>(stack: &mut Stack<'_, G>) -> Result<(), Interrupted> {
    let host = stack.host();
    host.game.reset(&mut host.state);
    host.out = 0;
    fill(stack, &[])
}

#[inline(always)]
pub(super) fn refresh<G: Shown>(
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
fn fill<G: Shown>(stack: &mut Stack<'_, G>, history: &[Cell]) -> Result<(), Interrupted> {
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

#[inline]
fn link_last<G: Shown>(stack: &mut Stack<'_, G>, history: &[Cell]) -> Result<(), Interrupted> {
    let width = stack.host().game.width();
    let last = history.last().map(|last| last.index(width));
    stack.link_entry(held::GAME, held::LAST_NAME, held::CELLS, last)
}

#[inline]
fn fill_moves<G: Shown>(stack: &mut Stack<'_, G>) -> Result<(), Interrupted> {
    let width = stack.host().game.width();
    let host = stack.host();
    let mut moves = mem::take(&mut host.cells);
    host.game.moves_into(&host.state, &mut moves);
    stack.fill_cells(held::MOVES, held::CELLS, width, &moves)?;
    stack.host().cells = moves;
    Ok(())
}

impl Shown for Grid {
    fn fill(stack: &mut Stack<'_, Grid>) -> Result<(), Interrupted> {
        fill_moves(stack)
    }

    #[inline]
    fn update(stack: &mut Stack<'_, Grid>, news: &[Cell]) -> Result<(), Interrupted> {
        for (done, &cell) in news.iter().enumerate() {
            let host = stack.host();
            let still_listed = news[done + 1..].iter().filter(|&&later| later < cell).count();
            let index = host.game.empty_before(&host.state, cell) + still_listed;
            stack.remove_entry(held::MOVES, index);
        }
        Ok(())
    }
}

impl Shown for Ultimate {
    fn fill(stack: &mut Stack<'_, Ultimate>) -> Result<(), Interrupted> {
        let states: [i8; 9] =
            std::array::from_fn(|at| small_board(stack.host(), Cell::at(at / 3, at % 3)));
        stack.fill_grid(BOARDS, BOARDS_ROWS, 3, &states)?;
        set_field(stack, BOARDS_NAME, BOARDS)?;
        Ultimate::update(stack, &[])
    }

    #[inline]
    fn update(stack: &mut Stack<'_, Ultimate>, news: &[Cell]) -> Result<(), Interrupted> {
        for cell in news {
            let small = Cell::at(cell.row() / 3, cell.col() / 3);
            let state = small_board(stack.host(), small);
            if state != 0 {
                stack.update_grid(BOARDS_ROWS, small, state);
            }
        }
        fill_moves(stack)?;
        let host = stack.host();
        let active = host.game.active(&host.state).map(|(row, col)| row * 3 + col);
        stack.link_entry(held::GAME, ACTIVE_NAME, ACTIVES, active)
    }
}

/// An entry of `game.boards`.
#[inline]
fn small_board(host: &Host<Ultimate>, small: Cell) -> i8 {
    result_number(host.game.small_board(&host.state, small.row(), small.col())).unwrap_or(0) as i8
}

/// A result as Lua sees it: nil while open, -1 for a draw, else the seat.
#[inline]
pub(super) fn result_number(result: Option<Option<Seat>>) -> Option<i64> {
    result.map(|winner| winner.map_or(-1, |seat| seat.number() as i64))
}
