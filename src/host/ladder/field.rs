//! Who is on the ladder, and the games that count. No I/O.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use crate::host::Rating;
use crate::host::db::SeatResult;
use crate::host::judge::QUICK_STEPS;

/// The games after which a new version takes its predecessor's place.
pub(super) const PLACEMENT_GAMES: u32 = 24;
/// A version rests once its range is this narrow either side, or it has this many games.
const MARGIN: i64 = 50;
const MAX_GAMES: u32 = 400;

#[derive(Clone, Default)]
pub(super) struct LadderEntrant {
    /// `None` for a boss.
    pub team: Option<i64>,
    pub is_placed: bool,
    pub rating: Option<Rating>,
    /// Those that count.
    pub games: u32,
    /// Its own steps for one game.
    pub cost: u64,
    /// Its games that are being played.
    pub playing: u32,
    /// Whether it has no new game left with anyone.
    pub is_exhausted: bool,
    /// Whether it has drawn a random number, after which none of its games is a repeat.
    pub has_drawn: bool,
}

impl LadderEntrant {
    pub fn is_slow(&self) -> bool {
        self.cost > QUICK_STEPS
    }

    pub fn wants_games(&self) -> bool {
        let games = self.games + self.playing;
        let is_known = self.rating.is_some_and(|it| it.high - it.value <= MARGIN);
        // Its placement ends with the next fit, so more would only hold others up.
        let most =
            if self.is_placed || self.rating.is_none() { MAX_GAMES } else { PLACEMENT_GAMES };
        self.team.is_some()
            && !self.is_exhausted
            && games < most
            && (games < PLACEMENT_GAMES || !is_known)
    }
}

/// A version that could be on the ladder.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub id: i64,
    pub team: i64,
    pub cost: u64,
}

#[derive(Default)]
pub(super) struct Field {
    pub seats: usize,
    /// By id.
    pub players: BTreeMap<i64, LadderEntrant>,
    /// Each with its start, if nobody drew a random number.
    pub games: Vec<(Arc<[SeatResult]>, Option<u64>)>,
    starts: HashSet<u64>,
    /// By pair, the lower id first: the tables in a row that gave nothing new.
    pub repeats: HashMap<(i64, i64), u32>,
    /// By team, so that a new version gains nothing: what the tables that it asked for have taken.
    pub steps: HashMap<i64, u64>,
    /// What the team that was seated last had used. One that was idle catches up with it.
    pub clock: u64,
    /// The teams and bosses that have a slow bot at a table.
    pub busy: HashSet<i64>,
}

impl Field {
    pub fn new(seats: usize, players: BTreeMap<i64, LadderEntrant>) -> Field {
        Field { seats, players, ..Field::default() }
    }

    /// Counts a game, unless it is a repeat or one of its players has left. Tells whether it did.
    pub fn add_game(&mut self, seats: &[SeatResult], start: Option<u64>) -> bool {
        let is_counted = seats.iter().all(|seat| self.players.contains_key(&seat.player))
            && start.is_none_or(|start| self.starts.insert(start));
        if is_counted {
            self.games.push((seats.into(), start));
            self.for_each_seated(seats, |player| player.games += 1);
        }
        is_counted
    }

    fn for_each_seated(&mut self, seats: &[SeatResult], change: impl Fn(&mut LadderEntrant)) {
        for id in HashSet::<i64>::from_iter(seats.iter().map(|seat| seat.player)) {
            self.players.get_mut(&id).map(&change);
        }
    }

    /// Brings in each team's `entered` version, and gives the players who have left. A version that
    /// has a rank stays until its successor has one. `teams` has the team of each such version.
    pub fn follow(&mut self, entered: &[Entry], teams: &HashMap<i64, i64>) -> Vec<i64> {
        let mut kept = HashMap::new();
        for (&id, _) in self.players.iter().filter(|(_, player)| player.is_placed) {
            teams.get(&id).map(|&team| kept.insert(team, id));
        }
        let mut staying = HashMap::new();
        let mut has_newcomer = false;
        for &Entry { id, team, cost } in entered {
            has_newcomer |= !self.players.contains_key(&id);
            let player = self.players.entry(id).or_default();
            if player.cost == 0 {
                player.cost = cost;
            }
            staying.insert(id, team);
            staying.extend(kept.get(&team).filter(|_| !player.is_placed).map(|&old| (old, team)));
        }
        let has_left = |&id: &i64, _: &mut LadderEntrant| id > 0 && !staying.contains_key(&id);
        let retired = Vec::from_iter(self.players.extract_if(.., has_left).map(|(id, _)| id));
        for (id, player) in &mut self.players {
            player.team = staying.get(id).copied();
            player.is_exhausted &= !has_newcomer && retired.is_empty();
        }
        if !retired.is_empty() {
            self.drop_games_of_absent();
        }
        retired
    }

    fn drop_games_of_absent(&mut self) {
        let is_present = |id: &i64| self.players.contains_key(id);
        self.repeats.retain(|(one, other), _| is_present(one) && is_present(other));
        let is_void = |(seats, _): &mut (Arc<[SeatResult]>, _)| {
            !seats.iter().all(|it| is_present(&it.player))
        };
        for (seats, start) in Vec::from_iter(self.games.extract_if(.., is_void)) {
            start.map(|start| self.starts.remove(&start));
            self.for_each_seated(&seats, |player| player.games -= 1);
        }
    }

    /// Takes the ratings of a fit, and ends the placements that are over. Gives the placed versions
    /// whose ratings are new.
    pub fn take_ratings(&mut self, ratings: Vec<(i64, Option<Rating>, u32)>) -> Vec<(i64, Rating)> {
        let mut changed = Vec::new();
        for (id, rating, games) in ratings {
            let Some(player) = self.players.get_mut(&id) else { continue };
            // One whose opponents have all left keeps its rating until it has played again.
            let Some(rating) = rating else { continue };
            let before = (player.is_placed, player.rating.replace(rating));
            player.is_placed |= id > 0 && (games >= PLACEMENT_GAMES || player.is_exhausted);
            if player.is_placed && before != (true, Some(rating)) {
                changed.push((id, rating));
            }
        }
        changed
    }

    pub fn is_settled(&self) -> bool {
        self.players.values().all(|player| player.playing == 0 && !player.wants_games())
    }
}
