//! `ttt report`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;

use super::Source;
use crate::cli::Outcome;
use crate::report::{standings_csv, standings_json, standings_markdown};
use crate::setup::output::{self, Access};
use crate::setup::{Context, Problem};
use crate::terminal::results::describe_run;
use crate::terminal::{self, Console, standings_table};
use crate::{text, web};

/// Show a stored run's standings, or write them to a file
#[derive(Args)]
#[command(after_help = "Example:\n  ttt report results/class.db -o standings.csv")]
pub(in crate::cli) struct Report {
    #[command(flatten)]
    source: Source,
    /// The file to write: .html, .csv, .json or .md [default: the terminal]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// In an .html report, replace the names and leave out what bots printed; the key is written
    /// beside it
    #[arg(long)]
    anonymous: bool,
}

#[derive(Clone, Copy)]
enum Kind {
    Html,
    Csv,
    Json,
    Markdown,
}

const KINDS: [(&str, Kind); 4] =
    [(".html", Kind::Html), (".csv", Kind::Csv), (".json", Kind::Json), (".md", Kind::Markdown)];

impl Report {
    pub fn run(self, json: bool) -> Outcome {
        let (run, context) = self.source.open()?;
        self.output.iter().try_for_each(|path| context.check_output(path))?;
        let output = self.output.as_deref().map(|path| kind_of(path).map(|kind| (path, kind)));
        let (output, standings) = (output.transpose()?, run.standings()?);
        if self.anonymous && !matches!(output, Some((_, Kind::Html))) {
            return Err(
                Problem::new("--anonymous is for an .html report").help("add -o report.html")
            );
        }
        if !standings.is_complete {
            let (number, games) = (run.number, text::counted(standings.games, "game"));
            terminal::warn(&format!("run {number} is not finished: it has only {games}"));
        }
        if let Some((path, kind)) = output {
            let bytes = match kind {
                Kind::Html => {
                    let report = web::Report::read(&run, standings.clone(), self.anonymous)?;
                    let page = report.html()?;
                    if self.anonymous {
                        let key = path.with_extension("key.txt");
                        write(
                            &context,
                            &key,
                            report.key().as_bytes(),
                            ", which says who is who. Keep it to yourself",
                        )?;
                    }
                    page.into()
                }
                Kind::Csv => standings_csv(&standings, &run.setup.roster).map_err(Problem::new)?,
                Kind::Json => format!("{:#}\n", standings_json(&standings, &run)).into(),
                Kind::Markdown => standings_markdown(&standings, &run.setup).into(),
            };
            write(&context, path, &bytes, "")?;
        }
        if json {
            Console::output().json(&standings_json(&standings, &run))?;
        } else if output.is_none() {
            let table = standings_table(&standings, &run.setup);
            Console::output().print(format_args!("{}\n\n{table}", describe_run(&run)))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn write(context: &Context, path: &Path, bytes: &[u8], remark: &str) -> Result<(), Problem> {
    context.check_output(path)?;
    output::write(path, bytes, Access::Usual)?;
    terminal::note(format_args!("Wrote {}{remark}.", text::one_line(&path.to_string_lossy(), 500)));
    Ok(())
}

fn kind_of(path: &Path) -> Result<Kind, Problem> {
    let name = path.to_string_lossy().to_lowercase();
    KINDS.iter().find(|(ending, _)| name.ends_with(ending)).map(|(_, kind)| *kind).ok_or_else(
        || {
            Problem::new(format!(
                "the name {} does not say which kind of report to write",
                path.display()
            ))
            .help(format!("end it in {}", text::listed(KINDS.map(|(ending, _)| ending), "or")))
        },
    )
}
