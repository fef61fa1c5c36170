//! A VM's memory: one block at a fixed address, so that a copy of its bytes is a snapshot.

use std::ffi::c_void;
use std::{io, ptr};

use memmap2::{MmapMut, MmapOptions};

use super::allocator::{Allocator, UNIT, give_back};
use super::native;

/// How far the gaps between a bot's objects may take it past its limit.
const SLACK: usize = 32 << 20;
/// How much stays mapped between games. The rest goes back to the system.
const KEPT: usize = 2 << 20;

pub(super) struct Heap {
    map: MmapMut,
    /// The start of `map`, where the allocator's own state lies.
    allocator: *mut Allocator,
}

/// The used part of a heap. It fits only the heap that it came from.
pub(super) struct Image {
    origin: *mut Allocator,
    units: Box<[u64]>,
}

impl Image {
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.units)
    }
}

impl Heap {
    /// A heap with room for `limit` bytes, though the limit is not in force yet.
    pub fn new(limit: usize) -> io::Result<Heap> {
        let mut map = MmapOptions::new().len(3 * limit + SLACK).no_reserve_swap().map_anon()?;
        let allocator = map.as_mut_ptr().cast();
        // SAFETY: the map is aligned, writable and far larger than an allocator's state.
        unsafe { Allocator::start(allocator, map.len(), limit + SLACK) };
        Ok(Heap { map, allocator })
    }

    /// What to pass to `lua_newstate` with [`reallocate`].
    pub fn user_data(&self) -> *mut c_void {
        self.allocator.cast()
    }

    /// Allows `limit` bytes beyond those now in use, and packs the free space.
    pub fn impose(&mut self, limit: usize) {
        // SAFETY: the allocator lives in the map, and Lua is not running.
        unsafe {
            (*self.allocator).limit = (*self.allocator).in_use + limit;
            Allocator::merge(self.allocator);
        }
    }

    pub fn used_bytes(&self) -> usize {
        // SAFETY: as in `impose`.
        unsafe { (*self.allocator).top as usize * UNIT }
    }

    /// How far the heap has reached since it was last restored.
    pub fn touched_bytes(&self) -> usize {
        // SAFETY: as in `impose`.
        unsafe { (*self.allocator).highest_top as usize * UNIT }
    }

    pub fn image(&self) -> Image {
        // SAFETY: the used part lies within the map, all of whose bytes are initialised.
        let used =
            unsafe { std::slice::from_raw_parts(self.allocator.cast(), self.used_bytes() / UNIT) };
        Image { origin: self.allocator, units: used.into() }
    }

    pub fn restore(&mut self, image: &Image) {
        assert!(image.origin == self.allocator && image.bytes() <= self.map.len());
        let touched = self.touched_bytes();
        let kept = image.bytes().next_multiple_of(KEPT);
        if touched > kept {
            let start = self.allocator.cast::<u8>();
            // SAFETY: this part of the map is about to be forgotten anyway.
            unsafe { give_back(start.add(kept)..start.add(touched)) };
        }
        // SAFETY: the image fits, as asserted, and its pointers all lead into this same map.
        unsafe {
            ptr::copy_nonoverlapping(image.units.as_ptr(), self.allocator.cast(), image.units.len())
        };
    }
}

/// Lua's allocation function.
///
/// # Safety
///
/// `heap` is [`Heap::user_data`] of a live heap, and `block` is null or `old_size` bytes from it.
pub(super) unsafe extern "C" fn reallocate(
    heap: *mut c_void,
    block: *mut c_void,
    old_size: usize,
    size: usize,
) -> *mut c_void {
    let allocator = heap.cast::<Allocator>();
    // With no block, Lua passes the kind of object in place of a size.
    let old_size = if block.is_null() { 0 } else { old_size };
    // SAFETY: the caller's promise is the allocator's.
    unsafe {
        let in_use = ((*allocator).in_use - old_size).saturating_add(size);
        if size > old_size && in_use > (*allocator).limit && !native::may_overdraw() {
            return ptr::null_mut();
        }
        let moved = Allocator::resize(allocator, block.cast(), old_size, size);
        if size == 0 || !moved.is_null() {
            (*allocator).in_use = in_use;
        }
        moved.cast()
    }
}
