//! Finds what a gradebook takes for full marks in a column.

use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;

use super::cells::Row;
use super::headings::normalise;
use super::ids::MAX_COLUMN;
use super::matching::Matching;
use super::table::Table;
use crate::course::Marks;
use crate::support::spreadsheet::is_digits;
use crate::support::text;

/// The headings of a column that repeats the maximum in each row: those of Moodle in English,
/// GitHub Classroom and Gradescope.
const HEADINGS: [&str; 3] = ["Maximum Grade", "points_available", "Max Points"];

/// The maximum that it states, if any. Zero counts as none. Fails with what is wrong, if it seems to
/// state one that cannot be used.
pub(super) fn find(
    table: &Table,
    column: usize,
    matching: &Matching,
) -> Result<Option<Marks>, String> {
    let stated = in_heading(&table.headings[column]).map(String::from);
    let cells = match stated.map_or_else(|| in_row(table, column, matching), |it| Ok(Some(it)))? {
        Some(cell) => vec![cell],
        None => in_column(table, column, matching),
    };
    let (decimal_mark, mut maximums) = (table.decimal_mark(), BTreeSet::new());
    for cell in cells.iter().filter(|cell| !cell.is_empty()) {
        let unreadable =
            || format!("has a maximum that is not a number: `{}`", text::one_line(cell, 60));
        maximums.insert(read_number(cell, decimal_mark).ok_or_else(unreadable)?);
    }
    maximums.remove(&Marks(0));
    match Vec::from_iter(maximums)[..] {
        [low, .., high] => Err(format!("is out of {low} in one row and {high} in another")),
        ref one => Ok(one.first().copied()),
    }
}

/// D2L's `<Numeric MaxPoints:30>`, or Blackboard's `[Total Pts: 30 Score]` in any language.
fn in_heading(heading: &str) -> Option<&str> {
    let of_d2l =
        || heading.rsplit_once('<')?.1.split_once(" MaxPoints:")?.1.split([' ', '>']).next();
    let of_blackboard = || heading.rsplit_once('[')?.1.split_once(':')?.1.split(']').next();
    let part = of_d2l().or_else(of_blackboard)?.trim();
    let start = part.find(|c: char| c.is_ascii_digit()).unwrap_or(0);
    let end = part.rfind(|c: char| c.is_ascii_digit()).map_or(part.len(), |last| last + 1);
    Some(&part[start..end])
}

/// Canvas's `Points Possible`. Under any other label, it is the last row above the first id.
fn in_row(table: &Table, column: usize, matching: &Matching) -> Result<Option<String>, String> {
    let cell = |row: &Row, at| table.cells.text(row, at);
    let rows = || table.rows.iter().zip(&matching.students);
    let is_labelled = |row: &Row| {
        (0..row.len().min(MAX_COLUMN)).any(|at| normalise(&cell(row, at)) == "points possible")
    };
    if let Some((row, _)) = rows().find(|(row, student)| student.is_none() && is_labelled(row)) {
        return Ok(Some(cell(row, column)));
    }
    let ids = table.headed("ID").unwrap_or(matching.id_column);
    let above = rows().take_while(|(row, student)| student.is_none() && cell(row, ids).is_empty());
    let last = above.map(|(row, _)| cell(row, column)).filter(|it| !it.is_empty()).last();
    let number = table.headings[column].strip_suffix(')').and_then(|it| it.rsplit_once('('));
    match last {
        _ if number.is_some_and(|(_, number)| is_digits(number)) => Ok(last),
        Some(cell) if cell.contains(|c: char| c.is_ascii_digit()) => Err(format!(
            "has `{}` above the students, which may or may not be its maximum",
            text::one_line(&cell, 60)
        )),
        _ => Ok(None),
    }
}

/// The students' cells in a column of maximums. In any language, Moodle's follows the grade.
fn in_column(table: &Table, column: usize, matching: &Matching) -> Vec<String> {
    let own = table.headed(&format!("{} - Max Points", table.headings[column]));
    let named = own.or_else(|| HEADINGS.iter().find_map(|heading| table.headed(heading)));
    let Some(at) = named.filter(|&at| at != column).or(matching.is_moodle.then_some(column + 1))
    else {
        return Vec::new();
    };
    let cells = table.column(at).into_iter().zip(&matching.students);
    cells.filter_map(|(cell, student)| student.and(Some(cell))).collect()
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
