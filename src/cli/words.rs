//! `ttt words`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use serde_json::json;

use super::Outcome;
use crate::games::words::WordList;
use crate::setup::Problem;
use crate::setup::output::{self, Access};
use crate::terminal::Console;
use crate::text;

/// Write out the built-in word list, to add and delete words
#[derive(Args)]
#[command(
    after_help = "Examples:\n  ttt words -o my_words.txt\n  ttt play human --game words --word-list my_words.txt"
)]
pub(super) struct Words {
    /// The file to write, which must not exist yet [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Words {
    pub fn run(self, json: bool) -> Outcome {
        let (list, console) = (WordList::built_in(), Console::output());
        match self.output {
            Some(path) => {
                if path.is_file() {
                    return Err(Problem::new(format!("{} already exists", path.display()))
                        .help("choose another name, or delete it first"));
                }
                output::write(&path, list.text().as_bytes(), Access::Usual)?;
                match json {
                    true => console.json(
                        &json!({ "count": list.len(), "path": path.display().to_string() }),
                    )?,
                    false => console.line(format_args!(
                        "Wrote {} to {}.",
                        text::counted(list.len(), "word"),
                        path.display()
                    ))?,
                }
            }
            None if json => console.json(
                &json!({ "count": list.len(), "words": list.text().lines().collect::<Vec<_>>() }),
            )?,
            None => console.print(list.text())?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
