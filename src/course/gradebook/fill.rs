//! Puts a class's marks into a gradebook, on its scale, and reports what that leaves and changes.

use std::path::Path;

use serde::Serialize;

use super::{Gradebook, MAX_MEGABYTES, Request, RowLabel, Submitter, unreadable};
use crate::course::{Candidate, GradedClass, Marks, Student};
use crate::support::{Inputs, Problem, files};

/// A gradebook that is ready for the marks of a class.
pub(crate) struct ScaledGradebook {
    book: Gradebook,
    /// The gradebook's maximum, if marks are scaled to it.
    scaled_to: Option<Marks>,
}

/// What filling it in did, as `gradebook` in `--json` has it.
#[derive(Serialize)]
pub(crate) struct FillReport<'a> {
    pub unmatched_rows: Vec<RowLabel>,
    pub unmatched_students: Vec<StudentId<'a>>,
    pub excused: Vec<StudentId<'a>>,
    pub replaced: Vec<Replaced<'a>>,
    /// The unmatched rows, if Canvas seems to have groups.
    pub possible_members: Vec<RowLabel>,
    /// The rows that have a student's id, but another person's name.
    pub other_names: Vec<RowLabel>,
    pub withheld: Vec<StudentId<'a>>,
    pub maximum: Option<Marks>,
    pub scaled: bool,
    #[serde(skip)]
    pub heading: &'a str,
    /// The submission that suggests groups.
    #[serde(skip)]
    pub canvas_group: Option<&'a str>,
    #[serde(skip)]
    pub marked_rows: usize,
}

/// A student, whom JSON gives by id.
#[derive(Serialize)]
#[serde(transparent)]
pub(crate) struct StudentId<'a> {
    id: &'a str,
    #[serde(skip)]
    pub title: String,
}

/// An earlier mark that changes.
#[derive(Serialize)]
pub(crate) struct Replaced<'a> {
    pub name: StudentId<'a>,
    pub was: String,
    #[serde(skip)]
    pub new: Marks,
}

impl ScaledGradebook {
    /// Matches the rows of the file at `path` with `class`. Marks will be scaled from `total`, if
    /// that is given.
    pub fn read(
        inputs: &mut Inputs,
        path: &Path,
        request: &Request<'_>,
        class: &[Candidate],
        total: Option<Marks>,
    ) -> Result<ScaledGradebook, Problem> {
        let students: Vec<_> = class.iter().flat_map(submitters).collect();
        let bytes = inputs.read(path, MAX_MEGABYTES);
        let bytes = bytes.map_err(|error| unreadable(path, &files::reason(&error)))?;
        let book = Gradebook::parse(inputs, path, bytes, request, &students)?;
        let matched = book.matched_students().len();
        if matched * 2 < students.len() && !request.by_name {
            inputs.warn(format!(
                "only {matched} of {} students have a row in {}, and their ids may match by \
                 chance: check them, or name the column of ids with --id-column",
                students.len(),
                path.display()
            ));
        }
        let scaled_to = match (total, &book.maximum) {
            (None | Some(Marks(0)), _) => None,
            (_, Ok(maximum)) => maximum.filter(|_| *maximum != total),
            (_, Err(why)) => {
                let title = format!("in {}, `{}` {why}", path.display(), book.heading());
                return Err(Problem::new(title).help(
                    "give the file as it was exported, with one number as the maximum; or give \
                     --no-scale for the rubric's own marks",
                ));
            }
        };
        Ok(ScaledGradebook { book, scaled_to })
    }

    /// The file with the marks in it. `class` must be the one that it was read for.
    pub fn fill<'a>(&'a self, class: &GradedClass<'a>) -> (Vec<u8>, FillReport<'a>) {
        let (book, students, total) = (&self.book, class.students(), class.rubric.total());
        let scaled = |marks: Marks| self.scaled_to.map_or(marks, |it| marks.scaled(total, it));
        let marks: Vec<_> = students.iter().map(|(_, bot)| bot.total().map(scaled)).collect();
        let id = |at: usize| StudentId { id: students[at].0.id, title: students[at].0.title() };
        let matched = book.matched_students();
        let (with_row, without): (Vec<_>, Vec<_>) =
            (0..students.len()).partition(|at| matched.contains(at));
        let (possible_members, unmatched_rows) =
            book.unmatched.iter().cloned().partition(|_| book.canvas_group.is_some());
        let replaced = book.replaced(&marks).into_iter();
        let report = FillReport {
            unmatched_rows,
            unmatched_students: without.into_iter().map(id).collect(),
            excused: book.excused().into_iter().map(id).collect(),
            replaced: replaced.map(|(at, was, new)| Replaced { name: id(at), was, new }).collect(),
            possible_members,
            other_names: book.other_names.clone(),
            withheld: with_row.into_iter().filter(|&at| marks[at].is_none()).map(id).collect(),
            maximum: book.maximum.clone().unwrap_or_default(),
            scaled: self.scaled_to.is_some(),
            heading: book.heading(),
            canvas_group: book.canvas_group.as_deref(),
            marked_rows: book.marked_rows(&marks),
        };
        (book.filled(&marks), report)
    }
}

fn submitters(candidate: &Candidate) -> Vec<Submitter<'_>> {
    let owner = candidate.owner.as_ref();
    // The teacher may have edited the label, and the gradebook knows nothing of that.
    let imported_name = owner.filter(|_| candidate.group().is_none()).map(|it| it.name.as_str());
    let students = candidate.students().into_iter().map(|Student { id, label }| Submitter {
        id,
        name: imported_name.filter(|name| *name != id).or(label).unwrap_or(id),
        is_imported: owner.is_some(),
        platform: owner.and_then(|owner| owner.platform),
    });
    students.collect()
}
