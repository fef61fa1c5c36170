//! What a host function can do with tables, userdata and the values that the host holds.

use std::ffi::{CStr, c_int, c_uint};
use std::slice;

use mlua::ffi;

use super::layout::{Userdata, tag};
use super::stack::{caught, direct};
use super::{Interrupted, Kind, Pool, Slot, Stack, native};
use crate::rules::Cell;

/// A length as C takes it.
#[inline]
pub(super) fn size(length: usize) -> c_uint {
    assert!(length < 1 << 24);
    length as c_uint
}

impl<H> Stack<'_, H> {
    #[inline]
    pub fn push_held(&mut self, slot: Slot) {
        if let Some(running) = self.running() {
            running.push_held(slot);
        }
    }

    /// Pops a value into a slot.
    pub fn hold(&mut self, slot: Slot) {
        direct!(self, native::ttt_hold(slot.0));
    }

    /// Whether a value is the table in this slot.
    #[inline]
    pub fn is_held(&self, index: c_int, table: Slot) -> bool {
        self.running().is_some_and(|running| {
            running.value(index).and_then(|it| it.object(tag::TABLE))
                == Some(running.held_table(table))
        })
    }

    /// Pops a value into a field of a held table, whose name is held too.
    pub fn set_held_field(&mut self, table: Slot, name: Slot) -> Result<(), Interrupted> {
        caught!(self, native::ttt_set_held_field(table.0, name.0))
    }

    /// Pushes an entry of a pool, counted from 0.
    #[inline]
    pub fn push_pool_entry(&mut self, pool: Pool, index: usize) {
        if let Some(running) = self.running() {
            running.push_pool_entry(pool, index);
        }
    }

    pub fn push_global(&mut self, name: &CStr) -> Result<(), Interrupted> {
        self.require(0, 1);
        caught!(self, ffi::lua_getglobal(name.as_ptr())).map(drop)
    }

    /// Pushes `table[name]`, as Lua code would read it.
    pub fn push_field(&mut self, table: c_int, name: &CStr) -> Result<(), Interrupted> {
        self.require_value(table, 1);
        caught!(self, ffi::lua_getfield(table, name.as_ptr())).map(drop)
    }

    /// Pushes `table[number]`, as Lua code would read it.
    pub fn push_entry(&mut self, table: c_int, number: i64) -> Result<(), Interrupted> {
        self.require_value(table, 1);
        caught!(self, ffi::lua_geti(table, number)).map(drop)
    }

    /// Replaces the key on top with its value in `table`.
    pub fn look_up(&mut self, table: c_int) -> Result<(), Interrupted> {
        self.require_value(table, 0);
        caught!(self, ffi::lua_gettable(table)).map(drop)
    }

    /// Panics unless the value is a table, and the stack has `values` and `room` for more.
    #[inline]
    fn require_table(&self, index: c_int, values: c_int, room: c_int) {
        assert!(self.kind(index) == Kind::Table || self.state().is_none());
        self.require(values, room);
    }

    /// Whether a table has no entry of any kind.
    pub fn is_empty_table(&mut self, table: c_int) -> Result<bool, Interrupted> {
        self.push_nil();
        self.require_table(table, 1, 1);
        let has_entry = caught!(self, ffi::lua_next(table))? != 0;
        self.pop(2 * c_int::from(has_entry));
        Ok(!has_entry)
    }

    /// Pushes an empty table with room for a list of this length.
    pub fn push_table(&mut self, length: usize) -> Result<(), Interrupted> {
        self.require(0, 1);
        let length = size(length).cast_signed();
        caught!(self, ffi::lua_createtable(length, 0))
    }

    /// Pops a value into a list, at an index counted from 0.
    #[inline]
    pub fn set_entry(&mut self, list: c_int, index: usize) -> Result<(), Interrupted> {
        self.require_table(list, 1, 0);
        if direct!(self, native::ttt_set_entry(list, index)) != 0 {
            return Ok(());
        }
        let number = i64::from(size(index)) + 1;
        caught!(self, ffi::lua_rawseti(list, number))
    }

    /// Pops a value, then its key, into a table.
    pub fn set_pair(&mut self, table: c_int) -> Result<(), Interrupted> {
        self.require_table(table, 2, 0);
        caught!(self, ffi::lua_rawset(table))
    }

    /// Two fields of a table, whose names are held, if both are plain integers.
    #[inline(always)]
    pub fn integer_fields(&self, table: c_int, [first, second]: [Slot; 2]) -> Option<[i64; 2]> {
        let running = self.running()?;
        let table = running.value(table)?.object(tag::TABLE)?;
        // SAFETY: the table is on the stack.
        let (first, second) =
            unsafe { (*running.field(table, first)?, *running.field(table, second)?) };
        (first.tag == tag::INTEGER && second.tag == tag::INTEGER)
            .then_some([first.bits.cast_signed(), second.bits.cast_signed()])
    }

    /// Pushes a new list of `cells`, whose tables `pool` has in reading order.
    #[inline]
    pub fn push_cells(
        &mut self,
        pool: Pool,
        width: usize,
        cells: &[Cell],
    ) -> Result<(), Interrupted> {
        let (count, width) = (size(cells.len()), size(width));
        caught!(self, native::ttt_push_cells(pool.0, cells.as_ptr(), count, width))
    }

    /// Pushes a userdata of this many words with a held metatable, and has `fill` write them.
    /// `fill` also gets the words of the userdata of that kind at `model`, if there is one.
    pub fn push_userdata(
        &mut self,
        metatable: Slot,
        length: usize,
        model: c_int,
        fill: impl FnOnce(&H, &[u64], &mut [u64]),
    ) -> Result<(), Interrupted> {
        self.require(0, 1);
        let bytes = size(length) as usize * size_of::<u64>();
        let start = caught!(self, ffi::lua_newuserdatauv(bytes, 0))?;
        // SAFETY: Lua aligns a userdata for any number, and every byte of the heap is initialised.
        // With no metatable yet, it is not the model.
        let words = unsafe { slice::from_raw_parts_mut(start.cast(), length) };
        match self.host_and_userdata(model, metatable) {
            Some((host, model)) => fill(host, model, words),
            None => fill(self.host(), &[], words),
        }
        self.push_held(metatable);
        self.require_table(-1, 2, 0);
        caught!(self, ffi::lua_setmetatable(-2)).map(drop)
    }

    /// The host data beside the words of a userdata, if the value is one with this metatable.
    #[inline(always)]
    pub fn host_and_userdata(
        &mut self,
        index: c_int,
        metatable: Slot,
    ) -> Option<(&mut H, &mut [u64])> {
        let running = self.running()?;
        let data: *mut Userdata = running.value(index)?.object(tag::USERDATA)?;
        // SAFETY: only `push_userdata` gives one that metatable, and the value stays on the stack.
        let words = unsafe {
            let (start, length) = (&raw mut (*data).words, (*data).bytes / size_of::<u64>());
            ((*data).metatable == running.held_table(metatable))
                .then(|| slice::from_raw_parts_mut(start.cast(), length))?
        };
        Some((self.host(), words))
    }
}
