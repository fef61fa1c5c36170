//! Reads a ledger of format 1, which knew one attempt of each student, and no times.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Attempt, LatePolicy, Ledger, Student, attempt};
use crate::course::import::Deadline;

#[derive(Deserialize)]
struct Stored {
    due: Option<Deadline>,
    students: Vec<StoredStudent>,
    /// The SHA-256 of each file as it was last imported, by its path within the class's folder.
    files: BTreeMap<String, String>,
}

#[derive(Deserialize)]
struct StoredStudent {
    id: String,
    name: String,
    folder: String,
    late: bool,
    problem: Option<String>,
}

pub(super) fn read(text: &str) -> serde_json::Result<Ledger> {
    let Stored { due, students, files } = serde_json::from_str(text)?;
    let student = |StoredStudent { id, name, folder, late, problem }| {
        let prefix = format!("{folder}/");
        let files = files
            .range(prefix.clone()..)
            .map_while(|(path, hash)| Some((path.strip_prefix(&prefix)?.into(), hash.clone())))
            .collect();
        let attempt = Attempt {
            source: id.clone(),
            is_marked_late: late,
            problem,
            folder: attempt::stored_at(&folder, None, &files),
            files,
            ..Attempt::default()
        };
        let (label, attempts) = (name.clone(), vec![attempt]);
        Student { id, name, label, attempts, is_placed: true, ..Student::new(folder) }
    };
    let students = students.into_iter().map(student).collect();
    Ok(Ledger { policy: LatePolicy { due, accept_late: false }, students })
}
