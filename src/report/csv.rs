//! Tables for a spreadsheet.

use std::io;

use super::wording::StandingsText;
use crate::store::{PublicNames, RunSpec};
use crate::support::spreadsheet::guarded;
use crate::tournament::{Row, Score, Standings};

const HEADING: &str = "rank,name,label,games,wins,draws,losses,forfeits,points,rating,low,high,\
    byes,public_name,zero_point,complete,warning,rank_low,rank_high";

/// Rows of equal length, in which no cell is a formula. They start with a byte order mark, without
/// which Excel misreads accents.
pub(crate) fn spreadsheet(rows: impl Iterator<Item = Vec<String>>) -> io::Result<Vec<u8>> {
    let mut table = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from("\u{feff}"));
    for row in rows {
        table.write_record(row.iter().map(|cell| guarded(cell)))?;
    }
    table.into_inner().map_err(csv::IntoInnerError::into_error)
}

/// What holds for the whole table is in every row, so that sorting or filtering cannot hide it.
pub(crate) fn standings_csv(
    standings: &Standings,
    spec: &RunSpec,
    names: &PublicNames,
) -> io::Result<Vec<u8>> {
    let wording = StandingsText::for_teacher(standings, spec);
    let shared = [
        wording.zero_point().unwrap_or_default(),
        standings.is_complete.to_string(),
        wording.warnings().join(" "),
    ];
    let cells = |row: &Row| {
        let (entrant, Score { games, wins, draws, losses, forfeits, .. }) =
            (&spec.lineup.entrants[row.entrant], row.score);
        let label = entrant.label.clone().unwrap_or_default();
        let mut cells = vec![row.rank.to_string(), entrant.name.clone(), label];
        cells.extend([games, wins, draws, losses, forfeits].map(|count| count.to_string()));
        cells.push(((row.score.points() * 1e4).round() / 1e4).to_string());
        let rating =
            row.rating.map(|it| [it.value, it.low, it.high].map(|elo| format!("{elo:.0}")));
        cells.extend(rating.unwrap_or_default());
        cells.extend([row.byes.to_string(), names[row.entrant].into()]);
        cells.extend(shared.clone());
        cells
            .extend(row.rank_range.map(|range| range.map(|it| it.to_string())).unwrap_or_default());
        cells
    };
    let heading = HEADING.split(',').map(String::from).collect();
    spreadsheet([heading].into_iter().chain(standings.rows.iter().map(cells)))
}
