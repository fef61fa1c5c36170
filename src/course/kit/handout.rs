//! Writes `HANDOUT.md`, which is all that a student needs to read.

use crate::analysis::cases::example_line;
use crate::analysis::trial::TrialRunner;
use crate::bots::Program;
use crate::bots::builtin::Builtin;
use crate::config::Plan;
use crate::executor::{Executor, GameConfig, last_scene};
use crate::games::{Rules, with_board_game};
use crate::report::render::draw;
use crate::report::render::style::plain;
use crate::rules::{Seat, variant};
use crate::support::{Problem, text};

/// How many games are tried for a picture in which the first seat wins.
const MAX_EXAMPLES: u64 = 20;
const EXAMPLE_WORDS: usize = 5;

/// `proof_budget` is given if the rubric has a proof.
pub(super) fn text(
    plan: &Plan,
    executor: &Executor,
    proof_budget: Option<&[String; 2]>,
) -> Result<String, Problem> {
    let GameConfig { rules, limits, .. } = &*plan.lineup.config;
    let (turn, failure) = match rules.spec().hides_moves {
        true => ("round", "An error forfeits that game. Running out of steps only ends the round."),
        false => (
            "move",
            "An error, an illegal move, or too many steps or too much memory forfeits that game.",
        ),
    };
    let mut changes =
        with_board_game!(rules, game => variant::explanation(game)).unwrap_or_default();
    changes.extend((plan.schedule.opening > 0).then(|| {
        let moves = text::counted(plan.schedule.opening, "random move");
        format!("Each game starts with {moves}, so your bot must play from any position.")
    }));
    let proof = proof_budget.map(|sentences| {
        format!(
            "- \"Never loses\" tries every sequence of moves from the empty board. If it cannot\n  \
             finish, you get no marks for it.\n  {}\n",
            sentences.join("\n  ")
        )
    });
    let board_tools = with_board_game!(rules, game => example_line(game)).map(|line| {
        format!(
            "| `ttt check my_bot.lua --add-to positions.txt` | Also saves the positions in which it went wrong |\n\
             | `ttt test my_bot.lua positions.txt` | Tries those again. Add your own, as `{line}`. |\n"
        )
    });
    let placeholders = [
        ("{how_to_play}", rules.spec().how_to_play.trim_end().into()),
        ("{api}", api(rules)),
        ("{board_tools}", board_tools.unwrap_or_default()),
        ("{proof}", proof.unwrap_or_default()),
        ("{changes}", changes.iter().map(|change| format!("- {change}\n")).collect()),
        ("{rules}", rules.to_string()),
        ("{seats}", rules.seats().to_string()),
        ("{rivals}", " random".repeat(rules.seats() - 2)),
        ("{steps}", text::grouped(limits.steps)),
        ("{memory}", limits.memory_mb.to_string()),
        ("{turn}", turn.into()),
        ("{failure}", failure.into()),
        ("{picture}", picture(plan, executor)?),
    ];
    Ok(super::filled(include_str!("HANDOUT.md"), &placeholders).replace("\n\n\n", "\n\n"))
}

/// The tables of `game`, less the rows about methods that the rules withhold.
fn api(rules: &Rules) -> String {
    let shared = if rules.is_board_game() { include_str!("board_api.md") } else { "{own}" };
    let page = shared.replace("{own}", rules.spec().own_api.trim_end());
    let mut absent = rules.variant().withheld();
    absent.extend((!rules.variant().misere).then_some("loses"));
    let is_kept = |line: &&str| {
        let names =
            line.strip_prefix("| ").and_then(|it| it.split(" | ").next()).unwrap_or_default();
        !absent.iter().any(|name| {
            names.contains(&format!(":{name}(")) || names.contains(&format!("`{name}:"))
        })
    };
    Vec::from_iter(page.lines().filter(is_kept)).join("\n")
}

/// The end of a real game under these rules.
fn picture(plan: &Plan, executor: &Executor) -> Result<String, Problem> {
    let (config, program) = (&plan.lineup.config, &Program::from(Builtin::Strategist));
    let play = |seed| {
        TrialRunner { executor, config, program }.play(
            &Builtin::Random.into(),
            Seat::FIRST,
            seed,
            0,
        )
    };
    let mut trial = play(0)?;
    for seed in 1..MAX_EXAMPLES {
        if trial.record.outcome.winner().is_none() {
            trial = play(seed)?;
        }
    }
    let scene = last_scene(&config.rules, trial.deal, &trial.record).map_err(Problem::new)?;
    let caption = match (&scene.words, trial.record.outcome.winner()) {
        (Some(sheet), _) => {
            let best = sheet.found[0].iter().flatten().take(EXAMPLE_WORDS);
            let best = best.map(|it| format!("{} ({})", it.word, it.score));
            format!("Words on this grid, with their scores: {}.", text::listed(best, "and"))
        }
        (None, winner) => {
            let result = winner.map_or("is a draw".into(), |it| {
                format!("was won by {}", config.pieces[it.index()])
            });
            let last = trial.record.moves().last().unwrap_or_default();
            format!("This game {result}. Its last move was {last}. Stars mark a completed line.")
        }
    };
    let board = plain(&draw(&scene, &config.pieces, false));
    Ok(format!("```text\n{}\n\n{caption}\n```", board.trim_end()))
}
