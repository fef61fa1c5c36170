//! Plays games, for every command: fixtures in, records out.

mod batch;
mod cores;
mod error;
mod explore;
mod frame;
mod lineup;
mod parallel;
mod profile;
mod run;
mod scheduler;
mod seats;
mod session;
mod survey;
#[cfg(test)]
mod tests;
mod undo;
pub(crate) mod worker;

use std::sync::Arc;

pub(crate) use self::error::WorkerError;
pub(crate) use self::frame::{Frame, FrameEvent, last_scene};
pub(crate) use self::lineup::{Entrant, GameConfig, Lineup};
pub(crate) use self::profile::ProfileJob;
pub(crate) use self::session::Session;
pub(crate) use self::survey::{Reply, SurveyJob};

use self::scheduler::{Queue, Scheduler};
use crate::arbiter::{Fixture, Record};

/// One queue's handle on a set of threads. Queues take turns by the time that each has used, and
/// no two share a worker process.
#[derive(Clone)]
pub(crate) struct Executor {
    queue: Arc<Queue>,
    scheduler: Arc<Scheduler>,
    keeps_scripts_apart: bool,
}

impl Executor {
    /// It plays this many games at once, or else one for each core. Threads start when needed.
    pub fn new(jobs: Option<usize>) -> Executor {
        let jobs = jobs.unwrap_or_else(cores::count);
        let scheduler = Arc::new(Scheduler::new(jobs.max(1)));
        Executor { queue: Arc::default(), scheduler, keeps_scripts_apart: false }
    }

    /// With this, [`Executor::play`] never puts two entrants' scripts in one process. That is slower.
    #[must_use]
    pub fn keeping_scripts_apart(self) -> Executor {
        Executor { keeps_scripts_apart: true, ..self }
    }

    /// Another queue on the same threads.
    pub fn new_queue(&self) -> Executor {
        Executor { queue: Arc::default(), ..self.clone() }
    }

    pub fn jobs(&self) -> usize {
        self.scheduler.jobs()
    }

    /// Plays one game with nobody watching.
    pub fn play(&self, lineup: &Lineup, fixture: Fixture) -> Result<Record, WorkerError> {
        if self.keeps_scripts_apart
            && lineup.entrants.iter().filter(|it| it.is_metered()).count() > 1
        {
            return self
                .session(lineup)
                .play_again(&fixture, &Record::default(), &|_| true)
                .cloned();
        }
        let mut played = Record::default();
        self.run(lineup, [fixture].into_iter(), |_, record| {
            played.clone_from(record);
            Ok::<_, WorkerError>(())
        })?;
        Ok(played)
    }
}
