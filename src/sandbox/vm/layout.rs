//! Lua's own structures, as far as the host reads them. A call into C for each would be slower.

use std::ffi::{c_int, c_uint};
use std::mem::offset_of;
use std::ptr;

use super::native;

/// Type tags, with their variant and the bit of an object.
pub(super) mod tag {
    pub const NIL: u8 = 0;
    pub const FALSE: u8 = 1;
    pub const INTEGER: u8 = 3;
    /// The nil of an unused entry.
    pub const EMPTY: u8 = 16;
    pub const TRUE: u8 = 17;
    pub const FLOAT: u8 = 19;
    pub const SHORT_TEXT: u8 = 68;
    pub const TABLE: u8 = 69;
    pub const USERDATA: u8 = 71;
}

/// `TValue`. Lua keeps other things in its padding, so it is written field by field.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Tagged {
    pub bits: u64,
    pub tag: u8,
}

impl Tagged {
    pub const NIL: Tagged = Tagged { bits: 0, tag: tag::NIL };
    pub const EMPTY: Tagged = Tagged { bits: 0, tag: tag::EMPTY };

    #[inline(always)]
    pub fn integer(integer: i64) -> Tagged {
        Tagged { bits: integer.cast_unsigned(), tag: tag::INTEGER }
    }

    /// The object, if the value has this tag.
    #[inline(always)]
    pub fn object<T>(self, tag: u8) -> Option<*mut T> {
        let address = usize::from_ne_bytes(*self.bits.to_ne_bytes().first_chunk()?);
        (self.tag == tag).then(|| ptr::with_exposed_provenance_mut(address))
    }

    /// # Safety
    ///
    /// `target` is a place for a value in a VM, where the collector expects this one.
    #[inline(always)]
    pub unsafe fn store(self, target: *mut Tagged) {
        // SAFETY: the caller's promise.
        unsafe { ((*target).bits, (*target).tag) = (self.bits, self.tag) }
    }
}

/// The start of `lua_State`.
#[repr(C)]
pub(super) struct Thread {
    next: usize,
    header: [u8; 10],
    pub top: *mut Tagged,
    global: usize,
    pub frame: *const Frame,
}

/// The start of `CallInfo`.
#[repr(C)]
pub(super) struct Frame {
    pub function: *mut Tagged,
    pub limit: *mut Tagged,
}

/// The start of `Table`.
#[repr(C)]
pub(super) struct RawTable {
    next: usize,
    header: [u8; 7],
    pub log_nodes: u8,
    /// The array has at least this many entries.
    pub room: c_uint,
    /// 0, or 1 more than its length while it is as the host left it.
    pub watched: c_uint,
    pub array: *mut Tagged,
    pub nodes: *mut Node,
}

/// A key and its value, with which it starts.
#[repr(C)]
pub(super) struct Node {
    value: [u8; 9],
    pub key_tag: u8,
    pub next: c_int,
    pub key_bits: u64,
}

/// The start of `TString`.
#[repr(C)]
pub(super) struct RawText {
    next: usize,
    header: [u8; 8],
    pub hash: c_uint,
}

/// `Udata0`.
#[repr(C)]
pub(super) struct Userdata {
    next: usize,
    header: [u8; 8],
    pub bytes: usize,
    pub metatable: *mut RawTable,
    pub words: [u64; 0],
}

/// Panics unless the C compiler agrees with all of the above. `c/layout.c` has the same list.
pub(super) fn check() {
    let ours = [
        tag::NIL.into(),
        tag::FALSE.into(),
        tag::INTEGER.into(),
        tag::EMPTY.into(),
        tag::TRUE.into(),
        tag::FLOAT.into(),
        tag::SHORT_TEXT.into(),
        tag::TABLE.into(),
        tag::USERDATA.into(),
        // On the stack, and in a table.
        size_of::<Tagged>(),
        size_of::<Tagged>(),
        offset_of!(Tagged, tag),
        offset_of!(Thread, top),
        offset_of!(Thread, frame),
        offset_of!(Frame, function),
        offset_of!(Frame, limit),
        offset_of!(RawTable, log_nodes),
        offset_of!(RawTable, room),
        offset_of!(RawTable, watched),
        offset_of!(RawTable, array),
        offset_of!(RawTable, nodes),
        size_of::<Node>(),
        offset_of!(Node, key_tag),
        offset_of!(Node, next),
        offset_of!(Node, key_bits),
        offset_of!(RawText, hash),
        offset_of!(Userdata, bytes),
        offset_of!(Userdata, metatable),
        offset_of!(Userdata, words),
    ];
    assert!(ours.into_iter().enumerate().all(|(index, it)| native::ttt_layout(index) == it));
}
