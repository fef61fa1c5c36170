//! A gradebook's headings and rows, found among the ways in which its file could be split.

use std::cmp::Reverse;

use super::cells::{Cells, Row, Split};
use super::headings::{find_headings, normalise};
use crate::support::spreadsheet::is_digits;

/// How many rows are enough to tell the separator and the decimal mark by.
const SAMPLE_ROWS: usize = 200;

pub(super) struct Table {
    pub cells: Cells,
    pub separator: u8,
    pub headings: Vec<String>,
    /// Those below the headings.
    pub rows: Vec<Row>,
}

impl Table {
    /// Takes the separator that gives a heading like `wanted`, then that which leaves the fewest
    /// quotes unexplained, then that which splits the most rows alike. Fails with the line of a
    /// quote that is never closed.
    pub fn new(cells: Cells, wanted: &str) -> Result<Table, usize> {
        let mut open_quote = None;
        let splits = cells.separators().iter().filter_map(|&separator| {
            let split = cells.split(separator).map_err(|line| open_quote = Some(line)).ok()?;
            let headings = find_headings(&cells, &split.rows, wanted);
            let regularity = regularity(&split.rows);
            let rank =
                (headings.has_wanted, regularity.0 > 0, Reverse(split.stray_quotes), regularity);
            Some((rank, split, headings))
        });
        let best = splits.min_by_key(|(rank, ..)| Reverse(*rank));
        let is_table = |split: &Split| open_quote.is_none() || regularity(&split.rows).0 > 1;
        let Some((_, mut split, headings)) = best.filter(|(_, split, _)| is_table(split)) else {
            return Err(open_quote.unwrap_or(1));
        };
        split.rows.drain(..=headings.row);
        Ok(Table { cells, separator: split.separator, headings: headings.texts, rows: split.rows })
    }

    /// What each row shows in a column.
    pub fn column(&self, column: usize) -> Vec<String> {
        self.rows.iter().map(|row| self.cells.text(row, column)).collect()
    }

    /// The column with this heading, in any letter case.
    pub fn headed(&self, heading: &str) -> Option<usize> {
        let heading = normalise(heading);
        self.headings.iter().position(|it| normalise(it) == heading)
    }

    /// The one that the file's numbers have. With none, semicolons are the sign of a decimal comma.
    pub fn decimal_mark(&self) -> char {
        let (mut commas, mut points) = (0, 0);
        for row in self.rows.iter().take(SAMPLE_ROWS) {
            for cell in (0..row.len()).map(|column| self.cells.text(row, column)) {
                // Three digits may be a group of thousands.
                let has = |mark| {
                    let parts = cell.split_once(mark);
                    parts.is_some_and(|(a, b)| is_digits(a) && is_digits(b) && b.len() != 3)
                };
                (commas, points) = (commas + u32::from(has(',')), points + u32::from(has('.')));
            }
        }
        if commas > points || commas == points && self.separator == b';' { ',' } else { '.' }
    }
}

/// The most rows that have one number of cells above 1, and that number.
fn regularity(rows: &[Row]) -> (usize, usize) {
    let widths: Vec<_> = rows.iter().take(SAMPLE_ROWS).map(Vec::len).filter(|&it| it > 1).collect();
    let alike = |&width: &usize| (widths.iter().filter(|&&it| it == width).count(), width);
    widths.iter().map(alike).max().unwrap_or_default()
}
