//! The bracket of a knockout or a playoff.

use serde::Serialize;

use super::{Duel, Sitting};
use crate::arbiter::{Fixture, Record, Seating};
use crate::rules::Seat;
use crate::tournament::ScheduleConfig;

/// The most cycles that a level table plays on for.
pub(in crate::tournament) const TIEBREAK_CYCLES: u64 = 3;
/// The games of a cycle with two seats.
const CYCLE: u64 = 2;

/// One place in a round of the bracket. The winners of places `2n` and `2n + 1` meet at place `n`
/// of the next round.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Tie {
    Bye(usize),
    Table {
        duel: Duel,
        /// `None` while it is being played.
        decision: Option<Decision>,
    },
}

/// Who went through, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Decision {
    pub winner: usize,
    pub by: Settlement,
}

/// What it took to settle a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Settlement {
    /// The points of its regular games.
    Points,
    /// The points of further cycles, from random openings.
    ExtraCycles,
    /// Both are scripts, and the winner used fewer steps at this table.
    FewerSteps,
    Lot,
}

impl Tie {
    pub fn winner(&self) -> Option<usize> {
        match self {
            Tie::Bye(entrant) => Some(*entrant),
            Tie::Table { decision, .. } => decision.map(|decision| decision.winner),
        }
    }

    fn between(entrants: [usize; 2]) -> Tie {
        Tie::Table { duel: Duel::new(entrants, 0), decision: None }
    }
}

#[derive(Debug)]
pub(in crate::tournament) struct Knockout {
    pub rounds: Vec<Vec<Tie>>,
    /// By entrant: the latest round that it is in, from 0. The champion is one past the final.
    pub reached: Vec<usize>,
    /// By entrant: its place in that round.
    place_of: Vec<usize>,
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
        let tie = |pair: &[usize; 2]| match seeds.get(pair[1]) {
            Some(&second) => Tie::between([seeds[pair[0]], second]),
            None => Tie::Bye(seeds[pair[0]]),
        };
        let entrants = config.entrants.len();
        let mut knockout = Knockout {
            rounds: Vec::new(),
            reached: vec![0; entrants],
            place_of: vec![0; entrants],
            byes: vec![0; entrants],
        };
        knockout.open_round(order.as_chunks().0.iter().map(tie).collect());
        knockout
    }

    /// Settles what can be settled, and gives the games that come next: another cycle of the
    /// tables that are level, else the next round. `tickets` has each entrant's place in the lot.
    pub(super) fn next_round(
        &mut self,
        config: &ScheduleConfig,
        tickets: &[usize],
    ) -> Option<Vec<Sitting>> {
        loop {
            let next = self.rounds.len();
            let (round, mut sittings) = (self.rounds.last_mut()?, Vec::new());
            for tie in round.iter_mut() {
                if let Tie::Table { duel, decision: decision @ None } = tie {
                    *decision = decide(duel, config, tickets);
                    sittings.extend(decision.is_none().then(|| next_sitting(duel, config)));
                }
            }
            let winners: Vec<usize> = round.iter().filter_map(Tie::winner).collect();
            for &winner in &winners {
                self.reached[winner] = next;
            }
            if !sittings.is_empty() {
                return Some(sittings);
            }
            if winners.len() < 2 {
                return None;
            }
            self.open_round(winners.as_chunks().0.iter().copied().map(Tie::between).collect());
        }
    }

    fn open_round(&mut self, round: Vec<Tie>) {
        for (place, tie) in round.iter().enumerate() {
            match tie {
                Tie::Bye(entrant) => self.byes[*entrant] += 1,
                Tie::Table { duel, .. } => {
                    for entrant in duel.entrants {
                        self.place_of[entrant] = place;
                    }
                }
            }
        }
        if !round.is_empty() {
            self.rounds.push(round);
        }
    }

    pub(super) fn add(&mut self, fixture: &Fixture, record: &Record) {
        let place = self.place_of[fixture.seating.entrant(Seat::FIRST)];
        let tie = self.rounds.last_mut().and_then(|round| round.get_mut(place));
        if let Some(Tie::Table { duel, .. }) = tie {
            duel.add(fixture, record);
        }
    }
}

/// Who goes through, or `None` if the table has more to play.
fn decide(duel: &Duel, config: &ScheduleConfig, tickets: &[usize]) -> Option<Decision> {
    let extra = duel.games.checked_sub(config.games_per_table())?;
    let ([one, other], points, steps) = (duel.entrants, duel.points, duel.steps);
    let are_scripts = config.entrants[one].is_script && config.entrants[other].is_script;
    let (one_wins, by) = if points[0] != points[1] {
        (
            points[0] > points[1],
            if extra == 0 { Settlement::Points } else { Settlement::ExtraCycles },
        )
    } else if extra < TIEBREAK_CYCLES * CYCLE {
        return None;
    } else if are_scripts && steps[0] != steps[1] {
        (steps[0] < steps[1], Settlement::FewerSteps)
    } else {
        (tickets[one] < tickets[other], Settlement::Lot)
    };
    Some(Decision { winner: if one_wins { one } else { other }, by })
}

fn next_sitting(duel: &Duel, config: &ScheduleConfig) -> Sitting {
    let (games, opening) = match duel.games {
        0 => (config.games_per_table(), config.opening),
        _ => (CYCLE, config.tiebreak_opening),
    };
    Sitting { group: Seating::new(duel.entrants), numbers: duel.games..duel.games + games, opening }
}
