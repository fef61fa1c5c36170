//! The gradebook flags of `ttt grade`, and what it prints about the copy that it fills in.

use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;

use super::section;
use crate::config::bot_files;
use crate::course::gradebook::{FillReport, Request, RowLabel, ScaledGradebook, StudentId};
use crate::course::{Candidate, Marks, Rubric};
use crate::support::{Problem, text};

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
    /// Match rows by name, for a gradebook with other ids than the download. Students who share a name get no mark
    #[arg(long, requires = "gradebook", conflicts_with = "id_column")]
    by_name: bool,
    /// Write the rubric's marks as they are [default: scaled to the gradebook's maximum]
    #[arg(long, requires = "gradebook")]
    no_scale: bool,
    /// Where the copy goes [default: beside the gradebook, with -filled in its name]
    #[arg(long, value_name = "FILE", requires = "gradebook")]
    filled: Option<PathBuf>,
}

impl GradebookFlags {
    pub fn is_given(&self) -> bool {
        self.gradebook.is_some()
    }

    /// The gradebook, if one was given, and where its copy goes.
    pub fn read(
        &self,
        rubric: &mut Rubric,
        class: &[Candidate],
    ) -> Result<Option<(ScaledGradebook, PathBuf)>, Problem> {
        let (Some(path), Some(column)) = (&self.gradebook, &self.column) else { return Ok(None) };
        let request =
            Request { column, id_column: self.id_column.as_deref(), by_name: self.by_name };
        let total = (!self.no_scale).then(|| rubric.total());
        let book = ScaledGradebook::read(&mut rubric.inputs, path, &request, class, total)?;
        Ok(Some((book, self.filled.clone().unwrap_or_else(|| beside(path)))))
    }
}

fn beside(path: &Path) -> PathBuf {
    let ending = path.extension().map_or("csv".into(), |it| it.to_string_lossy());
    path.with_file_name(format!("{}-filled.{ending}", bot_files::stem(path)))
}

/// `gradebook` in `--json`.
#[derive(Serialize)]
pub(super) struct FilledCopy<'a> {
    pub path: String,
    #[serde(flatten)]
    pub report: FillReport<'a>,
}

impl FilledCopy<'_> {
    /// `total` is the rubric's.
    pub fn describe(&self, total: Marks) -> String {
        let report = &self.report;
        let titles = |all: &[StudentId<'_>]| all.iter().map(|it| it.title.clone()).collect();
        let rows = |all: &[RowLabel]| {
            all.iter().map(|it| format!("line {}: {}", it.line, it.row)).collect()
        };
        let replaced = report.replaced.iter();
        let replaced =
            replaced.map(|it| format!("{}: {} becomes {}", it.name.title, it.was, it.new));
        let members = format!(
            "The upload `{}` does not have its student's name, so it may be a group's.\n\
             Canvas passes a group's mark on to its members; anyone else below handed in nothing.\n\
             Other gradebook rows, left as they were",
            text::one_line(report.canvas_group.unwrap_or_default(), 200)
        );
        let sections = [
            ("Gradebook rows with no submission, left as they were", rows(&report.unmatched_rows)),
            (&members, rows(&report.possible_members)),
            (
                "Rows with a student's id but another name, left as they were",
                rows(&report.other_names),
            ),
            ("Excused, and left as they were", titles(&report.excused)),
            ("Marks withheld, and rows left as they were", titles(&report.withheld)),
            ("Earlier marks that the copy replaces", replaced.collect()),
            ("Students with no row", titles(&report.unmatched_students)),
        ];
        let scale = match report.maximum {
            None => {
                format!("No maximum was found in it, so they are out of the rubric's {total}.\n")
            }
            Some(maximum) if maximum == total => String::new(),
            Some(maximum) if report.scaled => {
                format!("They are scaled from the rubric's {total} to its maximum of {maximum}.\n")
            }
            Some(maximum) => {
                format!("They are out of {total}, and not scaled to its maximum of {maximum}.\n")
            }
        };
        format!(
            "\n{}Wrote {}, with marks for {} under `{}`.\n{scale}",
            sections.map(|(heading, lines)| section(heading, lines)).concat(),
            text::one_line(&self.path, 500),
            text::counted(report.marked_rows, "student"),
            text::one_line(report.heading, 100),
        )
    }
}
