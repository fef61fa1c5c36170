//! What is recorded of each student.

use serde::{Deserialize, Serialize};

use super::Attempt;
use crate::course::import::Platform;

/// A student, or a group that hands in one bot.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Student {
    /// As the platform has it.
    pub id: String,
    /// The id, if the platform has no other.
    pub name: String,
    /// `None` if it was imported in format 1.
    pub platform: Option<Platform>,
    /// Everyone who handed it in, if the download lists them.
    pub members: Vec<Member>,
    /// The id, unless that is unfit for a folder's name.
    pub folder: String,
    /// What an import last wrote in `names.csv`. Any other label there is the teacher's.
    pub(super) label: String,
    pub pseudonym: Option<String>,
    /// The oldest first. There is at least one.
    pub attempts: Vec<Attempt>,
    /// The position of the one that counts.
    pub counted: usize,
    /// False while their folder is being replaced. It may then hold files of any attempt.
    pub(super) is_placed: bool,
}

/// One of the students who handed in a submission.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Member {
    pub id: String,
    pub name: String,
}

impl Student {
    /// One of whom nothing else is known yet.
    pub(super) fn new(folder: String) -> Student {
        Student { folder, ..Student::default() }
    }

    pub fn title(&self) -> String {
        crate::course::title(&self.id, &self.name)
    }

    /// The one that counts.
    pub fn attempt(&self) -> &Attempt {
        &self.attempts[self.counted]
    }

    /// Why there is no bot, given that their folder holds none.
    pub fn problem(&self) -> String {
        let why = self.attempt().problem.as_deref().unwrap_or("its folder has no main.lua");
        match self.attempts.len() {
            1 => why.into(),
            all => format!("{why} (this is attempt {} of {all})", self.counted + 1),
        }
    }
}
