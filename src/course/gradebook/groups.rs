//! Finds the members of groups that a download does not list.
//!
//! Canvas and Moodle write a group's name where a student's would be.

use std::cmp::Reverse;
use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::ids::{IdMatch, MAX_COLUMN};
use super::table::Table;
use super::{Submitter, names};
use crate::course::import::Platform;
use crate::support::Problem;

/// What Moodle leaves out of a name when it names a file.
const DROPPED: &str = "&<>\"`|':\\/";
/// The heading of the column of groups, which only a group assignment's worksheet has.
const HEADINGS: [&str; 6] = ["Group", "Gruppe", "Groupe", "Grupo", "Gruppo", "Groep"];

impl Submitter<'_> {
    /// A class that the first release imported records no platform.
    fn may_be_from(&self, platform: Platform) -> bool {
        self.is_imported && self.platform.map_or(self.name != self.id, |own| own == platform)
    }
}

/// A name as it is in both a Moodle download and its worksheet.
fn moodle_name(name: &str) -> String {
    let kept: String = name.nfc().filter(|&c| !DROPPED.contains(c)).collect();
    kept.replace('_', " ").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The submission of each row, if this is a Moodle worksheet with a column of the download's
/// groups. Their ids must not be used: they are no participants' numbers, but look alike.
pub(super) fn match_moodle(
    table: &Table,
    students: &[Submitter<'_>],
    by_id: Option<&IdMatch>,
) -> Result<Option<Vec<Option<usize>>>, Problem> {
    let is_moodle = |&student: &usize| students[student].may_be_from(Platform::Moodle);
    let mut by_name = HashMap::<_, Vec<usize>>::new();
    for student in (0..students.len()).filter(is_moodle) {
        by_name.entry(moodle_name(students[student].name)).or_default().push(student);
    }
    if by_name.is_empty() {
        return Ok(None);
    }
    let id_match = |row: usize| by_id?.students[row];
    let of_names = names::columns(table);
    // Moodle's first two columns are the participant, and their name or status.
    let headed = HEADINGS.iter().find_map(|heading| table.headed(heading));
    let could_have_groups = |at: &usize| headed == Some(*at) || *at > 1 && !of_names.contains(at);
    let columns = (0..table.headings.len().min(MAX_COLUMN)).filter(could_have_groups).map(|at| {
        let mut rows = HashMap::<_, Vec<usize>>::new();
        for (row, cell) in table.column(at).iter().enumerate() {
            if let Some((name, _)) = by_name.get_key_value(&moodle_name(cell)) {
                rows.entry(name).or_default().push(row);
            }
        }
        (at, rows)
    });
    let best = columns.max_by_key(|(at, rows)| (rows.len(), headed == Some(*at), Reverse(*at)));
    let Some((column, rows)) = best else { return Ok(None) };
    let identity = [0, 1].into_iter().chain(of_names.iter().copied().filter(|&at| at > 1));
    let identity: Vec<_> = identity.collect();
    let named_alike = table.rows.iter().enumerate().filter(|&(number, row)| {
        let student = id_match(number).filter(is_moodle);
        student.is_some_and(|it| names::resembles(table, row, &identity, students[it].name))
    });
    // In a column of people's names, the ids and the names lead to the same rows.
    let are_people = rows.iter().all(|(name, rows)| {
        rows.iter().all(|&row| id_match(row).is_some_and(|it| by_name[*name].contains(&it)))
    });
    let named_alike = named_alike.count();
    if rows.is_empty() && headed == Some(column) && named_alike == 0 {
        let title = format!("no group of the download is under `{}`", table.headings[column]);
        return Err(Problem::new(title)
            .help("if the groups were renamed, download the submissions and the worksheet again"));
    }
    // A few names may also stand in a column of markers, or of what students typed.
    let are_few = headed != Some(column) && 2 * rows.len() <= by_name.len();
    if are_people || are_few || rows.len() <= named_alike {
        return Ok(None);
    }
    // `Team_1` and `Team 1` are one name in a download, whichever of them handed in.
    let cells = table.column(column);
    let is_shared = |(name, rows): &(&&String, &Vec<usize>)| {
        by_name[**name].len() > 1 || rows.iter().any(|&row| cells[row] != cells[rows[0]])
    };
    if let Some((name, _)) = rows.iter().filter(is_shared).min() {
        return Err(Problem::new(format!(
            "two groups are called `{name}` in a download, so their members cannot be told apart"
        ))
        .help("rename one in Moodle, and download the submissions and the worksheet again"));
    }
    let mut of_rows = vec![None; table.rows.len()];
    for (name, rows) in &rows {
        rows.iter().for_each(|&row| of_rows[row] = Some(by_name[*name][0]));
    }
    // A bot that the teacher added under a participant's number is that participant's.
    let own = |row: usize| id_match(row).filter(|it| !is_moodle(it) && !students[*it].is_imported);
    Ok(Some(of_rows.into_iter().enumerate().map(|(row, group)| own(row).or(group)).collect()))
}

/// The name of the first Canvas submission that has another name than its student. It is likely
/// a group's, whose other members get its mark from Canvas.
pub(super) fn canvas_group(
    table: &Table,
    students: &[Submitter<'_>],
    by_id: &IdMatch,
) -> Option<String> {
    let columns = names::columns(table);
    table.rows.iter().zip(&by_id.students).find_map(|(row, student)| {
        let student = &students[(*student)?];
        let is_group = !columns.is_empty()
            && student.may_be_from(Platform::Canvas)
            && !student.name.starts_with("anon_")
            && !names::resembles(table, row, &columns, student.name);
        is_group.then(|| student.name.into())
    })
}
