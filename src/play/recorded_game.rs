//! Connects one game to the player's record: its adaptive level comes from there, and its result
//! goes there.

use super::record::Matchup;
use super::{PlayerRecord, RecordEntry, adaptive_level};
use crate::arbiter::Record;
use crate::bots::builtin::{Builtin, TOP_LEVEL};
use crate::executor::Entrant;
use crate::games::Rules;
use crate::rules::Seat;
use crate::search::GameValue;
use crate::support::text;

pub(crate) struct RecordedGame {
    record: Option<PlayerRecord>,
    /// Empty if one person plays alone.
    people: Vec<Person>,
    /// The level of the first adaptive opponent, where only one person plays.
    level: Option<u8>,
    /// Why the record cannot be kept.
    pub warning: Option<String>,
}

struct Person {
    seat: Seat,
    entry: RecordEntry,
    is_counted: bool,
}

impl RecordedGame {
    /// Finds the people's entries, and sets the adaptive players' levels.
    pub fn new(
        rules: &Rules,
        roster: &mut [Entrant],
        record: Option<PlayerRecord>,
    ) -> RecordedGame {
        let people: Vec<_> =
            Seat::all(roster.len()).filter(|seat| roster[seat.index()].is_person()).collect();
        let mut game = RecordedGame { record, people: Vec::new(), level: None, warning: None };
        for &seat in people.iter().filter(|_| roster.len() > 1) {
            let Some(record) = &game.record else { break };
            match record.entry(matchup(rules, roster, seat)) {
                Ok(entry) => game.people.push(Person { seat, entry, is_counted: false }),
                Err(warning) => game.warning = Some(warning),
            }
        }
        if people.len() == 1 {
            game.set_levels(roster);
        }
        game
    }

    pub fn entries(&self) -> impl Iterator<Item = &RecordEntry> {
        self.people.iter().map(|person| &person.entry)
    }

    /// Moves each adaptive player as far from its given level as the record has moved the first.
    /// One with a label stands for a fixed difficulty, and does not move.
    fn set_levels(&mut self, roster: &mut [Entrant]) {
        let (stored, mut shift) = (self.entries().next().and_then(|it| it.tally.level), None);
        for entrant in roster.iter_mut().filter(|entrant| entrant.label.is_none()) {
            let Some(given) = adaptive_level(entrant).map(i16::from) else { continue };
            let shift = *shift.get_or_insert(stored.map_or(0, |it| i16::from(it) - given));
            let level = (given + shift).clamp(1, TOP_LEVEL.into()) as u8;
            self.level.get_or_insert(level);
            entrant.controller = Builtin::Adaptive { level }.into();
            let name = entrant.name.split(':').next().unwrap_or_default();
            entrant.label = Some(format!("{name} (level {level})"));
        }
    }

    /// Counts each person's result as soon as it is known, whatever is undone afterwards. A person
    /// who resigns has lost, even while others play on.
    pub fn count(&mut self, game: &Record, is_over: bool) {
        let Some(record) = &self.record else { return };
        for person in self.people.iter_mut().filter(|person| !person.is_counted) {
            let outcome = game.outcome();
            let result = match game.forfeit_of(person.seat) {
                Some(_) => GameValue::Loss,
                None if !is_over => continue,
                None if outcome.winner() == Some(person.seat) => GameValue::Win,
                None if outcome.places()[person.seat.index()] == 1 => GameValue::Draw,
                None => GameValue::Loss,
            };
            person.is_counted = true;
            match record.update(&person.entry.matchup, |tally| tally.add(result, self.level)) {
                Ok(tally) => person.entry.tally = tally,
                Err(warning) => self.warning = Some(warning),
            }
        }
    }
}

fn matchup(rules: &Rules, roster: &[Entrant], seat: Seat) -> Matchup {
    let others = Seat::all(roster.len()).filter(|&other| other != seat);
    let mut against: Vec<_> = others.map(|other| roster[other.index()].title()).collect();
    against.sort_unstable();
    // The file's entries are found by this text, so it must not change.
    Matchup {
        game: rules.record_title(),
        player: roster[seat.index()].title().into(),
        against: text::listed(against, "and"),
    }
}
