//! Random numbers that are the same on every machine.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, SeedableRng};

/// A seeded generator whose draws are the same on every machine.
///
/// The bounded draw and the shuffle are written here because those of `rand` may change between
/// its releases.
///
/// ```
/// use ttt::rules::Rng;
///
/// assert_eq!(Rng::new(7).below(100), Rng::new(7).below(100));
/// ```
#[derive(Clone, Debug)]
pub struct Rng {
    generator: Xoshiro256PlusPlus,
    drawn: bool,
}

impl Rng {
    /// A generator that depends on `seed` alone.
    #[inline]
    pub fn new(seed: u64) -> Rng {
        Rng { generator: Xoshiro256PlusPlus::seed_from_u64(seed), drawn: false }
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.drawn = true;
        self.generator.next_u64()
    }

    /// A number from 0 up to but not including `bound`, each equally likely. With fewer than two
    /// to choose from it is 0, and nothing is drawn.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        if bound < 2 { 0 } else { self.up_to(bound as u64 - 1) as usize }
    }

    /// A number from 0 up to but not including 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// One of `items`, each equally likely, or `None` if there are none.
    #[inline]
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// Puts `items` in a random order, each equally likely.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// A number from 0 to `most` inclusive, by Lemire's multiply-and-reject method.
    #[inline]
    pub(crate) fn up_to(&mut self, most: u64) -> u64 {
        let Some(bound) = most.checked_add(1) else { return self.bits() };
        loop {
            let product = u128::from(self.bits()) * u128::from(bound);
            let low = product as u64;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 64) as u64;
            }
        }
    }

    /// Whether anything has been drawn, which tells a game of chance from a repeat.
    pub(crate) fn has_drawn(&self) -> bool {
        self.drawn
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    /// The values come from a separate implementation of SplitMix64 and xoshiro256++.
    #[test]
    fn draws_are_pinned() {
        let mut rng = Rng::new(7);
        assert_eq!(rng.bits(), 1_021_219_803_524_665_661);
        assert_eq!([9, 81, 4096].map(|bound| rng.below(bound)), [1, 58, 1749]);
        let mut items = [1, 2, 3, 4, 5];
        rng.shuffle(&mut items);
        assert_eq!(items, [4, 1, 3, 2, 5]);
    }

    #[test]
    fn every_order_is_equally_likely() {
        let mut rng = Rng::new(1);
        let mut seen = HashMap::new();
        for _ in 0..60_000 {
            let mut items = [1, 2, 3];
            rng.shuffle(&mut items);
            *seen.entry(items).or_insert(0) += 1;
        }
        assert_eq!(seen.len(), 6);
        assert!(seen.values().all(|count| (9_600..10_400).contains(count)), "{seen:?}");
    }

    #[test]
    fn a_forced_choice_draws_nothing() {
        let mut rng = Rng::new(1);
        assert_eq!(rng.pick(&['a']), Some(&'a'));
        assert!(!rng.has_drawn());
        rng.below(2);
        assert!(rng.has_drawn());
    }
}
