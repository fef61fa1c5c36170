//! The rounds of a rated tournament, which go on until the ratings are known well enough.
//!
//! A round is some laps. In a lap, each entrant who needs games sits at one table, and
//! every table has the lap's openings.

use super::Series;
use crate::arbiter::{Fixture, Record, Seating};
use crate::rules::{Rng, Seat, seed};
use crate::tournament::estimate::{ELO_PER_LOGIT, Z_95};
use crate::tournament::pairs::Pairs;
use crate::tournament::ratings::Ratings;
use crate::tournament::{Pairing, ScheduleConfig};

/// A round adds at most this share to the laps so far, so that little is played in vain.
const GROWTH: f64 = 0.25;
/// Close games tell most, so every other lap seats entrants by their ratings, each moved by up to
/// this many Elo points. The rest seat them at random, or groups that are far apart would never meet.
const BLUR: f64 = 250.0;
/// An entrant who wins or loses every game never gets a narrow range. It stops at this many times
/// the tables that even games would need.
const MAX_EFFORT: u64 = 8;
/// The tables after which an entrant who still has no rating is left alone.
const UNRATED_TABLES: u64 = 20;
/// Where openings vary, this many tables in a row of nothing but repeats show that none is left.
const REPEAT_TABLES: u64 = 6;

/// How many tables of even games bring an entrant's range within `margin`.
pub(in crate::tournament) fn even_tables(config: &ScheduleConfig, margin: u32) -> u64 {
    let deviations = Z_95 * 2.0 * ELO_PER_LOGIT / f64::from(margin);
    // A game's weight is shared among all the pairs at its table.
    let games = deviations * deviations * config.seats as f64 / 2.0;
    (games / config.games_per_table() as f64).ceil() as u64
}

#[derive(Debug)]
pub(in crate::tournament) struct Rated {
    /// Whether every ranked entrant's range was within the margin after the last round.
    pub is_settled: bool,
    /// Those who are paired, in shuffled order.
    field: Vec<usize>,
    margin: f64,
    max_games: u64,
    max_steps: u64,
    max_tables: u64,
    /// The repeats in a row after which a pair has no new game left.
    max_repeats: u64,
    laps: u64,
    games: u64,
    steps: u64,
    /// By entrant.
    efforts: Vec<Effort>,
    /// The games in a row that told nothing new, under the lower of the two entrants.
    repeats: Pairs<u64>,
    /// Whether a game with no chance in it is all that its seating can give.
    has_one_start: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Effort {
    tables: u64,
    steps: u64,
}

impl Rated {
    /// The budgets are of games and of steps.
    pub(super) fn new(
        config: &ScheduleConfig,
        field: Vec<usize>,
        margin: u32,
        budgets: [Option<u64>; 2],
    ) -> Rated {
        let [max_games, max_steps] = budgets.map(|budget| budget.unwrap_or(u64::MAX));
        let has_one_start = config.opening == 0 && !config.deals_boards;
        // Among more seats, a pair also meets at tables with other neighbours.
        let tables = if has_one_start && config.seats == 2 { 1 } else { REPEAT_TABLES };
        Rated {
            is_settled: false,
            field,
            margin: margin.into(),
            max_games,
            max_steps,
            max_tables: MAX_EFFORT * even_tables(config, margin).max(UNRATED_TABLES),
            max_repeats: tables * Pairing::cycle_length(config.seats) as u64,
            laps: 0,
            games: 0,
            steps: 0,
            efforts: vec![Effort::default(); config.entrants.len()],
            repeats: Pairs::new(config.entrants.len()),
            has_one_start,
        }
    }

    pub(super) fn next_round(
        &mut self,
        config: &ScheduleConfig,
        ratings: &Ratings,
    ) -> Option<Vec<Series>> {
        let rating = |entrant: usize| ratings.by_entrant.get(entrant).copied().flatten();
        let ranked = || self.field.iter().filter(|&&entrant| !config.entrants[entrant].is_fixed);
        let mut ranges = ranked().filter_map(|&entrant| rating(entrant)).peekable();
        self.is_settled =
            ranges.peek().is_some() && ranges.all(|it| it.high - it.value <= self.margin);

        let mut wanted = vec![0; config.entrants.len()];
        for &entrant in &self.field {
            wanted[entrant] =
                self.tables_wanted(entrant, rating(entrant).map(|it| it.high - it.value));
        }
        let most = ranked().map(|&entrant| wanted[entrant]).max().unwrap_or(0);
        let laps = most.min(((self.laps as f64 * GROWTH) as u64).max(1));
        // One that always forfeits is no use as an opponent.
        let mut field = self.field.clone();
        field.retain(|&entrant| wanted[entrant] > 0 || rating(entrant).is_some());
        let value = |entrant| rating(entrant).map_or(ratings.zero_point, |it| it.value);

        let (mut series, mut planned_steps, games) =
            (Vec::new(), self.steps, config.games_per_table());
        for lap in 0..laps {
            let tables = self.seat(config, &field, value, |entrant| wanted[entrant] > lap);
            let seated = || tables.iter().flat_map(Seating::entrants);
            let cost =
                |entrant: usize| self.efforts[entrant].steps / self.efforts[entrant].tables.max(1);
            planned_steps = seated().map(cost).fold(planned_steps, u64::saturating_add);
            let planned_games = self.games + (series.len() + tables.len()) as u64 * games;
            if planned_games > self.max_games || planned_steps > self.max_steps {
                break;
            }
            let (numbers, opening) = (self.laps * games..(self.laps + 1) * games, config.opening);
            series.extend(tables.iter().map(|&group| Series {
                group,
                numbers: numbers.clone(),
                opening,
            }));
            self.laps += 1;
        }
        for entrant in series.iter().flat_map(|series| series.group.entrants()) {
            self.efforts[entrant].tables += 1;
        }
        let is_of_use = |it: &Series| {
            it.group.entrants().any(|it| wanted[it] > 0 && !config.entrants[it].is_fixed)
        };
        series.iter().any(is_of_use).then_some(series)
    }

    /// How many more tables would bring a range of this much either side within the margin.
    fn tables_wanted(&self, entrant: usize, spread: Option<f64>) -> u64 {
        let tables = self.efforts[entrant].tables;
        match spread.map(|spread| spread / self.margin) {
            None => UNRATED_TABLES.saturating_sub(tables),
            Some(..=1.0) => 0,
            Some(ratio) => {
                let more = (tables as f64 * (ratio * ratio - 1.0)).ceil() as u64;
                more.min(self.max_tables.saturating_sub(tables))
            }
        }
    }

    /// The tables of the next lap. One who is left over joins others, who then play twice.
    fn seat(
        &self,
        config: &ScheduleConfig,
        field: &[usize],
        value: impl Fn(usize) -> f64,
        needs_games: impl Fn(usize) -> bool,
    ) -> Vec<Seating> {
        let mut rng = Rng::new(seed::numbered(seed::named(config.seed, "laps", []), self.laps));
        let is_by_rating = self.laps % 2 == 1;
        let weight = f64::from(u8::from(is_by_rating));
        let mut blurred = |&entrant: &usize| {
            (weight * value(entrant) + BLUR * (2.0 * rng.fraction() - 1.0), entrant)
        };
        let mut order: Vec<_> = field.iter().map(&mut blurred).collect();
        order.sort_by(|one, other| one.0.total_cmp(&other.0));
        let order: Vec<_> = order.into_iter().map(|(_, entrant)| entrant).collect();

        let mut is_seated = vec![false; order.len()];
        let mut tables = Vec::new();
        for first in (0..order.len()).filter(|&at| needs_games(order[at])) {
            if is_seated[first] {
                continue;
            }
            // The nearest with no table come first, and then the nearest of all. A random lap also
            // takes those who need no games: the last few with wide ranges are often a group far
            // from the field, and games among themselves do not tell how far.
            let waiting = (first + 1..order.len())
                .filter(|&at| !is_seated[at] && (!is_by_rating || needs_games(order[at])));
            let around = (1..order.len()).flat_map(|gap| [first + gap, first.wrapping_sub(gap)]);
            let candidates =
                waiting.take(2 * config.seats).chain(around.filter(|&at| at < order.len()));
            let mut table = vec![first];
            for at in candidates.filter(|&at| self.has_new_games(order[first], order[at])) {
                table.extend((!table.contains(&at)).then_some(at));
                if table.len() == config.seats {
                    table.iter().for_each(|&at| is_seated[at] = true);
                    tables.push(Seating::new(table.iter().map(|&at| order[at])));
                    break;
                }
            }
        }
        tables
    }

    fn has_new_games(&self, one: usize, other: usize) -> bool {
        self.repeats.get(one.min(other), one.max(other)).is_none_or(|&it| it < self.max_repeats)
    }

    pub(super) fn add(
        &mut self,
        fixture: &Fixture,
        record: &Record,
        is_repeat: bool,
        is_deterministic: bool,
    ) {
        self.games += 1;
        let is_spent =
            is_repeat || self.has_one_start && is_deterministic && fixture.seating.seats() == 2;
        for (seat, entrant) in Seat::all(Seat::MAX).zip(fixture.seating.entrants()) {
            let (steps, effort) = (record.steps[seat.index()], &mut self.efforts[entrant]);
            effort.steps = effort.steps.saturating_add(steps);
            self.steps = self.steps.saturating_add(steps);
            for other in fixture.seating.entrants().filter(|&other| other > entrant) {
                if is_spent {
                    *self.repeats.entry(entrant, other) += 1;
                } else if self.repeats.get(entrant, other).is_some() {
                    *self.repeats.entry(entrant, other) = 0;
                }
            }
        }
    }
}
