//! `ttt test`, and the flag with which other tools add to a positions file.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Mutex;

use clap::Args;
use serde::Serialize;

use super::Jobs;
use crate::analysis::AskCommand;
use crate::analysis::cases::{CaseResult, DEFAULT_SEED, Found, PositionsFile};
use crate::analysis::trial::TrialRunner;
use crate::cli::flags::{ProgramFlags, RuleFlags};
use crate::cli::{Outcome, announce};
use crate::config::bot_files;
use crate::config::options::{OPENING, SEED};
use crate::games::Rules;
use crate::report::render::describe_case;
use crate::rules::{Cell, SettingValue, Settings};
use crate::support::{Inputs, Problem, files, text};
use crate::terminal::{BOLD, Console, Progress, paint};

/// Ask a bot for its move in each position of a file, and show those that it gets wrong
#[derive(Args)]
#[command(after_help = "Example:\n  ttt test my_bot.lua positions.txt")]
#[command(mut_arg("seed", |it| it.help("The seed of the bot's random numbers [default: 1]")))]
pub(in crate::cli) struct Test {
    /// A name that `ttt players` lists, a .lua file or a bot's folder
    player: String,
    /// A text file with a line for each position, such as: a1 b2 a2 => a3
    file: String,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    programs: ProgramFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(Serialize)]
struct TestJson<'a> {
    passed: usize,
    failed: usize,
    cases: Vec<CaseJson<'a>>,
    seed: u64,
}

#[derive(Serialize)]
struct CaseJson<'a> {
    line: usize,
    moves: &'a [String],
    expected: &'a [Cell],
    r#move: Option<Cell>,
    ok: bool,
    forfeit: Option<String>,
    ask: String,
}

impl Test {
    pub fn run(self, json: bool) -> Outcome {
        let (mut inputs, path) = (self.programs.inputs(), files::portable(&self.file));
        if bot_files::is_bot(&path) {
            return Err(Problem::new(format!("{} is a bot, not a positions file", path.display()))
                .help("give the bot first, as in: ttt test my_bot.lua positions.txt"));
        }
        let seed = Settings::default().with(&SEED, SettingValue::Number(DEFAULT_SEED));
        let spec = self.rules.spec(&mut inputs)?.without(&[&OPENING]).with_defaults(seed);
        let plan = super::plan_for_one("test", &spec, &self.player, &mut inputs)?;
        let file = PositionsFile::read(&path, plan.rules(), &mut inputs)?;
        let progress = Mutex::new(Progress::of(file.lines.len() as u64, "positions"));
        let advance = move || _ = progress.lock().map(|mut bar| bar.advance());
        let cases = file.solved(plan.rules(), &self.jobs.executor(), advance)?;
        announce(&plan, &inputs, json)?;

        let (entrant, config, seed) =
            (&plan.lineup.entrants[0], &plan.lineup.config, plan.schedule.seed);
        let program = entrant.program().expect("the plan has one bot");
        let progress = Mutex::new(Progress::of(cases.len() as u64, "positions"));
        let results = self.jobs.executor().in_parallel(&cases, move |executor, case| {
            let result =
                case.run(TrialRunner { executor, config, program }, case.seed.unwrap_or(seed));
            _ = progress.lock().map(|mut bar| bar.advance());
            result
        });
        let results = results.into_iter().collect::<Result<Vec<_>, _>>()?;

        let failures: Vec<_> = results.iter().filter(|result| !result.is_right()).collect();
        let (passed, failed) = (results.len() - failures.len(), failures.len());
        let (console, ask) = (Console::output(), AskCommand::new(&plan, &self.player));
        if json {
            let cases = results.iter().map(|result| to_json(result, &ask)).collect();
            console.json(&TestJson { passed, failed, cases, seed })?;
        } else {
            for result in failures {
                let place = paint(BOLD, format!("{}:{}", files::shown(&path), result.case.line));
                let text =
                    describe_case(result, entrant, &config.pieces, &ask, console.is_terminal);
                console.print(format_args!("\n{place}: {text}"))?;
            }
            let all = text::counted(results.len(), "position");
            console.line(format_args!("\nTested {all}: {passed} passed, {failed} failed."))?;
        }
        Ok(if failed > 0 { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }
}

fn to_json<'a>(result: &'a CaseResult, ask: &AskCommand) -> CaseJson<'a> {
    CaseJson {
        line: result.case.line,
        moves: &result.case.moves,
        expected: &result.case.expected,
        r#move: result.answer.as_ref().ok().copied(),
        ok: result.is_right(),
        forfeit: result.answer.as_ref().err().map(ToString::to_string),
        ask: ask.at(&result.turn),
    }
}

#[derive(Args)]
pub(super) struct AddTo {
    /// Add the positions in which the bot went wrong to this file, for `ttt test`
    #[arg(long, value_name = "FILE")]
    add_to: Option<PathBuf>,
}

impl AddTo {
    /// Checks the file before any game, and gives what adds to it afterwards.
    pub fn open(
        &self,
        rules: &Rules,
        inputs: &mut Inputs,
        json: bool,
    ) -> Result<impl Fn(&[Found]) -> Result<(), Problem> + use<>, Problem> {
        let (path, rules) = (self.add_to.clone(), rules.clone());
        if let Some(path) = &path {
            PositionsFile::open_to_add(path, &rules, inputs)?;
        }
        Ok(move |found: &[Found]| {
            let Some(path) = &path else { return Ok(()) };
            // Read again, since it may have been edited during the games.
            let file = PositionsFile::open_to_add(path, &rules, &mut Inputs::default())?;
            let (added, path) =
                (text::counted(file.add(found)?, "new position"), files::shown(path));
            Ok(Console::for_people(json).line(format_args!("\nAdded {added} to {path}."))?)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Grid;

    #[test]
    fn lines_that_are_saved_during_the_games_are_kept() {
        let folder = tempfile::tempdir().unwrap();
        let (path, rules) = (folder.path().join("p.txt"), Grid::new(3, 3, 3, 2).unwrap());
        let flag = AddTo { add_to: Some(path.clone()) };
        let add = flag.open(&Rules::Grid(rules), &mut Inputs::default(), true).unwrap();
        std::fs::write(&path, "b2 => a1\n").unwrap();
        add(&[Found { moves: vec!["a1".into()], answers: None, seed: 7, remark: "x".into() }])
            .unwrap();
        assert_eq!(std::fs::read_to_string(path).unwrap(), "b2 => a1\na1 => any seed=7  # x\n");
    }
}
