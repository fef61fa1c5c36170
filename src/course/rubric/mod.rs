//! Reads a rubric: the rules of a game, and the tests that earn marks.

mod loads;
mod never_forfeits;
mod never_loses;
mod opponent;
mod score;
mod tactics;
mod threshold;

use std::ops::RangeInclusive;
use std::path::Path;

pub(super) use never_loses::describe_proof_budget;
pub(crate) use opponent::Opponent;

use super::Marks;
use super::grading::{BotGames, TestResult};
use crate::config::options::SEED;
use crate::config::{MatchSpec, Plan, bot_files};
use crate::games::Rules;
use crate::rules::{SettingValue, Settings};
use crate::support::ron::{self, Fields};
use crate::support::{Inputs, Origin, Problem, files, text};

const MAX_TESTS: usize = 100;
const MAX_MARKS: f64 = 10_000.0;
/// A random seed would give a student another mark at home.
const DEFAULT_SEED: u64 = 1;

/// Every kind of test. To add one, implement [`Criterion`] in a new file and list it here.
const KINDS: [TestKind; 6] = [
    loads::KIND,
    never_forfeits::KIND,
    tactics::TAKES_WINS,
    tactics::BLOCKS,
    score::KIND,
    never_loses::KIND,
];

pub(crate) struct Rubric {
    /// The rules, limits, opening and seed.
    pub plan: Plan,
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

    fn stage(&self) -> Stage {
        Stage::Games
    }

    /// Whether it needs [`BotGames::trials`] to be a full set.
    fn needs_trials(&self) -> bool {
        false
    }

    fn opponent(&self) -> Option<&Opponent> {
        None
    }
}

/// When a test runs. It may use the games of all earlier stages.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Games,
    Proof,
    Last,
}

/// How one kind of test is written in a rubric.
struct TestKind {
    name: &'static str,
    /// Those beside `marks` and `name`.
    fields: &'static [&'static str],
    example: &'static str,
    needs_board: bool,
    read: ReadTest,
}

type ReadTest = fn(&TestEntry<'_>, &mut Inputs) -> Result<Box<dyn Criterion>, Problem>;

/// One test as the rubric has it.
struct TestEntry<'a> {
    kind: &'a TestKind,
    origin: &'a Origin,
    fields: Fields,
    rules: &'a Rules,
}

impl TestEntry<'_> {
    fn required(&self, field: &str) -> Result<&Origin, Problem> {
        let TestKind { name, example, .. } = self.kind;
        self.fields.get(field).ok_or_else(|| {
            let problem = self.origin.problem(format!("{name} needs `{field}`"));
            problem.help(format!("write it like this: {example}"))
        })
    }

    fn number(&self, field: &str, range: RangeInclusive<u64>) -> Result<Option<u64>, Problem> {
        self.fields.get(field).map(|number| number.whole_number(field, range)).transpose()
    }
}

impl Rubric {
    pub fn read(path: &Path) -> Result<Rubric, Problem> {
        let (path, mut inputs) = (files::portable(&path.to_string_lossy()), Inputs::default());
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
        Rubric::parse(&Origin::of_file(path.display().to_string(), text), inputs)
    }

    pub(super) fn parse(file: &Origin, mut inputs: Inputs) -> Result<Rubric, Problem> {
        let (own, rules): (Vec<_>, Vec<_>) = ron::document(file, "Rubric")?
            .0
            .into_iter()
            .partition(|(key, _)| key.text() == "tests");
        for (key, _) in &rules {
            let fix = match key.text() {
                "roster" | "players" | "format" => "a rubric's opponents go in its tests".into(),
                "references" | "reseed" | "openings" => {
                    "it goes in a competition's match file".into()
                }
                "games" | "marks" | "against" => {
                    format!("it goes in a test, as in {}", score::KIND.example)
                }
                "test" | "Tests" | "criteria" => "did you mean `tests`?".into(),
                _ => continue,
            };
            return Err(key.problem(format!("a rubric has no field `{}`", key.text())).help(fix));
        }
        let seed = Settings::default().with(&SEED, SettingValue::Number(DEFAULT_SEED));
        let spec = MatchSpec::from_fields(Fields(rules), file, &mut inputs)?.with_defaults(seed);
        let plan = spec.plan_for_tool(&[], &mut inputs)?;

        let example = "[Loads(marks: 10)]";
        let list = own.first().map(|(_, tests)| tests);
        let entries = list.map(|list| list.list("tests", example)).transpose()?.unwrap_or_default();
        if entries.is_empty() {
            let start = file.part(&file.text()[..0]);
            return Err((list.unwrap_or(&start).problem("the rubric has no tests"))
                .help(format!("list them like this: tests: {example}")));
        }
        if let Some(extra) = entries.get(MAX_TESTS) {
            return Err(extra
                .problem(format!("a rubric has at most {MAX_TESTS} tests"))
                .help("remove some"));
        }
        let tests = entries.iter().map(|entry| read_test(entry, plan.rules(), &mut inputs));
        Ok(Rubric { tests: tests.collect::<Result<_, _>>()?, plan, inputs })
    }

    pub fn total(&self) -> Marks {
        self.tests.iter().map(|test| test.marks).sum()
    }
}

fn read_test(origin: &Origin, rules: &Rules, inputs: &mut Inputs) -> Result<Test, Problem> {
    let written = origin.name();
    let kind = KINDS.iter().find(|kind| kind.name == written).ok_or_else(|| {
        let problem = match written {
            "" => origin.problem("a test starts with its kind, as in Loads(marks: 10)"),
            _ => (origin.part(written))
                .problem(format!("there is no test called `{}`", text::one_line(written, 40))),
        };
        problem.suggest(written, KINDS.map(|kind| kind.name))
    })?;
    let known = [&["marks", "name"], kind.fields].concat();
    let fields = match origin.text() == kind.name {
        true => Fields(Vec::new()),
        false => origin.fields(kind.name, kind.example)?.only(&known)?,
    };
    let entry = TestEntry { kind, origin, fields, rules };
    let marks = read_marks(entry.required("marks")?)?;
    if kind.needs_board && !rules.is_board_game() {
        let others = KINDS.iter().filter(|kind| !kind.needs_board).map(|kind| kind.name);
        let title = format!("{written} does not apply to {}", rules.spec().subject);
        let fix = format!("use {}", text::listed(others, "and"));
        return Err(origin.part(written).problem(title).help(fix));
    }
    let criterion = (kind.read)(&entry, inputs)?;
    let name = entry.fields.get("name").map(|name| name.string("name", "\"Runs\"")).transpose()?;
    let name = text::one_line(&name.unwrap_or_else(|| criterion.title()), 100);
    Ok(Test { name, marks, criterion, origin: origin.clone() })
}

fn number(origin: &Origin) -> Option<f64> {
    origin.text().replace('_', "").parse().ok()
}

fn read_marks(origin: &Origin) -> Result<Marks, Problem> {
    number(origin).filter(|it| *it <= MAX_MARKS).and_then(Marks::exactly).ok_or_else(|| {
        (origin.problem("marks must be a number from 0 to 10,000, with at most two decimals"))
            .help("write one such as 10 or 2.5")
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::mutants::text_mutants;

    #[test]
    fn no_rubric_panics_when_it_is_read_or_refused() {
        let samples = [r#"Rubric(size: (4, 3), limits: (steps: 1_000), tests: [
            Loads(marks: 2.5, name: "Zoë"), Blocks(marks: 1, from: 0.5), NeverLoses(marks: 1),
            Score(marks: 1, against: (player: "mcts", options: (playouts: 9)), at_least: 0.8),
            Score(marks: 1, against: "centre:a=b", games: 3, at_least: 1)])"#];
        let read = |text| Rubric::parse(&Origin::of_file("r.ron".into(), text), Inputs::default());
        let outcomes =
            text_mutants(&samples, 5000).map(|text| read(text).map_err(|it| it.render()));
        assert!((100..4900).contains(&outcomes.flatten().count()));
    }
}
