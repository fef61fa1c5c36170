//! Fills `game`'s tables, and mends them for as long as no bot has changed one.

use std::ffi::{c_int, c_uint};

use super::stack::api;
use super::{Slot, Stack, native};
use crate::rules::Cell;

impl<H> Stack<'_, H> {
    /// Whether all the watched tables must be filled again, as they must at first and once a bot
    /// has changed any. The caller is taken to do so.
    #[inline]
    pub fn take_touched(&mut self) -> bool {
        api!(self, native::ttt_take_touched()) != 0
    }

    /// Watches a held table of fields, and takes all changes so far for the host's own.
    pub fn watch(&mut self, table: Slot) {
        api!(self, native::ttt_watch(table.0));
    }

    /// Makes a held table a watched list of `cells`, whose tables `pool` lists in reading order.
    /// They must all be on the board, and no more than it has.
    #[inline]
    pub fn fill_cells(
        &mut self,
        list: Slot,
        pool: Slot,
        width: usize,
        cells: impl FnOnce(&mut H) -> *const [Cell],
    ) {
        let cells = cells(self.host());
        let [count, width] = [cells.len(), width].map(|number| number as c_uint);
        api!(self, native::ttt_fill_cells(list.0, pool.0, cells.cast(), count, width));
    }

    /// Makes a held table a watched list of the held `rows`, and fills those with signed bytes,
    /// of which there must be enough.
    pub fn fill_grid(
        &mut self,
        grid: Slot,
        rows: Slot,
        width: usize,
        numbers: impl FnOnce(&mut H) -> &[u8],
    ) {
        let numbers = numbers(self.host()).as_ptr();
        api!(self, native::ttt_fill_grid(grid.0, rows.0, numbers.cast(), width as c_uint));
    }

    /// Makes a held table a watched list of booleans, one for each of the low `count` bits.
    pub fn fill_flags(&mut self, list: Slot, bits: u32, count: usize) {
        api!(self, native::ttt_fill_flags(list.0, bits, count as c_uint));
    }

    /// The length of a watched list.
    #[inline]
    pub fn watched_length(&self, list: Slot) -> usize {
        api!(self, native::ttt_watched_length(list.0)) as usize
    }

    /// Sets a cell of a watched grid, which must have it.
    #[inline]
    pub fn mend_grid(&mut self, grid: Slot, cell: Cell, number: i8) {
        let [row, col] = [cell.row(), cell.col()].map(|number| number as c_uint);
        api!(self, native::ttt_mend_grid(grid.0, row, col, number.into()));
    }

    /// Adds an entry of `pool`, counted from 0, to a watched list that has room for it.
    #[inline]
    pub fn append_entry(&mut self, list: Slot, pool: Slot, index: usize) {
        api!(self, native::ttt_append_entry(list.0, pool.0, index as c_uint));
    }

    /// Takes an entry that it has, counted from 0, out of a watched list.
    #[inline]
    pub fn remove_entry(&mut self, list: Slot, index: usize) {
        api!(self, native::ttt_remove_entry(list.0, index as c_uint));
    }

    /// Sets a field of a held table to an entry of `pool`, counted from 0, or to nil.
    #[inline]
    pub fn link_entry(&mut self, table: Slot, name: Slot, pool: Slot, index: Option<usize>) {
        let index = index.map_or(-1, |index| index as c_int);
        api!(self, native::ttt_link_entry(table.0, name.0, pool.0, index));
    }
}
