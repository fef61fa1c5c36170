//! The transposition table.

use super::score::Score;
use crate::rules::Cell;

/// What a search learnt of one position.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub key: u64,
    pub lower: Score,
    pub upper: Score,
    /// The move to try first. It may belong to a mirror image of the position.
    pub best: Cell,
    /// How many moves ahead the bounds hold.
    pub depth: u8,
    /// The number of bits in the count of nodes that it took. It is 0 in an unused entry.
    pub effort: u8,
}

type Bucket = [Entry; 4];

const FIRST_BUCKETS: usize = 64;

/// Starts small and doubles as it fills, so a short search pays for no more than it uses. At its
/// cap it gives up the entries that were cheapest to find.
pub(super) struct TranspositionTable {
    buckets: Vec<Bucket>,
    max_buckets: usize,
    used: usize,
}

impl TranspositionTable {
    /// A table of at most `max_bytes`, though never smaller than one bucket.
    pub fn new(max_bytes: usize) -> TranspositionTable {
        let max_buckets = 1 << (max_bytes / size_of::<Bucket>()).max(1).ilog2();
        let buckets = vec![Bucket::default(); FIRST_BUCKETS.min(max_buckets)];
        TranspositionTable { buckets, max_buckets, used: 0 }
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Entry> {
        let bucket = &self.buckets[self.bucket_of(key)];
        bucket.iter().find(|entry| entry.key == key && entry.effort > 0).copied()
    }

    #[inline]
    pub fn put(&mut self, entry: Entry) {
        let index = self.bucket_of(entry.key);
        let claim = |old: &&mut Entry| if old.key == entry.key { 0 } else { 1 + old.effort };
        if let Some(slot) = self.buckets[index].iter_mut().min_by_key(claim) {
            self.used += usize::from(slot.effort == 0);
            *slot = entry;
        }
        if self.used > 2 * self.buckets.len() && self.buckets.len() < self.max_buckets {
            self.double();
        }
    }

    #[inline]
    fn bucket_of(&self, key: u64) -> usize {
        key as usize & (self.buckets.len() - 1)
    }

    #[cold]
    fn double(&mut self) {
        let half = self.buckets.len();
        self.buckets.resize(2 * half, Bucket::default());
        let (low, high) = self.buckets.split_at_mut(half);
        for (entry, twin) in low.as_flattened_mut().iter_mut().zip(high.as_flattened_mut()) {
            if entry.key as usize & half != 0 {
                std::mem::swap(entry, twin);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::seed::mix;

    #[test]
    fn growth_stops_at_the_cap_and_costly_entries_stay() {
        let mut table = TranspositionTable::new(100_000);
        for number in 0..100_000 {
            let effort = if number < 20 { 9 } else { 1 };
            table.put(Entry { key: mix(number), effort, ..Entry::default() });
        }
        assert_eq!(table.buckets.capacity() * size_of::<Bucket>(), 65_536);
        assert!((0..20).all(|number| table.get(mix(number)).is_some()));
        assert!(table.get(mix(100_000)).is_none());
    }
}
