//! The copy of a gradebook that `ttt grade` fills in, and its account of that.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;

use super::section;
use crate::config::bot_files;
use crate::course::gradebook::{Gradebook, Request, Submitter};
use crate::course::{Candidate, Marked, Marks, Student};
use crate::support::{Inputs, Problem, text};

#[derive(Args)]
pub(super) struct GradebookFlags {
    /// Fill in a copy of this gradebook, as the platform exported it
    #[arg(long, value_name = "FILE", requires = "column")]
    gradebook: Option<PathBuf>,
    /// The heading of the gradebook's column to fill in
    #[arg(long, value_name = "HEADING", requires = "gradebook")]
    column: Option<String>,
    /// The heading of its column of ids [default: the one that matches]
    #[arg(long, value_name = "HEADING", requires = "gradebook")]
    id_column: Option<String>,
    /// Match rows by name, for a gradebook with other ids than the download. Namesakes get no mark
    #[arg(long, requires = "gradebook", conflicts_with = "id_column")]
    by_name: bool,
    /// Write the rubric's marks as they are [default: scaled to the gradebook's maximum]
    #[arg(long, requires = "gradebook")]
    no_scale: bool,
    /// Where the copy goes [default: beside the gradebook, with -filled in its name]
    #[arg(long, value_name = "FILE", requires = "gradebook")]
    filled: Option<PathBuf>,
}

/// A gradebook whose rows have been matched, and where its copy goes.
pub(super) struct Filling {
    book: Gradebook,
    pub path: PathBuf,
    /// The rubric's.
    total: Marks,
    /// The gradebook's maximum, if marks are scaled to it.
    scaled_to: Option<Marks>,
}

/// The students in the order of [`crate::course::by_student`].
type Class<'a> = [(Student<'a>, &'a Marked<'a>)];

impl GradebookFlags {
    /// `None` unless a gradebook was given. `total` is the rubric's.
    pub fn read(
        &self,
        inputs: &mut Inputs,
        class: &[Candidate],
        total: Marks,
    ) -> Result<Option<Filling>, Problem> {
        let (Some(path), Some(column)) = (&self.gradebook, &self.column) else { return Ok(None) };
        let students: Vec<_> = class.iter().flat_map(submitters).collect();
        let mut seen = HashSet::new();
        if let Some(Submitter { id, .. }) = students.iter().find(|it| !seen.insert(it.id)) {
            return Err(Problem::new(format!("two bots are called {id}, and it has one row"))
                .help("grade one of them, or rename it"));
        }
        let request =
            Request { column, id_column: self.id_column.as_deref(), by_name: self.by_name };
        let book = Gradebook::read(inputs, path, &request, &students)?;
        let matched = book.matched_students().len();
        if matched * 2 < students.len() && !self.by_name {
            inputs.warn(format!(
                "only {matched} of {} students have a row in {}, and their ids may match by \
                 chance: check them, or name the column of ids with --id-column",
                students.len(),
                path.display()
            ));
        }
        let scaled_to = match book.maximums[..] {
            _ if self.no_scale || total == Marks(0) => None,
            [low, .., high] => {
                let (heading, path) = (book.heading(), path.display());
                let title = format!(
                    "in {path}, `{heading}` is out of {low} in one row and {high} in another"
                );
                return Err(
                    Problem::new(title).help("give all rows one maximum, or give --no-scale")
                );
            }
            _ => book.maximums.first().copied().filter(|&maximum| maximum != total),
        };
        let path = self.filled.clone().unwrap_or_else(|| beside(path));
        Ok(Some(Filling { book, path, total, scaled_to }))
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

fn beside(path: &Path) -> PathBuf {
    let ending = path.extension().map_or("csv".into(), |it| it.to_string_lossy());
    path.with_file_name(format!("{}-filled.{ending}", bot_files::stem(path)))
}

/// `gradebook` in `--json`.
#[derive(Serialize)]
pub(super) struct FillingJson<'a> {
    path: String,
    unmatched_rows: Vec<RowJson<'a>>,
    unmatched_students: Vec<&'a str>,
    excused: Vec<&'a str>,
    replaced: Vec<ReplacedJson<'a>>,
    possible_members: Vec<RowJson<'a>>,
    withheld: Vec<&'a str>,
    maximum: Option<Marks>,
    scaled: bool,
}

#[derive(Serialize)]
struct RowJson<'a> {
    line: usize,
    row: &'a str,
}

#[derive(Serialize)]
struct ReplacedJson<'a> {
    name: &'a str,
    was: String,
}

impl Filling {
    fn marks(&self, class: &Class<'_>) -> Vec<Option<Marks>> {
        let scaled = |marks: Marks| self.scaled_to.map_or(marks, |it| marks.scaled(self.total, it));
        class.iter().map(|(_, marked)| marked.grade.total().map(scaled)).collect()
    }

    pub fn bytes(&self, class: &Class<'_>) -> Vec<u8> {
        self.book.filled(&self.marks(class))
    }

    /// The students who have no row, and those who have one but whose marks are withheld.
    fn unmarked(&self, class: &Class<'_>) -> (Vec<usize>, Vec<usize>) {
        let matched = self.book.matched_students();
        let (rowless, mut withheld): (Vec<_>, Vec<_>) =
            (0..class.len()).partition(|student| !matched.contains(student));
        withheld.retain(|&student| class[student].1.grade.total().is_none());
        (rowless, withheld)
    }

    fn describe_scale(&self) -> String {
        let total = self.total;
        match (self.scaled_to, &self.book.maximums[..]) {
            (Some(maximum), _) => {
                format!("They are scaled from the rubric's {total} to its maximum of {maximum}.\n")
            }
            (None, []) => {
                format!("It states no maximum, so they are out of the rubric's {total}.\n")
            }
            (None, [maximum]) if *maximum == total => String::new(),
            (None, [.., maximum]) => {
                format!("They are out of {total}, and not scaled to its maximum of {maximum}.\n")
            }
        }
    }

    pub fn describe(&self, class: &Class<'_>) -> String {
        let (book, marks) = (&self.book, self.marks(class));
        let title = |student: usize| class[student].0.title();
        let titles = |students: Vec<usize>| students.into_iter().map(title).collect();
        let (rowless, withheld) = self.unmarked(class);
        let unmatched = book.unmatched.iter().map(|(line, row)| format!("line {line}: {row}"));
        let unmatched_heading = match book.has_canvas_groups {
            true => {
                "Other gradebook rows, left as they were: Canvas passes a group's mark on to its members"
            }
            false => "Gradebook rows with no submission, left as they were",
        };
        let replaced = book.replaced(&marks).into_iter();
        let replaced =
            replaced.map(|(student, old, new)| format!("{}: {old} becomes {new}", title(student)));
        let sections = [
            section(unmatched_heading, unmatched.collect()),
            section("Excused, and left so", titles(book.excused())),
            section("Marks withheld, and rows left as they were", titles(withheld)),
            section("Earlier marks that the copy replaces", replaced.collect()),
            section("Students with no row", titles(rowless)),
        ];
        format!(
            "\n{}Wrote {}, with marks for {} under `{}`.\n{}",
            sections.concat(),
            text::one_line(&self.path.to_string_lossy(), 500),
            text::counted(book.marked_rows(&marks), "student"),
            text::one_line(book.heading(), 100),
            self.describe_scale(),
        )
    }

    pub fn to_json<'a>(&'a self, class: &Class<'a>) -> FillingJson<'a> {
        let (book, id) = (&self.book, |student: usize| class[student].0.id);
        let ids = |students: Vec<usize>| students.into_iter().map(id).collect();
        let (rowless, withheld) = self.unmarked(class);
        let rows = book.unmatched.iter().map(|(line, row)| RowJson { line: *line, row });
        let (possible_members, unmatched_rows) = rows.partition(|_| book.has_canvas_groups);
        let replaced = book.replaced(&self.marks(class)).into_iter();
        FillingJson {
            path: self.path.to_string_lossy().into(),
            unmatched_rows,
            unmatched_students: ids(rowless),
            excused: ids(book.excused()),
            replaced: replaced
                .map(|(student, was, _)| ReplacedJson { name: id(student), was })
                .collect(),
            possible_members,
            withheld: ids(withheld),
            maximum: book.maximums.last().copied(),
            scaled: self.scaled_to.is_some(),
        }
    }
}
