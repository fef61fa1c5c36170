//! Marks, which are exact to a hundredth.

use std::fmt;

use serde::{Serialize, Serializer};

/// A number of marks, in hundredths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Marks(pub u64);

impl Marks {
    /// `None` unless the number is a whole number of hundredths, and not negative.
    pub(super) fn exactly(number: f64) -> Option<Marks> {
        let hundredths = (number * 100.0).round();
        let is_exact = number >= 0.0 && (number * 100.0 - hundredths).abs() < 1e-6;
        is_exact.then_some(Marks(hundredths as u64))
    }

    /// That share of these marks, to the nearest hundredth. Only the whole share earns them all.
    pub(super) fn times(self, share: f64) -> Marks {
        let most = if share < 1.0 { self.0.saturating_sub(1) } else { self.0 };
        Marks(((self.0 as f64 * share).round() as u64).min(most))
    }

    /// The same share of `maximum` as these marks are of `total`, which is not zero. It is rounded
    /// to the nearest hundredth, but only the whole total gives the maximum.
    pub fn scaled(self, total: Marks, maximum: Marks) -> Marks {
        let [own, total, maximum] = [self, total, maximum].map(|marks| u128::from(marks.0));
        // A teacher's bonus can take a student past the total.
        let most = if own < total { maximum.saturating_sub(1) } else { u128::MAX };
        Marks(((2 * own * maximum + total) / (2 * total)).min(most) as u64)
    }
}

impl std::iter::Sum for Marks {
    fn sum<I: Iterator<Item = Marks>>(all: I) -> Marks {
        Marks(all.map(|marks| marks.0).sum())
    }
}

impl fmt::Display for Marks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0 as f64 / 100.0).fmt(f)
    }
}

impl Serialize for Marks {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.0 as f64 / 100.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scaled_marks_are_rounded_but_never_up_to_full_marks() {
        let out_of_30 = |hundredths| Marks(hundredths).scaled(Marks(10_000), Marks(3000)).0;
        assert_eq!([0, 1, 5, 2738, 9999, 10_000].map(out_of_30), [0, 0, 2, 821, 2999, 3000]);
        assert_eq!(Marks(100).scaled(Marks(300), Marks(10_000)), Marks(3333));
    }
}
