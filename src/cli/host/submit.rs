//! `ttt submit`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::thread;
use std::time::{Duration, Instant};

use clap::Args;
use serde::Serialize;

use super::client::{Client, Failure, LinkFlag};
use crate::cli::Outcome;
use crate::config::bot_files;
use crate::course;
use crate::host::{self, Finding, Findings};
use crate::support::{Inputs, Problem, files, text};
use crate::terminal::style::{BAD, GOOD, NOTABLE, paint};
use crate::terminal::{self, Console};
use crate::web::{Draft, Verdict, VersionReport};

/// How long it waits for a server that has stopped answering, as it does in a restart.
const PATIENCE: Duration = Duration::from_secs(30);

/// Send a bot to the class server, and wait for its check
#[derive(Args)]
#[command(
    after_help = "Examples:\n  ttt submit my_bot.lua --link \"https://bots.example.edu/#/link/...\"\n  ttt submit my_bot.lua"
)]
pub(in crate::cli) struct Submit {
    /// A .lua file, a bot's folder or a zip
    bot: PathBuf,
    #[command(flatten)]
    link: LinkFlag,
}

#[derive(Serialize)]
struct SubmitJson {
    version: u32,
    ok: bool,
    problems: Vec<Finding>,
    late: bool,
    entered: Option<u32>,
}

impl Submit {
    pub fn run(self, json: bool) -> Outcome {
        let (draft, mut client) = (self.read()?, self.link.client()?);
        // A server that refuses a large request unread may cut the connection before its reason arrives.
        client.get::<serde::de::IgnoredAny>("overview")?;
        let sent: VersionReport = client.post("versions", &draft)?;
        let number = sent.version.number;
        terminal::note(format_args!("The server has version {number}, and is checking it."));
        let VersionReport { version, findings, entered, .. } = wait(&mut client, sent)?;
        let (ok, findings) = (version.verdict == Verdict::Passed, findings.unwrap_or_default());
        if json {
            let (problems, late) = (findings.problems, version.is_late);
            Console::output().json(&SubmitJson { version: number, ok, problems, late, entered })?;
        } else {
            let verdict = if ok { paint(GOOD, "ok") } else { paint(BAD, "fails its check") };
            let mut lines = format!("Version {number}: {verdict}\n{}", describe(&findings));
            lines += &match entered {
                Some(entered) if entered == number => {
                    "It is entered. `ttt ladder` shows its rank.\n".into()
                }
                Some(entered) => format!("Version {entered} stays entered.\n"),
                None => "No version is entered yet.\n".into(),
            };
            if version.is_late {
                lines += &format!("{} It came after your deadline.\n", paint(NOTABLE, "Late:"));
            }
            Console::output().print(lines)?;
        }
        Ok(if ok { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    fn read(&self) -> Result<Draft, Problem> {
        let fix = "give one .lua file, the folder that has main.lua, or a zip of that";
        let refused =
            |why: &str| Problem::new(format!("cannot submit {}: {why}", self.bot.display()));
        if !self.bot.exists() {
            return Err(refused("there is no such file")
                .help(files::near_miss(&self.bot).unwrap_or(fix.into())));
        }
        if self.bot.is_file()
            && !bot_files::is_lua(&self.bot)
            && !course::import::is_archive(&self.bot)
        {
            return Err(refused("it is not a .lua file").help(fix));
        }
        let mut inputs = Inputs::default();
        let found = course::candidates(&mut inputs, &[self.bot.to_string_lossy().into()])?;
        inputs.warnings.iter().for_each(|warning| terminal::warn(warning));
        let source = match &found[..] {
            [one] => one.entrant.source().ok_or_else(|| refused("it is not a script").help(fix))?,
            _ => return Err(refused("it holds several bots").help(fix)),
        };
        match &source.refusal {
            Some(why) => Err(refused(why).help(fix)),
            None => Ok(Draft { files: host::checked_source(source.files.clone())?.files }),
        }
    }
}

fn wait(client: &mut Client, mut report: VersionReport) -> Result<VersionReport, Problem> {
    let (mut pause, mut answered) = (Duration::from_millis(20), Instant::now());
    while !matches!(report.version.verdict, Verdict::Passed | Verdict::Failed) {
        thread::sleep(pause);
        pause = (pause * 3 / 2).min(Duration::from_secs(1));
        match client.get(&format!("versions/{}", report.version.id)) {
            Ok(latest) => (report, answered) = (latest, Instant::now()),
            Err(Failure::Unanswered(_)) if answered.elapsed() < PATIENCE => {}
            Err(failure) => {
                let help = format!(
                    "version {} is stored, with its time; its check will be on your page",
                    report.version.number
                );
                return Err(Problem::from(failure).help(help));
            }
        }
    }
    Ok(report)
}

fn describe(Findings { problems, ask, summary }: &Findings) -> String {
    let problems = problems.iter().map(|it| format!("{}: {}", it.kind, it.message));
    let ask = ask.iter().map(|command| format!("To see it again: {command}"));
    let lines = problems.chain(ask).chain(summary.iter().cloned());
    lines.map(|line| format!("  {}\n", text::one_line(&line, 5000))).collect()
}
