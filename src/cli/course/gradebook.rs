//! The copy of a gradebook that `ttt grade` fills in, and its account of that.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::{Value, json};

use super::section;
use crate::class::gradebook::{Columns, Gradebook};
use crate::class::{Marked, Marks};
use crate::setup::{Context, Problem, bot_files};
use crate::text;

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
    /// Where the copy goes [default: beside the gradebook, with -filled in its name]
    #[arg(long, value_name = "FILE", requires = "gradebook")]
    filled: Option<PathBuf>,
}

/// A gradebook whose rows have been matched, and where its copy goes.
pub(super) struct Filling {
    book: Gradebook,
    pub path: PathBuf,
}

impl GradebookFlags {
    /// `None` unless a gradebook was given. `total` is the rubric's.
    pub fn read(
        &self,
        context: &mut Context,
        ids: &[&str],
        total: Marks,
    ) -> Result<Option<Filling>, Problem> {
        let (Some(path), Some(marks)) = (&self.gradebook, &self.column) else { return Ok(None) };
        let mut seen = HashSet::new();
        if let Some(id) = ids.iter().find(|id| !seen.insert(**id)) {
            return Err(Problem::new(format!("two bots are called {id}, and it has one row"))
                .help("grade one of them, or rename it"));
        }
        context.protect(path);
        let book = Gradebook::read(path, &Columns { marks, id: self.id_column.as_deref() }, ids)?;
        if let Some(maximum) = book.maximum.filter(|&maximum| maximum != total) {
            context.warnings.push(format!(
                "`{}` is out of {maximum} and the rubric out of {total}, and marks are not scaled",
                book.heading
            ));
        }
        let matched = (0..ids.len()).filter(|&student| book.has_row_for(student)).count();
        if matched * 2 < ids.len() {
            context.warnings.push(format!(
                "only {matched} of {} students have a row in {}, and their ids may match by \
                 chance: check them, or name the column of ids with --id-column",
                ids.len(),
                path.display()
            ));
        }
        Ok(Some(Filling { book, path: self.filled.clone().unwrap_or_else(|| beside(path)) }))
    }
}

fn beside(path: &Path) -> PathBuf {
    let ending = path.extension().map_or("csv".into(), |it| it.to_string_lossy());
    path.with_file_name(format!("{}-filled.{ending}", bot_files::stem(path)))
}

fn totals(class: &[Marked<'_>]) -> Vec<Marks> {
    class.iter().map(|marked| marked.grade.total()).collect()
}

impl Filling {
    pub fn bytes(&self, class: &[Marked<'_>]) -> Vec<u8> {
        self.book.filled(&totals(class))
    }

    fn rowless(&self, class: &[Marked<'_>]) -> Vec<usize> {
        (0..class.len()).filter(|&student| !self.book.has_row_for(student)).collect()
    }

    pub fn describe(&self, class: &[Marked<'_>]) -> String {
        let (book, marks) = (&self.book, totals(class));
        let title = |student: &usize| class[*student].candidate.title();
        let (rowless, excused) = (self.rowless(class), book.excused());
        let unmarked: HashSet<_> = rowless.iter().chain(&excused).collect();
        let strangers = book.strangers.iter().map(|(line, row)| format!("line {line}: {row}"));
        let replaced = book.replaced(&marks).into_iter().map(|(student, earlier)| {
            format!("{}: {earlier} becomes {}", title(&student), marks[student])
        });
        let sections = [
            section("Gradebook rows with no submission, left as they were", strangers.collect()),
            section("Excused, and left so", excused.iter().map(title).collect()),
            section("Earlier marks that the copy replaces", replaced.collect()),
            section("Students with no row", rowless.iter().map(title).collect()),
        ];
        format!(
            "\n{}Wrote {}, with marks for {} under `{}`.\n",
            sections.concat(),
            text::one_line(&self.path.to_string_lossy(), 500),
            text::counted(class.len() - unmarked.len(), "student"),
            text::one_line(&book.heading, 100),
        )
    }

    pub fn to_json(&self, class: &[Marked<'_>]) -> Value {
        let (book, name) = (&self.book, |student: usize| &class[student].candidate.entrant.name);
        let rows = book.strangers.iter().map(|(line, row)| json!({"line": line, "row": row}));
        let replaced = book.replaced(&totals(class)).into_iter();
        let replaced = replaced.map(|(student, was)| json!({"name": name(student), "was": was}));
        json!({
            "path": self.path.to_string_lossy(),
            "unmatched_rows": Value::from_iter(rows),
            "unmatched_students": Vec::from_iter(self.rowless(class).into_iter().map(name)),
            "excused": Vec::from_iter(book.excused().into_iter().map(name)),
            "replaced": Value::from_iter(replaced),
        })
    }
}
