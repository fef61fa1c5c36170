//! A course: the kit that is handed out, the download that comes back, and the marks.

mod candidates;
mod deadlines;
mod file_type;
pub(crate) mod gradebook;
mod grading;
pub(crate) mod import;
pub(crate) mod kit;
mod marks;
#[cfg(test)]
mod mutants;
mod rubric;
pub(crate) mod similarity;
mod students;

pub(crate) use candidates::{Candidate, candidates};
pub(crate) use deadlines::set_terms;
pub(crate) use grading::{GradedBot, GradedClass, OpponentFailure, Reader, StudentJson};
pub(crate) use marks::Marks;
pub(crate) use rubric::{Marking, Rubric};
pub(crate) use students::Student;

/// "Zoë Ng (17)", since two students can share a name.
fn title(id: &str, name: &str) -> String {
    if name == id { id.into() } else { format!("{name} ({id})") }
}
