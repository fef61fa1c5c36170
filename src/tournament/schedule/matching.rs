//! Pairs one Swiss round.

use mwmatching::Matching;

/// The fewest entrants that are paired together, when there are as many.
const BLOCK: usize = 64;
/// Gaps in points are scaled down to this, so that the matcher's 32-bit weights hold them.
const WIDEST_GAP: u64 = 100;

/// Pairs an even number of entrants, given by their half points, best first. It makes the fewest
/// rematches, and then the least sum of squared gaps in points. `met` says how often two have met
/// in the `rounds` so far.
///
/// Matching takes cubic time, so a large field is paired in blocks of neighbours. That forces no
/// rematch: nobody has met half of a block, so by Dirac's theorem a cycle of new pairings runs through
/// all of it.
pub(super) fn pair(
    halves: &[u64],
    rounds: usize,
    met: impl Fn(usize, usize) -> u64,
) -> Vec<[usize; 2]> {
    let size = BLOCK.max(2 * rounds + 2);
    let blocks = (halves.len() / size).max(1);
    let mut pairs = Vec::with_capacity(halves.len() / 2);
    for block in 0..blocks {
        let start = block * size;
        let end = if block + 1 == blocks { halves.len() } else { start + size };
        let found = pair_block(&halves[start..end], |one, other| met(start + one, start + other));
        pairs.extend(found.into_iter().map(|pair| pair.map(|at| start + at)));
    }
    pairs
}

fn pair_block(halves: &[u64], met: impl Fn(usize, usize) -> u64) -> Vec<[usize; 2]> {
    let (Some(most), Some(least)) = (halves.first(), halves.last()) else { return Vec::new() };
    let unit = most.abs_diff(*least).div_ceil(WIDEST_GAP).max(1);
    let rematch = WIDEST_GAP.pow(2) * halves.len() as u64 / 2 + 1;
    let mut edges = Vec::new();
    for one in 0..halves.len() {
        for other in one + 1..halves.len() {
            let gap = halves[one].abs_diff(halves[other]).div_ceil(unit);
            edges.push((one, other, -((met(one, other) * rematch + gap * gap) as i32)));
        }
    }
    let mates = Matching::new(edges).max_cardinality().solve();
    let pairs = mates.into_iter().enumerate().filter(|&(one, mate)| one < mate);
    pairs.map(|(one, mate)| [one, mate]).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::Rng;
    use crate::testing::cases;

    /// The rematches and the squared gaps of a pairing.
    type Cost = (u64, u64);

    fn cheapest(waiting: &[usize], cost: &impl Fn(usize, usize) -> Cost) -> Cost {
        let Some((&first, others)) = waiting.split_first() else { return (0, 0) };
        let with = |&mate: &usize| {
            let rest: Vec<usize> = others.iter().copied().filter(|&other| other != mate).collect();
            let (own, rest) = (cost(first, mate), cheapest(&rest, cost));
            (own.0 + rest.0, own.1 + rest.1)
        };
        others.iter().map(with).min().unwrap()
    }

    fn pairs_everyone(pairs: &[[usize; 2]], count: usize) -> bool {
        let mut paired = pairs.concat();
        paired.sort_unstable();
        paired.into_iter().eq(0..count)
    }

    proptest! {
        #![proptest_config(cases(400))]

        #[test]
        fn pairing_agrees_with_brute_force(
            tables in 1..=5usize,
            spread in 1..=101usize,
            most_met in 0..4usize,
            seed: u64,
        ) {
            let (count, mut rng) = (2 * tables, Rng::new(seed));
            let mut halves: Vec<u64> = (0..count).map(|_| rng.below(spread) as u64).collect();
            halves.sort_by(|one, other| other.cmp(one));
            let met: Vec<u64> = (0..count * count).map(|_| rng.below(most_met + 1) as u64).collect();
            let cost = |one: usize, other: usize| {
                (met[one * count + other], (halves[one] - halves[other]).pow(2))
            };
            let pairs = pair(&halves, 9, |one, other| cost(one, other).0);
            prop_assert!(pairs_everyone(&pairs, count));
            let costs = pairs.iter().map(|&[one, other]| cost(one, other));
            let total = costs.fold((0, 0), |sum, cost| (sum.0 + cost.0, sum.1 + cost.1));
            prop_assert_eq!(total, cheapest(&(0..count).collect::<Vec<_>>(), &cost));
        }
    }

    #[test]
    fn blocks_force_no_rematch_when_all_neighbours_have_met() {
        // After 40 rounds, each has met the 40 others of its group.
        let met = |one: usize, other: usize| u64::from(one / 41 == other / 41);
        let halves: Vec<u64> = (0..200).rev().map(|index| index * 1_000_000_000).collect();
        let pairs = pair(&halves, 40, met);
        assert!(pairs_everyone(&pairs, 200));
        assert!(pairs.iter().all(|&[one, other]| met(one, other) == 0));
    }
}
