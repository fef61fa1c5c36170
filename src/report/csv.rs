//! Tables for a spreadsheet.

use std::io;

use crate::players::Entrant;
use crate::setup::spreadsheet::guarded;
use crate::tournament::{Row, Score, Standings};

const HEADING: &str = "rank,name,label,games,wins,draws,losses,forfeits,points,rating,low,high";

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

pub(crate) fn standings_csv(standings: &Standings, roster: &[Entrant]) -> io::Result<Vec<u8>> {
    let cells = |row: &Row| {
        let (entrant, Score { games, wins, draws, losses, forfeits, .. }) =
            (&roster[row.entrant], row.score);
        let label = entrant.label.clone().unwrap_or_default();
        let mut cells = vec![row.rank.to_string(), entrant.name.clone(), label];
        cells.extend([games, wins, draws, losses, forfeits].map(|count| count.to_string()));
        cells.push(((row.score.points() * 1e4).round() / 1e4).to_string());
        let rating =
            row.rating.map(|it| [it.value, it.low, it.high].map(|elo| format!("{elo:.0}")));
        cells.extend(rating.unwrap_or_default());
        cells
    };
    let heading = HEADING.split(',').map(String::from).collect();
    spreadsheet([heading].into_iter().chain(standings.rows.iter().map(cells)))
}
