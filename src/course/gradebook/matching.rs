//! Decides whose row each row of a gradebook is.

use super::headings::find_column;
use super::ids::{self, IdMatch};
use super::table::Table;
use super::{Request, Submitter, groups, names};
use crate::course::import::Platform;
use crate::support::spreadsheet::is_digits;
use crate::support::{Problem, text};

#[derive(Default)]
pub(super) struct Matching {
    /// By row. The members of a group may share one.
    pub students: Vec<Option<usize>>,
    /// A row with nothing in this column is nobody's.
    pub id_column: usize,
    pub is_moodle: bool,
    pub canvas_group: Option<String>,
    /// The rows that have a student's id and another name, in order. They are nobody's.
    pub other_names: Vec<usize>,
}

/// `marks` is the column that is to be filled in.
pub(super) fn match_rows(
    table: &Table,
    marks: usize,
    request: &Request<'_>,
    students: &[Submitter<'_>],
    file: &str,
) -> Result<Matching, Problem> {
    if request.by_name {
        return by_name(table, students, file);
    }
    let mut columns = match request.id_column {
        Some(heading) => vec![find_column(&table.headings, heading, file)?],
        None => ids::likely_columns(&table.headings),
    };
    columns.retain(|&at| at != marks);
    let ids: Vec<_> = students.iter().map(|student| student.id).collect();
    let by_id = ids::match_rows(table, &columns, &ids, file);
    if let Some(students) = groups::match_moodle(table, students, by_id.as_ref().ok())? {
        let (id_column, is_moodle) = (by_id.map_or(0, |it| it.column), true);
        return Ok(Matching { students, id_column, is_moodle, ..Matching::default() });
    }
    let mut by_id = by_id?;
    let other_names = match request.id_column {
        Some(_) => Vec::new(),
        None => chance_matches(table, marks, students, &by_id, file)?,
    };
    other_names.iter().for_each(|&row| by_id.students[row] = None);
    let canvas_group = groups::canvas_group(table, students, &by_id);
    let IdMatch { column, students, is_moodle } = by_id;
    Ok(Matching { students, id_column: column, is_moodle, canvas_group, other_names })
}

fn by_name(table: &Table, students: &[Submitter<'_>], file: &str) -> Result<Matching, Problem> {
    let columns = names::columns(table);
    let of_rows = names::match_rows(table, &columns, students);
    if of_rows.iter().all(Option::is_none) {
        let example = text::one_line(students.first().map_or("", |it| it.name), 60);
        return Err(Problem::new(format!(
            "no row of {file} has the name of a student, such as {example}"
        ))
        .help("export it with the columns First Name and Last Name, or leave --by-name out"));
    }
    let is_moodle = students.iter().any(|it| it.platform == Some(Platform::Moodle))
        && ids::moodle_prefix(table, 0).is_some();
    Ok(Matching { students: of_rows, id_column: columns[0], is_moodle, ..Matching::default() })
}

/// Whether the id is a number from a platform whose gradebook may number people in another way.
fn has_doubtful_id(student: &Submitter<'_>) -> bool {
    use Platform::{Blackboard, Canvas, Folders, Gradescope, Host};
    let is_sure =
        matches!(student.platform, None | Some(Blackboard | Canvas | Folders | Gradescope | Host));
    !is_sure && is_digits(student.id)
}

/// The rows that a doubtful id matches, but that have another name. Fails if most such rows do.
fn chance_matches(
    table: &Table,
    marks: usize,
    students: &[Submitter<'_>],
    by_id: &IdMatch,
    file: &str,
) -> Result<Vec<usize>, Problem> {
    let mut columns = names::columns(table);
    // In any language, Moodle puts the name after the identifier.
    if columns.is_empty() && by_id.is_moodle && marks != by_id.column + 1 {
        columns.push(by_id.column + 1);
    }
    let matched =
        by_id.students.iter().enumerate().filter_map(|(row, it)| Some((row, &students[(*it)?])));
    let in_doubt = matched.filter(|(_, student)| has_doubtful_id(student) && !columns.is_empty());
    let (right, wrong): (Vec<_>, Vec<_>) = in_doubt.partition(|&(row, student)| {
        // A student who is marked blind is called what the column of ids says.
        let agrees = |columns| names::agrees(table, &table.rows[row], columns, student.name);
        agrees(&columns) || agrees(std::slice::from_ref(&by_id.column))
    });
    if wrong.len() <= right.len() {
        return Ok(wrong.into_iter().map(|(row, _)| row).collect());
    }
    let (row, student) = wrong[0];
    let [own, other] = [student.name, &table.cells.text(&table.rows[row], columns[0])]
        .map(|name| text::one_line(name, 60));
    Err(Problem::new(format!(
        "the ids in {file} are other people's: {} is {own} in the download, and {other} there",
        student.id
    ))
    .help(
        "in Moodle, take this assignment's grading worksheet, with any column of groups; or give \
         --by-name; or, if these are students and their ids are right, give --id-column",
    ))
}
