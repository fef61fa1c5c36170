//! Compares the names in a download with those in a gradebook.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::Submitter;
use super::cells::Row;
use super::ids::MAX_COLUMN;
use super::table::Table;

/// Words in the heading of a column of names, in the languages that platforms are most used in.
const NAME_WORDS: [&str; 12] = [
    "name",
    "firstname",
    "lastname",
    "surname",
    "vorname",
    "nachname",
    "nom",
    "prénom",
    "nombre",
    "nome",
    "naam",
    "navn",
];
/// Words that make it a column of something else.
const OTHER_WORDS: [&str; 7] =
    ["user", "id", "group", "assignment", "repository", "section", "login"];

/// The columns that have students' names, or parts of them.
pub(super) fn columns(table: &Table) -> Vec<usize> {
    let has_names = |&at: &usize| {
        let heading = table.headings[at].to_lowercase();
        let has = |known: &[&str]| {
            heading.split(|c: char| !c.is_alphabetic()).any(|word| known.contains(&word))
        };
        heading == "student" || has(&NAME_WORDS) && !has(&OTHER_WORDS)
    };
    (0..table.headings.len().min(MAX_COLUMN)).filter(has_names).collect()
}

/// In lower case, with no accents.
fn words(text: &str) -> Vec<String> {
    let plain = text.nfkd().filter(|&c| !unicode_normalization::char::is_combining_mark(c));
    let plain = plain.collect::<String>().to_lowercase();
    let words = plain.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.map(String::from).collect()
}

fn words_in(table: &Table, row: &Row, columns: &[usize]) -> Vec<String> {
    columns.iter().flat_map(|&at| words(&table.cells.text(row, at))).collect()
}

/// Whether the words in these columns make up half of `name` or more. Canvas runs a name's words
/// together, and each platform drops some of their characters.
pub(super) fn resembles(table: &Table, row: &Row, columns: &[usize], name: &str) -> bool {
    let name = words(name).concat();
    let found = words_in(table, row, columns)
        .into_iter()
        .filter(|word| word.len() > 1 && name.contains(word));
    2 * found.map(|word| word.len()).sum::<usize>() >= name.len()
}

/// Whether these columns have every word of `name`, or `name` has every word of theirs. So either
/// may lack a middle name, but a shared surname is not enough.
pub(super) fn agrees(table: &Table, row: &Row, columns: &[usize], name: &str) -> bool {
    let (own, other) = (words(name), words_in(table, row, columns));
    // Moodle drops apostrophes and the like, which joins the words around them.
    let joined: Vec<_> = other.windows(2).map(|pair| pair.concat()).collect();
    own.iter().all(|word| other.contains(word) || joined.contains(word))
        || !other.is_empty() && other.iter().all(|word| own.contains(word))
        || own.concat() == other.concat()
}

/// The student of each row, where one student and one row have a name's words, in any order.
pub(super) fn match_rows(
    table: &Table,
    columns: &[usize],
    students: &[Submitter<'_>],
) -> Vec<Option<usize>> {
    let sorted = |mut words: Vec<String>| {
        words.sort();
        words
    };
    let of_rows: Vec<_> =
        table.rows.iter().map(|row| sorted(words_in(table, row, columns))).collect();
    let mut by_name = HashMap::<_, (usize, Vec<usize>)>::new();
    for name in &of_rows {
        by_name.entry(name.clone()).or_default().0 += 1;
    }
    for (number, student) in students.iter().enumerate() {
        by_name.entry(sorted(words(student.name))).or_default().1.push(number);
    }
    let student = |name: &Vec<String>| match &by_name[name] {
        (1, students) if students.len() == 1 && !name.is_empty() => Some(students[0]),
        _ => None,
    };
    of_rows.iter().map(student).collect()
}
