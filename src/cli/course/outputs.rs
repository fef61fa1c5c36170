//! The files that `ttt grade` hands back.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::{Value, json};

use super::feedback;
use super::import::section;
use crate::class::gradebook::{Columns, Gradebook};
use crate::class::{self, Candidate, Marked, Rubric};
use crate::setup::{Context, Problem, bot_files};
use crate::text;

#[derive(Args)]
#[command(next_help_heading = "Handing back")]
pub(super) struct OutputFlags {
    /// Write a feedback file for each student into this folder
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Write everyone's marks as a table
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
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
    /// Write one submission's results.json for Gradescope
    #[arg(long, value_name = "FILE")]
    gradescope: Option<PathBuf>,
}

/// The outputs, once all that can be wrong with them has been looked for.
pub(super) struct Outputs<'a> {
    flags: &'a OutputFlags,
    /// By student, if feedback is asked for.
    pages: Vec<PathBuf>,
    gradebook: Option<(Gradebook, PathBuf)>,
}

impl OutputFlags {
    pub fn is_for_gradescope(&self) -> bool {
        self.gradescope.is_some()
    }

    pub fn prepare(
        &self,
        context: &mut Context,
        class: &[Candidate],
    ) -> Result<Outputs<'_>, Problem> {
        if self.is_for_gradescope() && class.len() > 1 {
            let title = format!("--gradescope takes one submission, and here are {}", class.len());
            return Err(Problem::new(title).help("for a class, use --csv or --gradebook"));
        }
        let ids: Vec<_> = class.iter().map(|it| it.entrant.name.as_str()).collect();
        let mut gradebook = None;
        if let (Some(path), Some(marks)) = (&self.gradebook, &self.column) {
            let mut seen = HashSet::new();
            if let Some(id) = ids.iter().find(|id| !seen.insert(**id)) {
                return Err(Problem::new(format!("two bots are called {id}, and it has one row"))
                    .help("grade one of them, or rename it"));
            }
            context.protect(path);
            let columns = Columns { marks, id: self.id_column.as_deref() };
            let ending = path.extension().map_or("csv".into(), |it| it.to_string_lossy());
            let beside = path.with_file_name(format!("{}-filled.{ending}", bot_files::stem(path)));
            gradebook = Some((
                Gradebook::read(path, &columns, &ids)?,
                self.filled.clone().unwrap_or(beside),
            ));
        }
        let pages = self.output.iter().flat_map(|folder| {
            class::import::file_names(&ids).into_iter().map(|name| folder.join(name + ".txt"))
        });
        let outputs = Outputs { flags: self, pages: pages.collect(), gradebook };
        let filled = outputs.gradebook.iter().map(|(_, path)| path);
        let mut seen = HashSet::new();
        for path in outputs.pages.iter().chain(&self.csv).chain(&self.gradescope).chain(filled) {
            context.check_output(path)?;
            if !seen.insert(std::path::absolute(path).unwrap_or(path.clone())) {
                let title = format!("{} is named for two outputs", path.display());
                return Err(Problem::new(title).help("give each a name of its own"));
            }
            try_writing(path).map_err(|error| Problem::unwritable(path, &error))?;
        }
        Ok(outputs)
    }
}

/// Finds out before the games whether a file can be written, and changes none that exists.
fn try_writing(path: &Path) -> std::io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    if path.symlink_metadata().is_ok() {
        fs::File::options().append(true).open(path).map(drop)
    } else {
        fs::File::create_new(path).and_then(|_| fs::remove_file(path))
    }
}

impl Outputs<'_> {
    /// Gives an account of what it wrote.
    pub fn write(&self, rubric: &Rubric, class: &[Marked<'_>]) -> Result<String, Problem> {
        let write = |path: &Path, bytes: &[u8]| {
            fs::write(path, bytes).map_err(|error| Problem::unwritable(path, &error))?;
            Ok::<_, Problem>(text::one_line(&path.to_string_lossy(), 500))
        };
        let mut account = String::new();
        for (path, marked) in self.pages.iter().zip(class) {
            write(path, feedback::page(rubric, marked).as_bytes())?;
        }
        if let Some(folder) = &self.flags.output {
            let files = text::counted(class.len(), "feedback file");
            account +=
                &format!("Wrote {files} to {}.\n", text::one_line(&folder.to_string_lossy(), 500));
        }
        if let Some(path) = &self.flags.csv {
            account += &format!("Wrote {}.\n", write(path, &class::marks_csv(rubric, class)?)?);
        }
        if let (Some(path), [one]) = (&self.flags.gradescope, class) {
            let warnings = rubric.plan.context.warnings.iter().map(|it| format!("Note: {it}.\n"));
            let output = feedback::summary(rubric, one) + &warnings.collect::<String>();
            let results = format!("{:#}\n", one.to_gradescope(rubric, &output));
            account += &format!("Wrote {}.\n", write(path, results.as_bytes())?);
        }
        if let Some((book, path)) = &self.gradebook {
            let marks: Vec<_> = class.iter().map(|it| it.grade.total()).collect();
            let (path, rowless) = (write(path, &book.filled(&marks))?, rowless(book, class));
            let rows = book.strangers.iter().map(|(line, row)| format!("line {line}: {row}"));
            let replaced = match book.occupied() {
                0 => String::new(),
                count => format!(" They replace {}.", text::counted(count, "earlier mark")),
            };
            account += &format!(
                "\n{}{}Wrote {path}, with marks for {} under `{}`.{replaced}\n",
                section("Gradebook rows with no submission, left as they were", rows.collect()),
                section("Students with no row", rowless.iter().map(|it| it.title()).collect()),
                text::counted(class.len() - rowless.len(), "student"),
                text::one_line(&book.heading, 100),
            );
        }
        Ok(account)
    }

    pub fn gradebook_json(&self, class: &[Marked<'_>]) -> Option<Value> {
        let (book, path) = self.gradebook.as_ref()?;
        let rows = book.strangers.iter().map(|(line, row)| json!({"line": line, "row": row}));
        let students = rowless(book, class).into_iter().map(|it| &it.entrant.name);
        Some(json!({
            "path": path.to_string_lossy(),
            "unmatched_rows": rows.collect::<Vec<_>>(),
            "unmatched_students": students.collect::<Vec<_>>(),
        }))
    }
}

fn rowless<'a>(book: &Gradebook, class: &[Marked<'a>]) -> Vec<&'a Candidate> {
    let students = class.iter().enumerate().filter(|(student, _)| !book.has_row_for(*student));
    students.map(|(_, marked)| marked.candidate).collect()
}
