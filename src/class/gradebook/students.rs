//! Finds the column of a gradebook that says whose row it is.

use std::collections::{HashMap, HashSet};

/// The ids of those who were graded.
pub(super) struct Ids<'a> {
    exact: HashMap<&'a str, usize>,
    /// As a spreadsheet may have changed them. `None` where two would then be the same.
    loose: HashMap<String, Option<usize>>,
}

fn loosely(id: &str) -> String {
    id.trim_start_matches(['\'', '#']).trim_start_matches('0').to_lowercase()
}

impl<'a> Ids<'a> {
    pub fn new(ids: &[&'a str]) -> Ids<'a> {
        let mut loose = HashMap::new();
        for (student, id) in ids.iter().enumerate() {
            loose.entry(loosely(id)).and_modify(|it| *it = None).or_insert(Some(student));
        }
        Ids { exact: ids.iter().copied().zip(0..).collect(), loose }
    }

    fn find(&self, cell: &str) -> Option<usize> {
        let loose = || *self.loose.get(&loosely(cell)).filter(|_| !cell.is_empty())?;
        self.exact.get(cell).copied().or_else(loose)
    }

    /// The student of each of a column's cells. Moodle writes a translated word before each id, so
    /// in the first column a start that they all share may be left out.
    pub fn of_column(&self, cells: &[String], is_first: bool) -> Vec<Option<usize>> {
        let whole: Vec<_> = cells.iter().map(|cell| self.find(cell)).collect();
        let start = |cell: &str| cell.trim_end_matches(|c: char| c.is_ascii_digit()).len();
        let numbered = cells.iter().filter(|cell| start(cell) < cell.len());
        let starts: HashSet<_> = numbered.map(|cell| &cell[..start(cell)]).collect();
        if is_first && starts.len() == 1 && count(&whole) == 0 {
            return cells.iter().map(|cell| self.find(&cell[start(cell)..])).collect();
        }
        whole
    }
}

/// How many different students a column has.
pub(super) fn count(students: &[Option<usize>]) -> usize {
    students.iter().flatten().collect::<HashSet<_>>().len()
}

/// Whether a heading is one that platforms give to ids. A column of marks may match by chance.
pub(super) fn is_id_heading(heading: &str) -> bool {
    const WORDS: [&str; 9] =
        ["id", "sid", "username", "user", "login", "identifier", "email", "mail", "userid"];
    heading.to_lowercase().split(|c: char| !c.is_alphanumeric()).any(|word| WORDS.contains(&word))
}
