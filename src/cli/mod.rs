//! The command line: one short file for each command.

mod ask;
mod completions;
mod course;
#[cfg(windows)]
mod double_click;
mod engine;
pub(crate) mod flags;
mod host;
mod licenses;
mod players;
mod replay_hints;
mod results;
mod run;
mod serve;
mod simulate;
#[cfg(test)]
mod tests;
mod tools;
mod words;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::config::Plan;
use crate::executor::worker;
use crate::sandbox::keeper;
use crate::support::files;
use crate::support::{Inputs, Problem, text};
use crate::terminal::{self, Console};

/// An arena for game-playing bots: tic-tac-toe on any grid, Ultimate, and a word game
#[derive(Parser)]
#[command(name = "ttt", bin_name = "ttt", version, max_term_width = 100)]
#[command(after_help = "Try:\n  ttt play human strategist\n  ttt play centre blocker --games 1000")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Print the result as one JSON object
    #[arg(long, global = true, help_heading = "Output")]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Run),
    Play(run::Play),
    Ask(ask::Ask),
    #[command(flatten)]
    Serve(serve::Command),
    #[command(flatten)]
    Tools(tools::Command),
    #[command(flatten)]
    Results(results::Command),
    #[command(flatten)]
    Course(course::Command),
    #[command(flatten)]
    Host(host::Command),
    Engine(engine::Engine),
    Simulate(simulate::Simulate),
    Players(players::Players),
    Words(words::Words),
    Completions(completions::Completions),
    Licenses(licenses::Licenses),
}

/// How a command ends. A problem is exit status 2.
type Outcome = Result<ExitCode, Problem>;

/// Runs the `ttt` command. It is public only so that the binary can call it.
pub fn main() -> ExitCode {
    if std::env::args_os().nth(1).is_some_and(|argument| argument == worker::ARGUMENT) {
        return worker::serve();
    }
    if std::env::args_os().nth(1).is_some_and(|argument| argument == keeper::ARGUMENT) {
        return keeper::serve();
    }
    if let Err(problem) = flags::refuse_spaced_switch(&Vec::from_iter(std::env::args_os())) {
        return refuse(problem);
    }
    let Arguments { command, json } = Arguments::try_parse().unwrap_or_else(|error| {
        #[cfg(windows)]
        if double_click::has_happened() {
            double_click::advise();
            std::process::exit(error.exit_code());
        }
        error.exit()
    });
    let outcome = match command {
        Command::Run(command) => command.run(json),
        Command::Play(command) => command.run(json),
        Command::Ask(command) => command.run(json),
        Command::Serve(command) => command.run(json),
        Command::Tools(command) => command.run(json),
        Command::Results(command) => command.run(json),
        Command::Course(command) => command.run(json),
        Command::Host(command) => command.run(json),
        Command::Engine(command) => command.run(json),
        Command::Simulate(command) => command.run(json),
        Command::Players(command) => command.run(json),
        Command::Words(command) => command.run(json),
        Command::Completions(command) => command.run(Arguments::command(), json),
        Command::Licenses(command) => command.run(json),
    };
    outcome.unwrap_or_else(refuse)
}

fn refuse(problem: Problem) -> ExitCode {
    if problem.is_closed_pipe() {
        return ExitCode::SUCCESS;
    }
    terminal::note(problem.render());
    ExitCode::from(2)
}

/// Shows a plan's warnings, and says which rules are in force.
fn announce(plan: &Plan, inputs: &Inputs, json: bool) -> Result<(), Problem> {
    announce_with_seed(plan, inputs, json, &plan.schedule.seed.to_string())
}

/// The same, with other words for a seed that must not be shown.
fn announce_with_seed(plan: &Plan, inputs: &Inputs, json: bool, seed: &str) -> Result<(), Problem> {
    inputs.warnings.iter().for_each(|warning| terminal::warn(warning));
    let mut facts = vec![plan.rules().to_string(), text::counted(plan.rules().seats(), "seat")];
    if let book @ 1.. = plan.lineup.config.book.len() {
        facts.push(format!("a book of {}", text::counted(book, "opening")));
    } else if plan.schedule.opening > 0 {
        facts
            .push(format!("an opening of {}", text::counted(plan.schedule.opening, "random move")));
    }
    if plan.lineup.entrants.iter().any(|entrant| entrant.is_metered()) {
        let (limits, each) = (plan.lineup.config.limits, plan.rules().spec().budget_unit);
        facts.push(format!(
            "{} a {each} and {} MB",
            text::counted(limits.steps, "step"),
            limits.memory_mb
        ));
    }
    let source = inputs.rules_file.iter().map(|path| format!(", from {}", files::shown(path)));
    let source: String = source.collect();
    Ok(Console::for_people(json)
        .line(format_args!("Rules: {}{source}. Seed {seed}.", facts.join(", "),))?)
}
