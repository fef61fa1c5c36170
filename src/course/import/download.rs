//! Unpacks a whole download in memory, within limits.

use std::collections::HashMap;
use std::path::Path;

use sha2::{Digest, Sha256};

use super::archive::{Archive, UnpackLimit};
use super::attempts::{self, PackedAttempt};
use super::naming::NameInfo;
use super::{Ledger, Note, Platform, Submission, Submitter, Time, owners, platform};
use crate::arbiter::Seating;
use crate::course::Marks;
use crate::course::gradebook::KnownStudents;
use crate::support::{Inputs, Problem, files, text};

/// What a whole download may unpack to, and the bots that are kept of that.
const MAX_UNPACKED_MEGABYTES: u64 = 4096;
const MAX_KEPT_MEGABYTES: usize = 256;
/// Once a student's attempts pass either of these, the older ones are not read.
const STUDENT_UNPACKED_MEGABYTES: u64 = 256;
const STUDENT_KEPT_MEGABYTES: usize = 16;
/// How many earlier uploads are searched for the rest of a bot.
const MAX_EARLIER_FILES: usize = 50;

/// A whole download.
pub(crate) struct Download {
    pub platform: Platform,
    /// About what may have been misread.
    pub warnings: Vec<String>,
    pub(super) work: Vec<StudentWork>,
    /// The files that belong to nobody.
    pub notes: Vec<Note>,
    /// The class's deadline, which only a class server states.
    pub(super) due: Option<Time>,
    /// The deadlines that the teacher has given to single students, by id.
    pub(super) extensions: HashMap<String, Time>,
}

/// The part of a download that is one student's, or one group's.
pub(super) struct StudentWork {
    /// There is at least one.
    pub owners: Vec<Submitter>,
    /// The oldest first.
    pub attempts: Vec<UnpackedAttempt>,
    /// Only a class server states these: an extension, and the name that classmates know.
    pub due: Option<Time>,
    pub nickname: Option<String>,
}

/// One attempt of a download.
pub(super) struct UnpackedAttempt {
    /// What the download calls it.
    pub source: String,
    pub info: NameInfo,
    pub submission: Submission,
}

impl Download {
    /// Takes the `due` column of a sheet of adjustments, for an import into `class`.
    pub fn read_extensions(&mut self, sheet: &Path, class: &Path) -> Result<(), Problem> {
        let (ledger, mut inputs) = (Ledger::read(class)?, Inputs::default());
        let downloaded = self.work.iter().flat_map(|work| &work.owners).map(|it| it.id.as_str());
        let mut ids = Vec::from_iter(downloaded.chain(ledger.students().map(|it| it.id.as_str())));
        ids.sort_unstable();
        ids.dedup();
        // Only `grade` knows the rubric's total.
        let roll = KnownStudents { ids: &ids, full_marks: Marks(u32::MAX.into()) };
        let adjustments = roll.read_adjustments(&mut inputs, sheet)?.into_iter();
        self.extensions = adjustments.filter_map(|(id, it)| Some((id, it.due?))).collect();
        self.warnings.extend(inputs.warnings);
        Ok(())
    }

    /// `output` is left out if it lies within the download.
    pub fn read(
        path: &Path,
        platform: Option<Platform>,
        output: &Path,
    ) -> Result<Download, Problem> {
        let archive = Archive::open(path, Some(output), UnpackLimit::of(MAX_UNPACKED_MEGABYTES));
        let download = archive.map_err(Problem::new).and_then(|it| Download::unpack(it, platform));
        download.map_err(|problem| {
            let (why, fix) = problem.in_words();
            let near = (!path.exists()).then(|| files::near_miss(path)).flatten();
            let usual = "give the zip that the platform hands out, or a folder with one folder or \
                         .lua file for each student";
            Problem::new(format!("cannot import {}: {why}", path.display()))
                .help(near.or(fix).unwrap_or(usual.into()))
        })
    }

    /// Whether it says when work was handed in.
    pub fn has_times(&self) -> bool {
        self.work.iter().flat_map(|work| &work.attempts).any(|it| it.info.time.is_some())
    }

    /// Equal for two downloads that have the same work from the same students.
    pub(super) fn digest(&self) -> String {
        let mut hash = Sha256::new();
        for UnpackedAttempt { source, submission, .. } in
            self.work.iter().flat_map(|it| &it.attempts)
        {
            hash.update(source.rsplit('/').next().unwrap_or_default());
            hash.update(submission.fingerprint.as_deref().unwrap_or_default());
            submission.files.values().for_each(|bytes| hash.update(bytes));
        }
        format!("{:x}", hash.finalize())
    }

    pub(super) fn unpack(
        mut archive: Archive,
        chosen: Option<Platform>,
    ) -> Result<Download, Problem> {
        let (platform, wrapper) = platform::detect(&mut archive, chosen)?;
        let (students, mut notes) = attempts::by_student(&mut archive, platform, &wrapper)?;
        notes.append(&mut archive.dropped);
        if students.is_empty() {
            let first = notes.first().map(|it| format!(" (of {}, {})", it.file, it.message));
            return Err(Problem::new(format!(
                "it holds no student's work{}",
                first.unwrap_or_default()
            )));
        }
        if students.len() > Seating::MAX_ENTRANTS {
            let most = text::counted(Seating::MAX_ENTRANTS, "student");
            return Err(Problem::new(format!("it holds more than {most}")));
        }
        let (mut work, mut budget, mut kept) =
            (Vec::new(), UnpackLimit::of(MAX_UNPACKED_MEGABYTES), 0);
        for packed in students {
            let own = StudentWork::unpack(&mut archive, platform, packed, &mut notes);
            for UnpackedAttempt { submission, .. } in &own.attempts {
                budget.spend(submission.unpacked).map_err(Problem::new)?;
                kept += submission.size();
            }
            if kept > MAX_KEPT_MEGABYTES << 20 {
                return Err(Problem::new(format!(
                    "its bots come to more than {MAX_KEPT_MEGABYTES} MB"
                )));
            }
            work.push(own);
        }
        if let Some(why) = archive.read_failure {
            let fix = "download it again, or make that file readable";
            return Err(Problem::new(text::one_line(&why, 400)).help(fix));
        }
        let warning = archive.guessed_name.map(|name| {
            format!(
                "the download does not say which alphabet its names are in; if `{}` is wrong, \
                 unzip it on the computer that made it or rename the file, and import that folder \
                 into a new class",
                text::one_line(&name, 100)
            )
        });
        let ids = work.iter().flat_map(|work| &work.owners).map(|owner| owner.id.as_str());
        let ids = ids.filter(|_| platform == Platform::Folders && chosen.is_none());
        let warnings = warning.into_iter().chain(ids.filter_map(owners::warning)).collect();
        Ok(Download { platform, warnings, work, notes, due: None, extensions: HashMap::new() })
    }
}

impl StudentWork {
    fn unpack(
        archive: &mut Archive,
        platform: Platform,
        mut packed: Vec<PackedAttempt>,
        notes: &mut Vec<Note>,
    ) -> StudentWork {
        let NameInfo { id, name, members, .. } =
            packed.last().map(|newest| newest.info.clone()).unwrap_or_default();
        let mut owners = if members.is_empty() { vec![Submitter { id, name }] } else { members };
        for Submitter { id, name } in owners.iter_mut().filter(|owner| owner.name != owner.id) {
            *name =
                if name.trim().is_empty() { id.clone() } else { text::one_line(name.trim(), 100) };
        }
        let (mut attempts, mut unpacked, mut kept) = (Vec::new(), 0, 0);
        while let Some(PackedAttempt { info, source, uploads }) = packed.pop() {
            if unpacked > STUDENT_UNPACKED_MEGABYTES << 20 || kept > STUDENT_KEPT_MEGABYTES << 20 {
                let why = "this student's later attempts are too large already";
                notes.push(Note::new(source, why));
                continue;
            }
            // On D2L, a student who adds or replaces a file uploads only that file.
            let earlier = packed.iter().rev().flat_map(|attempt| &attempt.uploads);
            let earlier =
                earlier.take(if platform == Platform::D2l { MAX_EARLIER_FILES } else { 0 });
            let submission = Submission::of(archive, &uploads, earlier);
            (unpacked, kept) = (unpacked + submission.unpacked, kept + submission.size());
            attempts.push(UnpackedAttempt { source, info, submission });
        }
        attempts.reverse();
        StudentWork { owners, attempts, due: None, nickname: None }
    }
}
