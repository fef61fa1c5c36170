//! The ladder's ratings, and its order.

use std::collections::HashMap;
use std::sync::Arc;

use super::field::{Field, PLACEMENT_GAMES};
use crate::host::Rating;
use crate::host::db::SeatResult;
use crate::tournament::{self, Estimate};

/// One line of the ladder: a boss, or a team.
#[derive(Clone)]
pub(crate) struct LadderEntry {
    /// A boss's id, or the team's version that has a rank, or else the one being placed.
    pub player: i64,
    /// `None` for a boss, and for a team that has no version with a rank yet.
    pub rank: Option<usize>,
    pub rank_range: Option<[usize; 2]>,
    pub rating: Option<Rating>,
    pub games: u32,
    /// How many games of a new version's placement are played, and how many it has.
    pub placement: Option<[u32; 2]>,
}

impl LadderEntry {
    pub fn is_placing(&self) -> bool {
        self.placement.is_some()
    }

    pub fn new(player: i64, rating: Option<Rating>, games: u32) -> LadderEntry {
        LadderEntry { player, rank: None, rank_range: None, rating, games, placement: None }
    }
}

#[derive(Default)]
pub(crate) struct Standings {
    /// The highest rating first.
    pub rows: Vec<LadderEntry>,
}

impl Standings {
    pub(super) fn of(field: &Field) -> Standings {
        let mut teams = HashMap::new();
        let mut rows = Vec::new();
        let mut players = Vec::from_iter(&field.players);
        players.sort_by_key(|(_, player)| !player.is_placed);
        for (&id, player) in players {
            let is_rated = player.is_placed || player.team.is_none();
            let line = *teams.entry(player.team.unwrap_or(id)).or_insert_with(|| {
                rows.push(LadderEntry::new(id, player.rating.filter(|_| is_rated), player.games));
                rows.len() - 1
            });
            if !is_rated {
                rows[line].placement = Some([player.games.min(PLACEMENT_GAMES), PLACEMENT_GAMES]);
            }
        }
        Standings::ranked(rows)
    }

    pub(super) fn ranked(mut rows: Vec<LadderEntry>) -> Standings {
        rows.sort_by_key(|entry| {
            (std::cmp::Reverse(entry.rating.map(|it| it.value)), entry.player)
        });
        let estimate = |entry: &LadderEntry| {
            let Rating { value, low, high } = entry.rating.filter(|_| entry.player > 0)?;
            Some(Estimate { value: value as f64, low: low as f64, high: high as f64 })
        };
        let ranked = Vec::from_iter(rows.iter().filter_map(estimate));
        let ranges = tournament::rank_ranges(&ranked);
        let lines = rows.iter_mut().filter(|entry| estimate(entry).is_some());
        for ((entry, own), range) in lines.zip(&ranked).zip(ranges) {
            entry.rank = Some(1 + ranked.partition_point(|other| other.value > own.value));
            entry.rank_range = Some(range);
        }
        Standings { rows }
    }
}

/// Each player's id, its rating, and the games that the rating rests on. `players` are in order.
pub(super) fn fit(players: &[i64], games: &[Arc<[SeatResult]>]) -> Vec<(i64, Option<Rating>, u32)> {
    let index = |seat: &SeatResult| players.binary_search(&seat.player).unwrap_or_default();
    let mut counts = vec![0; players.len()];
    for seats in games {
        let is_first = |&(at, seat): &(usize, &SeatResult)| {
            seats[..at].iter().all(|it| it.player != seat.player)
        };
        seats.iter().enumerate().filter(is_first).for_each(|(_, seat)| counts[index(seat)] += 1);
    }
    let seated =
        games.iter().map(|seats| seats.iter().map(|it| (index(it), it.place, it.has_forfeited)));
    let (seats, bosses) =
        (games.first().map_or(2, |it| it.len()), players.partition_point(|&id| id < 0));
    let rating = |it: Estimate| {
        let [value, low, high] = [it.value, it.low, it.high].map(|elo| elo.round() as i64);
        Rating { value, low, high }
    };
    let ratings = tournament::rate(players.len(), bosses, seats, seated).into_iter();
    ratings.zip(players).zip(counts).map(|((it, &id), games)| (id, it.map(rating), games)).collect()
}
