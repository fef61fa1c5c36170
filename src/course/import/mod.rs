//! Turns a course platform's download into one bot for each student.
//!
//! [`Download`] unpacks all of it, within limits, before [`update`] writes anything.

mod archive;
mod attempts;
mod blackboard;
mod canvas;
mod collect;
mod d2l;
mod download;
mod entry;
mod folder;
mod gradescope;
mod hosted;
mod names;
mod naming;
mod owners;
mod platform;
mod submission;
#[cfg(test)]
mod tests;
mod time;

pub(crate) use download::Download;
pub(crate) use folder::{
    Attempt, Change, Group, Imported, LatePolicy, Ledger, StudentRecord, Update, draw_pseudonym,
    update,
};
pub(crate) use hosted::{HostedAttempt, HostedWork};
pub(crate) use names::{file_names, is_archive, is_portable, stem};
use naming::Submitter;
pub(crate) use platform::Platform;
pub(super) use platform::platform_of;
pub(crate) use submission::Submission;
pub(crate) use time::Time;

/// Why a file is not used, or what else became of it.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub(crate) struct Note {
    pub file: String,
    pub message: String,
}

impl Note {
    pub fn new(file: impl Into<String>, message: impl Into<String>) -> Note {
        Note { file: file.into(), message: message.into() }
    }

    fn at(path: &std::path::Path, message: impl Into<String>) -> Note {
        Note::new(path.display().to_string(), message)
    }
}
