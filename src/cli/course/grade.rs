//! `ttt grade`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Mutex;

use clap::Args;
use serde_json::json;

use super::feedback;
use super::outputs::OutputFlags;
use super::section;
use crate::analysis;
use crate::class::{self, Candidate, Marked, Rubric};
use crate::cli::tools::Jobs;
use crate::cli::{Outcome, announce};
use crate::setup::{Problem, files};
use crate::terminal::{Console, Progress, plain_table};
use crate::text;

/// Give bots marks by a rubric, and say where they lost any
#[derive(Args)]
#[command(after_help = "Examples:\n  ttt grade rubric.ron my_bot.lua\n  \
    ttt grade rubric.ron class -o feedback --csv marks.csv\n  \
    ttt grade rubric.ron class --gradebook export.csv --column \"Game bot\"")]
pub(in crate::cli) struct Grade {
    /// A .ron file, such as the one that `ttt init` writes
    rubric: PathBuf,
    /// A .lua file, a bot's folder, a student's zip, an imported class or a pattern
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<String>,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    outputs: OutputFlags,
}

impl Grade {
    pub fn run(self, json: bool) -> Outcome {
        let mut rubric = Rubric::read(&self.rubric)?;
        let context = &mut rubric.plan.context;
        let candidates = match &self.paths[..] {
            // Gradescope puts whatever was uploaded into a folder.
            [path] if self.outputs.is_for_gradescope() && files::portable(path).is_dir() => {
                vec![Candidate::unpacked(context, &files::portable(path))]
            }
            paths => class::candidates(context, paths)?,
        };
        let outputs = self.outputs.prepare(&mut rubric, &candidates)?;
        rubric.try_opponents()?;
        rubric.plan.roster = candidates.iter().map(|it| it.entrant.clone()).collect();
        announce(&rubric.plan, json)?;

        let marked = mark(&rubric, &candidates, self.jobs.count())?;
        let account = outputs.write(&rubric, &marked)?;
        let console = Console::output();
        match &marked[..] {
            _ if json => console.json(&json!({
                "students": marked.iter().map(|it| it.to_json(&rubric)).collect::<Vec<_>>(),
                "seed": rubric.plan.seed,
                "gradebook": outputs.gradebook.as_ref().map(|filling| filling.to_json(&marked)),
            }))?,
            [one] => {
                let flags = section("Flags, which change no mark", one.flags.clone());
                let text = format!("\n{}\n{flags}", feedback::page(&rubric, one));
                console.line(text.trim_end())?;
            }
            class => console.print(format_args!("\n{}", describe_class(&rubric, class)))?,
        }
        Console::for_people(json).print(account)?;
        Ok(ExitCode::SUCCESS)
    }
}

fn mark<'a>(
    rubric: &Rubric,
    candidates: &'a [Candidate],
    jobs: usize,
) -> Result<Vec<Marked<'a>>, Problem> {
    let progress = Mutex::new(Progress::new(candidates.len() as u64 * rubric.games()));
    let grades = analysis::in_parallel(candidates, jobs, |candidate| {
        let grade = rubric.grade(&candidate.entrant);
        _ = progress.lock().map(|mut bar| (0..rubric.games()).for_each(|_| bar.advance()));
        grade
    });
    let likenesses = class::likenesses(candidates);
    let marked =
        candidates.iter().zip(grades).zip(likenesses).map(|((candidate, grade), likeness)| {
            let grade = grade?;
            let mishap = grade.mishap.as_ref().map(|fault| {
                format!(
                    "`{}` ended a game twice, so look at its marks: {}",
                    fault.reason(),
                    fault.message()
                )
            });
            let outputs = feedback::outputs(rubric, candidate, &grade);
            Ok(Marked {
                candidate,
                outputs,
                flags: mishap.into_iter().chain(likeness).collect(),
                grade,
            })
        });
    marked.collect()
}

fn describe_class(rubric: &Rubric, class: &[Marked<'_>]) -> String {
    let row = |Marked { candidate, grade, .. }: &Marked<'_>| {
        let tests = rubric.tests.iter().zip(&grade.findings).zip(1..);
        let failed: Vec<_> =
            tests.filter(|((_, it), _)| !it.is_passed).map(|(_, n)| n.to_string()).collect();
        let failed = match (candidate.problem(), &grade.unloaded) {
            (Some(_), _) => "no bot".into(),
            (_, Some(_)) => "does not load".into(),
            _ => failed.join(" "),
        };
        let late = if candidate.is_late { "late" } else { "" };
        vec![text::one_line(&candidate.title(), 60), grade.total().to_string(), late.into(), failed]
    };
    let heading = ["Student", "Marks", "", "Tests short of full marks"];
    let table = plain_table(&heading, class.iter().map(row), |column| column != 1);
    let tests = rubric.tests.iter().zip(1..).map(|(test, number)| {
        let passed = class.iter().filter(|it| it.grade.findings[number - 1].is_passed).count();
        vec![number.to_string(), test.name.clone(), test.marks.to_string(), passed.to_string()]
    });
    let tests = plain_table(&["", "Test", "Marks", "Passed"], tests, |column| column == 1);
    let about = |it: &Marked<'_>, remark: &str| format!("{}: {remark}", it.candidate.title());
    let no_bot = class.iter().filter_map(|it| Some(about(it, it.candidate.problem()?)));
    let flags = class.iter().flat_map(|it| it.flags.iter().map(move |flag| about(it, flag)));
    format!(
        "{table}\n{tests}\n{}{}Graded {}, out of {}.\n",
        section("No bot", no_bot.collect()),
        section("Flags, which change no mark", flags.collect()),
        text::counted(class.len(), "student"),
        rubric.total()
    )
}
