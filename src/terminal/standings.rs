//! The table of results.

use comfy_table::{CellAlignment, Table, presets};

use super::style::{BOLD, paint};
use crate::executor::Lineup;
use crate::report::wording::{StandingsText, TextTable};
use crate::rules::Seat;
use crate::store::RunSpec;
use crate::support::text;
use crate::tournament::{Score, Standings};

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

/// Any warnings, and the totals. A tournament's are followed by its crosstable or bracket, its
/// forfeits and its notes; a plain match's by each entrant's results by seat.
pub(crate) fn standings_table(standings: &Standings, spec: &RunSpec) -> String {
    let table = |TextTable { heading, rows }| plain_table(&heading, rows, |column| column == 1);
    let (wording, mut blocks) = (StandingsText::for_teacher(standings, spec), Vec::new());
    // A person may leave a match early.
    if !spec.lineup.has_people() {
        blocks.extend(wording.warnings().into_iter().map(|warning| paint(BOLD, warning) + "\n"));
    }
    blocks.push(table(wording.totals()));
    if spec.schedule.format.is_some() {
        blocks.extend(wording.rating_note().map(|note| note + "\n"));
        blocks.extend(wording.crosstable().map(table));
        for (title, items) in wording.lists() {
            let list: String = items.iter().map(|item| format!("  {item}\n")).collect();
            blocks.push(format!("{}\n{list}", paint(BOLD, title)));
        }
        blocks.extend(wording.repeats_note().map(|note| note + "\n"));
    } else if spec.rules().spec().has_pieces {
        // In a game of rounds, the seat makes no difference.
        blocks.push(by_seat(standings, spec));
    }
    blocks.join("\n")
}

fn by_seat(standings: &Standings, spec: &RunSpec) -> String {
    let Lineup { config, entrants: roster } = &spec.lineup;
    let seats = Seat::all(Seat::MAX)
        .zip(&config.pieces)
        .map(|(seat, piece)| format!("Seat {seat} ({piece})"));
    let heading: Vec<_> = ["Won-drawn-lost".into()].into_iter().chain(seats).collect();
    let results =
        |score: &Score| [score.wins, score.draws, score.losses].map(text::grouped).join("-");
    let rows = standings.rows.iter().map(|row| {
        [roster[row.entrant].title().into()]
            .into_iter()
            .chain(row.by_seat.iter().map(results))
            .collect()
    });
    plain_table(&heading, rows, |column| column == 0)
}
