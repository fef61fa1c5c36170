//! Says when enough games have been played to tell two players apart.
//!
//! The test bets against a claim such as "the first player's true score is at most a half", one
//! pair of games after another. If the claim is true the bets are fair at best, and the chance that
//! they ever multiply the stake by 40 is at most 1 in 40 (Ville's inequality). So the test may look
//! after every pair, and it assumes nothing about draws or the advantage of moving first.

use serde::Serialize;

use super::Estimate;
use super::estimate::ELO_PER_LOGIT;
use super::repeats::Repeats;
use crate::arbiter::{Fixture, Record};
use crate::rules::Seat;

/// The winnings that refute a claim. There is one claim against each player, which makes 5%.
const REFUTED: f64 = 40.0;
/// The stake is split among bettors who risk these shares of what they have. Large bets decide a clear
/// difference soon, and small ones can decide a close one.
const BETS: [f64; 6] = [0.95, 0.7, 0.4, 0.2, 0.1, 0.04];
/// Players are tied when neither can be scoring more than this, which is 35 Elo.
const TIED: f64 = 0.55;

/// Why a comparison stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum StopReason {
    /// This entrant, 0 or 1, is the stronger.
    Stronger(usize),
    /// Neither is stronger by more than 35 Elo.
    #[serde(rename = "level")]
    Tied,
    /// The games only repeat, or both players forfeit them, so more would tell nothing.
    NothingNew,
    OutOfGames,
}

/// What a comparison has found, from the side of entrant 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Findings {
    pub games: u64,
    pub repeats: u64,
    /// Its share of the points, from 0 to 1, in the pairs that told something.
    pub score: Estimate,
    /// Its lead in Elo. A share of 0 or 1 is an infinite lead.
    pub elo: Estimate,
}

/// A sequential test between entrants 0 and 1, over the games of their table in order.
#[derive(Debug)]
pub(crate) struct Comparison {
    most_games: u64,
    games: u64,
    repeats: Repeats,
    /// The first game of a pair, until the second comes.
    pending: Option<GameResult>,
    /// By entrant: the case that it is the stronger.
    cases: [ScoreEvidence; 2],
    /// The half points of entrant 0 in the pairs that were counted.
    halves: u64,
    uninformative_pairs: u64,
    verdict: Option<StopReason>,
}

#[derive(Clone, Copy, Debug)]
struct GameResult {
    /// Those of entrant 0.
    halves: usize,
    is_informative: bool,
}

impl GameResult {
    /// A repeat never speaks for a player, but a repeated loss stands. Otherwise, if only one
    /// seating were to repeat, the other's advantage of moving first would pass for strength.
    fn credit(self, entrant: usize) -> usize {
        let own = if entrant == 0 { self.halves } else { 2 - self.halves };
        if self.is_informative { own } else { own.min(1) }
    }
}

impl Comparison {
    /// A test that takes at most `most_games`, though never less than one pair. With
    /// `deals_boards`, the board that was dealt is part of the opening.
    pub fn new(most_games: u64, deals_boards: bool) -> Comparison {
        Comparison {
            most_games,
            games: 0,
            repeats: Repeats::new(deals_boards),
            pending: None,
            cases: Default::default(),
            halves: 0,
            uninformative_pairs: 0,
            verdict: None,
        }
    }

    /// Counts the next game, and gives the verdict once there is one. Later games are ignored, so
    /// it does not matter how many were under way.
    pub fn add(&mut self, fixture: &Fixture, record: &Record) -> Option<StopReason> {
        if self.verdict.is_some() {
            return self.verdict;
        }
        self.games += 1;
        let is_repeat = self.repeats.note(fixture, record);
        let winner = record.outcome.winner().map(|seat| fixture.seating.entrant(seat));
        let game = GameResult {
            halves: winner.map_or(1, |entrant| if entrant == 0 { 2 } else { 0 }),
            is_informative: !is_repeat
                && Seat::all(2).any(|seat| record.forfeit_of(seat).is_none()),
        };
        match self.pending.take() {
            None => self.pending = Some(game),
            Some(first) => {
                self.add_pair(first, game);
                self.verdict = self.judge(fixture.deal.opening);
            }
        }
        self.verdict
    }

    fn add_pair(&mut self, first: GameResult, second: GameResult) {
        if !first.is_informative && !second.is_informative {
            self.uninformative_pairs += 1;
            return;
        }
        self.uninformative_pairs = 0;
        self.halves += (first.halves + second.halves) as u64;
        for (entrant, case) in self.cases.iter_mut().enumerate() {
            case.pairs[first.credit(entrant) + second.credit(entrant)] += 1;
        }
    }

    fn judge(&self, opening: u32) -> Option<StopReason> {
        let max_repeats = self.repeats.patience(opening);
        if let Some(entrant) = self.cases.iter().position(|case| case.shows_more_than(0.5)) {
            Some(StopReason::Stronger(entrant))
        } else if self.cases.iter().all(|case| case.shows_more_than(1.0 - TIED)) {
            Some(StopReason::Tied)
        } else if self.uninformative_pairs >= max_repeats {
            Some(StopReason::NothingNew)
        } else {
            (self.games + 2 > self.most_games).then_some(StopReason::OutOfGames)
        }
    }

    /// The intervals hold whenever the test stops.
    pub fn findings(&self) -> Findings {
        let pairs: u64 = self.cases[0].pairs.iter().sum();
        let value = if pairs == 0 { 0.5 } else { self.halves as f64 / (4 * pairs) as f64 };
        let (low, high) = (self.cases[0].least_score(), 1.0 - self.cases[1].least_score());
        let elo = |score: f64| ELO_PER_LOGIT * libm::log(score / (1.0 - score));
        Findings {
            games: self.games,
            repeats: self.repeats.count,
            score: Estimate { value, low, high },
            elo: Estimate { value: elo(value), low: elo(low), high: elo(high) },
        }
    }
}

/// The evidence that one player's true score is high.
#[derive(Clone, Copy, Debug, Default)]
struct ScoreEvidence {
    /// How many pairs earned it 0 to 4 half points.
    pairs: [u64; 5],
}

impl ScoreEvidence {
    /// Whether the claim that its true score is at most `claimed` is refuted.
    fn shows_more_than(&self, claimed: f64) -> bool {
        let seen = (0..).zip(self.pairs).filter(|&(_, count)| count > 0);
        let seen = seen.map(|(halves, count)| (f64::from(halves) / 4.0, count as f64));
        let winnings = |bet: &f64| {
            let growth = |(score, count)| count * libm::log1p(bet * (score / claimed - 1.0));
            libm::exp(seen.clone().map(growth).sum())
        };
        BETS.iter().map(winnings).sum::<f64>() >= REFUTED * BETS.len() as f64
    }

    /// The highest claim that is refuted, found by halving.
    fn least_score(&self) -> f64 {
        let (mut refuted, mut open) = (0.0, 1.0);
        for _ in 0..40 {
            let middle = (refuted + open) / 2.0;
            if self.shows_more_than(middle) { refuted = middle } else { open = middle }
        }
        refuted
    }
}
