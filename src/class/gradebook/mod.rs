//! Fills in one column of a platform's exported gradebook, and keeps every other byte.

mod cells;
mod students;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use cells::{Cells, Row};
use students::Ids;
use unicode_normalization::UnicodeNormalization;

use super::Marks;
use super::import::disguise;
use crate::setup::{Problem, files};
use crate::text;

const MAX_MEGABYTES: u64 = 16;
const MAX_LINES: usize = 100_000;
/// How far to the right the ids are looked for.
const MAX_ID_COLUMN: usize = 50;
/// How far down the headings are looked for.
const MAX_TITLE_ROWS: usize = 30;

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
        let (separator, mut rows) = split(&cells).map_err(|line| {
            Problem::new(format!("{name}, line {line}: a double quote is never closed"))
                .help("export the gradebook again")
        })?;
        let headings = take_headings(&cells, &mut rows, columns.marks);
        let column = find_column(&headings, columns.marks, name)?;
        let texts = |column| rows.iter().map(|row| cells.text(row, column)).collect::<Vec<_>>();
        let known = Ids::new(ids);
        let match_up = |column: usize| (column, known.of_column(&texts(column), column == 0));
        let choices = match columns.id {
            Some(heading) => vec![find_column(&headings, heading, name)?],
            None => (0..headings.len().min(MAX_ID_COLUMN))
                .filter(|&at| at == 0 || students::is_id_heading(&headings[at]))
                .collect(),
        };
        let mut choices: Vec<_> =
            choices.into_iter().filter(|&at| at != column).map(match_up).collect();
        choices.sort_by_key(|(_, found)| std::cmp::Reverse(students::count(found)));
        let choose = "name the column of ids with --id-column";
        let (id_column, students) = match &choices[..] {
            [(one, these), (other, those), ..]
                if these != those && students::count(these) == students::count(those) =>
            {
                let (one, other) = (&headings[*one], &headings[*other]);
                let title = format!("in {name}, the ids could be those under `{one}` or `{other}`");
                return Err(Problem::new(title).help(choose));
            }
            [best, ..] if students::count(&best.1) > 0 => best.clone(),
            _ => {
                let example = text::one_line(ids.first().unwrap_or(&""), 60);
                let title = format!("no row of {name} has the id of a student, such as {example}");
                return Err(Problem::new(title)
                    .help(format!("export it from the course of this download, or {choose}")));
            }
        };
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
        Ok(Gradebook { cells, separator, rows, column, students, heading, strangers })
    }

    pub fn has_row_for(&self, student: usize) -> bool {
        self.students.contains(&Some(student))
    }

    fn matched(&self) -> impl Iterator<Item = (&Row, usize)> {
        self.rows.iter().zip(&self.students).filter_map(|(row, student)| Some((row, (*student)?)))
    }

    /// How many of the cells to be filled in hold something already.
    pub fn occupied(&self) -> usize {
        let is_occupied =
            |row| !["", "-", "Needs Grading"].contains(&&*self.cells.text(row, self.column));
        self.matched().filter(|(row, _)| is_occupied(row)).count()
    }

    /// The file with each student's marks in it.
    pub fn filled(&self, marks: &[Marks]) -> Vec<u8> {
        let (separator, point) = (char::from(self.separator), self.decimal_mark());
        let edit = |(row, student): (&Row, usize)| {
            let end = row.last().map_or(0, |cell| cell.end);
            let cell = row.get(self.column).cloned().unwrap_or(end..end);
            let padding = separator.to_string().repeat((self.column + 1).saturating_sub(row.len()));
            let value = marks[student].to_string().replace('.', point);
            let quote =
                if self.cells.is_quoted(&cell) || value.contains(separator) { "\"" } else { "" };
            (cell, format!("{padding}{quote}{value}{quote}"))
        };
        self.cells.replaced(self.matched().map(edit))
    }

    /// The one that the file's numbers have. With none, semicolons are the sign of a decimal comma.
    fn decimal_mark(&self) -> &'static str {
        let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit());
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

/// The separator that parts the most rows alike, and those rows. Fails with the line of an open quote.
fn split(cells: &Cells) -> Result<(u8, Vec<Row>), usize> {
    let worth = |rows: &[Row]| {
        let widths: Vec<_> = rows.iter().take(200).map(Vec::len).filter(|&it| it > 1).collect();
        // The headings have no commas in names or numbers, so they tell the separators apart.
        let alike = |&width: &usize| (widths.iter().filter(|&&it| it == width).count(), width);
        widths.iter().map(alike).max().unwrap_or_default()
    };
    let (mut best, mut failure) = (None::<(u8, Vec<Row>)>, None);
    for separator in *b"\t;,|" {
        match cells.rows(separator) {
            Ok(rows) if best.as_ref().is_none_or(|(_, best)| worth(&rows) > worth(best)) => {
                best = Some((separator, rows));
            }
            Ok(_) => {}
            Err(place) => failure = Some(1 + cells.line_breaks(0..place)),
        }
    }
    match (best, failure) {
        (Some(best), _) if failure.is_none() || worth(&best.1).0 > 1 => Ok(best),
        (_, line) => Err(line.unwrap_or(1)),
    }
}

/// How well a heading answers to what was typed, the best first. Canvas and Blackboard put a number
/// after each assignment's name.
fn fit(heading: &str, wanted: &str) -> Option<u8> {
    let plain = |text: &str| {
        let text = text.nfkc().collect::<String>().to_lowercase();
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    let rest = plain(heading).strip_prefix(&plain(wanted))?.trim_start().to_owned();
    let is_numbered = rest.starts_with(['[', '|'])
        || rest.strip_prefix('(').is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit()));
    [heading == wanted, rest.is_empty(), is_numbered]
        .into_iter()
        .zip(0..)
        .find(|it| it.0)
        .map(|it| it.1)
}

/// Takes off the rows down to the headings, and gives those.
fn take_headings(cells: &Cells, rows: &mut Vec<Row>, wanted: &str) -> Vec<String> {
    let texts = |row: &Row| (0..row.len()).map(|at| cells.text(row, at)).collect::<Vec<_>>();
    let mut top: Vec<_> = rows.iter().take(MAX_TITLE_ROWS).map(texts).collect();
    let rank = |&at: &usize| {
        let filled = top[at].iter().filter(|cell| !cell.is_empty()).count();
        let has_it = filled > 1 && top[at].iter().any(|cell| fit(cell, wanted).is_some());
        (has_it, filled, std::cmp::Reverse(at))
    };
    let Some(at) = (0..top.len()).max_by_key(rank) else { return Vec::new() };
    rows.drain(..=at);
    top.swap_remove(at)
}

fn find_column(headings: &[String], wanted: &str, name: &str) -> Result<usize, Problem> {
    let best = headings.iter().filter_map(|heading| fit(heading, wanted)).min();
    let is_best = |&at: &usize| best.is_some() && fit(&headings[at], wanted) == best;
    match (0..headings.len()).filter(is_best).collect::<Vec<_>>()[..] {
        [column] => Ok(column),
        [] => {
            let problem = Problem::new(format!("{name} has no column called `{wanted}`"));
            let headings = headings.iter().map(String::as_str).filter(|it| !it.is_empty());
            Err(match headings.clone().count() {
                0 | 1 => {
                    problem.help("give a table with a row of headings and a row for each student")
                }
                _ => problem.suggest(wanted, headings),
            })
        }
        ref several => {
            let those =
                text::listed(several.iter().map(|&at| format!("`{}`", headings[at])), "and");
            Err(Problem::new(format!("{name} has more than one column called `{wanted}`"))
                .help(format!("they are {those}: give one's whole heading, or rename it")))
        }
    }
}
