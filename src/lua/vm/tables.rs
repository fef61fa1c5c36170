//! What a host function can do with tables, userdata and the values that the host holds.

use std::ffi::{CStr, c_int, c_uint};
use std::{ptr, slice};

use mlua::ffi;

use super::stack::api;
use super::{Slot, Stack, native};
use crate::rules::Cell;

impl<H> Stack<'_, H> {
    #[inline]
    pub fn push_held(&mut self, slot: Slot) {
        api!(self, native::ttt_push_held(slot.0));
    }

    /// Pops a value into a slot.
    pub fn hold(&mut self, slot: Slot) {
        api!(self, native::ttt_hold(slot.0));
    }

    /// Pops a value into a field of a held table, whose name is held too.
    #[inline]
    pub fn set_held_field(&mut self, table: Slot, name: Slot) {
        api!(self, native::ttt_set_held_field(table.0, name.0));
    }

    /// Pushes an entry of a held list, counted from 0.
    #[inline]
    pub fn push_held_entry(&mut self, list: Slot, index: usize) {
        api!(self, native::ttt_push_held_entry(list.0, index as c_uint));
    }

    pub fn push_global(&mut self, name: &CStr) {
        api!(self, ffi::lua_getglobal(name.as_ptr()));
    }

    /// Pushes `table[name]`, as Lua code would read it.
    pub fn push_field(&mut self, table: c_int, name: &CStr) {
        api!(self, ffi::lua_getfield(table, name.as_ptr()));
    }

    /// Pushes `table[number]`, as Lua code would read it.
    pub fn push_entry(&mut self, table: c_int, number: i64) {
        api!(self, ffi::lua_geti(table, number));
    }

    /// Replaces the key on top with its value in `table`.
    pub fn look_up(&mut self, table: c_int) {
        api!(self, ffi::lua_gettable(table));
    }

    /// Whether a table has no entry of any kind.
    pub fn is_empty_table(&mut self, table: c_int) -> bool {
        self.push_nil();
        let has_entry = api!(self, ffi::lua_next(table)) != 0;
        self.pop(2 * c_int::from(has_entry));
        !has_entry
    }

    /// Pushes an empty table with room for a list of this length.
    pub fn push_table(&mut self, length: usize) {
        api!(self, ffi::lua_createtable(length as c_int, 0));
    }

    /// Pops a value into a list, at an index counted from 0.
    pub fn set_entry(&mut self, list: c_int, index: usize) {
        api!(self, ffi::lua_rawseti(list, index as i64 + 1));
    }

    /// Pops a value, then its key, into a table.
    pub fn set_pair(&mut self, table: c_int) {
        api!(self, ffi::lua_rawset(table));
    }

    /// Two fields of a table, if both are plain integers.
    #[inline]
    pub fn integer_fields(&self, table: c_int, [first, second]: [Slot; 2]) -> Option<[i64; 2]> {
        let mut pair = [0; 2];
        (api!(self, native::ttt_read_pair(table, first.0, second.0, &raw mut pair)) != 0)
            .then_some(pair)
    }

    /// Pushes a new list of `cells`, whose tables `pool` lists in reading order. They must all be
    /// on the board.
    #[inline]
    pub fn push_cells(&mut self, pool: Slot, width: usize, cells: impl FnOnce(&H) -> &[Cell]) {
        let cells = ptr::from_ref(cells(self.host()));
        api!(
            self,
            native::ttt_push_cells(pool.0, cells.cast(), cells.len() as c_uint, width as c_uint)
        );
    }

    /// Pushes a userdata of this many words with a held metatable, and has `fill` write them.
    /// `fill` also gets the words of the userdata of that kind at `model`, if there is one.
    pub fn push_userdata(
        &mut self,
        metatable: Slot,
        length: usize,
        model: c_int,
        fill: impl FnOnce(&H, &[u64], &mut [u64]),
    ) {
        let start = api!(self, ffi::lua_newuserdatauv(length * size_of::<u64>(), 0));
        // SAFETY: Lua aligns a userdata for any number, and every byte of the heap is initialised.
        let words = unsafe { slice::from_raw_parts_mut(start.cast(), length) };
        match self.host_and_userdata(model, metatable) {
            Some((host, model)) => fill(host, model, words),
            None => fill(self.host(), &[], words),
        }
        self.push_held(metatable);
        api!(self, ffi::lua_setmetatable(-2));
    }

    /// The host data beside the words of a userdata, if the value is one with this metatable.
    #[inline]
    pub fn host_and_userdata(
        &mut self,
        index: c_int,
        metatable: Slot,
    ) -> Option<(&mut H, &mut [u64])> {
        let mut size = 0;
        let start = api!(self, native::ttt_held_userdata(index, metatable.0, &raw mut size));
        if start.is_null() {
            return None;
        }
        let length = size / size_of::<u64>();
        // SAFETY: only `push_userdata` sets this metatable, and the value stays on the stack.
        Some((self.host(), unsafe { slice::from_raw_parts_mut(start.cast(), length) }))
    }
}
