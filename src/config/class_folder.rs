//! What a folder of bots says about the import that made it.

use std::path::Path;

use crate::support::Problem;

/// The record of an import's students and files.
pub(crate) const LEDGER: &str = ".ttt-import.json";
/// Exists from an import's first change to its last.
pub(crate) const UNFINISHED: &str = ".ttt-import.unfinished";

pub(crate) fn is_imported(folder: &Path) -> bool {
    folder.join(LEDGER).is_file()
}

/// Refuses a class in which some bots may be old or missing.
pub(crate) fn check_finished(folder: &Path) -> Result<(), Problem> {
    if !folder.join(UNFINISHED).exists() {
        return Ok(());
    }
    let shown = if folder == Path::new("") { Path::new(".") } else { folder }.display();
    Err(Problem::new(format!("the import into {shown} has not finished"))
        .help("unless it is still running, run ttt import again, which finishes it"))
}
