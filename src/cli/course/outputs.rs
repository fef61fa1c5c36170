//! The files that `ttt grade` hands back.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use clap::Args;

use super::feedback::{self, Reader};
use super::gradebook::{Filling, GradebookFlags};
use crate::course::{self, Candidate, Marked, Rubric};
use crate::support::output::{self, Access};
use crate::support::{Problem, text};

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
        let ids: Vec<_> = class.iter().flat_map(Candidate::students).map(|it| it.id).collect();
        let (total, inputs) = (rubric.total(), &mut rubric.inputs);
        let gradebook = self.gradebook.read(inputs, class, total)?;
        let pages = self.output.iter().flat_map(|folder| {
            course::import::file_names(&ids).into_iter().map(|name| folder.join(name + ".txt"))
        });
        let outputs = Outputs { flags: self, pages: pages.collect(), gradebook };
        let filled = outputs.gradebook.iter().map(|filling| &filling.path);
        let (mut seen, new_folder) =
            (HashSet::new(), self.output.as_ref().filter(|it| !it.exists()));
        for path in outputs.pages.iter().chain(&self.csv).chain(&self.gradescope).chain(filled) {
            inputs.check_output(path)?;
            if !seen.insert(std::path::absolute(path).unwrap_or(path.clone())) {
                let title = format!("{} is named for two outputs", path.display());
                return Err(Problem::new(title).help("give each a name of its own"));
            }
            output::check_writable(path)?;
        }
        if let Some(folder) = new_folder {
            // The names of its files are students' ids.
            output::restrict(folder, Access::Private)
                .map_err(|error| Problem::unwritable(folder, &error))?;
        }
        Ok(outputs)
    }
}

/// Whether a spreadsheet would go by this name's ending, and refuse a CSV file.
fn is_workbook(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    ["xlsx", "ods", "numbers"].iter().any(|it| ending.eq_ignore_ascii_case(it))
}

impl Outputs<'_> {
    /// Gives an account of what it wrote. `notes` are on the one submission for Gradescope.
    pub fn write(
        &self,
        rubric: &Rubric,
        class: &[Marked<'_>],
        notes: &[String],
    ) -> Result<String, Problem> {
        let (students, mut account) = (course::by_student(class), String::new());
        let shown = |path: &Path| text::one_line(&path.to_string_lossy(), 500);
        for (path, (student, marked)) in self.pages.iter().zip(&students) {
            let page = feedback::page(rubric, marked, student.name(), Reader::AtHome);
            output::write_unsynced(path, page.as_bytes(), Access::Private)?;
        }
        if let Some(folder) = &self.flags.output {
            let files = text::counted(students.len(), "feedback file");
            account += &format!("Wrote {files} to {}.\n", shown(folder));
        }
        if let Some(path) = &self.flags.csv {
            output::write(path, &course::marks_csv(rubric, class)?, Access::Private)?;
            account += &format!("Wrote {}.\n", shown(path));
        }
        if let (Some(path), [one]) = (&self.flags.gradescope, class) {
            output::write(path, &gradescope(rubric, one, notes)?, Access::Private)?;
            account += &format!("Wrote {}.\n", shown(path));
        }
        if let Some(filling) = &self.gradebook {
            output::write(&filling.path, &filling.bytes(&students), Access::Private)?;
            account += &filling.describe(&students);
        }
        Ok(account)
    }
}

fn gradescope(rubric: &Rubric, marked: &Marked<'_>, notes: &[String]) -> io::Result<Vec<u8>> {
    let name = if marked.candidate.group().is_some() {
        "Your group"
    } else {
        marked.candidate.entrant.title()
    };
    let mut summary = feedback::summary(rubric, marked, name, Reader::AtHome);
    summary.extend(notes.iter().map(|note| format!("Note: {note}.\n")));
    let outputs = feedback::outputs(rubric, marked, Reader::AtHome);
    let mut json = serde_json::to_vec_pretty(&marked.to_gradescope(rubric, summary, outputs))?;
    json.push(b'\n');
    Ok(json)
}
