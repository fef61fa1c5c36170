//! Chooses who plays next.

use super::field::{Field, LadderEntrant};
use crate::rules::Rng;
use crate::tournament::Pairing;

/// Close games tell most, so opponents are chosen by rating, each moved by up to this much.
const BLUR: f64 = 300.0;
/// How much further off an opponent seems if it needs no more games, or if it is slow.
const RESTING: f64 = 150.0;
const SLOW: f64 = 10_000.0;
/// This many tables in a row of nothing but repeats show that a pair has no new game left.
const REPEAT_TABLES: u32 = 4;

/// Some players, who go through a cycle of seat orders. The first is the one who needed the games.
pub(super) struct Table {
    pub players: Vec<i64>,
    /// That of the first.
    team: i64,
    /// The teams and bosses of its slow players.
    slow: Vec<i64>,
}

impl Table {
    pub fn games(&self) -> u32 {
        Pairing::cycle_length(self.players.len()) as u32
    }

    fn distinct(&self) -> impl Iterator<Item = i64> {
        let is_first = |&(at, id): &(usize, &i64)| !self.players[..at].contains(id);
        self.players.iter().enumerate().filter(is_first).map(|(_, &id)| id)
    }
}

impl Field {
    /// Placements mostly come first, and then the team that has used the fewest steps. A team's slow
    /// bots sit at one table at a time, and at none that `is_for_quick` bots.
    pub fn next_table(&mut self, is_for_quick: bool, rng: &mut Rng) -> Option<Table> {
        let (busy, places_first) = (self.busy.clone(), rng.below(5) > 0);
        let is_free = |id: i64, it: &LadderEntrant| {
            !it.is_slow() || !is_for_quick && !busy.contains(&it.team.unwrap_or(id))
        };
        let seekers = self.players.iter().filter(|(id, it)| it.wants_games() && is_free(**id, it));
        let steps = |it: &LadderEntrant| {
            it.team.and_then(|team| self.steps.get(&team)).map_or(0, |&it| it).max(self.clock)
        };
        let mut seekers = Vec::from_iter(
            seekers.map(|(&id, it)| (places_first && it.is_placed, steps(it), it.games, id)),
        );
        seekers.sort_unstable();
        for (_, steps, _, id) in seekers {
            let mut opponents = self.opponents(id, rng);
            if opponents.is_empty() {
                self.players.get_mut(&id)?.is_exhausted = true;
            }
            opponents.retain(|other| is_free(*other, &self.players[other]));
            if !opponents.is_empty() {
                let table = self.seat(id, &opponents);
                self.clock = steps;
                self.steps.insert(table.team, steps);
                self.busy.extend(&table.slow);
                let games = table.games();
                table
                    .distinct()
                    .for_each(|id| _ = self.players.entry(id).and_modify(|it| it.playing += games));
                return Some(table);
            }
        }
        None
    }

    /// Those with whom it has new games left, the most useful first.
    fn opponents(&self, id: i64, rng: &mut Rng) -> Vec<i64> {
        let own = &self.players[&id];
        // Some games are against anyone, or groups far apart would never meet. Some are against a
        // boss, since the ratings are measured from those.
        let (is_any, wants_boss) = (rng.below(3) == 0, rng.below(5) == 0);
        let mut distance = |other: &LadderEntrant| {
            let gap = own.rating.zip(other.rating).map_or(0, |(a, b)| a.value - b.value) as f64;
            (if is_any { 0.0 } else { gap } + BLUR * (2.0 * rng.fraction() - 1.0)).abs()
                + if other.wants_games() { 0.0 } else { RESTING }
                + if other.is_slow() && !own.is_slow() && !own.is_placed { SLOW } else { 0.0 }
                - if wants_boss && other.team.is_none() { SLOW / 2.0 } else { 0.0 }
        };
        let has_new_games = |other: i64| {
            self.repeats.get(&(id.min(other), id.max(other))).is_none_or(|&it| it < REPEAT_TABLES)
        };
        let others =
            self.players.iter().filter(|(other, it)| it.team != own.team && has_new_games(**other));
        let mut others = Vec::from_iter(others.map(|(&other, it)| (distance(it), other)));
        others.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        others.into_iter().map(|(_, other)| other).collect()
    }

    /// With too few opponents, some take two seats. Two versions of a team never meet.
    fn seat(&self, id: i64, opponents: &[i64]) -> Table {
        let mut others: Vec<i64> = Vec::new();
        for &other in opponents {
            let team = self.players[&other].team;
            let is_new = team.is_none() || others.iter().all(|it| self.players[it].team != team);
            if is_new && others.len() + 1 < self.seats {
                others.push(other);
            }
        }
        let players =
            Vec::from_iter([id].into_iter().chain(others.into_iter().cycle()).take(self.seats));
        let team = |id: &i64| self.players[id].team.unwrap_or(*id);
        let slow = players.iter().filter(|id| self.players[id].is_slow()).map(team).collect();
        Table { team: team(&id), slow, players }
    }

    /// Frees a table's players. `steps` has what each of them took, and `new_games` how many of
    /// its games counted, unless it could not be played.
    pub fn leave_table(&mut self, table: &Table, steps: &[u64], new_games: Option<usize>) {
        let (first, games) = (table.players[0], table.games());
        let used = self.steps.entry(table.team).or_default();
        *used = steps.iter().fold(*used, |sum, &it| sum.saturating_add(it)).saturating_add(1);
        self.busy.retain(|team| !table.slow.contains(team));
        for id in table.distinct() {
            let Some(player) = self.players.get_mut(&id) else { continue };
            player.playing = player.playing.saturating_sub(games);
            let own = table.players.iter().zip(steps).find(|(other, _)| **other == id);
            player.cost = own.map_or(player.cost, |(_, steps)| steps / u64::from(games));
            if let Some(new_games) = new_games.filter(|_| id != first) {
                let pair = (id.min(first), id.max(first));
                match new_games {
                    0 => *self.repeats.entry(pair).or_default() += 1,
                    _ => _ = self.repeats.remove(&pair),
                }
            }
        }
    }
}
