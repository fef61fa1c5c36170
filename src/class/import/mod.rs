//! Turns a course platform's download into one bot for each student.
//!
//! All of a download is unpacked in memory, within limits, before anything is written.

mod archive;
mod claims;
mod collect;
mod entry;
mod ledger;
mod metadata;
mod names;
mod platform;
mod submission;
#[cfg(test)]
mod tests;
mod update;

use std::path::Path;

use archive::Archive;
pub(crate) use ledger::{Ledger, Student};
pub(crate) use names::{file_names, is_zip};
pub(crate) use platform::Platform;
use platform::Upload;
pub(crate) use submission::Submission;
pub(crate) use update::{Change, Imported, update};

use crate::setup::{Origin, Problem, files};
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
    work: Vec<Work>,
    /// On files that are nobody's.
    pub notes: Vec<Note>,
}

/// One student's part of a download.
struct Work {
    id: String,
    name: String,
    is_late: bool,
    source: String,
    submission: Submission,
}

/// The last moment at which work is on time.
pub(crate) struct Deadline(String);

impl Deadline {
    /// Reads `2026-03-01 17:00`. With no time, it is the end of that day.
    pub fn read(origin: &Origin) -> Result<Deadline, Problem> {
        let parts = origin.text().trim().split(['-', ' ', 'T', ':']).map(|part| part.parse().ok());
        let parts: Vec<u32> = parts.collect::<Option<_>>().unwrap_or_default();
        let rest = [23, 59, 59].into_iter().skip(parts.len().saturating_sub(3));
        match parts.iter().copied().chain(rest).collect::<Vec<_>>()[..] {
            [
                year @ 2000..=9999,
                month @ 1..=12,
                day @ 1..=31,
                hour @ ..24,
                minute @ ..60,
                second @ ..60,
            ] => Ok(Deadline(format!("{year}{month:02}{day:02}{hour:02}{minute:02}{second:02}"))),
            _ => Err(origin
                .problem("this is no date and time")
                .help("write the year first, as in --due \"2026-03-01 17:00\"")),
        }
    }
}

impl Download {
    /// `output` is left out if it lies within the download.
    pub fn read(
        path: &Path,
        platform: Option<Platform>,
        due: Option<&Deadline>,
        output: &Path,
    ) -> Result<Download, Problem> {
        let download = Archive::open(path, Some(output))
            .and_then(|archive| Download::unpack(archive, platform, due));
        download.map_err(|why| {
            let near = (!path.exists()).then(|| files::near_miss(path)).flatten();
            let usual = "give the zip that the platform hands out, or a folder with one folder or \
                         .lua file for each student";
            Problem::new(format!("cannot import {}: {why}", path.display()))
                .help(near.unwrap_or(usual.into()))
        })
    }

    fn unpack(
        mut archive: Archive,
        chosen: Option<Platform>,
        due: Option<&Deadline>,
    ) -> Result<Download, String> {
        let (platform, wrapper) = platform::recognise(&archive.entries);
        let (platform, wrapper) = (chosen.unwrap_or(platform), wrapper.to_vec());
        let (attempts, mut notes) = platform::attempts(&mut archive, platform, &wrapper)?;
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
            let claim = attempt.claim;
            let name = if claim.name.trim().is_empty() { &claim.id } else { claim.name.trim() };
            work.push(Work {
                name: text::one_line(name, 100),
                is_late: claim.is_late || due.is_some_and(|due| claim.time > due.0),
                id: claim.id,
                source: attempt.source,
                submission,
            });
        }
        Ok(Download { platform, work, notes })
    }
}

impl Submission {
    /// Unpacks one student's zip or folder, as it would be within a download.
    pub fn read(path: &Path) -> Submission {
        let refused = |why| Submission { problem: Some(why), ..Submission::default() };
        let mut archive = match Archive::open(path, None) {
            Ok(archive) => archive,
            Err(why) => return refused(why),
        };
        let (platform, wrapper) = platform::recognise(&archive.entries);
        let wrapper = wrapper.to_vec();
        if platform != Platform::Folders
            && platform::attempts(&mut archive, platform, &wrapper).is_ok_and(|it| it.0.len() > 1)
        {
            return refused(format!("it is a class from {platform}: unpack it with ttt import"));
        }
        let paths = archive.entries.iter().map(|entry| entry.path.clone()).enumerate();
        let uploads: Vec<_> =
            paths.map(|(entry, path)| Upload { entry, path, number: 0 }).collect();
        let mut submission = Submission::of(&mut archive, &uploads);
        submission.notes.append(&mut archive.dropped);
        submission
    }
}

/// What a file really is, if its first bytes show it to be something else than text.
pub(super) fn disguise(bytes: &[u8]) -> Option<&'static str> {
    let holds = |part: &[u8]| bytes.windows(part.len()).any(|window| window == part);
    Some(match bytes {
        [b'{', b'\\', b'r', b't', b'f', ..] => "a rich text (RTF) document",
        [b'P', b'K', 3, 4, ..] if holds(b"word/") => "a Word document",
        [b'P', b'K', 3, 4, ..] if holds(b"xl/") => "an Excel workbook",
        [b'P', b'K', 3, 4, ..] if holds(b"opendocument") => "an OpenDocument file",
        [b'P', b'K', 3, 4, ..] => "a zip file",
        [0xd0, 0xcf, 0x11, 0xe0, ..] => "an older Word or Excel document",
        [b'%', b'P', b'D', b'F', ..] => "a PDF document",
        [0x1b, b'L', b'u', b'a', ..] => "compiled Lua",
        [b'R', b'a', b'r', b'!', ..] => "a RAR archive",
        [b'7', b'z', 0xbc, 0xaf, ..] => "a 7z archive",
        [0x1f, 0x8b, ..] => "a gzip archive",
        _ => return None,
    })
}
