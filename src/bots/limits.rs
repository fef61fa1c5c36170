//! What a bot may spend.

use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// What a bot may spend.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Limits {
    /// For each move, and for loading.
    pub steps: u64,
    pub memory_mb: u64,
    /// The watchdog's time for each move. `None` leaves it to [`Limits::cpu_time`].
    pub cpu_seconds: Option<f64>,
}

impl Limits {
    pub const STEPS: RangeInclusive<u64> = 1..=1_000_000_000_000_000;
    pub const MEMORY_MB: RangeInclusive<u64> = 1..=8192;
    pub const CPU_SECONDS: RangeInclusive<f64> = 0.01..=1e6;

    /// The CPU time after which the watchdog stops a move. By default it is far more than the
    /// steps can take, even if each misses the cache.
    pub fn cpu_time(&self) -> Duration {
        const SECONDS_PER_STEP: f64 = 400e-9;
        Duration::from_secs_f64(
            self.cpu_seconds.unwrap_or(5.0 + self.steps as f64 * SECONDS_PER_STEP),
        )
    }
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { steps: 500_000_000, memory_mb: 64, cpu_seconds: None }
    }
}

/// The limits that one player has in place of a match's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct OwnLimits {
    pub steps: Option<u64>,
    pub memory_mb: Option<u64>,
    pub cpu_seconds: Option<f64>,
}

impl OwnLimits {
    /// These, and `others` where there are none.
    #[inline]
    pub fn over(self, others: Limits) -> Limits {
        Limits {
            steps: self.steps.unwrap_or(others.steps),
            memory_mb: self.memory_mb.unwrap_or(others.memory_mb),
            cpu_seconds: self.cpu_seconds.or(others.cpu_seconds),
        }
    }
}
