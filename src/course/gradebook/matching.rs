//! Decides whose row each row of a gradebook is.

use super::headings::find_column;
use super::ids::{self, ById};
use super::table::Table;
use super::{Request, Submitter, groups, names};
use crate::course::import::Platform;
use crate::support::spreadsheet::is_digits;
use crate::support::{Problem, text};

pub(super) struct Matching {
    /// By row. The members of a group may share one.
    pub students: Vec<Option<usize>>,
    /// A row with nothing in this column is nobody's.
    pub id_column: usize,
    pub is_moodle_s: bool,
    pub has_canvas_groups: bool,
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
    if let Some(students) = groups::of_moodle(table, students, by_id.as_ref().ok())? {
        let (id_column, is_moodle_s) = (by_id.map_or(0, |it| it.column), true);
        return Ok(Matching { students, id_column, is_moodle_s, has_canvas_groups: false });
    }
    let by_id = by_id?;
    if request.id_column.is_none() {
        refuse_chance_matches(table, students, &by_id, file)?;
    }
    let has_canvas_groups = groups::are_on_canvas(table, students, &by_id);
    let ById { column, students, is_moodle_s } = by_id;
    Ok(Matching { students, id_column: column, is_moodle_s, has_canvas_groups })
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
    let is_moodle_s = students.iter().any(|it| it.platform == Some(Platform::Moodle))
        && ids::moodle_prefix(table, 0).is_some();
    Ok(Matching { students: of_rows, id_column: columns[0], is_moodle_s, has_canvas_groups: false })
}

/// Whether the id is a number from a platform whose gradebook may number people in another way.
fn has_doubtful_id(student: &Submitter<'_>) -> bool {
    use Platform::{Blackboard, Canvas, Folders, Gradescope};
    let is_sure =
        matches!(student.platform, None | Some(Blackboard | Canvas | Folders | Gradescope));
    !is_sure && is_digits(student.id)
}

/// Refuses doubtful ids if none of the rows that they match has its student's name.
fn refuse_chance_matches(
    table: &Table,
    students: &[Submitter<'_>],
    by_id: &ById,
    file: &str,
) -> Result<(), Problem> {
    let mut columns = names::columns(table);
    if columns.is_empty() {
        return Ok(());
    }
    // A student who is marked blind is called what this column says.
    columns.push(by_id.column);
    let matched = table.rows.iter().zip(&by_id.students);
    let mut in_doubt = matched
        .filter_map(|(row, student)| Some((row, &students[(*student)?])))
        .filter(|(_, student)| has_doubtful_id(student));
    let is_confirmed =
        in_doubt.clone().any(|(row, it)| names::bears(table, row, &columns, it.name));
    let Some((row, student)) = in_doubt.next().filter(|_| !is_confirmed) else { return Ok(()) };
    let [own, other] =
        [student.name, &table.cells.text(row, columns[0])].map(|name| text::one_line(name, 60));
    Err(Problem::new(format!(
        "the ids in {file} are other people's: {} is {own} in the download, and {other} there",
        student.id
    ))
    .help(
        "in Moodle, take this assignment's grading worksheet, with its column of groups; or give \
         --by-name; or, if the ids are right, confirm their column with --id-column",
    ))
}
