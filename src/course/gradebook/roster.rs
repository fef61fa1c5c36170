//! Reads a class's students from a gradebook's export, or from a sheet of ids and names.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::Path;

use super::headings::{find_column, normalise};
use super::sheet::Sheet;
use super::{Table, ids, names};
use crate::support::spreadsheet::{Ids, is_digits, unguarded};
use crate::support::{Inputs, Problem, text};

const SHEET: Sheet = Sheet { kind: "the roster" };
const MAX_LENGTH: usize = 100;
/// The headings of ids, the best first. Moodle's `Identifier` holds for one assignment alone.
const ID_HEADINGS: [&str; 13] = [
    "id",
    "sid",
    "student id",
    "id number",
    "orgdefinedid",
    "username",
    "user id",
    "login",
    "github_username",
    "email",
    "email address",
    "e-mail",
    "identifier",
];
const TEAM_HEADINGS: [&str; 4] = ["team", "team name", "group_name", "group name"];
/// Canvas has these rows among the students.
const NOT_STUDENTS: [&str; 3] = ["points possible", "student, test", "test student"];

/// What a sheet has for those who are in no team.
const NO_TEAM: [&str; 14] = [
    "0",
    "false",
    "individual",
    "na",
    "nan",
    "no",
    "nogroup",
    "none",
    "noteam",
    "null",
    "solo",
    "alone",
    "tbd",
    "unassigned",
];

/// How the column of ids is found.
#[derive(Clone, Copy, Default)]
pub(crate) struct IdColumn<'a> {
    pub heading: Option<&'a str>,
    /// The ids of the students who have been invited already.
    pub known: &'a [String],
}

/// One student.
#[derive(Debug, PartialEq)]
pub(crate) struct RosterRow {
    pub id: String,
    /// The id, if there is no other.
    pub name: String,
    pub team: Option<String>,
}

impl RosterRow {
    /// Fails with what is wrong.
    pub fn new(id: &str, name: &str, team: &str) -> Result<RosterRow, String> {
        let [id, name, team] =
            [id, name, team].map(|it| Vec::from_iter(it.split_whitespace()).join(" "));
        if let Some(cell) =
            [&id, &name, &team].into_iter().find(|it| text::one_line(it, MAX_LENGTH) != **it)
        {
            let cell = text::one_line(cell, 30);
            return Err(format!("`{cell}` is not plain text of up to {MAX_LENGTH} characters"));
        }
        if !id.contains(char::is_alphanumeric) {
            return Err(format!(
                "{} has no id",
                if name.is_empty() { "the student" } else { &name }
            ));
        }
        let name = if name.is_empty() { id.clone() } else { name };
        Ok(RosterRow { id, name, team: is_team(&team).then_some(team) })
    }
}

fn is_team(cell: &str) -> bool {
    let letters =
        cell.to_lowercase().replace(|c: char| c.is_ascii_punctuation() || " –—".contains(c), "");
    !letters.is_empty() && !NO_TEAM.contains(&letters.as_str())
}

pub(crate) fn read_roster(
    inputs: &mut Inputs,
    path: &Path,
    ids: IdColumn<'_>,
) -> Result<Vec<RosterRow>, Problem> {
    let bytes = SHEET.read(inputs, path)?;
    parse_roster(inputs, path, bytes, ids)
}

pub(crate) fn parse_roster(
    inputs: &mut Inputs,
    path: &Path,
    bytes: Vec<u8>,
    ids: IdColumn<'_>,
) -> Result<Vec<RosterRow>, Problem> {
    let (table, file) = (
        SHEET.parse(inputs, path, bytes, ids.heading.unwrap_or("id"))?,
        path.display().to_string(),
    );
    let names = full_names(&table);
    // Canvas starts with rows of settings, whose labels are translated.
    let canvas_ids = table.headed("sis user id").and(table.headed("id")).map(|at| table.column(at));
    let first =
        canvas_ids.and_then(|ids| ids.iter().take(4).position(|id| !id.is_empty())).unwrap_or(0);
    let is_student =
        |&at: &usize| at >= first && !NOT_STUDENTS.contains(&normalise(&names[at]).as_str());
    let rows = Vec::from_iter((0..table.rows.len()).filter(is_student));
    let column = match ids.heading {
        Some(heading) => find_column(&table.headings, heading, &file)?,
        None => id_column(&table, &rows, &names, ids.known).ok_or_else(|| {
            Problem::new(format!("{file} has no column of ids"))
                .help("its first row should be: id,name,team; or name the column with --id-column")
        })?,
    };
    let (cells, prefix) = (table.column(column), moodle_prefix(&table, column));
    let teams = TEAM_HEADINGS.iter().find_map(|it| table.headed(it)).map(|at| table.column(at));
    let (mut students, mut lines) = (Vec::new(), HashMap::new());
    for at in rows.into_iter().filter(|&at| !cells[at].is_empty() || !names[at].is_empty()) {
        let line = |at: usize| 1 + table.cells.line_breaks(0..table.rows[at][0].start);
        let problem = |title: String| Problem::new(format!("{file}, line {}: {title}", line(at)));
        // D2L puts `#` before each id.
        let id = unguarded(
            cells[at].strip_prefix(&prefix).unwrap_or(&cells[at]).trim_start_matches('#'),
        );
        if id
            .to_lowercase()
            .split_once("e+")
            .is_some_and(|(a, b)| a.contains(['.', ',']) && is_digits(b))
        {
            return Err(problem(format!(
                "a spreadsheet has rounded the id {}",
                text::one_line(&id, 30)
            ))
            .help("export the roster again, or give that column the format Text"));
        }
        let team = teams.as_ref().map_or(String::new(), |teams| unguarded(&teams[at]));
        let student = RosterRow::new(&id, &names[at], &team).map_err(|why| {
            problem(why).help("fix that row, or name another column with --id-column")
        })?;
        if let Some(first) = lines.insert(normalise(&student.id), at) {
            return Err(problem(format!("the id {} is on line {} too", student.id, line(first)))
                .help("remove one of the rows, or name another column with --id-column"));
        }
        students.push(student);
    }
    if students.is_empty() {
        return Err(Problem::new(format!("{file} has no students"))
            .help("put one on each row below the headings"));
    }
    Ok(students)
}

/// The column with the most `known` ids. Else the best that has an id beside every name, or any.
fn id_column(table: &Table, rows: &[usize], names: &[String], known: &[String]) -> Option<usize> {
    let columns = Vec::from_iter(
        ID_HEADINGS.iter().filter_map(|it| table.headed(it)).map(|at| (at, table.column(at))),
    );
    let known = Ids::new(known);
    let matches = |(at, cells): &(usize, Vec<String>)| {
        (Reverse(known.of_column(cells).iter().flatten().count()), *at)
    };
    if let Some((Reverse(1..), at)) = columns.iter().map(matches).min_by_key(|(count, _)| *count) {
        return Some(at);
    }
    let is_full =
        |cells: &[String]| rows.iter().all(|&at| !cells[at].is_empty() || names[at].is_empty());
    let best = columns
        .iter()
        .find(|(at, cells)| is_full(cells) || normalise(&table.headings[*at]) == "id");
    best.or(columns.iter().find(|(_, cells)| cells.iter().any(|it| !it.is_empty())))
        .map(|(at, _)| *at)
}

/// The word before each of Moodle's identifiers. Any other id is kept whole.
fn moodle_prefix(table: &Table, column: usize) -> String {
    let is_moodle = normalise(&table.headings[column]) == "identifier";
    ids::moodle_prefix(table, column)
        .filter(|it| is_moodle && it.ends_with(' '))
        .unwrap_or_default()
}

/// By row. A first name goes before a last one.
fn full_names(table: &Table) -> Vec<String> {
    let heading = |at: usize| normalise(&table.headings[at]);
    let mut columns = names::columns(table);
    columns.retain(|&at| !heading(at).contains("team"));
    if let Some(&whole) =
        columns.iter().find(|&&at| ["name", "full name", "student"].contains(&heading(at).as_str()))
    {
        columns = vec![whole];
    }
    columns.sort_by_key(|&at| {
        !["first", "given", "vor", "pré"].iter().any(|it| heading(at).starts_with(it))
    });
    let name = |row| {
        Vec::from_iter(columns.iter().take(2).map(|&at| unguarded(&table.cells.text(row, at))))
            .join(" ")
    };
    table.rows.iter().map(|row| name(row).trim().into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<String, String> {
        let rows = parse_roster(
            &mut Inputs::default(),
            Path::new("r.csv"),
            text.into(),
            IdColumn::default(),
        );
        let shown =
            |it: RosterRow| format!("{}|{}|{}", it.id, it.name, it.team.unwrap_or_default());
        rows.map(|rows| Vec::from_iter(rows.into_iter().map(shown)).join(" "))
            .map_err(|it| it.in_words().0)
    }

    #[test]
    fn each_platforms_export_gives_ids_and_names() {
        for (text, expected) in [
            ("ID;Name;Team\r\n007;Zoë  Ng;red\r\ns12;;\r\n;;\r\n", "007|Zoë Ng|red s12|s12|"),
            (
                "Student,ID,SIS User ID,Bot (5)\n    Points Possible,,,10\n\"Ng, Zoë\",17,z1,\n\"Student, Test\",99,,\n",
                "17|Ng, Zoë|",
            ),
            (
                "First name,Last name,ID number,Email address\nZoë,Ng,,z@x.edu\nAl,Bo,4,a@x.edu\n",
                "z@x.edu|Zoë Ng| a@x.edu|Al Bo|",
            ),
            ("id,team\n1,-\n2,N/A\n3,No team\n4,1\n", "1|1| 2|2| 3|3| 4|4|1"),
            ("Identifier,Full name,Grade\nParticipant 17,Zoë Ng,\n", "17|Zoë Ng|"),
            ("Last Name\tFirst Name\tUsername\tStudent ID\nNg\tZoë\tzng\t\n", "zng|Zoë Ng|"),
            (
                "OrgDefinedId,Last Name,First Name,End-of-Line Indicator\n#17,Ng,Zoë,#\n",
                "17|Zoë Ng|",
            ),
        ] {
            assert_eq!(read(text).as_deref(), Ok(expected));
        }
    }

    #[test]
    fn a_row_that_could_be_the_wrong_student_is_refused() {
        for (text, expected) in [
            ("id,name\n1,Al\n1,Bo\n", "r.csv, line 3: the id 1 is on line 2 too"),
            ("id,name\n1,Al\n,Bo\n", "r.csv, line 3: Bo has no id"),
            ("id,name\n1.23E+11,Al\n", "r.csv, line 2: a spreadsheet has rounded the id 1.23E+11"),
            ("1,Al\n2,Bo\n", "r.csv has no column of ids"),
        ] {
            assert_eq!(read(text), Err(expected.into()));
        }
    }
}
