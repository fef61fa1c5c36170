//! The class server without its HTTP: students, their versions, the checks and the ladder.
//!
//! [`Host::start`] starts threads for checks and test games, and at a lower priority for practice
//! marks and ladder games. All that must last is in the [`Database`], from which a restart goes on.

mod config;
mod db;
mod deadline;
mod export;
mod invite;
mod judge;
mod ladder;
mod queue;
mod source;
mod test_run;
mod threads;
mod v1;

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex};

use same_file::Handle;

pub(crate) use self::config::HostConfig;
pub(crate) use self::db::{
    Database, DbError, PlayedGame, SettingKey, Student, Version, Visitor, is_database,
};
pub(crate) use self::deadline::{Deadlines, now};
pub(crate) use self::export::export;
pub(crate) use self::invite::{Invitation, LINK_PATH, invite};
pub(crate) use self::ladder::LadderEntry;
pub(crate) use self::source::{Files, MAX_BYTES, checked_source, read_upload};
pub(crate) use self::test_run::{TestOutcome, TestRun};
pub(crate) use self::threads::yield_to_checks;
pub(crate) use self::v1::{Finding, Findings, Rating, Visibility};

use self::judge::Job;
use self::ladder::Ladder;
use self::queue::FairQueue;
use crate::support::mutex::lock;
use crate::support::{Problem, lock as file_lock};

/// The port of a server that is given none.
pub(crate) const USUAL_PORT: u16 = 7400;

/// A running course.
pub(crate) struct Host {
    pub config: HostConfig,
    pub db: Database,
    /// Stands for the rules and the engine. Checks, games and ratings hold under one key.
    pub rules_key: String,
    checks: FairQueue<Job>,
    /// The versions that wait for practice marks.
    marking: FairQueue<i64>,
    ladder: Ladder,
    /// Each student's latest test, by their number.
    tests: Mutex<HashMap<i64, test_run::Slot>>,
    /// When the machine last got in the way, and how.
    system_error: Mutex<Option<(i64, String)>>,
    report: fn(&str),
    _lock: Handle,
}

/// How much work waits or runs.
#[derive(serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Backlog {
    /// Checks, test games and profiles.
    pub checks: usize,
    pub marks: usize,
    /// The versions whose placement has not ended.
    pub placements: usize,
}

impl Host {
    /// Opens or creates the course's database, and starts on its work with `jobs` cores. `report`
    /// is told of trouble with the machine.
    pub fn start(
        folder: &Path,
        config: HostConfig,
        url: &str,
        jobs: usize,
        report: fn(&str),
    ) -> Result<Arc<Host>, Problem> {
        let db = Database::create(folder)?;
        let path = db.path.with_extension("db-lock");
        let held =
            file_lock::try_lock(&path).map_err(|error| Problem::unwritable(&path, &error))?;
        let _lock = held.ok_or_else(|| {
            Problem::new(format!("another ttt host is serving {}", db.path.display()))
                .help("stop that one first")
        })?;
        let rules_key = db.start_serving(&config, url)?;
        let host = Arc::new(Host {
            ladder: Ladder::load(&db, &config)?,
            checks: FairQueue::default(),
            marking: FairQueue::default(),
            tests: Mutex::default(),
            system_error: Mutex::default(),
            config,
            db,
            rules_key,
            report,
            _lock,
        });
        host.queue_unchecked(None)?;
        host.update_ladder()?;
        threads::start(&host, jobs)?;
        Ok(host)
    }

    pub fn backlog(&self) -> Backlog {
        let placements = self.live_standings().rows.iter().filter(|it| it.is_placing()).count();
        Backlog { checks: self.checks.len(), marks: self.marking.len(), placements }
    }

    /// What got in the way during the last few minutes, if anything did.
    pub fn system_error(&self) -> Option<String> {
        lock(&self.system_error)
            .clone()
            .filter(|(at, _)| now() - at < 300)
            .map(|(_, message)| message)
    }

    /// The work that met it is tried again, so the same trouble is reported only now and then.
    pub fn note_system_error(&self, problem: Problem) {
        let (title, help) = problem.in_words();
        let message = help.map_or(title.clone(), |help| format!("{title}; {help}"));
        if self.system_error().as_ref() != Some(&message) {
            (self.report)(&message);
            *lock(&self.system_error) = Some((now(), message));
        }
    }

    /// To be called after students or teams have changed.
    pub fn follow_roster(&self) -> Result<(), DbError> {
        self.ladder.mark_stale();
        self.queue_unchecked(None)
    }

    /// Deletes a student with all their versions and games.
    pub fn erase(&self, student: &Student) -> Result<(), DbError> {
        self.db.erase(student)?;
        lock(&self.tests).remove(&student.number);
        self.follow_roster()
    }
}

/// Bits that nobody can guess.
pub(crate) fn random_bits() -> u64 {
    getrandom::u64().expect("every supported system has random numbers")
}
