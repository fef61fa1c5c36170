//! The table of results.

use comfy_table::{CellAlignment, Table, presets};

use super::style::{BOLD, paint};
use crate::players::{Entrant, Terms};
use crate::rules::Seat;
use crate::text;
use crate::tournament::{Row, Score, Standings};

/// A table with a bold heading and no rules. The columns that `is_text` are set left, and the
/// rest right.
pub(crate) fn plain_table(
    heading: &[impl ToString],
    rows: impl IntoIterator<Item = Vec<String>>,
    is_text: impl Fn(usize) -> bool,
) -> String {
    let mut table = Table::new();
    table
        .load_style(presets::NOTHING)
        .set_header(heading.iter().map(ToString::to_string))
        .add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((if index == 0 { 0 } else { 2 }, 0));
        column.set_cell_alignment(if is_text(index) {
            CellAlignment::Left
        } else {
            CellAlignment::Right
        });
    }
    let line = |(index, line): (usize, String)| if index == 0 { paint(BOLD, line.trim_end()) } else { line.trim_end().into() } + "\n";
    table.lines().enumerate().map(line).collect()
}

/// The standings, then each entrant's results by seat.
pub(crate) fn standings_table(standings: &Standings, roster: &[Entrant], terms: &Terms) -> String {
    let title = |row: &Row| roster[row.entrant].title().to_owned();
    let totals = standings.rows.iter().map(|row| {
        let Score { games, wins, draws, losses, forfeits, .. } = row.score;
        let counts = [games, wins, draws, losses, forfeits].map(text::grouped);
        [row.rank.to_string(), title(row)]
            .into_iter()
            .chain(counts)
            .chain([points(row.score.points())])
            .collect()
    });
    let heading = ["Rank", "Player", "Games", "Wins", "Draws", "Losses", "Forfeits", "Points"];
    let mut text = plain_table(&heading, totals, |column| column == 1);

    // In a game of rounds, the seat makes no difference.
    if !terms.rules.has_rounds() {
        let seats = Seat::all(Seat::MAX)
            .zip(&terms.pieces)
            .map(|(seat, piece)| format!("Seat {seat} ({piece})"));
        let heading: Vec<_> = ["Won-drawn-lost".into()].into_iter().chain(seats).collect();
        let results =
            |score: &Score| [score.wins, score.draws, score.losses].map(text::grouped).join("-");
        let rows = standings
            .rows
            .iter()
            .map(|row| [title(row)].into_iter().chain(row.by_seat.iter().map(results)).collect());
        text += &format!("\n{}", plain_table(&heading, rows, |column| column == 0));
    }
    text
}

fn points(points: f64) -> String {
    let tenths = (points * 10.0).round() as u64;
    format!("{}.{}", text::grouped(tenths / 10), tenths % 10)
}
