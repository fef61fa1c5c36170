//! Fills `game`'s tables, and updates them for as long as no bot has changed one.
//!
//! Updating a table that is not watched, or an entry that it lacks, panics.

use std::ffi::c_int;

use super::stack::{caught, direct};
use super::tables::size;
use super::{Interrupted, Pool, Slot, Stack, native};
use crate::rules::Cell;

impl<H> Stack<'_, H> {
    /// Whether all the watched tables must be filled again, as they must at first and once a bot
    /// has changed any. The caller is taken to do so.
    #[inline]
    pub fn take_touched(&mut self) -> bool {
        direct!(self, native::ttt_take_touched()) != 0
    }

    /// Watches a held table of fields, and takes all changes so far for the host's own.
    pub fn watch(&mut self, table: Slot) -> Result<(), Interrupted> {
        caught!(self, native::ttt_watch(table.0))
    }

    /// Makes a held table a watched list of `cells`, whose tables `pool` has in reading order.
    #[inline]
    pub fn fill_cells(
        &mut self,
        list: Slot,
        pool: Pool,
        width: usize,
        cells: &[Cell],
    ) -> Result<(), Interrupted> {
        let (count, width) = (size(cells.len()), size(width));
        caught!(self, native::ttt_fill_cells(list.0, pool.0, cells.as_ptr(), count, width))
    }

    /// Makes a held table a watched list of `rows`, and fills those with `numbers`.
    pub fn fill_grid(
        &mut self,
        grid: Slot,
        rows: Pool,
        width: usize,
        numbers: &[i8],
    ) -> Result<(), Interrupted> {
        let (count, width) = (numbers.len(), size(width));
        caught!(self, native::ttt_fill_grid(grid.0, rows.0, numbers.as_ptr(), count, width))
    }

    /// Makes a held table a watched list of booleans, one for each of the low `count` bits.
    pub fn fill_flags(&mut self, list: Slot, bits: u32, count: usize) -> Result<(), Interrupted> {
        let count = size(count).min(u32::BITS);
        caught!(self, native::ttt_fill_flags(list.0, bits, count))
    }

    /// The length of a watched list.
    #[inline]
    pub fn watched_length(&self, list: Slot) -> usize {
        direct!(self, native::ttt_watched_length(list.0)) as usize
    }

    /// Sets a cell of the watched grid with these rows.
    #[inline]
    pub fn update_grid(&mut self, rows: Pool, cell: Cell, number: i8) {
        direct!(self, native::ttt_update_grid(rows.0, cell.row(), cell.col(), number.into()));
    }

    /// Adds an entry of `pool`, counted from 0, to a watched list.
    #[inline]
    pub fn append_entry(&mut self, list: Slot, pool: Pool, index: usize) {
        direct!(self, native::ttt_append_entry(list.0, pool.0, index));
    }

    /// Takes an entry, counted from 0, out of a watched list.
    #[inline]
    pub fn remove_entry(&mut self, list: Slot, index: usize) {
        direct!(self, native::ttt_remove_entry(list.0, index));
    }

    /// Sets a field of a held table to an entry of `pool`, counted from 0, or to nil.
    #[inline]
    pub fn link_entry(
        &mut self,
        table: Slot,
        name: Slot,
        pool: Pool,
        index: Option<usize>,
    ) -> Result<(), Interrupted> {
        let number =
            index.map_or(-1, |index| c_int::try_from(index).expect("no pool is that large"));
        if direct!(self, native::ttt_link_entry(table.0, name.0, pool.0, number)) != 0 {
            return Ok(());
        }
        self.push_pool_entry(pool, index.unwrap_or_default());
        self.set_held_field(table, name)
    }
}
