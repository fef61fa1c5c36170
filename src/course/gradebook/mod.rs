//! Fills in one column of a platform's exported gradebook, and keeps every other byte.

mod adjustments;
mod cells;
mod dates;
mod fill;
mod groups;
mod headings;
mod ids;
mod matching;
mod maximum;
mod names;
mod roster;
mod sheet;
mod table;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::path::Path;

pub(crate) use adjustments::{Adjustment, Adjustments, KnownStudents};
use cells::{Cells, Row};
pub(crate) use fill::{FillReport, ScaledGradebook, StudentId};
#[cfg(any(test, fuzzing))]
pub(crate) use roster::parse_roster;
pub(crate) use roster::{IdColumn, RosterRow, read_roster};
use serde::Serialize;
use table::Table;

use super::Marks;
use super::file_type::file_type;
use super::import::Platform;
use crate::support::text::{self, Expect};
use crate::support::{Inputs, Problem, files};

const MAX_MEGABYTES: u64 = 16;
const MAX_LINES: usize = 100_000;
/// What platforms put in a cell that has no mark yet, and in that of a student who is to get none.
const UNMARKED: [&str; 3] = ["", "-", "needs grading"];
const EXCUSED: [&str; 3] = ["ex", "excused", "exempt"];

/// A student who is being graded, or a group whose members the download does not list.
#[derive(Clone, Copy, Default)]
pub(crate) struct Submitter<'a> {
    pub id: &'a str,
    /// As the download has it, or else their label.
    pub name: &'a str,
    pub is_imported: bool,
    pub platform: Option<Platform>,
}

/// What the teacher asked for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Request<'a> {
    /// The heading of the column to fill in.
    pub column: &'a str,
    pub id_column: Option<&'a str>,
    /// Whether rows are matched by name in place of id.
    pub by_name: bool,
}

/// A gradebook whose rows have been matched with students. Its methods number those as they were
/// given, and take a mark for each, which is `None` where it is withheld.
pub(crate) struct Gradebook {
    table: Table,
    column: usize,
    /// By row.
    students: Vec<Option<usize>>,
    /// What it states as full marks in that column, or why that cannot be used.
    maximum: Result<Option<Marks>, String>,
    /// The rows that have an id, but not that of anyone graded.
    pub unmatched: Vec<RowLabel>,
    /// A submission that looks like a Canvas group's. Those rows may then be members of groups.
    canvas_group: Option<String>,
    /// The rows that have a student's id, but another person's name.
    other_names: Vec<RowLabel>,
}

/// Enough of a row to find it.
#[derive(Clone, Serialize)]
pub(crate) struct RowLabel {
    pub line: usize,
    /// Its first cells.
    pub row: String,
}

impl Gradebook {
    /// Reads the bytes of the file at `path`, with a warning in `inputs` if they are not Unicode.
    pub fn parse(
        inputs: &mut Inputs,
        path: &Path,
        bytes: Vec<u8>,
        request: &Request<'_>,
        students: &[Submitter<'_>],
    ) -> Result<Gradebook, Problem> {
        if let Some(kind) = file_type(&bytes) {
            return Err(unreadable(path, &format!("it is {kind}")));
        }
        let (name, decoded) =
            (path.display().to_string(), inputs.decode(path, &bytes, Expect::AnyLanguage));
        if text::is_binary(&decoded.text) {
            return Err(unreadable(path, "it is not text, or is UTF-16 with no byte order mark")
                .help("export it as CSV, or save it again as UTF-8"));
        }
        let cells = Cells::new(bytes, decoded.encoding);
        if cells.line_breaks(0..cells.len()) > MAX_LINES {
            let title = format!("{name} has more than {}", text::counted(MAX_LINES, "line"));
            return Err(Problem::new(title).help("export one course's gradebook"));
        }
        let table = Table::new(cells, request.column).map_err(|line| {
            Problem::new(format!("{name}, line {line}: a double quote is never closed"))
                .help("export the gradebook again")
        })?;
        let column = headings::find_column(&table.headings, request.column, &name)?;
        let matching = matching::match_rows(&table, column, request, students, &name)?;
        let (other_names, unmatched) = unmatched_rows(&table, &matching, column);
        Ok(Gradebook {
            maximum: maximum::find(&table, column, &matching),
            unmatched,
            other_names,
            canvas_group: matching.canvas_group,
            students: matching.students,
            column,
            table,
        })
    }

    /// The whole heading of the column that is filled in.
    pub fn heading(&self) -> &str {
        &self.table.headings[self.column]
    }

    /// The students who have a row.
    pub fn matched_students(&self) -> HashSet<usize> {
        self.students.iter().flatten().copied().collect()
    }

    /// Each row that is a student's, with that student and what its cell holds.
    fn matched(&self) -> impl Iterator<Item = (&Row, usize, String)> {
        let rows = self.table.rows.iter().zip(&self.students);
        rows.filter_map(|(row, student)| {
            Some((row, (*student)?, self.table.cells.text(row, self.column)))
        })
    }

    /// Each row that gets a mark, with its student, what its cell holds and that mark.
    fn marked(
        &self,
        marks: &[Option<Marks>],
    ) -> impl Iterator<Item = (&Row, usize, String, Marks)> {
        let rows = self.matched().filter(|(.., cell)| !is_one_of(&EXCUSED, cell));
        rows.filter_map(|(row, student, cell)| Some((row, student, cell, marks[student]?)))
    }

    /// How many rows get a mark.
    pub fn marked_rows(&self, marks: &[Option<Marks>]) -> usize {
        self.marked(marks).count()
    }

    /// The students whose cells say that they are to get no mark, and are left unchanged.
    pub fn excused(&self) -> Vec<usize> {
        let excused = self.matched().filter(|(.., cell)| is_one_of(&EXCUSED, cell));
        excused.map(|(_, student, _)| student).collect()
    }

    /// The students who have another mark already, each with that mark and the new one.
    pub fn replaced(&self, marks: &[Option<Marks>]) -> Vec<(usize, String, Marks)> {
        let decimal_mark = self.table.decimal_mark();
        let differs = |(_, _, cell, new): &(_, _, String, Marks)| {
            !is_one_of(&UNMARKED, cell) && maximum::read_number(cell, decimal_mark) != Some(*new)
        };
        self.marked(marks)
            .filter(differs)
            .map(|(_, student, cell, new)| (student, cell, new))
            .collect()
    }

    /// The file with each student's marks in it.
    pub fn filled(&self, marks: &[Option<Marks>]) -> Vec<u8> {
        let Table { cells, separator, .. } = &self.table;
        let (separator, point) = (char::from(*separator), self.table.decimal_mark().to_string());
        let edit = |(row, _, _, marks): (&Row, usize, String, Marks)| {
            let end = row.last().map_or(0, |cell| cell.end);
            let cell = row.get(self.column).cloned().unwrap_or(end..end);
            let padding = separator.to_string().repeat((self.column + 1).saturating_sub(row.len()));
            let value = marks.to_string().replace('.', &point);
            let quote = if cells.is_quoted(&cell) || value.contains(separator) { "\"" } else { "" };
            (cell, format!("{padding}{quote}{value}{quote}"))
        };
        cells.replaced(self.marked(marks).map(edit))
    }
}

fn unreadable(path: &Path, why: &str) -> Problem {
    let near = (!path.exists()).then(|| files::near_miss(path)).flatten();
    Problem::new(format!("cannot read the gradebook {}: {why}", path.display()))
        .help(near.unwrap_or("export the gradebook as CSV, and give that file".into()))
}

/// The rows with an id and no student: those with another name, and the rest.
fn unmatched_rows(
    table: &Table,
    matching: &matching::Matching,
    marks: usize,
) -> (Vec<RowLabel>, Vec<RowLabel>) {
    let (cells, id_column) = (&table.cells, matching.id_column);
    let rows =
        table.rows.iter().zip(&matching.students).enumerate().filter(|(_, (row, student))| {
            let id = cells.text(row, id_column);
            student.is_none() && !id.is_empty() && id != table.headings[id_column]
        });
    let mut shown = match id_column {
        0..=2 => Vec::from_iter(0..=id_column.max(1)),
        _ => [names::columns(table), vec![id_column]].concat(),
    };
    shown.retain(|&at| at != marks);
    let (mut line, mut counted) = (1, 0);
    let (mut other_names, mut rest) = (Vec::new(), Vec::new());
    for (index, (row, _)) in rows {
        line += cells.line_breaks(counted..row[0].start);
        counted = row[0].start;
        let start: Vec<_> = shown.iter().map(|&at| cells.text(row, at)).collect();
        let has_other_name = matching.other_names.binary_search(&index).is_ok();
        let list = if has_other_name { &mut other_names } else { &mut rest };
        list.push(RowLabel { line, row: text::one_line(start.join(" ").trim(), 80) });
    }
    (other_names, rest)
}

fn is_one_of(words: &[&str], cell: &str) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(cell))
}
