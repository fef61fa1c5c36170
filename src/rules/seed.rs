//! Derives independent seeds from one.

use sha2::{Digest, Sha256};

/// A seed for one `purpose` that depends on `seed` and on each of `names`, in order.
pub(crate) fn named<'a>(
    seed: u64,
    purpose: &'a str,
    names: impl IntoIterator<Item = &'a str>,
) -> u64 {
    let mut hash = Sha256::new_with_prefix(seed.to_le_bytes());
    for text in [purpose].into_iter().chain(names) {
        hash.update((text.len() as u64).to_le_bytes());
        hash.update(text);
    }
    hash.finalize()[..8].iter().fold(0, |sum, &byte| sum << 8 | u64::from(byte))
}

/// A seed that may be handed out, as `seed` cannot be worked out from it. A small `seed` can be
/// found by trying them all, so it is only mixed.
pub(crate) fn concealed(seed: u64) -> u64 {
    if u32::try_from(seed).is_ok() { mix(seed) } else { named(seed, "boards", []) }
}

/// The seed with this `number` in the series that `seed` starts. Cheap enough for every game.
#[inline]
pub(crate) fn numbered(seed: u64, number: u64) -> u64 {
    mix(mix(seed).wrapping_add(number))
}

/// One round of SplitMix64: a bijection that spreads each bit over all the others.
#[inline]
pub(crate) const fn mix(value: u64) -> u64 {
    let mut bits = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_do_not_run_together() {
        assert_ne!(named(1, "table", ["ab", "c"]), named(1, "table", ["a", "bc"]));
    }

    #[test]
    fn neighbouring_seeds_start_unrelated_series() {
        assert_ne!(numbered(1, 2), numbered(2, 1));
    }
}
