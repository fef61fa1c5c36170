//! What a number of games came to for one entrant.

use serde::{Serialize, Serializer};

/// One point, in the parts that any tie of up to eight seats divides evenly.
pub(super) const POINT: u64 = 840;

/// What a number of games came to for one entrant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Score {
    pub games: u64,
    pub wins: u64,
    /// Games in which it shared first place.
    pub draws: u64,
    pub losses: u64,
    /// The losses that were forfeits.
    pub forfeits: u64,
    /// The points in parts of [`POINT`], so that ties are exact.
    #[serde(rename = "points", serialize_with = "as_points")]
    pub(super) parts: u64,
}

impl Score {
    pub fn points(&self) -> f64 {
        points(self.parts)
    }

    /// Counts a game that earned these parts of its point.
    #[inline]
    pub(super) fn add(&mut self, parts: u64) {
        self.games += 1;
        self.wins += u64::from(parts == POINT);
        self.draws += u64::from(parts != POINT && parts != 0);
        self.losses += u64::from(parts == 0);
        self.parts += parts;
    }
}

pub(super) fn points(parts: u64) -> f64 {
    parts as f64 / POINT as f64
}

fn as_points<S: Serializer>(parts: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(points(*parts))
}
