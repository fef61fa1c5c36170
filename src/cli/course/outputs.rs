//! The files that `ttt grade` writes.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clap::Args;

use super::gradebook::{FilledCopy, GradebookFlags};
use super::section;
use crate::course::gradebook::ScaledGradebook;
use crate::course::{self, Candidate, GradedClass, Reader, Rubric};
use crate::support::output::{self, Access};
use crate::support::{Problem, files, text};

#[derive(Args)]
#[command(next_help_heading = "Marks and feedback")]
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

/// The outputs, once they have been checked.
pub(super) struct Outputs<'a> {
    flags: &'a OutputFlags,
    /// By student, if feedback is asked for.
    pages: Vec<PathBuf>,
    /// With the path of its copy.
    gradebook: Option<(ScaledGradebook, PathBuf)>,
}

impl OutputFlags {
    pub fn is_for_gradescope(&self) -> bool {
        self.gradescope.is_some()
    }

    /// Keeps practice marks out of the records of a teacher whose staff file is missing.
    pub fn refuse_practice_marks(&self, rubric: &Rubric) -> Result<(), Problem> {
        let records = [
            (self.csv.is_some(), "--csv"),
            (self.gradebook.is_given(), "--gradebook"),
            (self.is_for_gradescope(), "--gradescope"),
        ];
        let flag = records.into_iter().find(|(is_given, _)| *is_given);
        match flag.zip(rubric.staff_path.as_ref()).filter(|_| rubric.is_practice()) {
            Some(((_, flag), path)) => Err(Problem::new(format!(
                "{flag} would get practice marks, because the staff file {} is missing",
                path.display()
            ))
            .help(match files::near_miss(path) {
                Some(near) => format!("give --practice to write them anyway; or {near}"),
                None => "put it there, or give --practice to write them anyway".into(),
            })),
            None => Ok(()),
        }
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
        let gradebook = self.gradebook.read(rubric, class)?;
        // Scripts that are only files may share a name, as long as no row must be found by it.
        let has_ids = gradebook.is_some() || class.iter().any(|it| it.owner.is_some());
        let mut seen = HashSet::new();
        if let Some(id) = ids.iter().find(|id| has_ids && !seen.insert(**id)) {
            return Err(Problem::new(format!(
                "two bots belong to {id}, who can get only one mark"
            ))
            .help("grade one of them, or rename or remove the other"));
        }
        let inputs = &rubric.inputs;
        let pages = self.output.iter().flat_map(|folder| {
            course::import::file_names(&ids).into_iter().map(|name| folder.join(name + ".txt"))
        });
        let outputs = Outputs { flags: self, pages: pages.collect(), gradebook };
        let filled = outputs.gradebook.iter().map(|(_, path)| path);
        let mut paths = outputs.pages.iter().chain(&self.csv).chain(&self.gradescope).chain(filled);
        let mut seen = HashSet::new();
        for path in paths.clone() {
            inputs.check_output(path)?;
            if !seen.insert(std::path::absolute(path).unwrap_or(path.clone())) {
                let title = format!("{} is named for two outputs", path.display());
                return Err(Problem::new(title).help("give each a name of its own"));
            }
        }
        self.output.iter().try_for_each(|folder| output::create_private_folder(folder))?;
        paths.try_for_each(|path| output::check_writable(path))?;
        Ok(outputs)
    }
}

/// Whether a spreadsheet would go by this name's ending, and refuse a CSV file.
fn is_workbook(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    ["xlsx", "ods", "numbers"].iter().any(|it| ending.eq_ignore_ascii_case(it))
}

impl Outputs<'_> {
    /// Returns what to tell the teacher, and the filled gradebook. `practice` and `notes` are of the
    /// one submission for Gradescope.
    pub fn write<'a>(
        &'a self,
        class: &GradedClass<'a>,
        practice: Option<&GradedClass<'_>>,
        notes: &[String],
    ) -> Result<(String, Option<FilledCopy<'a>>), Problem> {
        let (mut message, mut copy) = (String::new(), None);
        let shown = |path: &Path| text::one_line(&path.to_string_lossy(), 500);
        for (path, (student, bot)) in self.pages.iter().zip(class.students()) {
            let page = bot.feedback(student.name(), Reader::AtHome);
            output::write_unsynced(path, page.as_bytes(), Access::Private)?;
        }
        if let Some(folder) = &self.flags.output {
            let files = text::counted(self.pages.len(), "feedback file");
            message += &section(
                "Older files beside the feedback, whose marks may be out of date",
                self.stale(folder),
            );
            message += &format!("Wrote {files} to {}.\n", shown(folder));
        }
        if let Some(path) = &self.flags.csv {
            output::write(path, &class.to_csv()?, Access::Private)?;
            message += &format!("Wrote {}.\n", shown(path));
        }
        if let (Some(path), [bot, ..]) = (&self.flags.gradescope, &class.bots[..]) {
            let results = bot.to_gradescope(practice.and_then(|it| it.bots.first()), notes)?;
            output::write(path, results.as_bytes(), Access::Private)?;
            message += &format!("Wrote {}.\n", shown(path));
        }
        if let Some((book, path)) = &self.gradebook {
            let (bytes, report) = book.fill(class);
            output::write(path, &bytes, Access::Private)?;
            let copy = copy.insert(FilledCopy { path: path.to_string_lossy().into(), report });
            message += &copy.describe(class.rubric.total());
        }
        Ok((message, copy))
    }

    /// The text files in the feedback's folder that this run did not write. A long list is cut short.
    fn stale(&self, folder: &Path) -> Vec<String> {
        const SHOWN: usize = 20;
        let own: HashSet<_> = self.pages.iter().map(|path| files::file_name(path)).collect();
        let mut names: Vec<_> =
            files::entries(folder).iter().map(|it| files::file_name(it)).collect();
        names.retain(|name| name.ends_with(".txt") && !own.contains(name));
        let more = (names.len() > SHOWN).then(|| format!("and {} more", names.len() - SHOWN));
        names.into_iter().take(SHOWN).chain(more).collect()
    }
}
