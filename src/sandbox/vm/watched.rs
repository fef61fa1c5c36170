//! Fills `game`'s tables, and updates them for as long as no bot has changed one.
//!
//! Updating a table that is not watched, or an entry that it lacks, panics.

use std::ptr;

use super::layout::{RawTable, Tagged, tag};
use super::running::{Running, misuse, require};
use super::stack::caught;
use super::tables::size;
use super::{Interrupted, Pool, Slot, Stack, native};
use crate::rules::Cell;

/// A watched list. It holds only numbers and the tables of pools, so the collector need not be
/// told of a change.
struct List(*mut RawTable);

impl List {
    #[inline(always)]
    fn held(running: Running<'_>, slot: Slot) -> List {
        List(running.held_table(slot)).checked()
    }

    #[inline(always)]
    fn in_pool(running: Running<'_>, pool: Pool, index: usize) -> List {
        List(running.pool(pool)[index].object(tag::TABLE).unwrap_or_else(|| misuse())).checked()
    }

    #[inline(always)]
    fn checked(self) -> List {
        // SAFETY: it is a live table.
        require(unsafe { (*self.0).watched } != 0);
        self
    }

    #[inline(always)]
    fn length(&self) -> usize {
        // SAFETY: it is a live table.
        unsafe { (*self.0).watched as usize - 1 }
    }

    /// Changes its length within its room, and gives its first entry. The caller sets any new ones.
    #[inline(always)]
    fn resize(&self, length: usize) -> *mut Tagged {
        // SAFETY: both lengths are within its room.
        unsafe {
            let array = (*self.0).array;
            require(length <= (*self.0).room as usize);
            (length..self.length()).for_each(|index| Tagged::EMPTY.store(array.add(index)));
            (*self.0).watched = length as u32 + 1;
            array
        }
    }

    /// The place of an entry that it has.
    #[inline(always)]
    fn entry(&self, index: usize) -> *mut Tagged {
        require(index < self.length());
        // SAFETY: its length is within its room.
        unsafe { (*self.0).array.add(index) }
    }
}

impl<H> Stack<'_, H> {
    /// Whether all the watched tables must be filled again, as they must at first and once a bot
    /// has changed any. The caller is taken to do so.
    #[inline]
    pub fn take_touched(&mut self) -> bool {
        self.running().is_some_and(Running::take_touched)
    }

    /// Watches a held table of fields, and takes all changes so far for the host's own.
    pub fn watch(&mut self, table: Slot) -> Result<(), Interrupted> {
        caught!(self, native::ttt_watch(table.0))
    }

    /// Makes a held table a watched list of `cells`, whose tables `pool` has in reading order.
    #[inline(always)]
    pub fn fill_cells(
        &mut self,
        list: Slot,
        pool: Pool,
        width: usize,
        cells: &[Cell],
    ) -> Result<(), Interrupted> {
        let running = self.running().ok_or(Interrupted(()))?;
        // SAFETY: it is a live table.
        if unsafe { (*running.held_table(list)).watched } == 0 {
            let (count, width) = (size(cells.len()), size(width));
            return caught!(
                self,
                native::ttt_fill_cells(list.0, pool.0, cells.as_ptr(), count, width)
            );
        }
        let (tables, array) = (running.pool(pool), List::held(running, list).resize(cells.len()));
        for (index, cell) in cells.iter().enumerate() {
            let table = Tagged { tag: tag::TABLE, ..tables[cell.index(width)] };
            // SAFETY: the list has just been given this length.
            unsafe { table.store(array.add(index)) };
        }
        Ok(())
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
        self.running().map_or(0, |running| List::held(running, list).length())
    }

    /// Sets a cell of the watched grid with these rows.
    #[inline]
    pub fn update_grid(&mut self, rows: Pool, cell: Cell, number: i8) {
        let Some(running) = self.running() else { return };
        let entry = List::in_pool(running, rows, cell.row()).entry(cell.col());
        // SAFETY: it is an entry of a watched list.
        unsafe { Tagged::integer(number.into()).store(entry) }
    }

    /// Adds an entry of `pool`, counted from 0, to a watched list.
    #[inline]
    pub fn append_entry(&mut self, list: Slot, pool: Pool, index: usize) {
        let Some(running) = self.running() else { return };
        let (list, table) = (List::held(running, list), running.pool(pool)[index]);
        let length = list.length();
        // SAFETY: it is the new entry of a watched list.
        unsafe { table.store(list.resize(length + 1).add(length)) }
    }

    /// Takes an entry, counted from 0, out of a watched list.
    #[inline]
    pub fn remove_entry(&mut self, list: Slot, index: usize) {
        let Some(running) = self.running() else { return };
        let list = List::held(running, list);
        let (gap, length) = (list.entry(index), list.length() - 1);
        // SAFETY: this many entries follow the gap.
        unsafe { ptr::copy(gap.add(1), gap, length - index) };
        list.resize(length);
    }

    /// Sets a field of a held table to an entry of `pool`, counted from 0, or to nil.
    #[inline(always)]
    pub fn link_entry(
        &mut self,
        table: Slot,
        name: Slot,
        pool: Pool,
        index: Option<usize>,
    ) -> Result<(), Interrupted> {
        let running = self.running().ok_or(Interrupted(()))?;
        let value = index.map_or(Tagged::NIL, |index| running.pool(pool)[index]);
        // SAFETY: the table is held, and the collector need not be told of a pool's entry.
        match (unsafe { running.field(running.held_table(table), name) }, index) {
            // SAFETY: the same.
            (Some(field), _) => unsafe { value.store(field) },
            // The collector has dropped the field while it was nil.
            (None, Some(index)) => {
                running.push_pool_entry(pool, index);
                self.set_held_field(table, name)?;
            }
            (None, None) => {}
        }
        Ok(())
    }
}
