//! What a game means for the people in it: their record, and the adaptive opponent's level.

use std::sync::Arc;

use super::scorebook::{Line, Pairing, Scorebook};
use crate::builtins::{Builtin, TOP_LEVEL, next_level};
use crate::games::{BoardGame, Rules};
use crate::players::{Brain, Entrant};
use crate::rules::{Outcome, Seat};
use crate::search::Verdict;
use crate::setup::Plan;
use crate::text;

pub(super) struct Stakes {
    scorebook: Arc<Scorebook>,
    /// Each person's seat and record. Someone who plays alone has none.
    pub lines: Vec<(Seat, Line)>,
    /// The level at which the first adaptive opponent of one person plays this game.
    pub level: Option<u8>,
    /// Why the record cannot be kept.
    pub warning: Option<String>,
    is_settled: bool,
}

impl Stakes {
    /// Gives the plan's people their titles, and its adaptive players their level.
    pub fn set(plan: &mut Plan, scorebook: Arc<Scorebook>) -> Stakes {
        let mut roster = plan.roster.to_vec();
        let people: Vec<_> =
            Seat::all(roster.len()).filter(|seat| roster[seat.index()].is_human()).collect();
        for seat in &people {
            let person = &mut roster[seat.index()];
            if person.name.starts_with(crate::setup::HUMAN) {
                person.label =
                    Some(if people.len() == 1 { "You".into() } else { format!("Player {seat}") });
            }
        }
        let mut stakes =
            Stakes { scorebook, lines: Vec::new(), level: None, warning: None, is_settled: false };
        for &seat in people.iter().filter(|_| roster.len() > 1) {
            match stakes.scorebook.line(&pairing(&plan.terms.rules, &roster, seat)) {
                Ok(line) => stakes.lines.push((seat, line)),
                Err(warning) => stakes.warning = Some(warning),
            }
        }
        if people.len() == 1 {
            stakes.adapt(&mut roster);
        }
        plan.roster = roster.into();
        stakes
    }

    /// Moves each adaptive player as far from its given level as the record has moved the first.
    /// One with a label stands for a level of difficulty, and stays.
    fn adapt(&mut self, roster: &mut [Entrant]) {
        let (earned, mut shift) = (self.lines.first().and_then(|(_, line)| line.level), None);
        for entrant in roster.iter_mut().filter(|entrant| entrant.label.is_none()) {
            if let Brain::Builtin(Builtin::Adaptive { level }) = &mut entrant.brain {
                let shift =
                    *shift.get_or_insert(earned.map_or(0, |it| i16::from(it) - i16::from(*level)));
                *level = (i16::from(*level) + shift).clamp(1, TOP_LEVEL.into()) as u8;
                self.level.get_or_insert(*level);
                let name = entrant.name.split(':').next().unwrap_or_default();
                entrant.label = Some(format!("{name} (level {level})"));
            }
        }
    }

    /// A game counts as it first ends, whatever is undone afterwards.
    pub fn settle(&mut self, outcome: Outcome) {
        if std::mem::replace(&mut self.is_settled, true) {
            return;
        }
        for (seat, line) in &mut self.lines {
            let verdict = match outcome.places()[seat.index()] {
                1 if outcome.winner().is_some() => Verdict::Win,
                1 => Verdict::Draw,
                _ => Verdict::Loss,
            };
            let level = self.level.map(|level| next_level(level, verdict));
            match self.scorebook.count(&line.pairing, verdict, level) {
                Ok(counted) => *line = counted,
                Err(warning) => self.warning = Some(warning),
            }
        }
    }
}

fn pairing(rules: &Rules, roster: &[Entrant], seat: Seat) -> Pairing {
    let others = Seat::all(roster.len()).filter(|&other| other != seat);
    let mut against: Vec<_> = others.map(|other| roster[other.index()].title()).collect();
    against.sort_unstable();
    // The file matches lines by these words, so they must stay as they are.
    let game = match rules {
        Rules::Grid(grid) => {
            format!("{}x{}, {} in a row", grid.width(), grid.height(), grid.in_a_row())
        }
        Rules::Ultimate(_) => "Ultimate".into(),
        Rules::Words(_) => "Words".into(),
    };
    Pairing {
        game,
        player: roster[seat.index()].title().into(),
        against: text::listed(against, "and"),
    }
}
