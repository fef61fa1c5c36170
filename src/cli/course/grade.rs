//! `ttt grade`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Mutex;

use clap::Args;
use serde::Serialize;

use super::background::BackgroundFlags;
use super::gradebook::FilledCopy;
use super::outputs::OutputFlags;
use super::section;
use crate::cli::flags::ProgramFlags;
use crate::cli::tools::Jobs;
use crate::cli::{Outcome, announce_with_seed};
use crate::course::import::Ledger;
use crate::course::{
    self, Candidate, GradedBot, GradedClass, Marking, OpponentFailure, Reader, Rubric, Student,
    StudentJson,
};
use crate::support::{Inputs, Problem, files, text};
use crate::terminal::{self, Console, Progress, plain_table};

const FLAGS: &str = "Flags, which change no mark";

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
    /// Give the marks that a student gets at home, and never read the rubric's staff file
    #[arg(long)]
    practice: bool,
    /// A spreadsheet of extensions and changed marks: id, and any of due, submitted, add, marks, note
    #[arg(long, value_name = "FILE")]
    adjustments: Option<PathBuf>,
    #[command(flatten)]
    background: BackgroundFlags,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    outputs: OutputFlags,
    #[command(flatten)]
    programs: ProgramFlags,
}

/// What `--json` prints.
#[derive(Serialize)]
struct GradeJson<'a> {
    students: Vec<StudentJson<'a>>,
    seed: u64,
    practice: bool,
    gradebook: Option<FilledCopy<'a>>,
    failed_opponents: &'a [OpponentFailure<'a>],
}

impl Grade {
    pub fn run(self, json: bool) -> Outcome {
        let read = match (self.practice, self.outputs.is_for_gradescope()) {
            (true, _) => Rubric::read_for_practice,
            (false, true) => Rubric::read_for_autograder,
            (false, false) => Rubric::read,
        };
        let mut rubric = read(&self.rubric, self.programs.inputs())?;
        if !self.practice {
            self.outputs.refuse_practice_marks(&rubric)?;
        }
        let (mut candidates, notes) = self.candidates(&mut rubric.inputs)?;
        course::set_terms(&mut rubric, &mut candidates, self.adjustments.as_deref())?;
        let course_file = files::portable(&self.rubric.to_string_lossy());
        let background =
            self.background.read(&mut rubric.inputs, &candidates, Some(&course_file))?;
        let outputs = self.outputs.prepare(&mut rubric, &candidates).inspect_err(|_| {
            // A gradebook's guessed encoding may be why its column is not found.
            rubric.inputs.warnings.iter().for_each(|warning| terminal::warn(warning));
        })?;
        let executor = self.jobs.executor();
        rubric.check_opponents(&executor)?;
        let entrants = candidates.iter().map(|it| it.entrant.clone()).collect();
        let seed = match &rubric.marking {
            Marking::Final(path) => format!("from {}", files::shown(path)),
            _ => rubric.seeds.first.to_string(),
        };
        let plan = rubric.plan.clone().with_entrants(entrants);
        announce_with_seed(&plan, &rubric.inputs, json, &seed)?;

        let progress = Mutex::new(Progress::of(candidates.len() as u64, "bots"));
        let advance = move || _ = progress.lock().map(|mut bar| bar.advance());
        let class = GradedClass::grade(&rubric, &candidates, &background, &executor, advance)?;
        class.crowd_warning.iter().for_each(|warning| terminal::warn(warning));
        // Gradescope shows practice marks until the final ones are published.
        let shows_practice =
            self.outputs.is_for_gradescope() && matches!(rubric.marking, Marking::Final(_));
        let public = shows_practice
            .then(|| Rubric::read_for_practice(&self.rubric, self.programs.inputs()))
            .transpose()?;
        let practice = public
            .as_ref()
            .map(|it| GradedClass::grade(it, &candidates, &Default::default(), &executor, || {}));
        let (written, gradebook) = outputs.write(&class, practice.transpose()?.as_ref(), &notes)?;
        let (console, failures) = (Console::output(), class.opponent_failures());
        match &class.bots[..] {
            _ if json => console.json(&GradeJson {
                students: class.students().into_iter().map(|(it, bot)| bot.to_json(it)).collect(),
                seed: rubric.seeds.first,
                practice: rubric.is_practice(),
                gradebook,
                failed_opponents: &failures,
            })?,
            [bot] => {
                let page = bot.feedback(bot.candidate.entrant.title(), Reader::Here);
                let flags = section(FLAGS, bot.flags.clone());
                console.line(format!("\n{page}\n{flags}").trim_end())?;
            }
            _ => console.print(format_args!("\n{}", describe_class(&rubric, &class.students())))?,
        }
        Console::for_people(json).print(written)?;
        failures.iter().for_each(|failure| terminal::note(&failure.text));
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
        candidates.iter_mut().for_each(Candidate::use_home_file_names);
        Ok((candidates, notes))
    }
}

/// Whether this is a folder, and not that of an imported class.
fn is_upload(path: &Path) -> bool {
    path.is_dir() && !Ledger::is_in(path)
}

fn describe_class(rubric: &Rubric, class: &[(Student<'_>, &GradedBot<'_>)]) -> String {
    let mut passed = vec![0; rubric.tests.len()];
    let row = |(student, bot): &(Student<'_>, &GradedBot<'_>)| {
        let (candidate, mut failed) = (bot.candidate, Vec::new());
        for (index, (_, result)) in bot.results().enumerate() {
            passed[index] += u64::from(result.is_passed());
            failed.extend(
                (!result.is_passed() && result.earned.is_some()).then(|| (index + 1).to_string()),
            );
        }
        let short = match (candidate.problem(), &bot.grade.load_fault) {
            (Some(_), _) => "no bot".into(),
            (_, Some(_)) => "does not load".into(),
            _ => failed.join(" "),
        };
        let marks = bot.total().map_or("withheld".into(), |marks| marks.to_string());
        let late = if bot.choice.is_late { "late" } else { "" };
        vec![text::one_line(&student.title(), 60), marks, late.into(), short]
    };
    let heading = ["Student", "Marks", "", "Tests short of full marks"];
    let table = plain_table(&heading, class.iter().map(row), |column| column != 1);
    let tests = rubric.tests.iter().zip(passed).zip(1..).map(|((test, passed), number)| {
        vec![number.to_string(), test.name.clone(), test.marks.to_string(), passed.to_string()]
    });
    let tests = plain_table(&["", "Test", "Marks", "Passed"], tests, |column| column == 1);
    let about = |student: &Student<'_>, remark: &str| format!("{}: {remark}", student.title());
    let no_bot =
        class.iter().filter_map(|(student, it)| Some(about(student, it.candidate.problem()?)));
    let flags = class
        .iter()
        .flat_map(|(student, it)| it.flags.iter().map(move |flag| about(student, flag)));
    let adjusted = class.iter().filter_map(|(student, bot)| {
        let sentences = bot.adjustments();
        (!sentences.is_empty()).then(|| about(student, &sentences.join(" ")))
    });
    let mut withheld = BTreeMap::<String, usize>::new();
    for why in class.iter().filter_map(|(_, bot)| bot.why_withheld()) {
        *withheld.entry(why).or_default() += 1;
    }
    let withheld =
        withheld.iter().map(|(why, &count)| format!("{}: {why}", text::counted(count, "student")));
    let notice = match rubric.is_practice() {
        true => format!("{}\n", rubric.practice_notice()),
        false => String::new(),
    };
    format!(
        "{table}\n{tests}\n{}{}{}{}Graded {}, out of {}.\n{notice}",
        section("Deadlines and adjustments", adjusted.collect()),
        section("Marks withheld", withheld.collect()),
        section("No bot", no_bot.collect()),
        section(FLAGS, flags.collect()),
        text::counted(class.len(), "student"),
        rubric.total()
    )
}
