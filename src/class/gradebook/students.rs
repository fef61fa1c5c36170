//! Finds the column of a gradebook that says whose row it is.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::cells::{Cells, Row};
use crate::setup::Problem;
use crate::setup::spreadsheet::Ids;
use crate::text;

/// How far to the right the ids are looked for.
const MAX_ID_COLUMN: usize = 50;

/// The first column, and those with a heading that platforms give to ids. A column of marks may
/// match by chance.
pub(super) fn likely_columns(headings: &[String]) -> Vec<usize> {
    const WORDS: [&str; 9] =
        ["id", "sid", "username", "user", "login", "identifier", "email", "mail", "userid"];
    let is_likely = |&at: &usize| {
        let heading = headings[at].to_lowercase();
        at == 0 || heading.split(|c: char| !c.is_alphanumeric()).any(|word| WORDS.contains(&word))
    };
    (0..headings.len().min(MAX_ID_COLUMN)).filter(is_likely).collect()
}

/// The one of `columns` that has the most of `ids`, and the student of each row by it.
pub(super) fn match_rows(
    cells: &Cells,
    rows: &[Row],
    headings: &[String],
    columns: &[usize],
    ids: &[&str],
    file: &str,
) -> Result<(usize, Vec<Option<usize>>), Problem> {
    let known = Ids::new(ids);
    let match_up = |&column: &usize| {
        let texts: Vec<_> = rows.iter().map(|row| cells.text(row, column)).collect();
        let may_be_moodle_s = column == 0 || headings[column].eq_ignore_ascii_case("Identifier");
        (column, of_column(&known, &texts, may_be_moodle_s))
    };
    let mut choices: Vec<_> = columns.iter().map(match_up).collect();
    choices.sort_by_cached_key(|(_, found)| Reverse(count(found)));
    let choose = "name the column of ids with --id-column";
    match &choices[..] {
        [(one, these), (other, those), ..] if these != those && count(these) == count(those) => {
            let (one, other) = (&headings[*one], &headings[*other]);
            let title = format!("in {file}, the ids could be those under `{one}` or `{other}`");
            Err(Problem::new(title).help(choose))
        }
        [(_, best), ..] if count(best) > 0 => Ok(choices.swap_remove(0)),
        _ => {
            let example = text::one_line(ids.first().unwrap_or(&""), 60);
            let title = format!("no row of {file} has the id of a student, such as {example}");
            Err(Problem::new(title).help(format!(
                "export it from the course of this download (in Moodle, take the assignment's \
                 grading worksheet), or {choose}"
            )))
        }
    }
}

/// The student of each of a column's cells. Moodle writes a translated word before each id, so
/// in its column a start that they all share may be left out.
fn of_column(known: &Ids<'_>, cells: &[String], may_be_moodle_s: bool) -> Vec<Option<usize>> {
    let whole = known.of_column(cells);
    let start = |cell: &str| cell.trim_end_matches(|c: char| c.is_ascii_digit()).len();
    let numbered = cells.iter().filter(|cell| start(cell) < cell.len());
    let starts: HashSet<_> = numbered.map(|cell| &cell[..start(cell)]).collect();
    if may_be_moodle_s && starts.len() == 1 && count(&whole) == 0 {
        return known.of_column(&cells.iter().map(|cell| &cell[start(cell)..]).collect::<Vec<_>>());
    }
    whole
}

/// How many different students a column has.
fn count(students: &[Option<usize>]) -> usize {
    students.iter().flatten().collect::<HashSet<_>>().len()
}
