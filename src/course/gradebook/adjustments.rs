//! Reads the teacher's spreadsheet of extensions and changed marks.

use std::collections::HashMap;
use std::path::Path;

use super::Table;
use super::dates::{self, Order, Unreadable};
use super::headings::normalise;
use super::maximum::read_number;
use super::sheet::Sheet;
use crate::course::Marks;
use crate::course::import::Time;
use crate::support::spreadsheet::{Ids, unguarded};
use crate::support::{Inputs, Problem, text};

const SHEET: Sheet = Sheet { kind: "the adjustments" };
const COLUMNS: [&str; 5] = ["due", "submitted", "add", "marks", "note"];
const EXAMPLE: &str = "its first row should be: id,due,submitted,add,marks,note";

/// What the teacher has decided for one student.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Adjustment {
    pub due: Option<Time>,
    /// When the newest attempt was handed in.
    pub submitted: Option<Time>,
    /// In hundredths of a mark.
    pub add: i64,
    /// In place of the computed ones.
    pub marks: Option<Marks>,
    pub note: Option<String>,
}

/// By the students' ids.
pub(crate) type Adjustments = HashMap<String, Adjustment>;

/// What a sheet is checked against.
pub(crate) struct KnownStudents<'a> {
    pub ids: &'a [&'a str],
    pub full_marks: Marks,
}

impl KnownStudents<'_> {
    pub fn read_adjustments(
        &self,
        inputs: &mut Inputs,
        path: &Path,
    ) -> Result<Adjustments, Problem> {
        let bytes = SHEET.read(inputs, path)?;
        self.parse(inputs, path, bytes)
    }

    pub fn parse(
        &self,
        inputs: &mut Inputs,
        path: &Path,
        bytes: Vec<u8>,
    ) -> Result<Adjustments, Problem> {
        let table = SHEET.parse(inputs, path, bytes, "id")?;
        let [ids, due, submitted, add, marks, note] = read_columns(&table, path)?;
        let order = Order::of(&[due.clone(), submitted.clone()].concat());
        let (students, decimal_mark) = (Ids::new(self.ids).of_column(&ids), table.decimal_mark());
        let mut adjustments = Adjustments::new();
        for (at, row) in table.rows.iter().enumerate() {
            let problem = |title: String| {
                let line = 1 + table.cells.line_breaks(0..row[0].start);
                Problem::new(format!("{}, line {line}: {title}", path.display()))
            };
            let wrong = |column: &str, cell: &str, what: &str| {
                problem(format!("`{}` under `{column}` {what}", text::one_line(cell, 60)))
            };
            let time = |column, cell: &String| {
                dates::read(cell, order).map_err(|why| {
                    let what = match why {
                        Unreadable::Invalid => "is not a date and time",
                        Unreadable::Ambiguous => "could have the day or the month first",
                    };
                    wrong(column, cell, what).help(
                        "write it like 2027-03-01 17:00; in a spreadsheet, give the column the \
                         format yyyy-mm-dd hh:mm",
                    )
                })
            };
            let number = |column, cell: &str, digits: &str| {
                let digits =
                    format!("{}{digits}", if digits.starts_with(['.', ',']) { "0" } else { "" });
                read_number(&digits, decimal_mark).filter(|it| *it <= self.full_marks).ok_or_else(
                    || {
                        let what = format!("is not a number of marks up to {}", self.full_marks);
                        wrong(column, cell, &what)
                            .help("write one such as 5 or 2.5, on the rubric's scale")
                    },
                )
            };
            let signed = |cell: &String| match cell.strip_prefix(['-', '−']) {
                Some(digits) => number("add", cell, digits).map(|it| -(it.0 as i64)),
                None => number("add", cell, cell.trim_start_matches('+')).map(|it| it.0 as i64),
            };
            let adjustment = Adjustment {
                due: filled(&due[at]).map(|it| time("due", it)).transpose()?,
                submitted: filled(&submitted[at]).map(|it| time("submitted", it)).transpose()?,
                add: filled(&add[at]).map_or(Ok(0), signed)?,
                marks: filled(&marks[at]).map(|it| number("marks", it, it)).transpose()?,
                note: filled(&note[at]).map(|it| {
                    text::one_line(&Vec::from_iter(it.split_whitespace()).join(" "), 2000)
                }),
            };
            if adjustment == Adjustment::default() {
                continue;
            }
            let Some(id) = students[at].map(|student| self.ids[student]) else {
                let fix = match text::closest(&ids[at], self.ids.iter().copied()) {
                    Some(meant) => format!("did you mean `{meant}`? If not, remove the row"),
                    None => "give an id as `grade` shows it, or remove the row".into(),
                };
                return Err(wrong("id", &ids[at], "matches no submission").help(fix));
            };
            if adjustments.insert(id.into(), adjustment).is_some() {
                return Err(problem(format!("{id} has a second row")).help("join the two"));
            }
        }
        Ok(adjustments)
    }
}

fn filled(cell: &String) -> Option<&String> {
    Some(cell).filter(|cell| !cell.is_empty())
}

/// The cells under `id` and under each of [`COLUMNS`]. Those of a missing column are empty.
fn read_columns(table: &Table, path: &Path) -> Result<[Vec<String>; 6], Problem> {
    let problem = |title: String| Problem::new(format!("{} {title}", path.display()));
    let headings: Vec<_> = table.headings.iter().map(|it| normalise(it)).collect();
    if table.headed("id").is_none() {
        return Err(problem("has no column called `id`".into()).help(EXAMPLE));
    }
    for (at, heading) in headings.iter().enumerate() {
        let is_known = heading == "id" || COLUMNS.contains(&heading.as_str());
        if is_known && headings[..at].contains(heading) {
            return Err(problem(format!("has two columns called `{heading}`")).help("join them"));
        }
        // Other columns, such as names, are the teacher's own. A misspelt one would lose its marks.
        let synonym = match heading.as_str() {
            "extension" | "deadline" | "due date" => Some("due"),
            "bonus" | "added" | "extra" | "adjustment" => Some("add"),
            "penalty" | "late penalty" | "deduct" | "deduction" | "subtract" => Some("add"),
            "score" | "grade" | "points" | "override" => Some("marks"),
            _ => None,
        };
        let is_filled = || table.column(at).iter().any(|cell| !cell.is_empty());
        let misspelt = text::closest(heading, COLUMNS).filter(|meant| {
            !["name", "date"].contains(&heading.as_str()) && table.headed(meant).is_none()
        });
        if let Some(meant) = synonym.filter(|_| is_filled()).or(misspelt) {
            let title =
                format!("has a column `{}`, which is not read", text::one_line(heading, 60));
            let sign =
                if meant == "add" { " A negative number there takes marks off." } else { "" };
            return Err(
                problem(title).help(format!("did you mean `{meant}`?{sign} Rename or remove it"))
            );
        }
    }
    if COLUMNS.iter().all(|column| table.headed(column).is_none()) {
        return Err(problem("has no column that adjusts anything".into()).help(EXAMPLE));
    }
    let [due, submitted, add, marks, note] = COLUMNS;
    Ok(["id", due, submitted, add, marks, note].map(|heading| match table.headed(heading) {
        Some(column) => table.column(column).iter().map(|cell| unguarded(cell)).collect(),
        None => vec![String::new(); table.rows.len()],
    }))
}
