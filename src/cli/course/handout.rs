//! `ttt handout`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use serde::Serialize;

use super::section;
use crate::cli::Outcome;
use crate::course::kit::pack::Pack;
use crate::support::output::{self, Access};
use crate::support::{Problem, files, text};
use crate::terminal::{self, Console};

/// Pack the files of a course that are meant for students into a zip
#[derive(Args)]
#[command(after_help = "Example:\n  ttt handout -o kit.zip")]
pub(in crate::cli) struct Handout {
    /// The folder that `ttt init` wrote
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// The zip to write
    #[arg(short, long, value_name = "FILE", default_value = "kit.zip")]
    output: PathBuf,
}

#[derive(Serialize)]
struct HandoutJson {
    path: String,
    files: Vec<String>,
}

impl Handout {
    pub fn run(self, json: bool) -> Outcome {
        if !self.output.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip")) {
            let fix = format!("name it {}", self.output.with_extension("zip").display());
            return Err(Problem::new(format!("{} would be a zip", self.output.display())).help(fix));
        }
        let pack = Pack::gather(&self.folder)?;
        pack.inputs.warnings.iter().for_each(|warning| terminal::warn(warning));
        pack.inputs.check_output(&self.output)?;
        output::write(&self.output, &pack.to_zip().map_err(Problem::new)?, Access::Usual)?;
        let (console, names) = (Console::output(), Vec::from_iter(pack.files.into_keys()));
        if json {
            console.json(&HandoutJson { path: self.output.display().to_string(), files: names })?;
        } else {
            let (count, path) = (text::counted(names.len(), "file"), files::shown(&self.output));
            console
                .line(format_args!("{}Wrote {count} to {path}.", section("For students", names)))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
