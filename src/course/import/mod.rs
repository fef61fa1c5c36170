//! Turns a course platform's download into one bot for each student.
//!
//! [`Download`] unpacks all of it, within limits, before [`update`] writes anything.

mod archive;
mod attempts;
mod canvas;
mod claims;
mod collect;
mod d2l;
mod deadline;
mod download;
mod entry;
mod folder;
mod metadata;
mod names;
mod owners;
mod platform;
mod receipts;
mod submission;
#[cfg(test)]
mod tests;
mod time;

use claims::Member;
pub(crate) use deadline::Deadline;
pub(crate) use download::Download;
use download::Refusal;
pub(crate) use folder::{
    Attempt, Change, Group, Imported, LatePolicy, Ledger, StudentRecord, Update, update,
};
pub(crate) use names::{file_names, is_archive, stem};
pub(crate) use platform::Platform;
pub(super) use platform::platform_of;
pub(crate) use submission::Submission;
pub(crate) use time::Time;

/// Why a file is not used, or what else became of it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Note {
    pub file: String,
    pub message: String,
}

impl Note {
    fn new(file: impl Into<String>, message: impl Into<String>) -> Note {
        Note { file: file.into(), message: message.into() }
    }

    fn at(path: &std::path::Path, message: impl Into<String>) -> Note {
        Note::new(path.display().to_string(), message)
    }
}
