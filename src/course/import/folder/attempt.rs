//! The attempts that are kept of a student, and which of them counts.

use std::collections::BTreeMap;
use std::fs;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Disk;
use crate::course::import::download::Unpacked;
use crate::course::import::{Deadline, Note, Time};
use crate::support::Problem;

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
    pub(super) is_marked_late: bool,
    /// Why it made no bot.
    pub problem: Option<String>,
    /// Where it is stored within the class's folder. That is a bot, unless there is a problem.
    pub folder: String,
    /// The SHA-256 of each file, by its path within the bot.
    pub(super) files: BTreeMap<String, String>,
    /// If it has no script, what tells it from another with none.
    pub(super) fingerprint: Option<String>,
    /// On its files that are not used, if it is in the download at hand.
    #[serde(skip)]
    pub unused: Vec<Note>,
}

/// What is late, and whether that matters.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct LatePolicy {
    pub due: Option<Deadline>,
    /// Whether a late attempt replaces one that was on time.
    pub accept_late: bool,
}

impl LatePolicy {
    pub fn is_late(self, attempt: &Attempt) -> bool {
        attempt.is_marked_late
            || self.due.zip(attempt.time).is_some_and(|(due, time)| due.is_missed_at(time))
    }

    /// The position of the attempt that counts. Late work counts where there is no other.
    pub(super) fn choose(self, attempts: &[Attempt]) -> usize {
        let last_fit = attempts.iter().rposition(|it| self.accept_late || !self.is_late(it));
        last_fit.unwrap_or(attempts.len().saturating_sub(1))
    }
}

impl Attempt {
    /// Writes an attempt of the student with that `folder` to the store.
    pub(super) fn store(disk: &Disk, folder: &str, from: Unpacked) -> Result<Attempt, Problem> {
        let Unpacked { source, time, number, is_marked_late, submission } = from;
        let (mut contents, problem) = (submission.files, submission.problem);
        let reason = problem.as_ref().map(|why| format!("{source}: {why}\n").into_bytes());
        contents.extend(reason.map(|reason| (REASON_FILE.into(), reason)));
        let files = contents.iter().map(|(path, bytes)| (path.clone(), hash(bytes))).collect();
        let folder = stored_at(folder, time, &files);
        for (path, bytes) in &contents {
            disk.add(&format!("{folder}/{path}"), || Some(bytes))?;
        }
        let (fingerprint, unused) = (submission.fingerprint, submission.notes);
        Ok(Attempt {
            source,
            time,
            number,
            is_marked_late,
            problem,
            folder,
            files,
            fingerprint,
            unused,
        })
    }

    /// Fills in what the store lacks from the student's `folder`, where this attempt is. Format 1
    /// had no store.
    pub(super) fn store_from(&self, disk: &Disk, folder: &str) -> Result<(), Problem> {
        disk.make_folder(&disk.path(&self.folder))?;
        for path in self.files.keys() {
            let own = || fs::read(disk.path(&format!("{folder}/{path}"))).ok();
            disk.add(&format!("{}/{path}", self.folder), own)?;
        }
        Ok(())
    }

    /// Whether a teacher's fix to the one is a fix to the other.
    pub(super) fn is_same_work(&self, other: &Attempt) -> bool {
        let is_script = |(path, _): &(&String, &String)| *path != REASON_FILE;
        let fingerprints = self.fingerprint.as_ref().zip(other.fingerprint.as_ref());
        self.files.iter().filter(is_script).eq(other.files.iter().filter(is_script))
            && fingerprints.is_none_or(|(one, other)| one == other)
    }

    pub(super) fn is_same(&self, other: &Attempt) -> bool {
        (self.time, self.number) == (other.time, other.number) && self.is_same_work(other)
    }

    /// Whether the platform says where it stands among others.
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

    /// Puts it in its place among `attempts`, and gives that. Where nothing says which of two is
    /// newer, it is the one that was imported later. `before` held when the others were imported.
    pub(super) fn add_to(self, attempts: &mut Vec<Attempt>, before: LatePolicy) -> usize {
        if let Some(at) = attempts.iter().position(|it| it.is_dated() && it.is_same(&self)) {
            attempts[at] = self;
            return at;
        }
        // An attempt with no date is this one, unless it shows that the work was on time.
        let is_this = |it: &Attempt| {
            let was_earlier = before.is_late(&self) && !before.is_late(it);
            !it.is_dated() && it.is_same_work(&self) && !was_earlier
        };
        attempts.retain(|it| !is_this(it));
        let at = attempts.iter().position(|it| it.is_after(&self)).unwrap_or(attempts.len());
        attempts.insert(at, self);
        at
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
