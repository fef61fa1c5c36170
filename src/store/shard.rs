//! One machine's share of an event.

use std::fmt;
use std::str::FromStr;

/// Every `count`th game of the schedule, so that slow bots are spread over all the shards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    /// From 1.
    pub index: u32,
    pub count: u32,
}

impl Shard {
    const MOST: u32 = 100_000;
    pub const WHOLE: Shard = Shard { index: 1, count: 1 };

    /// The one of `count` shards that has the game at this place of the schedule.
    #[inline]
    pub fn of(place: u64, count: u32) -> Shard {
        Shard { index: (place % u64::from(count)) as u32 + 1, count }
    }

    /// How many of an event's games are this shard's.
    pub fn share_of(self, games: u64) -> u64 {
        games.saturating_sub(u64::from(self.index) - 1).div_ceil(self.count.into())
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Shard, String> {
        let (index, count) = text.split_once('/').unwrap_or_default();
        match (index.trim().parse(), count.trim().parse()) {
            (Ok(index @ 1..), Ok(count @ ..=Shard::MOST)) if index <= count => {
                Ok(Shard { index, count })
            }
            _ => Err(format!(
                "write I/N, such as 2/8, with I from 1 to N and N at most {}",
                Shard::MOST
            )),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", self.index, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_is_the_games_that_fall_to_it() {
        for (games, count) in [(0, 3), (2, 5), (12, 4), (13, 4), (7, 1)] {
            for shard in (1..=count).map(|index| Shard { index, count }) {
                let own = (0..games).filter(|&place| Shard::of(place, count) == shard);
                assert_eq!(shard.share_of(games), own.count() as u64);
            }
        }
    }
}
