//! Finds what a gradebook takes for full marks in a column.

use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;

use super::cells::Row;
use super::headings::plain;
use super::ids::MAX_COLUMN;
use super::matching::Matching;
use super::table::Table;
use crate::course::Marks;
use crate::support::spreadsheet::is_digits;

/// The headings of a column that repeats the maximum in each row: those of Moodle in English,
/// GitHub Classroom and Gradescope.
const HEADINGS: [&str; 3] = ["Maximum Grade", "points_available", "Max Points"];

/// The different maximums that it states, of which there should be one. Zero counts as none.
pub(super) fn stated(table: &Table, column: usize, matching: &Matching) -> BTreeSet<Marks> {
    let (heading, decimal_mark) = (&table.headings[column], table.decimal_mark());
    let read = |cell: &str| read_number(cell, decimal_mark).filter(|&marks| marks > Marks(0));
    let in_heading = || {
        // Blackboard translates the `Total Pts` of `[Total Pts: 30 Score]`.
        let of_blackboard = || Some(heading.rsplit_once('[')?.1.split_once(':')?.1);
        let of_d2l = || Some(heading.rsplit_once('<')?.1.split_once(" MaxPoints:")?.1);
        let mut words = of_d2l().or_else(of_blackboard)?.split([' ', ']', '>']);
        read(words.find(|word| word.starts_with(|c: char| c.is_ascii_digit()))?)
    };
    let rows = |are_students: bool| {
        let rows = table.rows.iter().zip(&matching.students);
        rows.filter(move |(_, student)| student.is_some() == are_students).map(|(row, _)| row)
    };
    let in_row = || {
        let is_canvas_s = |row: &&Row| {
            (0..row.len().min(MAX_COLUMN))
                .any(|at| plain(&table.cells.text(row, at)) == "points possible")
        };
        read(&table.cells.text(rows(false).find(is_canvas_s)?, column))
    };
    if let Some(maximum) = in_heading().or_else(in_row) {
        return [maximum].into();
    }
    let own = table.headed(&format!("{heading} - Max Points"));
    let named = own.or_else(|| HEADINGS.iter().find_map(|heading| table.headed(heading)));
    let in_column =
        |at| rows(true).filter_map(|row| read(&table.cells.text(row, at))).collect::<BTreeSet<_>>();
    if let Some(named) = named.filter(|&at| at != column) {
        return in_column(named);
    }
    // In any language, Moodle puts the maximum straight after the grade.
    Some(in_column(column + 1))
        .filter(|it| matching.is_moodle_s && it.len() == 1)
        .unwrap_or_default()
}

/// Reads `30`, `30,00`, `1,000.00` or `3.0E+01`, rounded down to a hundredth.
pub(super) fn read_number(cell: &str, decimal_mark: char) -> Option<Marks> {
    let mut cell: String = cell.nfkc().collect();
    if cell.contains(['E', 'e']) {
        cell = format!("{:.2}", cell.replace(',', ".").parse::<f64>().ok()?);
    }
    let (whole, fraction) = match cell.rsplit_once(['.', ',']) {
        Some((whole, last)) if last.len() != 3 || cell[whole.len()..].starts_with(decimal_mark) => {
            (whole, last)
        }
        _ => (cell.as_str(), "0"),
    };
    let mut groups = whole.split(['.', ',', ' ', '\'', '’']);
    let mut digits = groups.next()?.to_owned();
    for group in groups {
        digits += Some(group).filter(|it| it.len() == 3)?;
    }
    let hundredths = format!("{digits}{fraction:0<2.2}");
    (is_digits(&digits) && is_digits(fraction)).then(|| hundredths.parse().ok().map(Marks))?
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_any_locale_writes_them() {
        for (cell, decimal_mark, hundredths) in [
            ("30", '.', Some(3000)),
            ("30,5", '.', Some(3050)),
            ("33.33333", ',', Some(3333)),
            ("30.000", '.', Some(3000)),
            ("1,000", '.', Some(100_000)),
            ("1.000,00", '.', Some(100_000)),
            ("1\u{a0}000,5", ',', Some(100_050)),
            ("3,0E+01", ',', Some(3000)),
            ("３０", '.', Some(3000)),
            ("1e999", '.', None),
            ("1.3.2026", '.', None),
            ("-5", '.', None),
            ("30 points", '.', None),
            ("", '.', None),
        ] {
            assert_eq!(read_number(cell, decimal_mark), hundredths.map(Marks), "{cell}");
        }
    }
}
