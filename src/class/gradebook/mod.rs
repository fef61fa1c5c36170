//! Fills in one column of a platform's exported gradebook, and keeps every other byte.

mod cells;
mod headings;
mod students;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use cells::{Cells, Row};
use headings::{find_column, take_headings};

use super::Marks;
use super::disguise::disguise;
use crate::setup::spreadsheet::is_digits;
use crate::setup::{Problem, files};
use crate::text;

const MAX_MEGABYTES: u64 = 16;
const MAX_LINES: usize = 100_000;
/// What platforms put in a cell that has no mark yet, and in that of a student who is to get none.
const UNMARKED: [&str; 3] = ["", "-", "needs grading"];
const EXCUSED: [&str; 3] = ["ex", "excused", "exempt"];

/// A gradebook whose rows have been matched with students.
pub(crate) struct Gradebook {
    cells: Cells,
    separator: u8,
    /// Those below the headings.
    rows: Vec<Row>,
    column: usize,
    /// By row.
    students: Vec<Option<usize>>,
    pub heading: String,
    /// What the platform takes for full marks in that column, if it says.
    pub maximum: Option<Marks>,
    /// The line and the first cells of each row that has an id, but not that of anyone graded.
    pub strangers: Vec<(usize, String)>,
}

/// Which columns the teacher asked for.
pub(crate) struct Columns<'a> {
    pub marks: &'a str,
    pub id: Option<&'a str>,
}

impl Gradebook {
    /// `ids` are those of the students who are being graded.
    pub fn read(path: &Path, columns: &Columns<'_>, ids: &[&str]) -> Result<Gradebook, Problem> {
        let (mut bytes, most) = (Vec::new(), MAX_MEGABYTES << 20);
        let read = File::open(path).and_then(|file| file.take(most + 1).read_to_end(&mut bytes));
        let why = match (read, disguise(&bytes)) {
            (Err(error), _) => files::reason(&error),
            (_, Some(kind)) => format!("it is {kind}"),
            (Ok(length), _) if length as u64 > most => {
                format!("it is larger than {MAX_MEGABYTES} MB")
            }
            _ => return Gradebook::parse(bytes, &path.display().to_string(), columns, ids),
        };
        let near = (!path.exists()).then(|| files::near_miss(path)).flatten();
        Err(Problem::new(format!("cannot read the gradebook {}: {why}", path.display()))
            .help(near.unwrap_or("export the gradebook as CSV, and give that file".into())))
    }

    fn parse(
        bytes: Vec<u8>,
        name: &str,
        columns: &Columns<'_>,
        ids: &[&str],
    ) -> Result<Gradebook, Problem> {
        let cells = Cells::new(bytes);
        if cells.line_breaks(0..cells.len()) > MAX_LINES {
            let title = format!("{name} has more than {}", text::counted(MAX_LINES, "line"));
            return Err(Problem::new(title).help("export one course's gradebook"));
        }
        let (separator, mut rows) = cells.split().map_err(|line| {
            Problem::new(format!("{name}, line {line}: a double quote is never closed"))
                .help("export the gradebook again")
        })?;
        let headings = take_headings(&cells, &mut rows, columns.marks);
        let column = find_column(&headings, columns.marks, name)?;
        let mut id_columns = match columns.id {
            Some(heading) => vec![find_column(&headings, heading, name)?],
            None => students::likely_columns(&headings),
        };
        id_columns.retain(|&at| at != column);
        let (id_column, students) =
            students::match_rows(&cells, &rows, &headings, &id_columns, ids, name)?;
        let (mut line, mut counted) = (1, 0);
        let strangers = rows.iter().zip(&students).filter(|(row, student)| {
            let id = cells.text(row, id_column);
            student.is_none() && !id.is_empty() && id != headings[id_column]
        });
        let strangers = strangers.map(|(row, _)| {
            line += cells.line_breaks(counted..row[0].start);
            counted = row[0].start;
            let start = (0..=id_column.clamp(1, 2)).filter(|&at| at != column);
            let start: Vec<_> = start.map(|at| cells.text(row, at)).collect();
            (line, text::one_line(start.join(" ").trim(), 80))
        });
        let (strangers, heading) = (strangers.collect(), headings[column].clone());
        let maximum = maximum(&cells, &rows, &headings, column);
        Ok(Gradebook { cells, separator, rows, column, students, heading, maximum, strangers })
    }

    pub fn has_row_for(&self, student: usize) -> bool {
        self.students.contains(&Some(student))
    }

    /// Each row that is a student's, with that student and what its cell holds.
    fn matched(&self) -> impl Iterator<Item = (&Row, usize, String)> {
        let rows = self.rows.iter().zip(&self.students);
        rows.filter_map(|(row, student)| {
            Some((row, (*student)?, self.cells.text(row, self.column)))
        })
    }

    /// The students whose cells say that they are to get no mark, and are left so.
    pub fn excused(&self) -> Vec<usize> {
        let excused = self.matched().filter(|(.., cell)| is_one_of(&EXCUSED, cell));
        excused.map(|(_, student, _)| student).collect()
    }

    /// The students who have another mark than `marks` already, each with that mark.
    pub fn replaced(&self, marks: &[Marks]) -> Vec<(usize, String)> {
        let is_replaced = |(student, cell): &(usize, String)| {
            !is_one_of(&UNMARKED, cell)
                && !is_one_of(&EXCUSED, cell)
                && read_marks(cell) != Some(marks[*student])
        };
        self.matched().map(|(_, student, cell)| (student, cell)).filter(is_replaced).collect()
    }

    /// The file with each student's marks in it.
    pub fn filled(&self, marks: &[Marks]) -> Vec<u8> {
        let (separator, point) = (char::from(self.separator), self.decimal_mark());
        let edit = |(row, student, _): (&Row, usize, String)| {
            let end = row.last().map_or(0, |cell| cell.end);
            let cell = row.get(self.column).cloned().unwrap_or(end..end);
            let padding = separator.to_string().repeat((self.column + 1).saturating_sub(row.len()));
            let value = marks[student].to_string().replace('.', point);
            let quote =
                if self.cells.is_quoted(&cell) || value.contains(separator) { "\"" } else { "" };
            (cell, format!("{padding}{quote}{value}{quote}"))
        };
        let rows = self.matched().filter(|(.., cell)| !is_one_of(&EXCUSED, cell));
        self.cells.replaced(rows.map(edit))
    }

    /// The one that the file's numbers have. With none, semicolons are the sign of a decimal comma.
    fn decimal_mark(&self) -> &'static str {
        let (mut commas, mut points) = (0, 0);
        for row in self.rows.iter().take(200) {
            for cell in (0..row.len()).map(|column| self.cells.text(row, column)) {
                // Three digits may be a group of thousands.
                let has = |mark| {
                    let parts = cell.split_once(mark);
                    parts.is_some_and(|(a, b)| is_digits(a) && is_digits(b) && b.len() != 3)
                };
                (commas, points) = (commas + u32::from(has(',')), points + u32::from(has('.')));
            }
        }
        if commas > points || commas == points && self.separator == b';' { "," } else { "." }
    }
}

fn is_one_of(words: &[&str], cell: &str) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(cell))
}

fn read_marks(cell: &str) -> Option<Marks> {
    Marks::exactly(cell.replace(',', ".").parse().ok()?)
}

/// Blackboard has it in the heading, Canvas in a row of its own, and Moodle in a column.
fn maximum(cells: &Cells, rows: &[Row], headings: &[String], column: usize) -> Option<Marks> {
    let in_heading = || {
        let (_, rest) = headings[column].split_once("[Total Pts:")?;
        rest.split([' ', ']']).find_map(read_marks)
    };
    let in_row = || {
        let row = rows.iter().find(|row| cells.text(row, 0) == "Points Possible")?;
        read_marks(&cells.text(row, column))
    };
    let in_column = || {
        let column = headings.iter().position(|it| it.eq_ignore_ascii_case("Maximum Grade"))?;
        read_marks(&cells.text(rows.first()?, column))
    };
    in_heading().or_else(in_row).or_else(in_column)
}
