//! The files that `ttt grade` hands back.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;

use super::feedback;
use super::gradebook::{Filling, GradebookFlags};
use crate::class::{self, Candidate, Marked, Rubric};
use crate::setup::Problem;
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
    #[command(flatten)]
    gradebook: GradebookFlags,
    /// Write one submission's results.json for Gradescope
    #[arg(long, value_name = "FILE")]
    gradescope: Option<PathBuf>,
}

/// The outputs, once all that can be wrong with them has been looked for.
pub(super) struct Outputs<'a> {
    flags: &'a OutputFlags,
    /// By student, if feedback is asked for.
    pages: Vec<PathBuf>,
    pub gradebook: Option<Filling>,
}

impl OutputFlags {
    pub fn is_for_gradescope(&self) -> bool {
        self.gradescope.is_some()
    }

    pub fn prepare(
        &self,
        rubric: &mut Rubric,
        class: &[Candidate],
    ) -> Result<Outputs<'_>, Problem> {
        if self.is_for_gradescope() && class.len() > 1 {
            let title = format!("--gradescope takes one submission, and here are {}", class.len());
            return Err(Problem::new(title).help("for a class, use --csv or --gradebook"));
        }
        if let Some(path) = self.csv.as_ref().filter(|path| is_workbook(path)) {
            let fix = format!("name it {}", path.with_extension("csv").display());
            return Err(
                Problem::new(format!("{} would be CSV, not a workbook", path.display())).help(fix)
            );
        }
        let ids: Vec<_> = class.iter().map(|it| it.entrant.name.as_str()).collect();
        let (total, context) = (rubric.total(), &mut rubric.plan.context);
        let gradebook = self.gradebook.read(context, &ids, total)?;
        let pages = self.output.iter().flat_map(|folder| {
            class::import::file_names(&ids).into_iter().map(|name| folder.join(name + ".txt"))
        });
        let outputs = Outputs { flags: self, pages: pages.collect(), gradebook };
        let filled = outputs.gradebook.iter().map(|filling| &filling.path);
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

/// Whether a spreadsheet would go by this name's ending, and refuse a CSV file.
fn is_workbook(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    ["xlsx", "ods", "numbers"].iter().any(|it| ending.eq_ignore_ascii_case(it))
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
        if let Some(filling) = &self.gradebook {
            write(&filling.path, &filling.bytes(class))?;
            account += &filling.describe(class);
        }
        Ok(account)
    }
}
