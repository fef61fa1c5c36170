//! Reads a ledger of format 1, which knew one attempt of each student, and no times.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Attempt, Group, LatePolicy, Ledger, StudentRecord, attempt};
use crate::course::import::Time;

#[derive(Deserialize)]
struct Stored {
    due: Option<Time>,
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
    let group = |StoredStudent { id, name, folder, late, problem }| {
        let prefix = format!("{folder}/");
        let files: BTreeMap<String, String> = files
            .range(prefix.clone()..)
            .map_while(|(path, hash)| Some((path.strip_prefix(&prefix)?.into(), hash.clone())))
            .collect();
        let attempt = Attempt {
            source: id.clone(),
            is_marked_late: late,
            has_code: files.keys().any(|path| path != attempt::REASON_FILE),
            problem,
            folder: attempt::stored_at(&folder, None, &files),
            files,
            ..Attempt::default()
        };
        let student = StudentRecord {
            id,
            label: name.clone(),
            name,
            folder,
            attempts: vec![attempt],
            is_installed: true,
            ..StudentRecord::default()
        };
        Group { members: vec![student] }
    };
    let groups = students.into_iter().map(group).collect();
    Ok(Ledger { policy: LatePolicy { due, accept_late: false }, groups, ..Ledger::default() })
}
