//! Turns a course platform's download into one bot for each student.
//!
//! All of a download is unpacked in memory, within limits, before anything is written.

mod archive;
mod attempts;
mod canvas;
mod claims;
mod collect;
mod deadline;
mod entry;
mod ledger;
mod metadata;
mod names;
mod platform;
mod receipts;
mod submission;
#[cfg(test)]
mod tests;
mod update;

use std::path::Path;

use archive::Archive;
use claims::Claim;
pub(crate) use deadline::Deadline;
pub(crate) use ledger::{Ledger, Member, Student};
pub(crate) use names::{file_names, is_zip};
pub(crate) use platform::Platform;
pub(crate) use submission::Submission;
pub(crate) use update::{Change, Imported, update};

use crate::setup::{Problem, files};
use crate::text;
use crate::tournament::Seating;

/// What a whole download may unpack to, and the bots that are kept of that.
const MAX_UNPACKED_MEGABYTES: u64 = 4096;
const MAX_KEPT_MEGABYTES: usize = 256;

/// Why a file is not used.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Note {
    pub file: String,
    pub message: String,
}

impl Note {
    fn new(file: impl Into<String>, message: impl Into<String>) -> Note {
        Note { file: file.into(), message: message.into() }
    }
}

/// A whole download.
pub(crate) struct Download {
    pub platform: Platform,
    /// Of something that may have been misread.
    pub warning: Option<String>,
    work: Vec<Work>,
    /// On files that are nobody's.
    pub notes: Vec<Note>,
}

/// One student's part of a download.
struct Work {
    platform: Platform,
    claim: Claim,
    source: String,
    submission: Submission,
}

impl Download {
    /// `output` is left out if it lies within the download.
    pub fn read(
        path: &Path,
        platform: Option<Platform>,
        output: &Path,
    ) -> Result<Download, Problem> {
        let download = Archive::open(path, Some(output))
            .and_then(|archive| Download::unpack(archive, platform));
        download.map_err(|why| {
            let near = (!path.exists()).then(|| files::near_miss(path)).flatten();
            let usual = "give the zip that the platform hands out, or a folder with one folder or \
                         .lua file for each student";
            Problem::new(format!("cannot import {}: {why}", path.display()))
                .help(near.unwrap_or(usual.into()))
        })
    }

    fn unpack(mut archive: Archive, chosen: Option<Platform>) -> Result<Download, String> {
        let (platform, wrapper) = platform::lay_out(&mut archive, chosen);
        let (attempts, mut notes) = attempts::latest_of_each(&mut archive, platform, &wrapper)?;
        notes.append(&mut archive.dropped);
        if attempts.is_empty() {
            let first = notes.first().map(|it| format!(" (of {}, {})", it.file, it.message));
            return Err(format!("it holds no student's work{}", first.unwrap_or_default()));
        }
        if attempts.len() > Seating::MAX_ENTRANTS {
            return Err(format!(
                "it holds more than {}",
                text::counted(Seating::MAX_ENTRANTS, "student")
            ));
        }
        let (mut work, mut unpacked, mut kept) = (Vec::new(), 0, 0);
        for attempt in attempts {
            let mut submission = Submission::of(&mut archive, &attempt.uploads);
            unpacked += submission.unpacked;
            kept += submission.files.values().map(Vec::len).sum::<usize>();
            if unpacked > MAX_UNPACKED_MEGABYTES << 20 {
                return Err(format!("it unpacks to more than {} GB", MAX_UNPACKED_MEGABYTES >> 10));
            } else if kept > MAX_KEPT_MEGABYTES << 20 {
                return Err(format!("its bots come to more than {MAX_KEPT_MEGABYTES} MB"));
            }
            if let Some(problem) = submission.problem.as_mut().filter(|_| attempt.earlier > 0) {
                *problem += &format!(" (this is the latest of {} attempts)", attempt.earlier + 1);
            }
            let mut claim = attempt.claim;
            let name = if claim.name.trim().is_empty() { &claim.id } else { claim.name.trim() };
            claim.name = text::one_line(name, 100);
            work.push(Work { platform, claim, source: attempt.source, submission });
        }
        let warning = archive.doubtful_name.map(|name| {
            format!(
                "the zip does not say which alphabet its names are in; if `{}` is wrong, unzip it \
                 on the computer that made it, and import that folder into a new class",
                text::one_line(&name, 100)
            )
        });
        Ok(Download { platform, warning, work, notes })
    }
}

/// The platform that a zip or a folder is a whole class's download from, if it is.
pub(super) fn platform_of(path: &Path) -> Option<Platform> {
    platform::of_class(&mut Archive::open(path, None).ok()?)
}
