//! Reads and writes a running VM in place, with every index checked. Nothing here can jump or
//! allocate, so a value stays valid for as long as no other part of the VM is called.

use std::ffi::{c_int, c_longlong};

use super::layout::{Frame, Node, RawTable, RawText, Tagged, Thread, tag};
use super::set_up::HELD;
use super::{Pool, Slot};

/// Places that stay the same for a whole run.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Places {
    /// The host's own values, one for each slot and pool.
    pub held: *mut Tagged,
    /// Whether a watched table has been changed.
    pub touched: *mut c_int,
    pub steps_left: *mut c_longlong,
}

/// A thread that is in a host function.
#[derive(Clone, Copy)]
pub(super) struct Running<'a> {
    thread: *mut Thread,
    places: &'a Places,
}

#[cold]
pub(super) fn misuse() -> ! {
    panic!("a host function named a value that is not there, or of another type");
}

#[inline(always)]
pub(super) fn require(holds: bool) {
    if !holds {
        misuse();
    }
}

impl<'a> Running<'a> {
    /// # Safety
    ///
    /// `thread` is in a host function, and `places` are those of its run.
    #[inline(always)]
    pub unsafe fn new(thread: *mut Thread, places: &'a Places) -> Running<'a> {
        Running { thread, places }
    }

    /// How many values the stack has, and how many more it has room for.
    #[inline(always)]
    pub fn extent(self) -> (usize, usize) {
        // SAFETY: the top lies between a frame's function and its limit, in one stack.
        unsafe {
            let (top, Frame { function, limit }) = ((*self.thread).top, &*(*self.thread).frame);
            (top.offset_from_unsigned(*function) - 1, limit.offset_from(top).max(0) as usize)
        }
    }

    /// `None` above the top.
    #[inline(always)]
    pub fn value(self, index: c_int) -> Option<Tagged> {
        let (count, distance) = (self.extent().0, index.unsigned_abs() as usize);
        require(index > 0 || index < 0 && distance <= count);
        // SAFETY: either is within the frame.
        (distance <= count).then(|| unsafe {
            match index > 0 {
                true => *(*(*self.thread).frame).function.add(distance),
                false => *(*self.thread).top.sub(distance),
            }
        })
    }

    /// # Safety
    ///
    /// Any object in `value` is a live one of this VM.
    #[inline(always)]
    unsafe fn push(self, value: Tagged) {
        // SAFETY: there is room, and the collector looks at a stack afresh each time.
        unsafe {
            let top = (*self.thread).top;
            require(top < (*(*self.thread).frame).limit);
            value.store(top);
            (*self.thread).top = top.add(1);
        }
    }

    /// Pushes nil, a boolean or a number.
    #[inline(always)]
    pub fn push_plain(self, value: Tagged) {
        require(matches!(value.tag, tag::NIL | tag::FALSE | tag::TRUE | tag::INTEGER | tag::FLOAT));
        // SAFETY: it is no object.
        unsafe { self.push(value) }
    }

    #[inline(always)]
    pub fn push_copy(self, index: c_int) {
        // SAFETY: it is on the stack.
        unsafe { self.push(self.value(index).unwrap_or(Tagged::NIL)) }
    }

    #[inline(always)]
    pub fn push_held(self, slot: Slot) {
        // SAFETY: it is held.
        unsafe { self.push(self.held(slot)) }
    }

    #[inline(always)]
    pub fn push_pool_entry(self, pool: Pool, index: usize) {
        // SAFETY: its pool is held.
        unsafe { self.push(self.pool(pool)[index]) }
    }

    #[inline(always)]
    pub fn pop(self, count: usize) {
        require(count <= self.extent().0);
        // SAFETY: the frame has that many.
        unsafe { (*self.thread).top = (*self.thread).top.sub(count) }
    }

    /// Takes steps, and tells whether the budget had them.
    #[inline(always)]
    pub fn pay(self, steps: i64) -> bool {
        // SAFETY: the meter belongs to this thread.
        unsafe {
            *self.places.steps_left -= steps;
            *self.places.steps_left >= 0
        }
    }

    #[inline(always)]
    pub fn take_touched(self) -> bool {
        // SAFETY: it is a field of the VM.
        unsafe { self.places.touched.replace(0) != 0 }
    }

    #[inline(always)]
    pub fn held(self, slot: Slot) -> Tagged {
        require((0..HELD.into()).contains(&slot.0));
        // SAFETY: the list is that long.
        unsafe { *self.places.held.add(slot.0 as usize) }
    }

    #[inline(always)]
    pub fn held_table(self, slot: Slot) -> *mut RawTable {
        self.held(slot).object(tag::TABLE).unwrap_or_else(|| misuse())
    }

    /// Its entries, which are all tables.
    #[inline(always)]
    pub fn pool(self, pool: Pool) -> &'a [Tagged] {
        let list = self.held_table(Slot(pool.0));
        // SAFETY: a pool is a full list that nothing can change. An empty one has no array.
        unsafe {
            require(!(*list).array.is_null());
            std::slice::from_raw_parts((*list).array, (*list).room as usize)
        }
    }

    /// The place of a field whose name is held. A long search is charged, but halts no bot here.
    ///
    /// # Safety
    ///
    /// `table` has come from this same `Running`.
    #[inline(always)]
    pub unsafe fn field(self, table: *mut RawTable, name: Slot) -> Option<*mut Tagged> {
        let name: *mut RawText =
            self.held(name).object(tag::SHORT_TEXT).unwrap_or_else(|| misuse());
        // SAFETY: a table has a power of two of nodes, and each links to another or to none.
        unsafe {
            let first = (*name).hash as usize & ((1 << (*table).log_nodes) - 1);
            let mut node: *mut Node = (*table).nodes.add(first);
            loop {
                let key = Tagged { bits: (*node).key_bits, tag: (*node).key_tag };
                if key.object(tag::SHORT_TEXT) == Some(name) {
                    return Some(node.cast());
                } else if (*node).next == 0 {
                    return None;
                }
                node = node.offset((*node).next as isize);
                self.pay(1);
            }
        }
    }
}
