//! `ttt import`.

mod summary;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use summary::Summary;

use crate::cli::Outcome;
use crate::course::import::{self, Download, Platform, Time};
use crate::host;
use crate::support::{Origin, Problem, files};
use crate::terminal::{self, Console};

/// Turn a course platform's download into one bot for each student
#[derive(Args)]
#[command(after_help = "Example:\n  ttt import submissions.zip -o class")]
pub(in crate::cli) struct Import {
    /// A zip, a tar or a folder: from Canvas, Moodle, Blackboard, Gradescope, D2L or GitHub
    /// Classroom, or with one folder, archive or .lua file for each student. Or the
    /// results/host.db of a class server
    archive: String,
    /// The class's folder. Importing into it again updates it, and loses none of your changes
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Where the download is from [default: detected from its file names]
    #[arg(long)]
    platform: Option<Platform>,
    /// Blackboard, Gradescope, D2L: work after this time is late, by the download's own clock:
    /// "2026-03-01 17:00" [default: that of the last import]
    #[arg(long, value_name = "TIME")]
    due: Option<String>,
    /// The spreadsheet that `grade` takes. Its `due` column gives students their own deadlines
    #[arg(long, value_name = "FILE")]
    adjustments: Option<PathBuf>,
    /// Let a late attempt replace one that was on time. It applies until --due or --no-accept-late
    /// is given
    #[arg(long)]
    accept_late: bool,
    /// Go back to the attempts that were on time
    #[arg(long, conflicts_with = "accept_late")]
    no_accept_late: bool,
}

impl Import {
    pub fn run(self, json: bool) -> Outcome {
        let due = self.due.as_ref().map(|due| Origin::of_flag("--due", due));
        let (archive, deadline) =
            (files::portable(&self.archive), due.as_ref().map(Time::deadline).transpose()?);
        if self.output.is_file() || same_file::is_same_file(&archive, &self.output).unwrap_or(false)
        {
            let title = format!("cannot import into {}", self.output.display());
            return Err(Problem::new(title).help("give -o a folder of its own, such as class"));
        }
        let mut download = match host::is_database(&archive) {
            true => host::export(&archive, self.due.as_deref())?,
            false => Download::read(&archive, self.platform, &self.output)?,
        };
        let (platform, unowned) = (download.platform, std::mem::take(&mut download.notes));
        if let Some(due) = due.filter(|_| !download.has_times()) {
            return Err(due
                .problem("this download does not say when work was handed in")
                .help("leave --due out: it is for Blackboard, Gradescope, and D2L in English"));
        }
        self.adjustments.iter().try_for_each(|it| download.read_extensions(it, &self.output))?;
        download.warnings.iter().for_each(|warning| terminal::warn(warning));
        let accept_late = (self.accept_late || self.no_accept_late).then_some(self.accept_late);
        let update = import::update(&self.output, download, deadline, accept_late)?;
        update.warnings.iter().for_each(|warning| terminal::warn(warning));
        let summary = Summary { folder: self.output, platform, unowned, update };
        if json {
            Console::output().json(&summary.to_json())?;
        } else {
            Console::output().print(summary.describe())?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
