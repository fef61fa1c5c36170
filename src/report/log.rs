//! A game as one line of `--log`.

use std::io::Write;
use std::path::Path;

use serde::Serialize;

use super::json::FaultJson;
use crate::arbiter::{Fixture, Forfeit, Record};
use crate::executor::{Lineup, last_scene};
use crate::games::Rules;
use crate::rules::Seat;
use crate::support::output::{Access, Output};
use crate::support::{Inputs, Problem};

/// The file that `--log` names, if it names one. It is private, as it has ids and error text.
pub(crate) struct Log {
    output: Option<Output>,
    /// Whether its run lacks games, which each line then says.
    pub is_partial: bool,
}

impl Log {
    pub fn create(inputs: &Inputs, path: Option<&Path>) -> Result<Log, Problem> {
        let create =
            |path| inputs.check_output(path).and_then(|()| Output::create(path, Access::Private));
        Ok(Log { output: path.map(create).transpose()?, is_partial: false })
    }

    #[inline]
    pub fn write(
        &mut self,
        lineup: &Lineup,
        game: &Fixture,
        record: &Record,
    ) -> Result<(), Problem> {
        let Some(output) = &mut self.output else { return Ok(()) };
        let complete = self.is_partial.then_some(false);
        let line = LogLine { complete, ..LogLine::new(lineup, game, record) };
        output.append(|file| {
            serde_json::to_writer(&mut *file, &line)?;
            file.write_all(b"\n")
        })
    }

    /// Replaces the old file.
    pub fn finish(self) -> Result<(), Problem> {
        self.output.map_or(Ok(()), Output::finish)
    }
}

/// A game as JSON shows it.
#[derive(Serialize)]
pub(crate) struct LogLine<'a> {
    id: String,
    players: Vec<&'a str>,
    opening: u32,
    #[serde(flatten)]
    play: Play<'a>,
    winner: Option<Seat>,
    places: &'a [u8],
    steps: &'a [u64],
    forfeits: Vec<ForfeitEntry>,
    /// Present, and false, if the game's run is not finished.
    #[serde(skip_serializing_if = "Option::is_none")]
    complete: Option<bool>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Play<'a> {
    Moves {
        moves: Vec<&'a str>,
    },
    /// Both by seat.
    Rounds {
        words: Vec<Vec<String>>,
        scores: Vec<u64>,
    },
}

impl<'a> Play<'a> {
    fn of(rules: &Rules, fixture: &Fixture, record: &'a Record) -> Play<'a> {
        let sheet =
            (!rules.is_board_game()).then(|| last_scene(rules, fixture.deal, record).ok()?.words);
        let Some(sheet) = sheet.flatten() else {
            return Play::Moves { moves: record.moves().collect() };
        };
        let words = sheet
            .found
            .into_iter()
            .map(|found| found.into_iter().flatten().map(|found| found.word).collect());
        Play::Rounds { words: words.collect(), scores: sheet.scores }
    }
}

/// A forfeit as JSON shows it.
#[derive(Serialize)]
pub(crate) struct ForfeitEntry {
    seat: Seat,
    after: usize,
    #[serde(flatten)]
    fault: FaultJson,
    /// Present, and false, only for a `clock` or `crash` forfeit.
    #[serde(skip_serializing_if = "Option::is_none")]
    reproducible: Option<bool>,
}

impl From<&Forfeit> for ForfeitEntry {
    fn from(Forfeit { seat, after, fault }: &Forfeit) -> ForfeitEntry {
        let reproducible = (!fault.reason().is_reproducible()).then_some(false);
        ForfeitEntry { seat: *seat, after: *after, fault: fault.into(), reproducible }
    }
}

impl<'a> LogLine<'a> {
    pub fn new(lineup: &'a Lineup, fixture: &Fixture, record: &'a Record) -> LogLine<'a> {
        let name = |entrant: usize| lineup.entrants[entrant].name.as_str();
        LogLine {
            id: fixture.id(),
            players: fixture.seating.entrants().map(name).collect(),
            opening: record.opening,
            play: Play::of(&lineup.config.rules, fixture, record),
            winner: record.outcome.winner(),
            places: record.outcome.places(),
            steps: &record.steps[..fixture.seating.seats()],
            forfeits: record.forfeits.iter().map(ForfeitEntry::from).collect(),
            complete: None,
        }
    }
}
