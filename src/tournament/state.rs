//! A tournament under way.

use super::ratings::{RatingData, Ratings};
use super::repeats::Repeats;
use super::schedule::{FormatState, Schedule};
use super::stats::EntrantStats;
use super::{
    Crosstable, Estimate, Fixtures, GameCount, Participant, Row, ScheduleConfig, Standings, Tally,
    rank_ranges, tally,
};
use crate::arbiter::{Fixture, Record};
use crate::rules::Seat;
use crate::support::Problem;

/// A tournament under way: ask for a round, add its games in schedule order, and ask again until no
/// round is left. The same games give the same rounds and standings, whether they are played or
/// read from a file.
#[derive(Debug)]
pub(crate) struct Tournament {
    config: ScheduleConfig,
    count: GameCount,
    schedule: Schedule,
    games: u64,
    tally: Tally,
    repeats: Repeats,
    /// A plain match has no ratings.
    rating_data: Option<RatingData>,
    /// By entrant.
    stats: Vec<EntrantStats>,
}

impl Tournament {
    pub fn new(config: ScheduleConfig) -> Result<Tournament, Problem> {
        let count = config.game_count()?;
        let (entrants, seats) = (config.entrants.len(), config.seats);
        let schedule = Schedule::new(&config);
        Ok(Tournament {
            count,
            games: 0,
            tally: Tally::new(entrants, seats),
            repeats: Repeats::new(config.deals_boards),
            rating_data: config
                .format
                .as_ref()
                .map(|_| RatingData::new(schedule.sort_keys.clone(), seats)),
            stats: vec![EntrantStats::default(); entrants],
            schedule,
            config,
        })
    }

    pub fn game_count(&self) -> GameCount {
        self.count
    }

    /// The games that can be played next, in any order. `None` when the tournament is over, and
    /// also while games of the last round have not been added.
    pub fn next_round(&mut self) -> Option<Fixtures> {
        let Tournament { config, rating_data, stats, .. } = self;
        let rate = |shuffled: &[usize]| rate(config, shuffled, rating_data.as_ref(), stats);
        self.schedule.next_round(config, self.count.least, &mut self.tally, rate)
    }

    /// Counts a finished game of the latest round.
    #[inline]
    pub fn add(&mut self, fixture: &Fixture, record: &Record) {
        self.games += 1;
        self.tally.add(fixture, record);
        let is_repeat = self.repeats.note(fixture, record);
        self.schedule.add(fixture, record, is_repeat, || self.repeats.is_deterministic(fixture));
        if !is_repeat && let Some(rating_data) = &mut self.rating_data {
            rating_data.add(fixture, record);
        }
        for (seat, entrant) in Seat::all(Seat::MAX).zip(fixture.seating.entrants()) {
            let stats = &mut self.stats[entrant];
            stats.peak_steps = stats.peak_steps.max(record.peak_steps[seat.index()]);
            match record.forfeit_of(seat) {
                Some(forfeit) => stats.note_forfeit(&forfeit.fault),
                None => stats.has_played_out |= record.forfeits.len() + 1 < self.config.seats,
            }
        }
    }

    /// The standings after the games so far. It fits the ratings, so it is not for every game.
    pub fn standings(&self) -> Standings {
        let config = &self.config;
        let [ranked, fixed, references] = roles(config, &self.schedule.shuffled);
        let Ratings { by_entrant, anchors, zero_point } =
            rate(config, &self.schedule.shuffled, self.rating_data.as_ref(), &self.stats);
        let rows = self.rows(&ranked, &by_entrant);
        let references = references.iter().map(|&it| self.row(0, it, by_entrant[it])).collect();
        let opponents = fixed.iter().map(|&entrant| self.row(0, entrant, None)).collect();
        let columns =
            if fixed.is_empty() { rows.iter().map(|row| row.entrant).collect() } else { fixed };
        let (swiss_rounds, bracket) = match &self.schedule.state {
            FormatState::OneRound { .. } | FormatState::Rated(_) => Default::default(),
            FormatState::Swiss(swiss) => (swiss.rounds.clone(), Vec::new()),
            FormatState::Knockout(knockout) => (Vec::new(), knockout.rounds.clone()),
        };
        let would_repeat = self.repeats.count > 0 || !self.repeats.can_vary(config.opening);
        Standings {
            names: config.entrants.iter().map(|entrant| entrant.name.clone()).collect(),
            crosstable: Crosstable::new(&self.tally, &rows, columns),
            rows,
            opponents,
            references,
            anchors,
            zero_point,
            is_settled: match &self.schedule.state {
                FormatState::Rated(rated) => Some(rated.is_settled),
                _ => None,
            },
            swiss_rounds,
            bracket,
            games: self.games,
            planned_games: self.count.least.max(self.games + u64::from(!self.schedule.has_ended())),
            repeats: self.repeats.count,
            looks_deterministic: would_repeat && 2 * self.repeats.without_chance > self.games,
            is_complete: self.schedule.has_ended(),
        }
    }

    fn rows(&self, ranked: &[usize], ratings: &[Option<Estimate>]) -> Vec<Row> {
        let tier = |entrant: usize| match &self.schedule.state {
            _ if !self.config.is_paired(entrant) => 0,
            FormatState::Knockout(knockout) => 1 + knockout.reached[entrant],
            _ => 1,
        };
        let row = |(rank, entrant): (usize, usize)| {
            self.row(rank, entrant, ratings.get(entrant).copied().flatten())
        };
        let ranking = match self.schedule.state {
            FormatState::Rated(_) => {
                // Rounding keeps the last bits of a fit from breaking a tie.
                let rating =
                    |entrant: usize| ratings[entrant].map(|it| (1e3 * it.value).round() as i64);
                tally::ranked(ranked.iter().map(|&it| ((tier(it), rating(it)), it)).collect())
            }
            _ => self.tally.ranking_of(ranked, tier),
        };
        let mut rows: Vec<_> = ranking.into_iter().map(row).collect();
        rank_ranges::set(&mut rows);
        rows
    }

    fn row(&self, rank: usize, entrant: usize, rating: Option<Estimate>) -> Row {
        let (about, stats) = (&self.config.entrants[entrant], &self.stats[entrant]);
        let in_seat = |seat| *self.tally.score_in_seat(entrant, seat);
        let peak_share = stats.peak_steps as f64
            / about.step_limit.unwrap_or(self.config.step_limit).max(1) as f64;
        let byes = match &self.schedule.state {
            FormatState::OneRound { .. } | FormatState::Rated(_) => 0,
            FormatState::Swiss(swiss) => swiss.byes[entrant],
            FormatState::Knockout(knockout) => knockout.byes[entrant],
        };
        Row {
            rank,
            rank_range: None,
            entrant,
            score: *self.tally.score(entrant),
            by_seat: Seat::all(self.config.seats).map(in_seat).collect(),
            byes,
            rating,
            always_forfeits: stats.always_forfeits(),
            fails_to_load: about.fails_to_load,
            load_fault: about.load_fault.clone(),
            commonest_forfeit: stats.commonest_cause().cloned(),
            peak_share: about.is_script.then_some(peak_share.min(1.0)),
        }
    }
}

/// The ranked entrants and a gauntlet's opponents in shuffled order, and the references in the
/// roster's.
fn roles(config: &ScheduleConfig, shuffled: &[usize]) -> [Vec<usize>; 3] {
    let those = |test: fn(&Participant) -> bool| {
        Vec::from_iter(shuffled.iter().copied().filter(|&entrant| test(&config.entrants[entrant])))
    };
    let mut references = those(|it| it.is_reference);
    references.sort_unstable();
    [those(|it| !it.is_fixed), those(Participant::is_gauntlet_opponent), references]
}

fn rate(
    config: &ScheduleConfig,
    shuffled: &[usize],
    data: Option<&RatingData>,
    stats: &[EntrantStats],
) -> Ratings {
    let [ranked, fixed, references] = roles(config, shuffled);
    let is_left_out = |entrant: usize| stats[entrant].always_forfeits();
    data.map(|data| data.ratings(&ranked, &fixed, &references, is_left_out)).unwrap_or_default()
}
