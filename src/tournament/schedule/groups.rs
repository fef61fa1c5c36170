//! Every way to fill a table.

use std::iter;

use crate::arbiter::Seating;
use crate::rules::Seat;

/// How many groups of `size` there are among `count`.
pub(in crate::tournament) fn group_count(count: usize, size: usize) -> u128 {
    (0..size)
        .fold(1, |groups, taken| groups * count.saturating_sub(taken) as u128 / (taken as u128 + 1))
}

/// Each group of `size` from `members`, one at a time, in the order of `members`.
pub(super) fn groups(members: Vec<usize>, size: usize) -> impl Iterator<Item = Seating> {
    let spare = members.len().checked_sub(size);
    let first: Option<[usize; Seat::MAX]> = spare.map(|_| std::array::from_fn(|index| index));
    let following = move |chosen: &[usize; Seat::MAX]| {
        let moved = (0..size).rfind(|&index| Some(chosen[index] - index) < spare)?;
        let mut next = *chosen;
        for (index, value) in next[moved..].iter_mut().zip(chosen[moved] + 1..) {
            *index = value;
        }
        Some(next)
    };
    iter::successors(first, following)
        .map(move |chosen| Seating::new(chosen[..size].iter().map(|&at| members[at])))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn groups_keep_the_order_of_their_members() {
        let all: Vec<Vec<usize>> =
            groups(vec![7, 2, 5, 0], 3).map(|group| group.entrants().collect()).collect();
        assert_eq!(all, [[7, 2, 5], [7, 2, 0], [7, 5, 0], [2, 5, 0]]);
    }

    #[test]
    fn there_are_as_many_as_counted() {
        for (count, size) in (0..11).flat_map(|count| (1..=8).map(move |size| (count, size))) {
            let all: Vec<Seating> = groups((0..count).collect(), size).collect();
            assert_eq!(all.len() as u128, group_count(count, size));
            assert_eq!(all.iter().collect::<HashSet<_>>().len(), all.len());
        }
        assert_eq!(group_count(120, 3), 280_840);
    }
}
