//! `ttt grade`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Mutex;

use clap::Args;
use serde::Serialize;

use super::feedback::{self, Reader};
use super::gradebook::FillingJson;
use super::outputs::OutputFlags;
use super::section;
use super::withheld::{self, FailureJson};
use crate::cli::tools::Jobs;
use crate::cli::{Outcome, announce};
use crate::course::import::Ledger;
use crate::course::{self, Candidate, Marked, Rubric, Student, StudentJson};
use crate::executor::Executor;
use crate::support::{Inputs, Problem, files, text};
use crate::terminal::{self, Console, Progress, plain_table};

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

/// What `--json` prints.
#[derive(Serialize)]
struct GradeJson<'a> {
    students: Vec<StudentJson<'a>>,
    seed: u64,
    gradebook: Option<FillingJson<'a>>,
    failed_opponents: Vec<FailureJson<'a>>,
}

impl Grade {
    pub fn run(self, json: bool) -> Outcome {
        let mut rubric = Rubric::read(&self.rubric)?;
        let (candidates, notes) = self.candidates(&mut rubric.inputs)?;
        let outputs = self.outputs.prepare(&mut rubric, &candidates).inspect_err(|_| {
            // A gradebook's guessed encoding may be why its column is not found.
            rubric.inputs.warnings.iter().for_each(|warning| terminal::warn(warning));
        })?;
        let executor = self.jobs.executor();
        rubric.try_opponents(&executor)?;
        let entrants = candidates.iter().map(|it| it.entrant.clone()).collect();
        announce(&rubric.plan.clone().with_entrants(entrants), &rubric.inputs, json)?;

        let marked = mark(&rubric, &candidates, &executor)?;
        let account = outputs.write(&rubric, &marked, &notes)?;
        let (console, students) = (Console::output(), course::by_student(&marked));
        let failures = withheld::failures(&rubric, &marked);
        let row = |&(student, marked)| {
            Marked::to_json(
                marked,
                &rubric,
                student,
                feedback::outputs(&rubric, marked, Reader::Here),
            )
        };
        match &marked[..] {
            _ if json => console.json(&GradeJson {
                students: students.iter().map(row).collect(),
                seed: rubric.plan.schedule.seed,
                gradebook: outputs.gradebook.as_ref().map(|filling| filling.to_json(&students)),
                failed_opponents: failures.iter().map(|it| it.to_json()).collect(),
            })?,
            [one] => {
                let page =
                    feedback::page(&rubric, one, one.candidate.entrant.title(), Reader::Here);
                let flags = section("Flags, which change no mark", one.flags.clone());
                console.line(format!("\n{page}\n{flags}").trim_end())?;
            }
            _ => console.print(format_args!("\n{}", describe_class(&rubric, &students)))?,
        }
        Console::for_people(json).print(account)?;
        failures.iter().for_each(|failure| terminal::note(failure.describe()));
        Ok(if failures.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    /// The bots, and the warnings that are about one submission and may be shown to its author.
    /// Any other warning could name a classmate.
    fn candidates(&self, inputs: &mut Inputs) -> Result<(Vec<Candidate>, Vec<String>), Problem> {
        let earlier = inputs.warnings.len();
        let (mut candidates, notes) = match &self.paths[..] {
            // Gradescope puts whatever was uploaded into a folder.
            [path] if self.outputs.is_for_gradescope() && is_upload(&files::portable(path)) => {
                let candidate = Candidate::unpacked(inputs, &files::portable(path));
                (vec![candidate], inputs.warnings[earlier..].to_vec())
            }
            paths => (course::candidates(inputs, paths)?, Vec::new()),
        };
        candidates.iter_mut().for_each(Candidate::hide_member_id);
        Ok((candidates, notes))
    }
}

/// Whether this is a folder, and not that of an imported class.
fn is_upload(path: &Path) -> bool {
    path.is_dir() && !Ledger::is_in(path)
}

fn mark<'a>(
    rubric: &Rubric,
    candidates: &'a [Candidate],
    executor: &Executor,
) -> Result<Vec<Marked<'a>>, Problem> {
    let progress = Mutex::new(Progress::new(candidates.len() as u64 * rubric.games()));
    let grades = executor.in_parallel(candidates, |executor, candidate| {
        let grade = rubric.grade(executor, &candidate.entrant);
        _ = progress.lock().map(|mut bar| (0..rubric.games()).for_each(|_| bar.advance()));
        grade
    });
    let likenesses = course::likenesses(candidates);
    let marked =
        candidates.iter().zip(grades).zip(likenesses).map(|((candidate, grade), similarity)| {
            let grade = grade?;
            let mishap = grade.mishap.as_ref().map(|fault| {
                format!(
                    "`{}` ended a game twice, so look at its marks: {}",
                    fault.reason(),
                    fault.message()
                )
            });
            Ok(Marked { candidate, grade, flags: mishap.into_iter().chain(similarity).collect() })
        });
    marked.collect()
}

fn describe_class(rubric: &Rubric, class: &[(Student<'_>, &Marked<'_>)]) -> String {
    let row = |(student, Marked { candidate, grade, .. }): &(Student<'_>, &Marked<'_>)| {
        let short =
            grade.findings.iter().zip(1..).filter(|(it, _)| !it.is_passed && it.marks.is_some());
        let short = match (candidate.problem(), &grade.unloaded) {
            (Some(_), _) => "no bot".into(),
            (_, Some(_)) => "does not load".into(),
            _ => short.map(|(_, number)| number.to_string()).collect::<Vec<_>>().join(" "),
        };
        let marks = grade.total().map_or("withheld".into(), |marks| marks.to_string());
        let late = if candidate.is_late { "late" } else { "" };
        vec![text::one_line(&student.title(), 60), marks, late.into(), short]
    };
    let heading = ["Student", "Marks", "", "Tests short of full marks"];
    let table = plain_table(&heading, class.iter().map(row), |column| column != 1);
    let tests = rubric.tests.iter().zip(1..).map(|(test, number)| {
        let passed = class.iter().filter(|(_, it)| it.grade.findings[number - 1].is_passed).count();
        vec![number.to_string(), test.name.clone(), test.marks.to_string(), passed.to_string()]
    });
    let tests = plain_table(&["", "Test", "Marks", "Passed"], tests, |column| column == 1);
    let about = |student: &Student<'_>, remark: &str| format!("{}: {remark}", student.title());
    let no_bot =
        class.iter().filter_map(|(student, it)| Some(about(student, it.candidate.problem()?)));
    let flags = class
        .iter()
        .flat_map(|(student, it)| it.flags.iter().map(move |flag| about(student, flag)));
    let mut withheld = BTreeMap::<String, usize>::new();
    for why in class.iter().filter_map(|(_, marked)| marked.why_withheld(rubric)) {
        *withheld.entry(why).or_default() += 1;
    }
    let withheld =
        withheld.iter().map(|(why, &count)| format!("{}: {why}", text::counted(count, "student")));
    format!(
        "{table}\n{tests}\n{}{}{}Graded {}, out of {}.\n",
        section("Marks withheld", withheld.collect()),
        section("No bot", no_bot.collect()),
        section("Flags, which change no mark", flags.collect()),
        text::counted(class.len(), "student"),
        rubric.total()
    )
}
