//! Reads one entry of a rubric's list of tests.

use std::ops::RangeInclusive;

use super::{
    Criterion, Purpose, Test, loads, never_forfeits, never_loses, positions, score, standing,
    tactics,
};
use crate::bots::Limits;
use crate::course::Marks;
use crate::executor::GameConfig;
use crate::games::Rules;
use crate::support::ron::Fields;
use crate::support::{Inputs, Origin, Problem, text};

const MAX_MARKS: f64 = 10_000.0;

/// Every kind of test. To add one, implement [`Criterion`] in a new file and list it here.
const KINDS: [TestKind; 8] = [
    loads::KIND,
    never_forfeits::KIND,
    tactics::TAKES_WINS,
    tactics::BLOCKS,
    score::KIND,
    never_loses::KIND,
    positions::KIND,
    standing::KIND,
];

/// How one kind of test is written in a rubric.
pub(super) struct TestKind {
    pub name: &'static str,
    /// Those beside `marks` and `name`.
    pub fields: &'static [&'static str],
    pub example: &'static str,
    pub needs_board: bool,
    pub read: ReadTest,
}

type ReadTest = fn(&TestEntry<'_>, &mut Inputs) -> Result<Box<dyn Criterion>, Problem>;

/// One test as the rubric has it.
pub(super) struct TestEntry<'a> {
    kind: &'a TestKind,
    pub origin: &'a Origin,
    pub fields: Fields,
    pub rules: &'a Rules,
    pub limits: Limits,
    /// `Practice` also if the staff file is missing.
    pub purpose: Purpose,
}

impl TestEntry<'_> {
    pub fn required(&self, field: &str) -> Result<&Origin, Problem> {
        let TestKind { name, example, .. } = self.kind;
        self.fields.get(field).ok_or_else(|| {
            let problem = self.origin.problem(format!("{name} needs `{field}`"));
            problem.help(format!("write it like this: {example}"))
        })
    }

    pub fn number(&self, field: &str, range: RangeInclusive<u64>) -> Result<Option<u64>, Problem> {
        self.fields.get(field).map(|number| number.whole_number(field, range)).transpose()
    }
}

pub(super) fn read_test(
    origin: &Origin,
    GameConfig { rules, limits, .. }: &GameConfig,
    purpose: Purpose,
    inputs: &mut Inputs,
) -> Result<Test, Problem> {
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
    let entry = TestEntry { kind, origin, fields, rules, limits: *limits, purpose };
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

pub(super) fn number(origin: &Origin) -> Option<f64> {
    origin.text().replace('_', "").parse().ok()
}

fn read_marks(origin: &Origin) -> Result<Marks, Problem> {
    number(origin).filter(|it| *it <= MAX_MARKS).and_then(Marks::exactly).ok_or_else(|| {
        (origin.problem("marks must be a number from 0 to 10,000, with at most two decimals"))
            .help("write one such as 10 or 2.5")
    })
}
