//! `ttt serve`.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ArgMatches, Args, FromArgMatches, Subcommand};
use serde_json::json;

use super::Outcome;
use crate::setup::{Problem, RuleFlags};
use crate::terminal::{self, Console};
use crate::web::{Launch, Lobby, Server};

#[derive(Subcommand)]
pub(super) enum Command {
    Serve(Box<Serve>),
}

/// Play and watch in a browser
#[derive(Args)]
#[command(
    after_help = "Examples:\n  ttt serve\n  ttt serve --game words\n  ttt serve results/class.db --present"
)]
pub(super) struct Serve {
    /// A match file to open on its game, or a results file to open on its report
    file: Option<PathBuf>,
    /// The port on 127.0.0.1; 0 is any free one [default: the first free one from 7333]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    /// Where to keep your wins, draws and losses
    #[arg(long, value_name = "FILE", default_value = "results/record.json")]
    record: PathBuf,
    // Before the rules, since reading those uses their values up.
    #[command(flatten)]
    names_a_game: NamesAGame,
    #[command(flatten)]
    rules: RuleFlags,
}

/// Whether any of the rule flags says what is to be played. It adds no flag of its own.
struct NamesAGame(bool);

impl FromArgMatches for NamesAGame {
    fn from_arg_matches(matches: &ArgMatches) -> Result<NamesAGame, clap::Error> {
        let flags = ["match_file", "game", "size", "in_a_row", "pieces"];
        Ok(NamesAGame(flags.iter().any(|flag| matches.contains_id(flag))))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        NamesAGame::from_arg_matches(matches).map(|given| self.0 |= given.0)
    }
}

impl Args for NamesAGame {
    fn augment_args(command: clap::Command) -> clap::Command {
        command
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        command
    }
}

impl Command {
    pub fn run(self, json: bool) -> Outcome {
        let Command::Serve(serve) = self;
        let Serve { file, port, no_open, record, rules, names_a_game } = *serve;
        let launch = Launch { names_a_game: names_a_game.0 || file.is_some(), file, flags: rules };
        let plan = launch.plan()?;
        plan.context.warnings.iter().for_each(|warning| terminal::warn(warning));
        let lobby = Lobby::new(launch, plan, record);
        lobby.record_warning().inspect(|warning| terminal::warn(warning));
        let server = Server::bind(port)?;
        invite(&server.address, json, no_open)?;
        server.host(lobby)?;
        Ok(ExitCode::SUCCESS)
    }
}

/// Prints the address, and opens it for a person who has a desktop.
fn invite(address: &str, json: bool, no_open: bool) -> Result<(), Problem> {
    if json {
        Console::output().json(&json!({ "url": address }))?;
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
