//! The bracket of a knockout or a playoff.

use serde::Serialize;

use super::{Series, TableScore};
use crate::arbiter::{Fixture, Record, Seating};
use crate::rules::Seat;
use crate::tournament::ScheduleConfig;

/// The most cycles that a tied table plays on for.
pub(in crate::tournament) const TIEBREAK_CYCLES: u64 = 3;
/// The games of a cycle with two seats.
const CYCLE: u64 = 2;

/// One slot in a round of the bracket. The winners of slots `2n` and `2n + 1` meet at slot `n`
/// of the next round.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum BracketSlot {
    Bye(usize),
    Table {
        table: TableScore,
        /// `None` while it is being played.
        decision: Option<Decision>,
    },
}

/// Who went through, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Decision {
    pub winner: usize,
    pub by: DecidedBy,
}

/// What it took to decide a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum DecidedBy {
    /// The points of its regular games.
    Points,
    /// The points of further cycles, from random openings.
    ExtraCycles,
    /// Both are scripts, and the winner used fewer steps at this table.
    FewerSteps,
    #[serde(rename = "lot")]
    Random,
}

impl BracketSlot {
    pub fn winner(&self) -> Option<usize> {
        match self {
            BracketSlot::Bye(entrant) => Some(*entrant),
            BracketSlot::Table { decision, .. } => decision.map(|decision| decision.winner),
        }
    }

    fn between(entrants: [usize; 2]) -> BracketSlot {
        BracketSlot::Table { table: TableScore::new(entrants, 0), decision: None }
    }
}

#[derive(Debug)]
pub(in crate::tournament) struct Knockout {
    pub rounds: Vec<Vec<BracketSlot>>,
    /// By entrant: the latest round that it is in, from 0. The champion is one past the final.
    pub reached: Vec<usize>,
    /// By entrant: its slot in that round.
    slot_of: Vec<usize>,
    /// By entrant.
    pub byes: Vec<u32>,
}

impl Knockout {
    /// A bracket of `seeds`, best first, who get the byes and meet as late as they can.
    pub(super) fn new(config: &ScheduleConfig, seeds: &[usize]) -> Knockout {
        let mut order = vec![0];
        while order.len() < seeds.len() {
            let last = 2 * order.len() - 1;
            order = order.into_iter().flat_map(|seed| [seed, last - seed]).collect();
        }
        let slot = |pair: &[usize; 2]| match seeds.get(pair[1]) {
            Some(&second) => BracketSlot::between([seeds[pair[0]], second]),
            None => BracketSlot::Bye(seeds[pair[0]]),
        };
        let entrants = config.entrants.len();
        let mut knockout = Knockout {
            rounds: Vec::new(),
            reached: vec![0; entrants],
            slot_of: vec![0; entrants],
            byes: vec![0; entrants],
        };
        knockout.open_round(order.as_chunks().0.iter().map(slot).collect());
        knockout
    }

    /// Decides what can be decided, and gives the games that come next: another cycle of the
    /// tables that are tied, else the next round. `sort_keys` break the last ties.
    pub(super) fn next_round(
        &mut self,
        config: &ScheduleConfig,
        sort_keys: &[usize],
    ) -> Option<Vec<Series>> {
        loop {
            let next = self.rounds.len();
            let (round, mut series) = (self.rounds.last_mut()?, Vec::new());
            for slot in round.iter_mut() {
                if let BracketSlot::Table { table, decision: decision @ None } = slot {
                    *decision = decide(table, config, sort_keys);
                    series.extend(decision.is_none().then(|| next_series(table, config)));
                }
            }
            let winners: Vec<usize> = round.iter().filter_map(BracketSlot::winner).collect();
            for &winner in &winners {
                self.reached[winner] = next;
            }
            if !series.is_empty() {
                return Some(series);
            }
            if winners.len() < 2 {
                return None;
            }
            self.open_round(
                winners.as_chunks().0.iter().copied().map(BracketSlot::between).collect(),
            );
        }
    }

    fn open_round(&mut self, round: Vec<BracketSlot>) {
        for (index, slot) in round.iter().enumerate() {
            match slot {
                BracketSlot::Bye(entrant) => self.byes[*entrant] += 1,
                BracketSlot::Table { table, .. } => {
                    for entrant in table.entrants {
                        self.slot_of[entrant] = index;
                    }
                }
            }
        }
        if !round.is_empty() {
            self.rounds.push(round);
        }
    }

    pub(super) fn add(&mut self, fixture: &Fixture, record: &Record) {
        let index = self.slot_of[fixture.seating.entrant(Seat::FIRST)];
        let slot = self.rounds.last_mut().and_then(|round| round.get_mut(index));
        if let Some(BracketSlot::Table { table, .. }) = slot {
            table.add(fixture, record);
        }
    }
}

/// Who goes through, or `None` if the table has more to play.
fn decide(table: &TableScore, config: &ScheduleConfig, sort_keys: &[usize]) -> Option<Decision> {
    let extra = table.games.checked_sub(config.games_per_table())?;
    let ([one, other], points, steps) = (table.entrants, table.points, table.steps);
    let are_scripts = config.entrants[one].is_script && config.entrants[other].is_script;
    let (one_wins, by) = if points[0] != points[1] {
        (points[0] > points[1], if extra == 0 { DecidedBy::Points } else { DecidedBy::ExtraCycles })
    } else if extra < TIEBREAK_CYCLES * CYCLE {
        return None;
    } else if are_scripts && steps[0] != steps[1] {
        (steps[0] < steps[1], DecidedBy::FewerSteps)
    } else {
        (sort_keys[one] < sort_keys[other], DecidedBy::Random)
    };
    Some(Decision { winner: if one_wins { one } else { other }, by })
}

fn next_series(table: &TableScore, config: &ScheduleConfig) -> Series {
    let (games, opening) = match table.games {
        0 => (config.games_per_table(), config.opening),
        _ => (CYCLE, config.tiebreak_opening),
    };
    Series {
        group: Seating::new(table.entrants),
        numbers: table.games..table.games + games,
        opening,
    }
}
