//! The allocator inside a heap. All its state lies in the heap, so a snapshot rewinds it too.
//!
//! Lua tells the size of each block that it frees, so blocks have no headers. Free blocks wait in
//! lists by size, and neighbours are merged only when the heap would otherwise have to grow.
//!
//! Blocks never move, so gaps open between them. Once the heap has grown to its allowance it
//! becomes *tight*: huge gaps go back to the system and stop counting, so that a bot that is
//! within its limit can go on.

use std::ops::Range;
use std::ptr;

use super::native;

/// Sizes and positions are counted in units of this many bytes.
pub(super) const UNIT: usize = 8;
/// Blocks of up to this many units have a list for each size.
const SMALL: u32 = 64;
/// The most units that a hole has.
const HOLE: u32 = 4096;
/// Gaps of this many units are worth giving back.
const HUGE: u32 = 32 * 1024;
/// Merging is not worth it until this many units have been freed.
const LEAST_TO_MERGE: u64 = 64 * 1024;

/// The first bytes of a heap. Its methods take a raw pointer because they reach past it.
/// `c/heap.h` mirrors the fields up to `small`, and does the commonest work itself.
#[repr(C)]
pub(super) struct Allocator {
    /// In bytes, as Lua asked for them.
    pub in_use: usize,
    pub limit: usize,
    /// The free stretch from which small blocks are cut.
    hole: Range<u32>,
    /// The blocks freed last, as long as they touch. The collector frees neighbours in a row.
    run: Range<u32>,
    /// The first free block of each size, or 0.
    small: [u32; SMALL as usize + 1],
    freed_since_merge: u64,
    /// Nothing from here on is allocated.
    pub top: u32,
    pub highest_top: u32,
    end: u32,
    /// How many units may be backed by real memory.
    allowance: u32,
    /// The units in huge free blocks.
    vacant: u32,
    is_tight: bool,
    /// A bit for each list of large blocks that is not empty.
    large_lists: u32,
    /// The first free block of each such list, by the logarithm of the size.
    large: [u32; 33],
}

// Rust promises no order for the fields of a range.
const _: () = assert!(std::mem::offset_of!(Range<u32>, start) == 0);

/// What a free block starts with.
#[derive(Clone, Copy)]
#[repr(C)]
struct Free {
    next: u32,
    units: u32,
}

const FIRST: u32 = size_of::<Allocator>().div_ceil(UNIT) as u32;

// Every function here requires `heap` to have been through `start`, and its blocks to be its own.
#[expect(unsafe_op_in_unsafe_fn, reason = "every line rests on the one requirement above")]
impl Allocator {
    pub unsafe fn start(heap: *mut Allocator, bytes: usize, allowance: usize) {
        let units = |bytes: usize| u32::try_from(bytes / UNIT).unwrap_or(u32::MAX);
        heap.write(Allocator {
            in_use: 0,
            limit: usize::MAX,
            freed_since_merge: 0,
            top: FIRST,
            highest_top: FIRST,
            end: units(bytes),
            allowance: units(allowance),
            vacant: 0,
            is_tight: false,
            hole: 0..0,
            run: 0..0,
            large_lists: 0,
            small: [0; _],
            large: [0; _],
        });
    }

    /// Allocates, resizes or frees. It gives null if `size` is 0 or there is no room.
    #[inline]
    pub unsafe fn resize(
        heap: *mut Allocator,
        block: *mut u64,
        old_size: usize,
        size: usize,
    ) -> *mut u64 {
        let Ok(units) = u32::try_from(size.div_ceil(UNIT)) else { return ptr::null_mut() };
        let address =
            |at: u32| if at == 0 { ptr::null_mut() } else { heap.cast::<u64>().add(at as usize) };
        if block.is_null() {
            return if units == 0 { block } else { address(Self::allocate(heap, units)) };
        }
        let (at, old_units) =
            (block.offset_from(heap.cast()) as u32, old_size.div_ceil(UNIT) as u32);
        if units <= old_units {
            Self::release(heap, at + units, old_units - units);
            return if units == 0 { ptr::null_mut() } else { block };
        }
        if at + old_units == (*heap).top && Self::raise_top(heap, units - old_units) != 0 {
            return block;
        }
        let moved = address(Self::allocate(heap, units));
        if !moved.is_null() {
            ptr::copy_nonoverlapping(block, moved, old_units as usize);
            Self::release(heap, at, old_units);
        }
        moved
    }

    #[inline]
    pub unsafe fn free(heap: *mut Allocator, block: *mut u64, size: usize) {
        Self::release(heap, block.offset_from(heap.cast()) as u32, size.div_ceil(UNIT) as u32);
    }

    #[inline]
    unsafe fn allocate(heap: *mut Allocator, units: u32) -> u32 {
        Self::take(heap, units).unwrap_or_else(|| Self::allocate_afresh(heap, units))
    }

    /// The hole comes first: what is allocated in a row mostly dies together, and is then freed
    /// as one stretch.
    #[inline]
    unsafe fn take(heap: *mut Allocator, units: u32) -> Option<u32> {
        if units <= (*heap).hole.end - (*heap).hole.start {
            (*heap).hole.start += units;
            return Some((*heap).hole.start - units);
        }
        let at = *(*heap).small.get(units as usize).filter(|&&at| at != 0)?;
        (*heap).small[units as usize] = (*Self::free_at(heap, at)).next;
        Some(at)
    }

    #[inline(never)]
    unsafe fn allocate_afresh(heap: *mut Allocator, units: u32) -> u32 {
        let mut at = Self::carve(heap, units);
        if at == 0 && (*heap).run.start != (*heap).run.end {
            Self::end_run(heap);
            return Self::allocate(heap, units);
        }
        if at == 0 && (*heap).freed_since_merge < LEAST_TO_MERGE.max(u64::from((*heap).top / 2)) {
            at = Self::raise_top(heap, units);
        }
        if at == 0 { Self::allocate_after_merge(heap, units) } else { at }
    }

    #[cold]
    unsafe fn allocate_after_merge(heap: *mut Allocator, units: u32) -> u32 {
        Self::merge(heap);
        let mut at = Self::carve(heap, units);
        if at == 0 {
            at = Self::raise_top(heap, units);
        }
        if at == 0 && !(*heap).is_tight {
            (*heap).is_tight = true;
            return Self::allocate_after_merge(heap, units);
        }
        // The last resort: a small block that is larger than needed.
        for larger in units..=SMALL {
            if at == 0 && (*heap).small[larger as usize] != 0 {
                at = Self::allocate(heap, larger);
                Self::list(heap, at + units, larger - units);
            }
        }
        at
    }

    /// Cuts the block from the front of a large free one, if the head of some list will do.
    /// What follows a small block becomes the hole.
    #[inline]
    unsafe fn carve(heap: *mut Allocator, units: u32) -> u32 {
        let mut lists = (*heap).large_lists >> units.ilog2() << units.ilog2();
        while lists != 0 {
            let list = lists.trailing_zeros() as usize;
            let at = (*heap).large[list];
            let free = *Self::free_at(heap, at);
            if free.units >= units {
                let taken = if units <= SMALL { free.units.min(HOLE) } else { units };
                if free.units >= HUGE {
                    if (*heap).is_tight && !Self::can_back(heap, taken) {
                        return 0;
                    }
                    (*heap).vacant -= free.units;
                }
                (*heap).large[list] = free.next;
                (*heap).large_lists ^= u32::from(free.next == 0) << list;
                Self::list(heap, at + taken, free.units - taken);
                if taken > units {
                    Self::replace_hole(heap, at + units..at + taken);
                }
                return at;
            }
            lists &= lists - 1;
        }
        0
    }

    #[inline]
    unsafe fn raise_top(heap: *mut Allocator, units: u32) -> u32 {
        let at = (*heap).top;
        if units > (*heap).end - at || !Self::can_back(heap, units) {
            return 0;
        }
        (*heap).top += units;
        (*heap).highest_top = (*heap).highest_top.max((*heap).top);
        at
    }

    /// Whether this many more units of real memory are allowed.
    #[inline]
    unsafe fn can_back(heap: *mut Allocator, units: u32) -> bool {
        let backed = (*heap).top - if (*heap).is_tight { (*heap).vacant } else { 0 };
        units <= (*heap).allowance.saturating_sub(backed)
    }

    /// Hands the pages of a gap back to the system, if the heap is tight and the gap huge.
    #[inline]
    unsafe fn vacate(heap: *mut Allocator, start: u32, end: u32) {
        if (*heap).is_tight && end - start >= HUGE {
            let address = |at: u32| Self::free_at(heap, at).cast();
            release_pages(address(start + 1)..address(end));
        }
    }

    #[inline]
    unsafe fn release(heap: *mut Allocator, at: u32, units: u32) {
        if at + units == (*heap).run.start {
            (*heap).run.start = at;
        } else if at == (*heap).run.end {
            (*heap).run.end += units;
        } else {
            Self::start_run(heap, at..at + units);
        }
    }

    #[inline(never)]
    unsafe fn start_run(heap: *mut Allocator, run: Range<u32>) {
        Self::end_run(heap);
        (*heap).run = run;
    }

    #[inline]
    unsafe fn end_run(heap: *mut Allocator) {
        let Range { start, end } = std::mem::take(&mut (*heap).run);
        if end == (*heap).top && !(*heap).is_tight {
            (*heap).top = start;
        } else {
            (*heap).freed_since_merge += u64::from(end - start);
            Self::vacate(heap, start, end);
            Self::list(heap, start, end - start);
        }
    }

    unsafe fn replace_hole(heap: *mut Allocator, hole: Range<u32>) {
        let Range { start, end } = std::mem::replace(&mut (*heap).hole, hole);
        Self::list(heap, start, end - start);
    }

    #[inline]
    unsafe fn list(heap: *mut Allocator, at: u32, units: u32) {
        let head = match units {
            0 => return,
            1..=SMALL => &raw mut (*heap).small[units as usize],
            _ => {
                (*heap).vacant += if units >= HUGE { units } else { 0 };
                (*heap).large_lists |= 1 << units.ilog2();
                &raw mut (*heap).large[units.ilog2() as usize]
            }
        };
        Self::free_at(heap, at).write(Free { next: head.replace(at), units });
    }

    /// The large stretches below the top whose contents do not matter, as bytes and in order.
    pub unsafe fn gaps(heap: *mut Allocator) -> Vec<Range<usize>> {
        let mut gaps = vec![(*heap).hole.clone(), (*heap).run.clone()];
        for mut at in (*heap).large {
            while at != 0 {
                let free = *Self::free_at(heap, at);
                gaps.push(at + 1..at + free.units);
                at = free.next;
            }
        }
        gaps.retain(|gap| gap.len() >= SMALL as usize);
        gaps.sort_unstable_by_key(|gap| gap.start);
        gaps.into_iter().map(|gap| gap.start as usize * UNIT..gap.end as usize * UNIT).collect()
    }

    /// Joins free blocks that touch, as part of the bot's upkeep.
    pub unsafe fn merge(heap: *mut Allocator) {
        Self::end_run(heap);
        Self::replace_hole(heap, 0..0);
        let mut starts = vec![0u64; (*heap).top.div_ceil(64) as usize];
        let mut steps = starts.len() as i64 / 4;
        for mut at in (*heap).small.into_iter().chain((*heap).large) {
            while at != 0 {
                starts[at as usize / 64] |= 1 << (at % 64);
                at = (*Self::free_at(heap, at)).next;
                steps += 1;
            }
        }
        ((*heap).small, (*heap).large) = ([0; _], [0; _]);
        ((*heap).large_lists, (*heap).freed_since_merge, (*heap).vacant) = (0, 0, 0);

        // From the top down, so that each list ends up in rising order.
        let (mut run_start, mut run_end) = ((*heap).top, (*heap).top);
        let close = |start: u32, end: u32| match end == (*heap).top {
            true => (*heap).top = start,
            false => {
                Self::vacate(heap, start, end);
                Self::list(heap, start, end - start);
            }
        };
        for (index, mut word) in starts.into_iter().enumerate().rev() {
            while word != 0 {
                let at = index as u32 * 64 + word.ilog2();
                word ^= 1 << word.ilog2();
                let end = at + (*Self::free_at(heap, at)).units;
                if end != run_start {
                    close(run_start, run_end);
                    run_end = end;
                }
                run_start = at;
            }
        }
        close(run_start, run_end);
        Self::vacate(heap, (*heap).top, (*heap).highest_top);
        native::ttt_owe_upkeep(steps);
    }

    #[inline]
    unsafe fn free_at(heap: *mut Allocator, at: u32) -> *mut Free {
        heap.cast::<Free>().add(at as usize)
    }
}

/// Tells the system that the whole pages within this part of a heap need no real memory.
///
/// # Safety
///
/// Nothing may rely on their contents.
pub(super) unsafe fn release_pages(part: Range<*mut u8>) {
    const LARGEST_PAGE: usize = 64 * 1024;
    let start = part.start.map_addr(|address| address.next_multiple_of(LARGEST_PAGE));
    let length = (part.end.addr() / LARGEST_PAGE * LARGEST_PAGE).saturating_sub(start.addr());
    // SAFETY: the pages lie within `part`. If the advice is refused, they only cost memory.
    #[cfg(target_os = "linux")]
    unsafe {
        libc::madvise(start.cast(), length, libc::MADV_DONTNEED);
    }
    #[cfg(not(target_os = "linux"))]
    let _ = length;
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rng;

    /// Blocks that overlapped would spoil each other's contents.
    #[test]
    fn blocks_keep_their_contents_and_all_space_comes_back() {
        let mut memory = vec![0u64; 1 << 19];
        let heap = memory.as_mut_ptr().cast::<Allocator>();
        let mut blocks = vec![(ptr::null_mut::<u64>(), 0); 600];
        let (mut rng, mut refused) = (Rng::new(1), 0);
        // SAFETY: the heap is started first, and each block is used within its size.
        unsafe {
            Allocator::start(heap, memory.len() * UNIT, memory.len() * UNIT / 2);
            for round in 0..60_000 {
                let index = rng.below(blocks.len());
                let (block, units) = blocks[index];
                let most = [0, 8, 80, 300, 3000][(rng.below(3) + round / 5000) % 5];
                let most = if round % 500 == 0 { 100_000 } else { most };
                let wanted = rng.below(most);
                let moved = Allocator::resize(heap, block, units * UNIT, wanted * UNIT);
                if moved.is_null() && wanted > 0 {
                    refused += 1;
                    continue;
                }
                assert!((0..units.min(wanted)).all(|unit| *moved.add(unit) == index as u64));
                (0..wanted).for_each(|unit| *moved.add(unit) = index as u64);
                blocks[index] = (moved, wanted);
            }
            for (block, units) in blocks {
                Allocator::resize(heap, block, units * UNIT, 0);
            }
            Allocator::merge(heap);
            assert_eq!((*heap).top, FIRST);
        }
        assert!(refused > 0, "the heap never filled up");
    }
}
