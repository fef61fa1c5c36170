//! One machine's share of a tournament.

use std::fmt;
use std::str::FromStr;

use super::Shard;

impl Shard {
    const MOST: u32 = 100_000;
    pub const WHOLE: Shard = Shard { number: 1, count: 1 };

    /// The index in the schedule of its `nth` game. Both count from 0.
    #[inline]
    pub fn game_index(self, nth: u64) -> u64 {
        u64::from(self.number) - 1 + nth * u64::from(self.count)
    }

    /// How many of a tournament's games are this shard's.
    pub fn share_of(self, games: u64) -> u64 {
        games.saturating_sub(u64::from(self.number) - 1).div_ceil(self.count.into())
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Shard, String> {
        let (number, count) = text.split_once('/').unwrap_or_default();
        match (number.trim().parse(), count.trim().parse()) {
            (Ok(number @ 1..), Ok(count @ ..=Shard::MOST)) if number <= count => {
                Ok(Shard { number, count })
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
        write!(f, "{} of {}", self.number, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_is_the_games_that_fall_to_it() {
        for (games, count) in [(0, 3), (2, 5), (12, 4), (13, 4), (7, 1)] {
            for shard in (1..=count).map(|number| Shard { number, count }) {
                let own = (0..).take_while(|&nth| shard.game_index(nth) < games);
                assert_eq!(shard.share_of(games), own.count() as u64);
            }
        }
    }
}
