//! Reads a rubric: the rules of a game, and the tests that earn marks.

mod entry;
mod late;
mod loads;
mod never_forfeits;
mod never_loses;
mod opponent;
mod positions;
mod score;
mod staff;
mod standing;
mod tactics;
mod threshold;

use std::path::{Path, PathBuf};

use entry::{TestEntry, TestKind, number, read_test};
pub(crate) use late::LateRule;
pub(super) use never_loses::describe_proof_budget;
pub(crate) use opponent::Opponent;
pub(super) use score::Score;
pub(super) use staff::StaffFile;
pub(crate) use staff::{Marking, Seeds};
pub(super) use threshold::Threshold;

use super::grading::{BotGames, TestResult};
use super::{Candidate, Marks};
use crate::config::options::{OPENING, OPENINGS, SEED};
use crate::config::{MatchSpec, Plan, bot_files};
use crate::rules::{SettingValue, Settings};
use crate::support::ron::{self, Fields};
use crate::support::{Inputs, Origin, Problem, Trust, files, text};

const MAX_TESTS: usize = 100;
/// A random seed would give a student another mark at home.
const DEFAULT_SEED: u64 = 1;

/// The fields that a match file does not have.
const OWN_FIELDS: [&str; 4] = ["tests", "staff", "late", "max_steps"];

/// What a rubric is read for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Practice,
    Final,
    /// Final marks that are given on handing in, and so before any competition.
    Autograder,
}

pub(crate) struct Rubric {
    /// The rules, limits and opening. Its seed is never the staff's.
    pub plan: Plan,
    pub marking: Marking,
    pub seeds: Seeds,
    pub late: Option<LateRule>,
    /// For all of one bot's games and proofs, with its opponents' work.
    pub max_steps: Option<u64>,
    /// Where its staff file would be, if it names one.
    pub staff_path: Option<PathBuf>,
    /// The files that were read for it.
    pub inputs: Inputs,
    pub tests: Vec<Test>,
}

pub(crate) struct Test {
    pub name: String,
    pub marks: Marks,
    pub(super) criterion: Box<dyn Criterion>,
    pub(super) origin: Origin,
}

/// What a test measures.
pub(super) trait Criterion: Send + Sync {
    /// The test's name, unless the rubric gives another.
    fn title(&self) -> String;

    /// Plays as many games as it needs, and judges the bot.
    fn run(&self, games: &mut BotGames<'_>) -> Result<TestResult, Problem>;

    /// Refuses, before any game, a bot that it cannot judge.
    fn admit(&self, _: &Candidate) -> Result<(), Problem> {
        Ok(())
    }

    fn stage(&self) -> Stage {
        Stage::Games
    }

    /// Whether it needs [`BotGames::trials`] to be a full set.
    fn needs_trials(&self) -> bool {
        false
    }

    /// Its series of games, if it has one.
    fn score(&self) -> Option<&Score> {
        None
    }

    fn opponent(&self) -> Option<&Opponent> {
        Some(&self.score()?.against)
    }
}

/// When a test runs. It may use the games of all earlier stages.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Games,
    Proof,
    Last,
}

impl Rubric {
    /// With its staff file, if it names one that is there. `inputs` say whether an opponent may be
    /// an external program.
    pub fn read(path: &Path, mut inputs: Inputs) -> Result<Rubric, Problem> {
        let file = Rubric::open(path, &mut inputs)?;
        Rubric::parse(&file, inputs, Purpose::Final)
    }

    /// As a student has it. The staff file is never opened.
    pub fn read_for_practice(path: &Path, mut inputs: Inputs) -> Result<Rubric, Problem> {
        let file = Rubric::open(path, &mut inputs)?;
        Rubric::parse(&file, inputs, Purpose::Practice)
    }

    /// Like [`Rubric::read`], but a competition that has not been held leaves its marks pending.
    pub fn read_for_autograder(path: &Path, mut inputs: Inputs) -> Result<Rubric, Problem> {
        let file = Rubric::open(path, &mut inputs)?;
        Rubric::parse(&file, inputs, Purpose::Autograder)
    }

    fn open(path: &Path, inputs: &mut Inputs) -> Result<Origin, Problem> {
        let path = files::portable(&path.to_string_lossy());
        let usage = "give the rubric first, as in: ttt grade rubric.ron my_bot.lua";
        if bot_files::is_bot(&path) {
            return Err(
                Problem::new(format!("{} is a bot, not a rubric", path.display())).help(usage)
            );
        }
        let text = inputs.read_text(&path, 1).map_err(|error| {
            let (why, near) =
                (files::reason(&error), (!path.exists()).then(|| files::near_miss(&path)));
            Problem::new(format!("cannot read the rubric {}: {why}", path.display()))
                .help(near.flatten().unwrap_or(usage.into()))
        })?;
        inputs.folders = path.parent().into_iter().map(Into::into).collect();
        Ok(Origin::of_file(path.display().to_string(), text))
    }

    pub(super) fn parse(
        file: &Origin,
        mut inputs: Inputs,
        purpose: Purpose,
    ) -> Result<Rubric, Problem> {
        let fields = ron::document(file, "Rubric")?.0.into_iter();
        let (own, rules): (Vec<_>, Vec<_>) =
            fields.partition(|(key, _)| OWN_FIELDS.contains(&key.text()));
        rules.iter().try_for_each(|(key, _)| refuse_misplaced(key))?;
        let (own, folder) = (Fields(own), inputs.folders.first().cloned().unwrap_or_default());
        let seed = Settings::default().with(&SEED, SettingValue::Number(DEFAULT_SEED));
        let spec = MatchSpec::from_fields(Fields(rules), file, &mut inputs)?.with_defaults(seed);
        if spec.settings.get(&OPENINGS).is_some() && spec.settings.get(&OPENING).is_none() {
            let title = "a rubric does not play from a book, since its games could be memorised";
            return Err((spec.settings.problem(&OPENINGS, title))
                .help("give the rubric a number of random moves, as in opening: 2"));
        }
        let plan = spec.plan_for_tool(&[], &mut inputs)?;

        let staff_path = own.read("staff", |field| StaffFile::locate(field, &folder))?;
        let (marking, staff) = match (&staff_path, purpose) {
            (_, Purpose::Practice) => (Marking::Practice, None),
            (None, _) => (Marking::Public, None),
            (Some((path, _)), _) => {
                let staff = StaffFile::read(path, &mut inputs)?;
                (staff.as_ref().map_or(Marking::Practice, |_| Marking::Final(path.clone())), staff)
            }
        };
        let staff_path = staff_path.map(|(path, _)| path);
        // No output may take its place, whether it is read or not.
        staff_path.iter().for_each(|path| inputs.protect(path));

        let example = "[Loads(marks: 10)]";
        let entries_of =
            |list: Option<&Origin>| list.map_or(Ok(Vec::new()), |list| list.list("tests", example));
        let entries = entries_of(own.get("tests"))?;
        if entries.is_empty() {
            let start = file.part(&file.text()[..0]);
            return Err((own.get("tests").unwrap_or(&start).problem("the rubric has no tests"))
                .help(format!("list them like this: tests: {example}")));
        }
        let hidden = entries_of(staff.as_ref().and_then(|staff| staff.tests.as_ref()))?;
        if let Some(extra) = entries.iter().chain(&hidden).nth(MAX_TESTS) {
            return Err(extra
                .problem(format!("a rubric has at most {MAX_TESTS} tests"))
                .help("remove some"));
        }
        let purpose = if marking == Marking::Practice { Purpose::Practice } else { purpose };
        let mut tests = Vec::new();
        for entry in &entries {
            tests.push(read_test(entry, &plan.lineup.config, purpose, &mut inputs)?);
        }
        // The staff's folder comes first, or a public file could take the place of a hidden one.
        let public_folders = inputs.folders.clone();
        if let Some(staff_folder) = staff_path.as_deref().and_then(Path::parent) {
            inputs.folders.insert(0, staff_folder.into());
        }
        for entry in &hidden {
            tests.push(read_test(entry, &plan.lineup.config, purpose, &mut inputs)?);
        }
        inputs.folders = public_folders;
        for test in &tests {
            let mut opponent = test.criterion.opponent().into_iter();
            opponent.try_for_each(|it| plan.admit(&it.entrant, &test.origin))?;
        }
        // Submissions are read with the same inputs.
        inputs.trust = Trust::Nothing;
        let seeds = staff.map_or(Seeds::public(plan.schedule.seed), |staff| staff.seeds);
        let late = own.get("late").map(LateRule::read).transpose()?;
        let max_steps = own.get("max_steps").map(|it| it.whole_number("max_steps", 1..=u64::MAX));
        let max_steps = max_steps.transpose()?;
        Ok(Rubric { plan, marking, seeds, late, max_steps, staff_path, inputs, tests })
    }

    pub fn is_practice(&self) -> bool {
        self.marking == Marking::Practice
    }

    pub fn total(&self) -> Marks {
        self.tests.iter().map(|test| test.marks).sum()
    }
}

fn refuse_misplaced(key: &Origin) -> Result<(), Problem> {
    let fix = match key.text() {
        "roster" | "players" | "format" => "a rubric's opponents go in its tests".into(),
        "references" | "reseed" | "openings" => "it goes in a competition's match file".into(),
        "games" | "marks" | "against" => {
            format!("it goes in a test, as in {}", score::KIND.example)
        }
        "steps" => return Ok(()),
        "criteria" => "did you mean `tests`?".into(),
        other => match text::closest(other, OWN_FIELDS) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => return Ok(()),
        },
    };
    Err(key.problem(format!("a rubric has no field `{}`", key.text())).help(fix))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::mutants::text_mutants;

    #[test]
    fn no_rubric_panics_when_it_is_read_or_refused() {
        let samples = [r#"Rubric(size: (4, 3), limits: (steps: 1_000),
            late: (per_day: 0.1, due: "2027-03-01"), tests: [
            Loads(marks: 2.5, name: "Zoë"), Blocks(marks: 1, from: 0.5), NeverLoses(marks: 1),
            Score(marks: 1, against: (player: "mcts", options: (playouts: 9)), at_least: 0.8),
            Score(marks: 1, against: "centre:a=b", games: 3, at_least: 1)])"#];
        let read = |text| {
            Rubric::parse(&Origin::of_file("r.ron".into(), text), Inputs::default(), Purpose::Final)
        };
        let outcomes =
            text_mutants(&samples, 5000).map(|text| read(text).map_err(|it| it.render()));
        assert!((100..4900).contains(&outcomes.flatten().count()));
    }
}
