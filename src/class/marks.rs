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
