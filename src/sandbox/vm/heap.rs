//! A VM's memory: one block at a fixed address, so that a copy of its bytes is a snapshot.

use std::ffi::c_void;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{io, ptr, slice};

use memmap2::{MmapMut, MmapOptions};

use super::allocator::{Allocator, UNIT, release_pages};
use super::native;

/// How far the gaps between a bot's objects may take it past its limit.
const SLACK: usize = 32 << 20;
/// How much stays mapped between games. The rest goes back to the system.
const KEPT: usize = 2 << 20;
/// The bytes before the heap proper, in which `c/names.h` keeps the permanent strings.
const NAMES: usize = 32 << 10;
const LINE: usize = 64;

pub(super) struct Heap {
    map: MmapMut,
    /// The start of the heap proper, where the allocator's own state lies.
    allocator: *mut Allocator,
    /// Unlike its address, no later heap has it.
    number: u64,
}

/// The used part of a heap. It fits only the heap that it came from.
pub(super) struct Image {
    origin: u64,
    lines: Box<[Line]>,
    /// The lines that hold more than free space.
    spans: Box<[Range<usize>]>,
}

/// A cache line. Copying is several times as fast when both sides are aligned to one.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Line([u8; LINE]);

impl Image {
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.lines)
    }
}

impl Heap {
    /// A heap with room for `limit` bytes, though the limit is not in force yet.
    pub fn new(limit: usize) -> io::Result<Heap> {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let limit = limit.min(usize::MAX / 4);
        let mut map =
            MmapOptions::new().len(NAMES + 3 * limit + SLACK).no_reserve_swap().map_anon()?;
        let allocator = map.as_mut_ptr().wrapping_add(NAMES).cast();
        // SAFETY: the map is aligned, writable and far larger than an allocator's state.
        unsafe { Allocator::start(allocator, map.len() - NAMES, limit + SLACK) };
        Ok(Heap { map, allocator, number: MADE.fetch_add(1, Ordering::Relaxed) })
    }

    /// What to pass to `lua_newstate` with [`reallocate`].
    pub fn user_data(&self) -> *mut c_void {
        self.allocator.cast()
    }

    /// Allows `limit` bytes beyond those now in use, and packs the free space.
    pub fn set_limit(&mut self, limit: usize) {
        // SAFETY: the allocator lives in the map, and Lua is not running.
        unsafe {
            (*self.allocator).limit = (*self.allocator).in_use + limit;
            Allocator::merge(self.allocator);
        }
    }

    pub fn used_bytes(&self) -> usize {
        // SAFETY: as in `set_limit`.
        unsafe { (*self.allocator).top as usize * UNIT }
    }

    /// How far the heap has reached since it was last restored.
    pub fn touched_bytes(&self) -> usize {
        // SAFETY: as in `set_limit`.
        unsafe { (*self.allocator).highest_top as usize * UNIT }
    }

    pub fn image(&self) -> Image {
        let length = self.used_bytes().div_ceil(LINE);
        // SAFETY: the used part lies within the map, all of whose bytes are initialised.
        let (lines, gaps) = unsafe {
            (slice::from_raw_parts(self.allocator.cast(), length), Allocator::gaps(self.allocator))
        };
        let (mut spans, mut start) = (Vec::new(), 0);
        for gap in gaps {
            spans.push(start..gap.start.div_ceil(LINE));
            start = gap.end / LINE;
        }
        spans.push(start..length);
        Image { origin: self.number, lines: lines.into(), spans: spans.into() }
    }

    pub fn restore(&mut self, image: &Image) {
        assert!(image.origin == self.number && NAMES + image.bytes() <= self.map.len());
        let touched = self.touched_bytes();
        let kept = image.bytes().next_multiple_of(KEPT);
        if touched > kept {
            let start = self.allocator.cast::<u8>();
            // SAFETY: this part of the map is about to be forgotten anyway.
            unsafe { release_pages(start.add(kept)..start.add(touched)) };
        }
        for span in &image.spans {
            let lines = &image.lines[span.clone()];
            // SAFETY: the image fits, as asserted, and its pointers all lead into this same map.
            unsafe {
                let target = self.allocator.cast::<Line>().add(span.start);
                ptr::copy_nonoverlapping(lines.as_ptr(), target, lines.len());
            }
        }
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
    let (allocator, block) = (heap.cast::<Allocator>(), block.cast::<u64>());
    // SAFETY: the caller's promise is the allocator's.
    unsafe {
        if size == 0 && !block.is_null() {
            (*allocator).in_use -= old_size;
            Allocator::free(allocator, block, old_size);
            return ptr::null_mut();
        }
        // With no block, Lua passes the kind of object in place of a size.
        let old_size = if block.is_null() { 0 } else { old_size };
        let in_use = ((*allocator).in_use - old_size).saturating_add(size);
        if size > old_size && in_use > (*allocator).limit && !native::may_overdraw() {
            return ptr::null_mut();
        }
        let moved = Allocator::resize(allocator, block, old_size, size);
        if !moved.is_null() {
            (*allocator).in_use = in_use;
        }
        moved.cast()
    }
}
