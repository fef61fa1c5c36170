//! Standings in words and cells, with no layout.

use super::Audience;
use crate::arbiter::Fault;
use crate::store::{PublicNames, RunSpec};
use crate::support::text;
use crate::tournament::{
    BracketSlot, DecidedBy, ForfeitCause, Format, Participant, Row, ScheduleConfig, Score,
    Standings, TableScore,
};

/// A heading and rows, in which the second column is a player.
pub(crate) struct TextTable {
    pub heading: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

/// "Swiss (7 rounds) of 24 entrants".
pub(crate) fn schedule_title(schedule: &ScheduleConfig) -> String {
    let count = |test: fn(&&Participant) -> bool| schedule.entrants.iter().filter(test).count();
    let (fixed, references) = (count(|it| it.is_fixed), count(|it| it.is_reference));
    let kind = match &schedule.format {
        None => "Match".into(),
        Some(Format::Rated { margin, .. }) => format!("Rated tournament (margin {margin})"),
        Some(Format::RoundRobin) => "Round robin".into(),
        Some(Format::Sample { tables }) => {
            format!("Sample ({} each)", text::counted(*tables, "table"))
        }
        Some(Format::Swiss { rounds }) => format!("Swiss ({})", text::counted(*rounds, "round")),
        Some(Format::Gauntlet { .. }) => {
            format!("Gauntlet ({})", text::counted(fixed - references, "opponent"))
        }
        Some(other) => other.name().into(),
    };
    format!("{kind} of {}", text::counted(schedule.entrants.len() - fixed, "entrant"))
}

/// Standings as one audience is told of them.
pub(crate) struct StandingsText<'a> {
    pub(super) standings: &'a Standings,
    pub(super) spec: &'a RunSpec,
    pub(super) audience: Audience,
    /// By entrant.
    pub(super) names: Vec<String>,
}

impl<'a> StandingsText<'a> {
    /// For whoever ran the tournament, with labels as they were given.
    pub fn for_teacher(standings: &'a Standings, spec: &'a RunSpec) -> StandingsText<'a> {
        let names = spec.entrants().iter().map(|entrant| entrant.title().into()).collect();
        StandingsText { standings, spec, audience: Audience::Teacher, names }
    }

    /// With public names, and only the error text that `audience` may see.
    pub fn new(
        standings: &'a Standings,
        spec: &'a RunSpec,
        names: &PublicNames,
        audience: Audience,
    ) -> StandingsText<'a> {
        StandingsText { standings, spec, audience, names: names.all().into() }
    }

    /// Ranks and totals, with byes and ratings if anyone has them.
    pub fn totals(&self) -> TextTable {
        let standings = self.standings;
        let has_byes = standings.swiss_rounds.iter().any(|round| round.bye.is_some());
        let has_ratings = standings.rows.iter().any(|row| row.rating.is_some());
        let mut heading = vec!["Rank", "Player", "Games", "Wins", "Draws", "Losses", "Forfeits"];
        heading.extend(has_byes.then_some("Byes").into_iter().chain(["Points"]));
        heading.extend(["Rating", "95% range", "Rank range"].into_iter().filter(|_| has_ratings));
        let cells = |row: &Row| {
            let Score { games, wins, draws, losses, forfeits, .. } = row.score;
            let rank = if row.rank == 0 { "ref.".into() } else { row.rank.to_string() };
            let mut cells = vec![rank, self.names[row.entrant].clone()];
            cells.extend([games, wins, draws, losses, forfeits].map(text::grouped));
            cells.extend(has_byes.then(|| row.byes.to_string()));
            cells.push(points(row.score.points()));
            let rating = row.rating.map_or(["-".into(), "-".into()], |rating| {
                [format!("{:.0}", rating.value), format!("{:.0} to {:.0}", rating.low, rating.high)]
            });
            let ranks = match row.rank_range {
                Some([low, high]) if low < high => format!("{low} to {high}"),
                range => range.map_or("-".into(), |[only, _]| only.to_string()),
            };
            cells.extend(rating.into_iter().chain([ranks]).filter(|_| has_ratings));
            cells
        };
        TextTable {
            heading: heading.into_iter().map(String::from).collect(),
            rows: standings.with_references().into_iter().map(cells).collect(),
        }
    }

    /// The points of each row against each column, if the field is small and it is not a knockout.
    pub fn crosstable(&self) -> Option<TextTable> {
        const MAX_COLUMNS: usize = 12;
        let standings = self.standings;
        let table = standings.crosstable.as_ref().filter(|it| it.columns.len() <= MAX_COLUMNS)?;
        let row_of = |entrant| standings.rows.iter().position(|row| row.entrant == entrant);
        let columns = table.columns.iter().map(|&entrant| match row_of(entrant) {
            Some(index) => (index + 1).to_string(),
            None => self.names[entrant].clone(),
        });
        let rows =
            standings.rows.iter().zip(&table.cells).zip(1..).map(|((row, cells), number)| {
                let cells =
                    cells.iter().map(|cell| cell.map_or("-".into(), |met| points(met.points)));
                [format!("{number}"), self.names[row.entrant].clone()]
                    .into_iter()
                    .chain(cells)
                    .collect()
            });
        standings.bracket.is_empty().then(|| TextTable {
            heading: ["#".into(), "Points against".into()].into_iter().chain(columns).collect(),
            rows: rows.collect(),
        })
    }

    /// Titles, each with its sentences: the rounds of a knockout, then any forfeits.
    pub fn lists(&self) -> Vec<(String, Vec<String>)> {
        let round = |slots: &Vec<BracketSlot>| {
            let name = match slots.len() {
                1 => "Final".into(),
                2 => "Semi-finals".into(),
                4 => "Quarter-finals".into(),
                count => format!("Round of {}", 2 * count),
            };
            (name, slots.iter().map(|slot| self.slot(slot)).collect())
        };
        let forfeits: Vec<_> =
            self.standings.rows.iter().filter_map(|it| self.forfeits(it)).collect();
        let forfeits = (!forfeits.is_empty()).then(|| ("Most common forfeits".into(), forfeits));
        self.standings.bracket.iter().map(round).chain(forfeits).collect()
    }

    fn slot(&self, slot: &BracketSlot) -> String {
        let (TableScore { entrants, points: scored, steps, .. }, decision) = match slot {
            BracketSlot::Bye(entrant) => return format!("{} has a bye", self.names[*entrant]),
            BracketSlot::Table { table, decision } => (table, decision),
        };
        let won = usize::from(decision.is_some_and(|decision| decision.winner == entrants[1]));
        let [winner, loser] = [won, 1 - won].map(|side| &self.names[entrants[side]]);
        let how = match decision.map(|decision| decision.by) {
            None => return format!("{winner} and {loser} have yet to finish"),
            Some(DecidedBy::Points) => String::new(),
            Some(DecidedBy::ExtraCycles) => ", after extra games from random openings".into(),
            Some(DecidedBy::FewerSteps) => {
                let [fewer, more] = [won, 1 - won].map(|side| text::grouped(steps[side]));
                format!(", by fewer steps ({fewer} to {more})")
            }
            Some(DecidedBy::Random) => ", on a random tiebreak".into(),
        };
        format!(
            "{winner} beats {loser} {} to {}{how}",
            points(scored[won]),
            points(scored[1 - won])
        )
    }

    /// A sentence for an entrant who forfeited or was not paired.
    fn forfeits(&self, row: &Row) -> Option<String> {
        let name = &self.names[row.entrant];
        let Some(ForfeitCause { count, fault }) = &row.commonest_forfeit else {
            let why = self.message(row, row.load_fault.as_ref());
            return row
                .fails_to_load
                .then(|| format!("{name} fails to load, so it was not paired{why}"));
        };
        let share = match row.score.forfeits {
            all if all == *count => text::counted(all, "forfeit"),
            all => format!("{} of {} forfeits", text::grouped(*count), text::grouped(all)),
        };
        let flag = if fault.reason().is_reproducible() { "" } else { ", not reproducible" };
        Some(format!(
            "{name}, {share} ({}{flag}){}",
            fault.reason(),
            self.message(row, Some(fault))
        ))
    }

    /// A colon and the fault's text, or nothing if the audience may not see it.
    pub(super) fn message(&self, row: &Row, fault: Option<&Fault>) -> String {
        let fault = fault.filter(|_| self.audience.sees(row.entrant));
        fault.map(|it| format!(": {}", text::one_line(it.message(), 200))).unwrap_or_default()
    }
}

fn points(points: f64) -> String {
    let tenths = (points * 10.0).round() as u64;
    format!("{}.{}", text::grouped(tenths / 10), tenths % 10)
}
