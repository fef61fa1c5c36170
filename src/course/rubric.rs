//! Reads a rubric: the rules of a game, and the tests that earn marks.

use std::ops::RangeInclusive;
use std::path::Path;

use super::Marks;
use crate::analysis::{DEFAULT_POSITIONS, typed_path};
use crate::bots::builtin::CATALOG;
use crate::bots::{Program, SourceFiles};
use crate::config::options::SEED;
use crate::config::player_spec::PlayerSpec;
use crate::config::{EXAMPLES, MatchSpec, Plan, bot_files, check_support, roster};
use crate::executor::Entrant;
use crate::games::Rules;
use crate::rules::{SettingValue, Settings};
use crate::support::ron::{self, Fields};
use crate::support::{Inputs, Origin, Problem, files, text};

const MAX_TESTS: usize = 100;
const MAX_MARKS: f64 = 10_000.0;
const GAMES: RangeInclusive<u64> = 1..=100_000;
const POSITIONS: RangeInclusive<u64> = 1..=1_000_000_000;
const USUAL_GAMES: u64 = 20;
/// A drawn seed would give a student another mark at home.
const USUAL_SEED: u64 = 1;

/// Each test's name, its fields beside `marks` and `name`, and an example.
const TESTS: [(&str, &[&str], &str); 6] = [
    ("Loads", &[], "Loads(marks: 10)"),
    ("NeverForfeits", &[], "NeverForfeits(marks: 10)"),
    ("TakesWins", &["from", "at_least"], "TakesWins(marks: 10)"),
    ("Blocks", &["from", "at_least"], "Blocks(marks: 10)"),
    (
        "Score",
        &["against", "games", "from", "at_least"],
        r#"Score(marks: 10, against: "random", at_least: 0.8)"#,
    ),
    ("NeverLoses", &["positions"], "NeverLoses(marks: 10)"),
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
    pub(super) kind: Kind,
    pub(super) origin: Origin,
}

pub(super) enum Kind {
    Loads,
    NeverForfeits,
    TakesWins(Scale),
    Blocks(Scale),
    Score { against: Opponent, games: u64, scale: Scale },
    NeverLoses { positions: u64 },
}

/// The player that a test puts in every other seat.
pub(crate) struct Opponent {
    pub entrant: Entrant,
    /// What names it in a command.
    pub typed: String,
}

impl Opponent {
    /// A script's file or folder, with no path. Else its name.
    pub fn title(&self) -> String {
        text::one_line(self.entrant.source().map_or(&self.entrant.name, |it| &it.title), 100)
    }
}

impl Test {
    /// `None` unless it is a `Score`.
    pub fn opponent(&self) -> Option<&Opponent> {
        if let Kind::Score { against, .. } = &self.kind { Some(against) } else { None }
    }
}

/// Turns a share of points or of chances into a share of the marks.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    /// Part marks start above this.
    pub from: f64,
    /// This earns full marks.
    pub at_least: f64,
}

impl Scale {
    pub fn earned(self, share: f64) -> f64 {
        // A sum of thirds must not miss a threshold by its last bit.
        if share >= self.at_least - 1e-9 {
            1.0
        } else if share <= self.from {
            0.0
        } else {
            (share - self.from) / (self.at_least - self.from)
        }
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
                "games" | "marks" | "against" => format!("it goes in a test, as in {}", TESTS[4].2),
                "test" | "Tests" | "criteria" => "did you mean `tests`?".into(),
                _ => continue,
            };
            return Err(key.problem(format!("a rubric has no field `{}`", key.text())).help(fix));
        }
        let seed = Settings::default().with(&SEED, SettingValue::Number(USUAL_SEED));
        let spec = MatchSpec::from_fields(Fields(rules), file)?.with_defaults(seed);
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

fn read_test(entry: &Origin, rules: &Rules, inputs: &mut Inputs) -> Result<Test, Problem> {
    let written = entry.name();
    let (kind, known, example) = TESTS.into_iter().find(|it| it.0 == written).ok_or_else(|| {
        let problem = match written {
            "" => entry.problem("a test starts with its kind, as in Loads(marks: 10)"),
            _ => (entry.part(written))
                .problem(format!("there is no test called `{}`", text::one_line(written, 40))),
        };
        problem.suggest(written, TESTS.map(|(name, ..)| name))
    })?;
    let like = format!("write it like this: {example}");
    let fields = match entry.text() == kind {
        true => Fields(Vec::new()),
        false => entry.fields(kind, example)?.only(&[&["marks", "name"], known].concat())?,
    };
    let needed = |field: &str| {
        fields
            .get(field)
            .ok_or_else(|| entry.problem(format!("{kind} needs `{field}`")).help(&like))
    };
    let number_or = |field: &str, range, usual| {
        fields.get(field).map_or(Ok(usual), |number| number.whole_number(field, range))
    };
    let marks = read_marks(needed("marks")?)?;
    let seats = rules.seats();
    if !rules.is_board_game() && ["TakesWins", "Blocks", "NeverLoses"].contains(&kind) {
        return Err(entry
            .part(written)
            .problem(format!("{kind} is no test for the word game"))
            .help("use Loads, NeverForfeits and Score"));
    }
    let (kind, name) = match kind {
        "Loads" => (Kind::Loads, "Loads".into()),
        "NeverForfeits" => (Kind::NeverForfeits, "Never forfeits".into()),
        "TakesWins" => (Kind::TakesWins(read_scale(&fields)?), "Takes wins".into()),
        "Blocks" => (Kind::Blocks(read_scale(&fields)?), "Blocks".into()),
        "NeverLoses" => {
            let positions = number_or("positions", POSITIONS, DEFAULT_POSITIONS)?;
            (Kind::NeverLoses { positions }, "Never loses".into())
        }
        _ if seats == 1 => {
            return Err(entry
                .problem("with one seat there is no opponent")
                .help("give two pieces"));
        }
        _ => {
            let against = read_opponent(needed("against")?, rules, inputs)?;
            let games = number_or("games", GAMES, USUAL_GAMES)?;
            needed("at_least")?;
            let name = format!("Score against {}", against.entrant.name);
            (Kind::Score { against, games, scale: read_scale(&fields)? }, name)
        }
    };
    let given = fields.get("name").map(|name| name.string("name", "\"Runs\"")).transpose()?;
    Ok(Test {
        name: text::one_line(&given.unwrap_or(name), 100),
        marks,
        kind,
        origin: entry.clone(),
    })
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

fn read_scale(fields: &Fields) -> Result<Scale, Problem> {
    let share = |name: &str| {
        fields.read(name, |origin| {
            number(origin).filter(|it| (0.0..=1.0).contains(it)).ok_or_else(|| {
                let percent =
                    number(origin).filter(|it| (0.0..=100.0).contains(it)).unwrap_or(80.0);
                (origin.problem(format!("{name} must be a share from 0 to 1")))
                    .help(format!("for {percent}%, write {}", percent / 100.0))
            })
        })
    };
    let at_least = share("at_least")?.map_or(1.0, |(share, _)| share);
    match share("from")? {
        Some((from, origin)) if from > at_least => Err(origin
            .problem("part marks cannot start above the share that earns full marks")
            .help(format!("write a number below {at_least}, or raise at_least"))),
        from => Ok(Scale { from: from.map_or(at_least, |(share, _)| share), at_least }),
    }
}

/// A bare name is never looked up on disk, where a student's own file could have it.
fn read_opponent(origin: &Origin, rules: &Rules, inputs: &mut Inputs) -> Result<Opponent, Problem> {
    let spec = PlayerSpec::from_ron(origin)?;
    let target = spec.target.as_str();
    let is_path = target.contains(['/', '\\']) || bot_files::is_lua(Path::new(target));
    let path = is_path.then(|| typed_path(&inputs.locate(target, origin)));
    let unnamed = PlayerSpec { name: None, ..spec.clone() };
    let typed = unnamed.entrant_name(path.as_deref().unwrap_or(target));
    let builtins = CATALOG.iter().map(|listing| listing.name);
    if let Some((name, source)) = EXAMPLES.iter().find(|(name, _)| *name == target) {
        let source = SourceFiles::single(format!("{name}.lua"), *source);
        let program = Program::from_source(source, spec.option_values());
        return Ok(Opponent { entrant: Entrant::new(spec.entrant_name(name), program), typed });
    }
    if !is_path && !builtins.clone().any(|name| name == target) {
        let carried = builtins.chain(EXAMPLES.iter().map(|(name, _)| *name));
        let fix = match text::closest(target, carried) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => "for a script of your own, give its path, such as \"players/rival.lua\"".into(),
        };
        let title = format!("ttt carries no opponent called `{}`", text::one_line(target, 100));
        return Err(spec.origin.problem(title).help(fix));
    }
    let mut found = roster::resolve(inputs, std::slice::from_ref(&spec))?;
    let Some((entrant, _)) = found.pop().filter(|_| found.is_empty()) else {
        return Err(origin.problem("a test has one opponent").help("write a Score for each"));
    };
    check_support(rules, &entrant, origin)?;
    Ok(Opponent { entrant, typed })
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
