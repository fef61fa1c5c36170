//! What a game means for the people in it: their record, and the adaptive opponent's level.

use std::sync::Arc;

use super::scorebook::{Line, Matchup, Scorebook};
use crate::arbiter::Record;
use crate::bots::builtin::{Builtin, TOP_LEVEL};
use crate::bots::{Controller, Program};
use crate::executor::Entrant;
use crate::games::Rules;
use crate::rules::Seat;
use crate::search::GameValue;
use crate::support::text;

pub(super) struct Stakes {
    scorebook: Arc<Scorebook>,
    /// Someone who plays alone has none.
    people: Vec<Stake>,
    /// The level at which the first adaptive opponent of one person plays this game.
    level: Option<u8>,
    /// Why the record cannot be kept.
    pub warning: Option<String>,
}

/// One person's line of the record.
struct Stake {
    seat: Seat,
    line: Line,
    is_settled: bool,
}

impl Stakes {
    /// Finds the people's lines, and gives the adaptive players their level.
    pub fn set(rules: &Rules, roster: &mut [Entrant], scorebook: Arc<Scorebook>) -> Stakes {
        let people: Vec<_> =
            Seat::all(roster.len()).filter(|seat| roster[seat.index()].is_person()).collect();
        let mut stakes = Stakes { scorebook, people: Vec::new(), level: None, warning: None };
        for &seat in people.iter().filter(|_| roster.len() > 1) {
            match stakes.scorebook.line(&pairing(rules, roster, seat)) {
                Ok(line) => stakes.people.push(Stake { seat, line, is_settled: false }),
                Err(warning) => stakes.warning = Some(warning),
            }
        }
        if people.len() == 1 {
            stakes.adapt(roster);
        }
        stakes
    }

    pub fn lines(&self) -> impl Iterator<Item = &Line> {
        self.people.iter().map(|stake| &stake.line)
    }

    /// Moves each adaptive player as far from its given level as the record has moved the first.
    /// One with a label stands for a level of difficulty, and stays.
    fn adapt(&mut self, roster: &mut [Entrant]) {
        let (earned, mut shift) = (self.lines().next().and_then(|line| line.level), None);
        for entrant in roster.iter_mut().filter(|entrant| entrant.label.is_none()) {
            if let Controller::Program(Program::Builtin(Builtin::Adaptive { level })) =
                &mut entrant.controller
            {
                let shift =
                    *shift.get_or_insert(earned.map_or(0, |it| i16::from(it) - i16::from(*level)));
                *level = (i16::from(*level) + shift).clamp(1, TOP_LEVEL.into()) as u8;
                self.level.get_or_insert(*level);
                let name = entrant.name.split(':').next().unwrap_or_default();
                entrant.label = Some(format!("{name} (level {level})"));
            }
        }
    }

    /// Counts each person's result as soon as it is known, whatever is undone afterwards. One who
    /// resigns has lost, even while others play on.
    pub fn settle(&mut self, record: &Record, is_over: bool) {
        for stake in self.people.iter_mut().filter(|stake| !stake.is_settled) {
            let outcome = record.outcome();
            let verdict = match record.forfeit_of(stake.seat) {
                Some(_) => GameValue::Loss,
                None if !is_over => continue,
                None if outcome.winner() == Some(stake.seat) => GameValue::Win,
                None if outcome.places()[stake.seat.index()] == 1 => GameValue::Draw,
                None => GameValue::Loss,
            };
            stake.is_settled = true;
            match self.scorebook.count(&stake.line.pairing, verdict, self.level) {
                Ok(counted) => stake.line = counted,
                Err(warning) => self.warning = Some(warning),
            }
        }
    }
}

fn pairing(rules: &Rules, roster: &[Entrant], seat: Seat) -> Matchup {
    let others = Seat::all(roster.len()).filter(|&other| other != seat);
    let mut against: Vec<_> = others.map(|other| roster[other.index()].title()).collect();
    against.sort_unstable();
    // The file matches lines by these words, so they must stay as they are.
    Matchup {
        game: rules.record_title(),
        player: roster[seat.index()].title().into(),
        against: text::listed(against, "and"),
    }
}
