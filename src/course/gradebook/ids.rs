//! Finds the column of a gradebook that has the students' ids.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::table::Table;
use crate::support::spreadsheet::Ids;
use crate::support::{Problem, text};

/// How far to the right ids and names are looked for.
pub(super) const MAX_COLUMN: usize = 50;
/// GitHub Classroom's heading for `<assignment>-<user or team>`.
const REPOSITORY: &str = "student_repository_name";

/// What one column says.
pub(super) struct IdMatch {
    pub column: usize,
    /// By row.
    pub students: Vec<Option<usize>>,
    /// Whether its cells are like Moodle's `Participant 17`.
    pub is_moodle: bool,
}

/// The first column, and those with a heading that platforms give to ids. A column of marks may
/// match by chance.
pub(super) fn likely_columns(headings: &[String]) -> Vec<usize> {
    const WORDS: [&str; 10] = [
        "id",
        "sid",
        "username",
        "user",
        "login",
        "identifier",
        "email",
        "mail",
        "userid",
        "orgdefinedid",
    ];
    let is_likely = |&at: &usize| {
        let heading = headings[at].to_lowercase();
        let mut words = heading.split(|c: char| !c.is_alphanumeric());
        at == 0 || heading == REPOSITORY || words.any(|word| WORDS.contains(&word))
    };
    (0..headings.len().min(MAX_COLUMN)).filter(is_likely).collect()
}

/// The one of `columns` that has the most of `ids`.
pub(super) fn match_rows(
    table: &Table,
    columns: &[usize],
    ids: &[&str],
    file: &str,
) -> Result<IdMatch, Problem> {
    let known = Ids::new(ids);
    let mut choices: Vec<_> = columns.iter().map(|&at| read_column(table, at, &known)).collect();
    // A team's repository stands in the row of each member, so it may reach more rows.
    let is_repository = |it: &IdMatch| table.headings[it.column] == REPOSITORY;
    choices.sort_by_cached_key(|it| Reverse((count(&it.students), is_repository(it))));
    let choose = "name the column of ids with --id-column";
    match &choices[..] {
        [one, other, ..]
            if one.students != other.students
                && count(&one.students) == count(&other.students)
                && !is_repository(one) =>
        {
            let [one, other] = [one, other].map(|it| &table.headings[it.column]);
            let title = format!("in {file}, the ids could be those under `{one}` or `{other}`");
            Err(Problem::new(title).help(choose))
        }
        [best, ..] if count(&best.students) > 0 => Ok(choices.swap_remove(0)),
        _ => {
            let example = text::one_line(ids.first().unwrap_or(&""), 60);
            let title = format!("no row of {file} has the id of a student, such as {example}");
            Err(Problem::new(title).help(format!(
                "export it from the course of this download (in Moodle, take the assignment's \
                 grading worksheet), or {choose}; if it has other ids than the download, as \
                 D2L's may, give --by-name"
            )))
        }
    }
}

fn read_column(table: &Table, column: usize, known: &Ids<'_>) -> IdMatch {
    let (cells, heading) = (table.column(column), &table.headings[column]);
    let whole = IdMatch { column, students: known.of_column(&cells), is_moodle: false };
    if count(&whole.students) > 0 {
        return whole;
    }
    let without = |prefix: &str| {
        let rests = cells.iter().map(|cell| cell.strip_prefix(prefix).unwrap_or_default());
        known.of_column(&rests.collect::<Vec<_>>())
    };
    if heading == REPOSITORY {
        let choices = assignment_prefixes(&cells).into_iter().map(without);
        let best = choices.min_by_key(|students| Reverse(count(students)));
        return IdMatch { students: best.unwrap_or(whole.students), ..whole };
    }
    match moodle_prefix(table, column) {
        Some(prefix) => IdMatch { column, students: without(&prefix), is_moodle: true },
        None => whole,
    }
}

/// The translated word that Moodle writes before each id, if this column has one.
pub(super) fn moodle_prefix(table: &Table, column: usize) -> Option<String> {
    if column > 0 && !table.headings[column].eq_ignore_ascii_case("Identifier") {
        return None;
    }
    let cells = table.column(column);
    let mut prefixes = cells.iter().filter_map(|cell| {
        Some(cell.trim_end_matches(|c: char| c.is_ascii_digit())).filter(|it| it.len() < cell.len())
    });
    let first = prefixes.next().filter(|it| it.contains(char::is_alphabetic))?;
    prefixes.all(|prefix| prefix == first).then(|| first.into())
}

/// Each start, up to a dash, that most of the repositories' names share. Shorter ones come first.
fn assignment_prefixes(cells: &[String]) -> Vec<&str> {
    const MAX_DASHES: usize = 20;
    let mut counts = BTreeMap::<&str, usize>::new();
    for cell in cells {
        for (at, _) in cell.match_indices('-').take(MAX_DASHES) {
            *counts.entry(&cell[..=at]).or_default() += 1;
        }
    }
    let filled = cells.iter().filter(|cell| !cell.is_empty()).count();
    counts.into_iter().filter(|(_, count)| 2 * count > filled).map(|(prefix, _)| prefix).collect()
}

/// How many different students a column has.
fn count(students: &[Option<usize>]) -> usize {
    students.iter().flatten().collect::<HashSet<_>>().len()
}
