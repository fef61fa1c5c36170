//! The commands that help a bot's author.

mod check;
mod compare;
mod moves;
mod new;
mod profile;
mod prove;
mod solve;
mod test;
mod tune;

use std::path::Path;

use clap::{Args, Subcommand};

pub(super) use self::moves::Moves;
use super::Outcome;
use crate::config::{MatchSpec, Plan, bot_files};
use crate::course::Candidate;
use crate::executor::{Entrant, Executor};
use crate::support::{Inputs, Origin, Problem, files, output};

#[derive(Subcommand)]
pub(super) enum Command {
    New(new::New),
    Check(check::Check),
    Test(test::Test),
    Prove(prove::Prove),
    Profile(profile::Profile),
    Compare(compare::Compare),
    Tune(tune::Tune),
    Solve(solve::Solve),
}

impl Command {
    pub fn run(self, json: bool) -> Outcome {
        match self {
            Command::New(command) => command.run(json),
            Command::Check(command) => command.run(json),
            Command::Test(command) => command.run(json),
            Command::Prove(command) => command.run(json),
            Command::Profile(command) => command.run(json),
            Command::Compare(command) => command.run(json),
            Command::Tune(command) => command.run(json),
            Command::Solve(command) => command.run(json),
        }
    }
}

/// The flag of a command that works on several threads.
#[derive(Args)]
pub(super) struct Jobs {
    /// How many games to play at once; results do not depend on it [default: the number of cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl Jobs {
    pub fn executor(&self) -> Executor {
        Executor::new(self.jobs.map(usize::from))
    }
}

/// Checks the path that `-o` gives for a page that shows `what`.
pub(super) fn check_page(inputs: &Inputs, path: &Path, what: &str) -> Result<(), Problem> {
    inputs.check_output(path)?;
    if !path.extension().is_some_and(|it| it.eq_ignore_ascii_case("html") || it == "htm") {
        return Err(Origin::of_flag("-o", &files::shown(path))
            .problem(format!("{what} is written as a page"))
            .help("end the name with .html; --json prints the figures"));
    }
    output::check_writable(path)
}

/// The plan of a `command` that takes one bot.
pub(super) fn plan_for_one(
    command: &str,
    spec: &MatchSpec,
    player: &str,
    inputs: &mut Inputs,
) -> Result<Plan, Problem> {
    if let Some(entrant) = submission(inputs, player) {
        return Ok(spec.plan_for_tool(&[], inputs)?.with_entrants(vec![entrant]));
    }
    let plan = spec.plan_for_tool(&[player.into()], inputs)?;
    match &plan.lineup.entrants[..] {
        [entrant] if !entrant.is_person() => Ok(plan),
        _ => Err(Origin::of_flag("", player)
            .problem(format!("{command} takes one bot"))
            .help("name a built-in or a script")),
    }
}

/// The bot in a student's archive or in a folder with no `main.lua`, as `grade` and `check` find it.
fn submission(inputs: &mut Inputs, typed: &str) -> Option<Entrant> {
    let path = files::portable(typed);
    let is_players_name = !typed.contains(['/', '\\', '.']);
    if is_players_name || !path.exists() || bot_files::is_bot(&path) || bot_files::is_class(&path) {
        return None;
    }
    let candidate = Candidate::unpacked(inputs, &path);
    candidate.problem().is_none().then_some(candidate.entrant)
}
