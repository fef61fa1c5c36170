//! The attempts that are kept of a student, and which of them counts.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{ClassWriter, StudentRecord};
use crate::bots::SourceFiles;
use crate::course::import::download::UnpackedAttempt;
use crate::course::import::{Note, Time, names};
use crate::support::{Problem, text};

/// The folder of a class that holds the attempts.
pub(super) const STORE: &str = ".attempts";
/// Stands in the folder of a student who has no bot.
pub(super) const REASON_FILE: &str = "NOT-IMPORTED.txt";

/// What a student handed in at one time.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Attempt {
    /// What the download calls it.
    pub source: String,
    pub time: Option<Time>,
    /// The platform's number for it, which is higher for a later one.
    pub(super) number: Option<u64>,
    /// By the platform, which then gives no time.
    pub is_marked_late: bool,
    /// The platform's name for it, if the platform lists who shares it.
    pub(super) shared_id: Option<String>,
    /// Why it made no bot.
    pub problem: Option<String>,
    /// Whether it has a Lua file, or an unreadable file that may be one. A report alone has none.
    pub has_code: bool,
    /// Says which script was taken for the bot, if others could have been.
    pub entry_choice: Option<String>,
    /// Where it is stored within the class's folder. That is a bot, unless there is a problem.
    pub folder: String,
    /// The SHA-256 of each file, by its path within the bot.
    pub(super) files: BTreeMap<String, String>,
    /// If it has no script, a hash that distinguishes it from another with none.
    pub(super) fingerprint: Option<String>,
    /// Whether it is in the download being imported.
    #[serde(skip)]
    pub is_downloaded: bool,
    /// Its files that are not used, if it is in that download.
    #[serde(skip)]
    pub unused: Vec<Note>,
}

/// What is late, and whether that matters.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct LatePolicy {
    pub due: Option<Time>,
    /// Whether a late attempt replaces one that was on time.
    pub accept_late: bool,
}

impl LatePolicy {
    /// With the student's own deadline, if they have one. Work that has no time is taken to meet it.
    pub fn of(self, student: &StudentRecord) -> LatePolicy {
        let is_excused =
            student.due.is_some() && student.attempts.iter().any(|it| it.is_marked_late);
        LatePolicy { due: student.due.or(self.due), accept_late: self.accept_late || is_excused }
    }

    pub fn is_late(self, attempt: &Attempt) -> bool {
        attempt.is_marked_late
            || self.due.zip(attempt.time).is_some_and(|(due, time)| time.is_after(due))
    }

    /// The index of the attempt that counts: the newest on-time one that has code. A late one
    /// counts where that made no bot, so that handing in more never scores less. `fixed` is an
    /// attempt that the teacher has made a bot of.
    pub fn choose(self, attempts: &[Attempt], fixed: Option<&Attempt>) -> usize {
        let is_allowed = |it: &Attempt| self.accept_late || !self.is_late(it);
        let is_bot =
            |it: &Attempt| it.problem.is_none() || fixed.is_some_and(|own| own.is_same_work(it));
        let newest = |fits: &dyn Fn(&Attempt) -> bool| attempts.iter().rposition(fits);
        let with_code = newest(&|it| it.has_code && is_allowed(it));
        match (with_code.or(newest(&is_allowed)), with_code) {
            (Some(index), _) if is_bot(&attempts[index]) => index,
            (_, Some(index)) => newest(&is_bot).map_or(index, |bot| bot.max(index)),
            (on_time, None) => newest(&|it| it.has_code).or(on_time).unwrap_or(attempts.len() - 1),
        }
    }
}

impl Attempt {
    /// Writes an attempt to the store, under a student's `folder`.
    pub(super) fn store(
        writer: &ClassWriter,
        folder: &str,
        from: UnpackedAttempt,
    ) -> Result<Attempt, Problem> {
        let UnpackedAttempt { source, info, submission } = from;
        let (mut contents, problem) = (submission.files, submission.problem);
        let reason = problem.as_ref().map(|why| format!("{source}: {why}\n").into_bytes());
        contents.extend(reason.map(|reason| (REASON_FILE.into(), reason)));
        let files = contents.iter().map(|(path, bytes)| (path.clone(), hash(bytes))).collect();
        let folder = stored_at(folder, info.time, &files);
        for (path, bytes) in &contents {
            writer.add(&format!("{folder}/{path}"), || Some(bytes))?;
        }
        Ok(Attempt {
            source,
            time: info.time,
            number: Some(info.upload).filter(|&number| number > 0),
            is_marked_late: info.is_late,
            shared_id: (!info.members.is_empty()).then_some(info.id),
            problem,
            has_code: submission.has_code,
            entry_choice: submission.entry_choice,
            folder,
            files,
            fingerprint: submission.fingerprint,
            is_downloaded: true,
            unused: submission.notes,
        })
    }

    /// "the attempt of 2026-03-01 17:00:00", or with its name in the download if it has no time.
    pub fn title(&self) -> String {
        match self.time {
            Some(time) => format!("the attempt of {time}"),
            None => format!("the attempt {}", text::one_line(&self.source, 200)),
        }
    }

    /// Whether a `bot` that was read from `folder` has other scripts than this attempt.
    pub fn differs_from(&self, bot: &SourceFiles, folder: &Path) -> bool {
        let is_unchanged = |path: &String| {
            let bytes = fs::read(folder.join(path));
            bytes.is_ok_and(|bytes| self.files.get(&names::composed(path)) == Some(&hash(&bytes)))
        };
        bot.refusal.is_none()
            && (bot.files.len() != self.scripts().count() || !bot.files.keys().all(is_unchanged))
    }

    fn scripts(&self) -> impl Iterator<Item = (&String, &String)> {
        self.files.iter().filter(|(path, _)| *path != REASON_FILE)
    }

    /// Equal for the students who share this attempt.
    pub(super) fn shared_key(&self) -> Option<(String, Option<i64>)> {
        Some((self.shared_id.clone()?, self.time.map(Time::sort_key)))
    }

    /// Fills in what the store lacks from the student's `folder`, where this attempt is. Format 1
    /// had no store.
    pub(super) fn store_from(&self, writer: &ClassWriter, folder: &str) -> Result<(), Problem> {
        writer.make_folder(&writer.path(&self.folder))?;
        for path in self.files.keys() {
            let own = || fs::read(writer.path(&format!("{folder}/{path}"))).ok();
            writer.add(&format!("{}/{path}", self.folder), own)?;
        }
        Ok(())
    }

    /// Whether a teacher's fix to the one is a fix to the other.
    pub fn is_same_work(&self, other: &Attempt) -> bool {
        let fingerprints = self.fingerprint.as_ref().zip(other.fingerprint.as_ref());
        self.scripts().eq(other.scripts()) && fingerprints.is_none_or(|(one, other)| one == other)
    }

    /// Whether the platform gives it a time or a number.
    pub(super) fn is_dated(&self) -> bool {
        self.time.is_some() || self.number.is_some()
    }

    /// Whether it is known to be the newer one.
    pub(super) fn is_after(&self, other: &Attempt) -> bool {
        match (self.time.zip(other.time), self.number.zip(other.number)) {
            (Some((own, other)), _) if own != other => own.is_after(other),
            (_, numbers) => numbers.is_some_and(|(own, other)| own > other),
        }
    }

    /// Inserts it among `attempts`, and returns its index. Where nothing says which of two is newer,
    /// it is the one imported later. `before` is the policy under which the others were imported.
    pub(super) fn add_to(self, attempts: &mut Vec<Attempt>, before: LatePolicy) -> usize {
        let is_same = |it: &Attempt| (it.time, it.number) == (self.time, self.number);
        if let Some(index) = attempts.iter().position(|it| it.is_dated() && is_same(it)) {
            // A damaged copy does not replace a good one.
            if self.problem.is_some() && attempts[index].problem.is_none() {
                attempts[index].is_downloaded = true;
            } else {
                attempts[index] = self;
            }
            return index;
        }
        // An attempt with no date is this one, unless it shows that the work was on time.
        attempts.retain(|it| {
            it.is_dated() || !it.is_same_work(&self) || before.is_late(&self) && !before.is_late(it)
        });
        let index = attempts.iter().position(|it| it.is_after(&self)).unwrap_or(attempts.len());
        attempts.insert(index, self);
        index
    }
}

/// The name follows from the files, so what an interrupted import stored is never wrong.
pub(super) fn stored_at(
    student: &str,
    time: Option<Time>,
    files: &BTreeMap<String, String>,
) -> String {
    let listing: String = files.iter().map(|(path, hash)| [path, "\0", hash].concat()).collect();
    let time = time.map(|time| time.for_file_name() + "_").unwrap_or_default();
    format!("{STORE}/{student}/{time}{}", &hash(listing.as_bytes())[..12])
}

pub(super) fn hash(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}
