//! The files that a course starts from, made to fit its game.

mod budget;
mod calibration;
mod handout;
pub(crate) mod pack;

use budget::{GRADING_STEPS, OVERNIGHT_STEPS};
pub(crate) use budget::{default_opening, default_steps};
use calibration::{Level, ScoreTests};

use super::rubric::describe_proof_budget;
use crate::analysis::DEFAULT_POSITIONS;
use crate::bots::lua::{DEFINITIONS, definitions};
use crate::config::options::LIMITS;
use crate::config::{Plan, RULES_FILE};
use crate::executor::Executor;
use crate::games::Rules;
use crate::rules::settings::{Setting, SettingValue};
use crate::support::output::Access;
use crate::support::{Problem, text};

pub(crate) const BOT: &str = "my_bot.lua";
pub(crate) const STAFF_FILE: &str = "staff/marking.ron";
pub(crate) const GITIGNORE: &str = ".gitignore";
pub(crate) const HANDOUT: &str = "HANDOUT.md";
const PRACTICE: &str = "practice.ron";
const RUBRIC: &str = "rubric.ron";
/// Beside the game's own file, if it has one.
const FOR_STUDENTS: [&str; 6] = [HANDOUT, BOT, DEFINITIONS.0, RULES_FILE, PRACTICE, RUBRIC];

/// The marks of each test that takes no skill, or little.
const BASIC_MARKS: u32 = 5;
const PROOF_MARKS: u32 = 15;

/// The files of a kit, and what its teacher should know about them.
pub(crate) struct Kit {
    pub files: Vec<KitFile>,
    pub warnings: Vec<&'static str>,
}

/// One file of the kit.
pub(crate) struct KitFile {
    pub name: &'static str,
    pub purpose: &'static str,
    pub is_for_students: bool,
    pub text: String,
}

impl KitFile {
    pub fn access(&self) -> Access {
        match self.name {
            STAFF_FILE => Access::Private,
            _ if self.text.starts_with("#!") => Access::Executable,
            _ => Access::Usual,
        }
    }
}

/// Whether a file that is no script was handed out, and so needs no warning.
pub(super) fn is_own_file(name: &str) -> bool {
    let others =
        ["words.txt", "positions.txt", "competition.ron", "host.ron", "setup.sh", "run_autograder"];
    FOR_STUDENTS.contains(&name) && !name.ends_with(".lua") || others.contains(&name)
}

impl Kit {
    /// For a plan's rules, limits, opening and seed. Only the staff's seed is drawn at random.
    pub fn new(plan: &Plan, executor: &Executor) -> Result<Kit, Problem> {
        let (rules, config) = (plan.rules(), &plan.lineup.config);
        let proof_budget = (rules.is_trivial())
            .then(|| describe_proof_budget(config, DEFAULT_POSITIONS, Some(GRADING_STEPS)));
        let basic = basic_tests(rules);
        let other_marks =
            BASIC_MARKS * basic.len() as u32 + proof_budget.as_ref().map_or(0, |_| PROOF_MARKS);
        let ladder = ScoreTests::measure(plan, executor, 100 - other_marks)?;
        let proof = proof_budget.iter().map(|[total, average]| {
            format!("// {total}\n        // {average}\n        NeverLoses(marks: {PROOF_MARKS})")
        });
        let tests = basic.into_iter().chain(ladder.levels.iter().map(score_test)).chain(proof);
        let (references, bosses) = match rules.is_board_game() {
            true => (
                r#""random", "blocker", "strategist""#,
                r#""random", "blocker", "strategist", "mcts:playouts=1000""#,
            ),
            false => (
                r#""random", "adaptive:level=5", "strategist""#,
                r#""random", "adaptive:level=5", "adaptive:level=9""#,
            ),
        };
        let bits =
            getrandom::u64().map_err(|why| Problem::new(format!("cannot draw a seed: {why}")))?;
        let placeholders = [
            ("{tests}", Vec::from_iter(tests.map(|test| format!("        {test},"))).join("\n")),
            ("{roster}", format!("\"{BOT}\"{}", ", \"random\"".repeat(rules.seats() - 1))),
            ("{references}", references.into()),
            ("{bosses}", bosses.into()),
            // A reference that the starter does not beat.
            ("{modest}", if rules.is_board_game() { "blocker" } else { "adaptive:level=5" }.into()),
            ("{seed}", plan.schedule.seed.to_string()),
            // A small seed could be found by trying them all.
            ("{staff_seed}", bits.max(!bits).to_string()),
            ("{grading_steps}", text::grouped(GRADING_STEPS).replace(',', "_")),
            ("{overnight_steps}", text::grouped(OVERNIGHT_STEPS).replace(',', "_")),
            ("{settings}", rule_fields(plan)),
        ];
        let file = |name, purpose, text| KitFile {
            name,
            purpose,
            is_for_students: FOR_STUDENTS.contains(&name),
            text,
        };
        let from = |template| filled(template, &placeholders);
        let mut files = vec![
            file(
                HANDOUT,
                "all that a student needs to read",
                handout::text(plan, executor, proof_budget.as_ref())?,
            ),
            file(BOT, "the starter bot", rules.starter().into()),
            file(
                DEFINITIONS.0,
                "lets an editor complete `game.`",
                definitions(&rules.variant().withheld()),
            ),
            file(RULES_FILE, "the rules and limits", from(include_str!("rules.ron"))),
            file(PRACTICE, "a practice match", from(include_str!("practice.ron"))),
            file(RUBRIC, "what earns marks", from(include_str!("rubric.ron"))),
            file(
                STAFF_FILE,
                "the secret seed of the final marks",
                from(include_str!("marking.ron")),
            ),
            file("competition.ron", "the tournament", from(include_str!("competition.ron"))),
            file("host.ron", "the class server's settings", from(include_str!("host.ron"))),
            file("gradescope/setup.sh", "builds an autograder", include_str!("setup.sh").into()),
            file("gradescope/run_autograder", "runs it", include_str!("run_autograder").into()),
            file(GITIGNORE, "keeps secrets and marks out of git", include_str!("gitignore").into()),
        ];
        files.extend(
            rules
                .file()
                .map(|it| KitFile { is_for_students: true, ..file(it.name, it.purpose, it.text) }),
        );

        // `random` is a trial opponent even where it has no test.
        let opponents = ladder.levels.iter().map(|it| it.against).chain(["random", "blocker"]);
        let opponents = std::collections::HashSet::<_>::from_iter(opponents).len();
        let warnings = [
            (
                !ladder.shows_skill,
                "under these rules a good search does little better than the starter, so marks will not show skill: choose another board",
            ),
            (
                !budget::fits_gradescope(config, opponents),
                "with this many steps, a bot that spends them all could take longer than Gradescope allows: lower --steps if you use it",
            ),
        ];
        let warnings = warnings.into_iter().filter_map(|(holds, warning)| holds.then_some(warning));
        Ok(Kit { files, warnings: warnings.collect() })
    }
}

fn filled(template: &str, placeholders: &[(&str, String)]) -> String {
    let fill =
        |text: String, (placeholder, value): &(&str, String)| text.replace(placeholder, value);
    placeholders.iter().fold(template.into(), fill)
}

/// The fields of `ttt.ron`.
fn rule_fields(plan: &Plan) -> String {
    let (settings, rules) = (plan.lineup.config.settings(), plan.rules());
    let field = |it: &Setting| format!("{}: {}", it.option.name, it.value.to_ron());
    let (limits, others): (Vec<_>, Vec<_>) =
        settings.iter().partition(|it| it.option.is_among(&LIMITS));
    // The game's own options are spelt out, so that a teacher sees what can be changed. An empty
    // list is no value.
    let is_spelt_out = |it: &Setting| {
        use SettingValue::{Choice, Number, Size};
        it.option.is_among(rules.spec().options)
            && matches!(it.value, Choice(_) | Number(_) | Size(..))
    };
    let shown = others.into_iter().filter(|it| !it.is_default || is_spelt_out(it));
    let mut fields: Vec<_> = shown.map(field).collect();
    fields.extend(rules.file().map(|file| format!("{}: \"{}\"", file.option.name, file.name)));
    fields.extend(rules.is_board_game().then(|| format!("opening: {}", plan.schedule.opening)));
    fields.push(format!("limits: ({})", Vec::from_iter(limits.into_iter().map(field)).join(", ")));
    Vec::from_iter(fields.iter().map(|field| format!("    {field},"))).join("\n")
}

fn basic_tests(rules: &Rules) -> Vec<String> {
    let tactics = ["TakesWins", "Blocks"].map(|kind| (kind, ", from: 0.4, at_least: 0.95"));
    let tactics = tactics.into_iter().filter(|_| rules.is_board_game());
    let all = [("Loads", ""), ("NeverForfeits", "")].into_iter().chain(tactics);
    all.map(|(kind, thresholds)| format!("{kind}(marks: {BASIC_MARKS}{thresholds})")).collect()
}

fn score_test(Level { against, marks, from, at_least }: &Level) -> String {
    format!(
        "Score(marks: {marks}, against: \"{against}\", max_games: 2000, from: {from:.2}, \
         at_least: {at_least:.2})"
    )
}
