//! An event under way.

use super::conduct::Conduct;
use super::ratings::{Evidence, Ratings};
use super::repeats::Repeats;
use super::schedule::{Progress, Schedule};
use super::{
    Crosstable, Estimate, EventError, Fixtures, GameCount, Row, ScheduleConfig, Standings, Tally,
};
use crate::arbiter::{Fixture, Record};
use crate::rules::Seat;

/// An event under way: ask for a round, add its games in schedule order, and ask again until no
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
    evidence: Option<Evidence>,
    /// By entrant.
    conduct: Vec<Conduct>,
}

impl Tournament {
    pub fn new(config: ScheduleConfig) -> Result<Tournament, EventError> {
        let count = config.game_count()?;
        let (entrants, seats) = (config.entrants.len(), config.seats);
        let schedule = Schedule::new(&config);
        Ok(Tournament {
            count,
            games: 0,
            tally: Tally::new(entrants, seats),
            repeats: Repeats::new(config.deals_boards),
            evidence: config
                .format
                .as_ref()
                .map(|_| Evidence::new(schedule.tickets.clone(), seats)),
            conduct: vec![Conduct::default(); entrants],
            schedule,
            config,
        })
    }

    pub fn game_count(&self) -> GameCount {
        self.count
    }

    /// Whether the games can be split among machines, which they can if they are all one round.
    pub fn check_shardable(&self) -> Result<(), EventError> {
        let refused = self.config.format.as_ref().filter(|format| format.depends_on_results());
        refused.map_or(Ok(()), |format| Err(EventError::NotShardable(format.name())))
    }

    /// The games that can be played next, in any order. `None` when the event is over, and also
    /// while games of the last round have not been added.
    pub fn next_round(&mut self) -> Option<Fixtures> {
        self.schedule.next_round(&self.config, self.count.least, &mut self.tally)
    }

    /// Counts a finished game of the latest round.
    #[inline]
    pub fn add(&mut self, fixture: &Fixture, record: &Record) {
        self.games += 1;
        self.tally.add(fixture, record);
        self.schedule.add(fixture, record);
        let is_repeat = self.repeats.note(fixture, record);
        if !is_repeat && let Some(evidence) = &mut self.evidence {
            evidence.add(fixture, record);
        }
        for (seat, entrant) in Seat::all(Seat::MAX).zip(fixture.seating.entrants()) {
            let conduct = &mut self.conduct[entrant];
            conduct.peak_steps = conduct.peak_steps.max(record.peak_steps[seat.index()]);
            match record.forfeit_of(seat) {
                Some(forfeit) => conduct.note_forfeit(&forfeit.fault),
                None => conduct.has_played_out |= record.forfeits.len() + 1 < self.config.seats,
            }
        }
    }

    /// The standings after the games so far. It fits the ratings, so it is not for every game.
    pub fn standings(&self) -> Standings {
        let config = &self.config;
        let (ranked, fixed): (Vec<usize>, Vec<usize>) =
            self.schedule.lot.iter().partition(|&&entrant| config.is_ranked(entrant));
        let is_left_out = |entrant: usize| self.conduct[entrant].always_forfeits();
        let ratings = self.evidence.as_ref().map(|it| it.ratings(&ranked, &fixed, is_left_out));
        let Ratings { by_entrant, anchors } = ratings.unwrap_or_default();
        let rows = self.rows(&ranked, &by_entrant);
        let opponents = fixed.iter().map(|&entrant| self.row(0, entrant, None)).collect();
        let columns =
            if fixed.is_empty() { rows.iter().map(|row| row.entrant).collect() } else { fixed };
        let (swiss_rounds, bracket) = match &self.schedule.progress {
            Progress::OneRound { .. } => Default::default(),
            Progress::Swiss(swiss) => (swiss.rounds.clone(), Vec::new()),
            Progress::Knockout(knockout) => (Vec::new(), knockout.rounds.clone()),
        };
        let would_repeat = self.repeats.count > 0 || !self.repeats.can_vary(config.opening);
        Standings {
            names: config.entrants.iter().map(|entrant| entrant.name.clone()).collect(),
            crosstable: Crosstable::new(&self.tally, &rows, columns),
            rows,
            opponents,
            anchors,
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
        let tier = |entrant: usize| match &self.schedule.progress {
            _ if !self.config.is_paired(entrant) => 0,
            Progress::Knockout(knockout) => 1 + knockout.reached[entrant],
            _ => 1,
        };
        let row = |(rank, entrant): (usize, usize)| {
            self.row(rank, entrant, ratings.get(entrant).copied().flatten())
        };
        self.tally.ranking_of(ranked, tier).into_iter().map(row).collect()
    }

    fn row(&self, rank: usize, entrant: usize, rating: Option<Estimate>) -> Row {
        let (about, conduct) = (&self.config.entrants[entrant], &self.conduct[entrant]);
        let in_seat = |seat| *self.tally.score_in_seat(entrant, seat);
        let peak_share = conduct.peak_steps as f64 / self.config.step_limit.max(1) as f64;
        let byes = match &self.schedule.progress {
            Progress::OneRound { .. } => 0,
            Progress::Swiss(swiss) => swiss.byes[entrant],
            Progress::Knockout(knockout) => knockout.byes[entrant],
        };
        Row {
            rank,
            entrant,
            score: *self.tally.score(entrant),
            by_seat: Seat::all(self.config.seats).map(in_seat).collect(),
            byes,
            rating,
            always_forfeits: conduct.always_forfeits(),
            fails_to_load: about.fails_to_load,
            load_fault: about.load_fault.clone(),
            commonest_forfeit: conduct.commonest_cause().cloned(),
            peak_share: about.is_script.then_some(peak_share.min(1.0)),
        }
    }
}
