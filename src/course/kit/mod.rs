//! The files that a course starts from, made to fit its game.

use super::rubric::describe_proof_budget;
use crate::analysis::DEFAULT_POSITIONS;
use crate::bots::Limits;
use crate::bots::lua::DEFINITIONS;
use crate::config::Plan;
use crate::config::options::LIMITS;
use crate::executor::GameConfig;
use crate::games::{Rules, with_board_game};
use crate::rules::settings::Setting;
use crate::rules::variant;
use crate::support::text;
use crate::tournament::Pairing;

pub(crate) const BOT: &str = "my_bot.lua";
pub(crate) const HANDOUT: &str = "HANDOUT.md";
const WORD_LIST: &str = "words.txt";

/// The class that the limits are set for, and how many tables each of its bots sits at.
const CLASS: u64 = 120;
const TABLES: u64 = 40;
/// Eight hours of two cores, at 100 million steps a second.
const OVERNIGHT_STEPS: u64 = 8 * 3600 * 2 * 100_000_000;

/// A minimax with no pruning takes 65 to 220 million steps for the first move at 3x3, depending on
/// how it is written.
const MINIMAX_STEPS: u64 = 300_000_000;

/// One file of the kit.
pub(crate) struct KitFile {
    pub name: &'static str,
    pub purpose: &'static str,
    pub is_for_students: bool,
    pub text: String,
}

/// Whether a file that is no script was handed out, and so needs no warning.
pub(super) fn is_own_file(name: &str) -> bool {
    [
        HANDOUT,
        WORD_LIST,
        "practice.ron",
        "competition.ron",
        "rubric.ron",
        "setup.sh",
        "run_autograder",
    ]
    .contains(&name)
}

/// The budgets of steps that the whole class has if each bot sits at one table.
fn budgets_per_table(rules: &Rules) -> u64 {
    let seats = rules.seats();
    let moves = rules.most_turns();
    // Loading has a budget of its own.
    CLASS * (Pairing::cycle_length(seats) * (moves + seats)) as u64 / seats as u64
}

/// The steps for a move unless the teacher gives others: the largest round number with which the
/// competition ends overnight. At 3x3 a plain minimax must fit, and fewer tables make up for that.
pub(crate) fn default_steps(rules: &Rules) -> u64 {
    if rules.is_trivial() {
        return MINIMAX_STEPS;
    }
    let most = (OVERNIGHT_STEPS / TABLES / budgets_per_table(rules)).min(Limits::default().steps);
    most - most % 10u64.pow(most.ilog10())
}

/// The kit for a plan's rules, limits, opening and seed.
pub(crate) fn files(plan: &Plan) -> Vec<KitFile> {
    let GameConfig { rules, limits, .. } = &*plan.lineup.config;
    let tables = (OVERNIGHT_STEPS / limits.steps / budgets_per_table(rules)).min(TABLES);
    let pace = match tables {
        0 => "With this many steps, a large class of slow bots could take more than a night.",
        _ => "With these limits, 120 bots that spend every step finish overnight on two cores.",
    };
    let (turn, failure) = match rules.spec().hides_moves {
        true => ("round", "An error forfeits that game. Running out of steps only ends the round."),
        false => ("move", "An error, an illegal move or running out of either forfeits that game."),
    };
    let rivals = " random".repeat(rules.seats() - 2);
    let proof_budget = describe_proof_budget(&plan.lineup.config, DEFAULT_POSITIONS);
    let proof = match rules.is_trivial() {
        true => format!(
            "- The test \"Never loses\" is a proof: it plays every line against your bot, and an\n  \
             unfinished proof earns no marks, so do not spend all your steps on every move.\n  {}\n",
            proof_budget.join("\n  ")
        ),
        false => String::new(),
    };
    let changes = with_board_game!(rules, game => variant::explanation(game)).unwrap_or_default();
    let end = (!changes.is_empty()).then(|| "\n".into());
    let placeholders = [
        ("{settings}", rule_fields(plan)),
        ("{tests}", tests(rules, &proof_budget)),
        ("{proof}", proof),
        ("{variant}", changes.iter().map(|change| format!("\n- {change}")).chain(end).collect()),
        ("{rules}", rules.to_string()),
        ("{roster}", format!("\"{BOT}\"{}", ", \"random\"".repeat(rules.seats() - 1))),
        ("{rivals}", rivals),
        ("{tables}", tables.max(1).to_string()),
        ("{pace}", pace.into()),
        ("{seed}", plan.schedule.seed.to_string()),
        ("{steps}", text::grouped(limits.steps)),
        ("{memory}", limits.memory_mb.to_string()),
        ("{turn}", turn.into()),
        ("{failure}", failure.into()),
    ];
    let filled = |template: &str| {
        placeholders.iter().fold(template.to_owned(), |text, (placeholder, value)| {
            text.replace(placeholder, value)
        })
    };
    let file =
        |name, purpose, is_for_students, text| KitFile { name, purpose, is_for_students, text };
    let mut files = vec![
        file(HANDOUT, "what to do, and what to upload", true, filled(include_str!("HANDOUT.md"))),
        file(BOT, "the starter bot", true, rules.starter().into()),
        file(DEFINITIONS.0, "lets an editor complete `game.`", true, DEFINITIONS.1.into()),
        file("practice.ron", "a practice match", true, filled(include_str!("practice.ron"))),
        file("rubric.ron", "what earns marks", true, filled(include_str!("rubric.ron"))),
        file("competition.ron", "the tournament", false, filled(include_str!("competition.ron"))),
        file("gradescope/setup.sh", "builds an autograder", false, include_str!("setup.sh").into()),
        file("gradescope/run_autograder", "runs it", false, include_str!("run_autograder").into()),
    ];
    files.extend(rules.file().map(|it| file(it.name, it.purpose, true, it.text)));
    files
}

/// The fields that the match files and the rubric share.
fn rule_fields(plan: &Plan) -> String {
    let (settings, rules) = (plan.lineup.config.settings(), plan.rules());
    let field = |it: &Setting| format!("{}: {}", it.option.name, it.value.to_ron());
    let (limits, others): (Vec<_>, Vec<_>) =
        settings.iter().partition(|it| it.option.is_among(&LIMITS));
    // The game's own options are spelt out, so that a teacher sees what can be changed.
    let shown =
        others.into_iter().filter(|it| !it.is_default || it.option.is_among(rules.spec().options));
    let mut fields: Vec<_> = shown.map(field).collect();
    fields.extend(rules.file().map(|file| format!("{}: \"{}\"", file.option.name, file.name)));
    fields
        .extend((plan.schedule.opening > 0).then(|| format!("opening: {}", plan.schedule.opening)));
    fields.push(format!("limits: ({})", Vec::from_iter(limits.into_iter().map(field)).join(", ")));
    fields.iter().map(|field| format!("    {field},\n")).collect()
}

/// Tests worth 100 marks, all of which a good bot can earn.
fn tests(rules: &Rules, [total, average]: &[String; 2]) -> String {
    // Thresholds follow the share of the points that equal players would get.
    let even = 1.0 / rules.seats() as f64;
    let score = |marks: u32, against: &str, from: f64, at_least: f64| {
        format!(
            "Score(marks: {marks}, against: \"{against}\", games: 20, from: {from:.2}, \
             at_least: {at_least:.2})"
        )
    };
    let mut tests = vec!["Loads(marks: 10)".into(), "NeverForfeits(marks: 10)".to_owned()];
    if !rules.is_board_game() {
        tests.extend([
            score(30, "random", 0.0, even + 0.3),
            score(30, "adaptive:level=4", 0.0, even + 0.2),
            score(20, "adaptive:level=8", 0.0, even + 0.1),
        ]);
    } else {
        tests.extend([
            "TakesWins(marks: 15, from: 0.5, at_least: 1.0)".into(),
            "Blocks(marks: 15, from: 0.5, at_least: 1.0)".into(),
            score(20, "random", even, even * 1.6),
            score(15, "blocker", even * 0.4, even),
            if rules.is_trivial() {
                format!("// {total}\n        // {average}\n        NeverLoses(marks: 15)")
            } else {
                score(15, "strategist", 0.0, even * 0.8)
            },
        ]);
    }
    tests.iter().map(|test| format!("        {test},")).collect::<Vec<_>>().join("\n")
}
