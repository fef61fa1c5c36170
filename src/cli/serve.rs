//! `ttt serve`.

use std::fs::File;
use std::io::{IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, Subcommand};
use serde::Serialize;

use super::Outcome;
use super::flags::{ProgramFlags, RuleFlags};
use crate::competition;
use crate::config::Plan;
use crate::executor::Executor;
use crate::play::PlayerRecord;
use crate::report::{Audience, Naming};
use crate::store::Run;
use crate::support::{Inputs, Problem, files};
use crate::terminal::{self, Console};
use crate::web::{PlayService, Report, ServeArgs, ServedReport, Server};

#[derive(Subcommand)]
pub(super) enum Command {
    Serve(Box<Serve>),
}

/// Play and watch in a browser
#[derive(Args)]
#[command(
    after_help = "Examples:\n  ttt serve\n  ttt serve my_bot.lua\n  ttt serve --game words\n  ttt serve results/class.db --present"
)]
pub(super) struct Serve {
    /// A player to play against, a match file to open on its game, or a tournament or results file to
    /// open on its report
    file: Option<PathBuf>,
    /// Show a tournament or its results on the projector, game by game
    #[arg(long, requires = "file")]
    present: bool,
    /// Show the report with ids, prints, error text and the seed; the projector never shows them
    #[arg(long, requires = "file")]
    private: bool,
    /// Show this run of a results file, counted from 1 [default: the latest]
    #[arg(long, value_name = "N")]
    run: Option<u32>,
    /// The port on 127.0.0.1; 0 is any free one [default: the first free one from 7333]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    /// Where to keep your wins, draws and losses
    #[arg(long, value_name = "FILE", default_value = "results/record.json")]
    record: PathBuf,
    #[command(flatten)]
    programs: ProgramFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Command {
    pub fn run(self, json: bool) -> Outcome {
        let Command::Serve(serve) = self;
        let Serve { file, port, no_open, present, private, run, record, programs, rules } = *serve;
        // Before a tournament is played, so that a port in use costs no wait.
        let server = Server::bind(port)?;
        let Inputs { trust, shows_dialogue, .. } = programs.inputs();
        let args = ServeArgs { file, overrides: rules.overrides(&[])?, trust, shows_dialogue };
        let stored = match args.file.as_deref() {
            Some(file) if is_results(file) => Run::open(file, run)?,
            _ if run.is_some() => {
                return Err(Problem::new("--run picks a run of a results file")
                    .help("give one, such as results/class.db"));
            }
            file => {
                let mut inputs = args.inputs();
                let plan = args.plan(&mut inputs)?;
                let Some(file) = file.filter(|_| present || plan.schedule.format.is_some()) else {
                    inputs.warnings.iter().for_each(|warning| terminal::warn(warning));
                    let record = PlayerRecord { path: record };
                    record.entries().err().inspect(|warning| terminal::warn(warning));
                    let service = PlayService::new(args, plan, &inputs, record);
                    announce(&server.address, json, no_open)?;
                    return server.host(service).map(|()| ExitCode::SUCCESS);
                };
                play_missing(plan, file, &mut inputs)?
            }
        };
        let report = Report::new(&stored, stored.standings()?, Naming::labelled(&stored)?);
        let audience = if private { Audience::Teacher } else { Audience::Public };
        let served = ServedReport::read(report, &stored, audience)?;
        drop(stored);
        announce(
            &format!("{}{}", server.address, if present { "#/present" } else { "" }),
            json,
            no_open,
        )?;
        server.show(served).map(|()| ExitCode::SUCCESS)
    }
}

/// By its ending or its first bytes. Any other file is taken for a match file.
fn is_results(file: &Path) -> bool {
    let mut start = [0; 6];
    file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("db"))
        || file.is_file()
            && File::open(file).and_then(|mut it| it.read_exact(&mut start)).is_ok()
            && start == *b"SQLite"
}

/// Plays the games that the match file's results lack. It prints no result, since the terminal may
/// be on the projector.
fn play_missing(plan: Plan, file: &Path, inputs: &mut Inputs) -> Result<Run, Problem> {
    if plan.lineup.has_people() {
        return Err(Problem::new("--present shows games among bots")
            .help("leave it out to play this match"));
    }
    let results = Path::new("results").join(files::file_name(&file.with_extension("db")));
    terminal::note(format_args!(
        "Playing the games that are missing from {}.",
        files::shown(&results)
    ));
    let run = competition::run_to_end(plan, &results, &Executor::new(None), inputs);
    inputs.warnings.iter().for_each(|warning| terminal::warn(warning));
    run
}

/// Prints the address, and opens it for a person who has a desktop.
fn announce(address: &str, json: bool, no_open: bool) -> Result<(), Problem> {
    #[derive(Serialize)]
    struct Address<'a> {
        url: &'a str,
    }
    if json {
        Console::output().json(&Address { url: address })?;
    } else {
        Console::output().line(format_args!("Serving at {address}"))?;
    }
    terminal::note("Press Ctrl-C to stop.");
    let has_desktop = cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| std::env::var_os(name).is_some());
    if !no_open && has_desktop && std::io::stderr().is_terminal() {
        // The address is printed, so nothing is lost if no browser starts.
        _ = open::that_detached(address);
    }
    Ok(())
}
