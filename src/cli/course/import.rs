//! `ttt import`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use serde_json::{Value, json};

use super::section;
use crate::class::import::{self, Change, Deadline, Download, Imported, Note, Platform};
use crate::cli::Outcome;
use crate::setup::{Origin, Problem, files};
use crate::terminal::{self, Console};
use crate::text;

/// Turn a course platform's download into one bot for each student
#[derive(Args)]
#[command(after_help = "Example:\n  ttt import submissions.zip -o class")]
pub(in crate::cli) struct Import {
    /// A zip or a folder: from Canvas, Moodle, Blackboard or Gradescope, or with one folder, zip
    /// or .lua file for each student
    archive: String,
    /// The class's folder. Importing into it again updates it, and keeps your changes
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Where the download is from [default: told by its names]
    #[arg(long)]
    platform: Option<Platform>,
    /// Blackboard, Gradescope: mark work after this time as late, by the download's own clock:
    /// "2026-03-01 17:00" [default: that of the last import]
    #[arg(long, value_name = "TIME")]
    due: Option<String>,
}

impl Import {
    pub fn run(self, json: bool) -> Outcome {
        let due = self.due.as_ref().map(|due| Origin::of_flag("--due", due));
        let (archive, deadline) =
            (files::portable(&self.archive), due.as_ref().map(Deadline::read).transpose()?);
        if self.output.is_file() || same_file::is_same_file(&archive, &self.output).unwrap_or(false)
        {
            let title = format!("cannot import into {}", self.output.display());
            return Err(Problem::new(title).help("give -o a folder of its own, such as class"));
        }
        let mut download = Download::read(&archive, self.platform, &self.output)?;
        let (platform, strays) = (download.platform, std::mem::take(&mut download.notes));
        if let Some(due) = due.filter(|_| !platform.has_times()) {
            return Err(due
                .problem("this download does not say when work was handed in")
                .help("leave --due out: it is for Blackboard and Gradescope"));
        }
        download.warning.iter().for_each(|warning| terminal::warn(warning));
        let (students, kept) = import::update(&self.output, download, deadline)?;
        let account = Account { folder: self.output, platform, students, strays, kept };
        if json {
            Console::output().json(&account.to_json())?;
        } else {
            Console::output().print(account.describe())?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// What an import did.
struct Account {
    folder: PathBuf,
    platform: Platform,
    students: Vec<Imported>,
    /// On files of the download that are nobody's.
    strays: Vec<Note>,
    /// On what was left alone, beside these students' own files.
    kept: Vec<Note>,
}

impl Account {
    fn to_json(&self) -> Value {
        let Account { folder, platform, students, .. } = self;
        let (mut rows, mut problems) = (Vec::new(), Vec::new());
        let entry = |note: &Note, id: Option<&str>| {
            let Note { file, message } = note;
            json!({"file": file, "message": message, "id": id})
        };
        for Imported { student, source, change, unused, kept } in students {
            match &student.problem {
                Some(why) => problems.push(json!({
                    "file": source,
                    "message": format!("{} has no bot: {why}", student.title()),
                    "id": student.id,
                })),
                None => rows.push(json!({
                    "id": student.id,
                    "name": student.name,
                    "path": folder.join(&student.folder).to_string_lossy(),
                    "late": student.late,
                    "change": change,
                })),
            }
            problems.extend(unused.iter().chain(kept).map(|note| entry(note, Some(&student.id))));
        }
        problems.extend(self.strays.iter().chain(&self.kept).map(|note| entry(note, None)));
        json!({"platform": platform, "students": rows, "problems": problems})
    }

    fn describe(&self) -> String {
        let Account { folder, platform, students, strays, kept } = self;
        let line = |note: &Note| format!("{}: {}", note.file, note.message);
        let unused = students.iter().flat_map(|it| &it.unused).chain(strays).map(line);
        let kept = students.iter().flat_map(|it| &it.kept).chain(kept).map(line);
        let no_bot = students.iter().map(|it| &it.student).filter_map(|student| {
            Some(format!("{}: {}", student.title(), student.problem.as_ref()?))
        });
        let late = students.iter().filter(|it| it.student.late).map(|it| it.student.title());
        let (late, no_bot): (Vec<_>, Vec<_>) = (late.collect(), no_bot.collect());

        let count = |change| students.iter().filter(|it| it.change == change).count();
        let changes = match count(Change::New) {
            all if all == students.len() => String::new(),
            new => {
                let (updated, same) = (count(Change::Updated), count(Change::Unchanged));
                format!(" ({new} new, {updated} updated, {same} unchanged)")
            }
        };
        let summary = format!(
            "Imported {} from {platform} into {}{changes}: {} with a bot, {} without.\n",
            text::counted(students.len(), "student"),
            text::one_line(&folder.to_string_lossy(), 200),
            students.len() - no_bot.len(),
            no_bot.len(),
        );
        let remedy = "To enter one of those without, put a main.lua in their folder.\n";
        let remedy = if no_bot.is_empty() { "" } else { remedy };
        // What needs the teacher most comes last, where it stays on the screen.
        let sections = [
            section("Files that are not used", unused.collect()),
            section("Left alone", kept.collect()),
            section("Late", late),
            section("No bot", no_bot),
        ];
        sections.concat() + &summary + remedy
    }
}
