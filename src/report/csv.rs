//! Standings for a spreadsheet.

use crate::players::Entrant;
use crate::tournament::{Score, Standings};

const HEADING: &str = "rank,name,label,games,wins,draws,losses,forfeits,points,rating,low,high";

/// A table that starts with a byte order mark, without which Excel misreads accents.
fn writer() -> csv::Writer<Vec<u8>> {
    csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::from("\u{feff}"))
}

/// Rows of equal length, in which no cell is a formula.
pub(crate) fn spreadsheet(rows: impl Iterator<Item = Vec<String>>) -> std::io::Result<Vec<u8>> {
    let mut table = writer();
    for row in rows {
        table.write_record(row.iter().map(|cell| inert(cell)))?;
    }
    table.into_inner().map_err(csv::IntoInnerError::into_error)
}

pub(crate) fn standings_csv(standings: &Standings, roster: &[Entrant]) -> csv::Result<Vec<u8>> {
    let mut table = writer();
    table.write_record(HEADING.split(','))?;
    for row in &standings.rows {
        let (entrant, Score { games, wins, draws, losses, forfeits, .. }) =
            (&roster[row.entrant], row.score);
        let mut cells = vec![row.rank.to_string()];
        cells.extend([&entrant.name, entrant.label.as_deref().unwrap_or("")].map(inert));
        cells.extend([games, wins, draws, losses, forfeits].map(|count| count.to_string()));
        cells.push(((row.score.points() * 1e4).round() / 1e4).to_string());
        let rating =
            row.rating.map(|it| [it.value, it.low, it.high].map(|elo| format!("{elo:.0}")));
        cells.extend(rating.unwrap_or_default());
        table.write_record(cells)?;
    }
    table.into_inner().map_err(|error| error.into_error().into())
}

/// Text that no spreadsheet takes for a formula, not even one that splits cells at semicolons.
fn inert(text: &str) -> String {
    let guard = |part: &str| {
        let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        let mark = if start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
            "'"
        } else {
            ""
        };
        format!("{mark}{part}")
    };
    text.split_inclusive([';', '\t', '\n', '\r']).map(guard).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn nothing_becomes_a_formula() {
        assert_eq!(
            ["=1+1", " @sum", "a;-b", "Zoë-2", ""].map(super::inert),
            ["'=1+1", "' @sum", "a;'-b", "Zoë-2", ""]
        );
    }
}
