//! `ttt ask`.

use std::process::ExitCode;

use clap::Args;
use serde::Serialize;

use super::Outcome;
use super::flags::{ProgramFlags, RuleFlags};
use super::tools::{Moves, plan_for_one};
use crate::analysis::{self, Answer};
use crate::arbiter::Seating;
use crate::config::Plan;
use crate::config::options::OPENING;
use crate::executor::{Executor, FrameEvent};
use crate::games::WordMove;
use crate::report::ForfeitEntry;
use crate::rules::Seat;
use crate::support::{Origin, Problem, text};
use crate::terminal::{BOLD, Console, SeatLabels, Viewer, draw, paint};

/// Show a player's move in one position, and what it prints
#[derive(Args)]
#[command(after_help = "Example:\n  ttt ask my_bot.lua --moves \"b2 a1\"")]
pub(super) struct Ask {
    /// A name that `ttt players` lists, a .lua file or a bot's folder
    player: String,
    #[command(flatten)]
    moves: Moves,
    /// How many of the moves are the seed's random opening, made before the player loads
    /// [default: 0]
    #[arg(long, value_name = "N")]
    opening: Option<String>,
    /// Words: the seat whose round it plays [default: 1]
    #[arg(long, value_name = "N", conflicts_with = "moves")]
    seat: Option<String>,
    #[command(flatten)]
    programs: ProgramFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(Serialize)]
struct AnswerJson<'a> {
    r#move: Option<&'a str>,
    steps: u64,
    seat: Seat,
    seed: u64,
    reason: Option<&'a str>,
    prints: String,
    forfeit: Option<ForfeitEntry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    words: Option<Vec<&'a str>>,
}

impl Ask {
    pub fn run(self, json: bool) -> Outcome {
        let mut inputs = self.programs.inputs();
        let overrides = self.rules.overrides(&[(&OPENING, &self.opening)])?;
        let spec = overrides.spec(&mut inputs)?.without(&[&OPENING]).with(overrides.settings);
        let plan = plan_for_one("ask", &spec, &self.player, &mut inputs)?;
        let (player, deal) = (
            &plan.lineup.entrants[0],
            analysis::deal(plan.schedule.seed).with_opening(plan.schedule.opening),
        );
        let given = self.moves.given()?;
        let given = self.seat.as_ref().map_or(Ok(given), |seat| rounds_before(&plan, seat))?;
        let (moves, seat) = analysis::read_moves(plan.rules(), deal, &given)?;
        super::announce(&plan, &inputs, json)?;
        let answer =
            analysis::ask(&Executor::new(None), &plan.lineup.config, player, deal, &moves, seat)?;
        if json {
            print_json(&plan, &answer)?
        } else {
            show(&plan, &answer)?
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// The moves that end the rounds of the seats before `--seat`.
fn rounds_before(plan: &Plan, seat: &str) -> Result<Origin, Problem> {
    let (origin, rules) = (Origin::of_flag("--seat", seat), plan.rules());
    if !rules.spec().hides_moves {
        return Err(origin
            .problem("on a board, the moves so far decide the seat")
            .help("give them instead, as in --moves \"b2\""));
    }
    let earlier = origin.whole_number("--seat", 1..=rules.seats() as u64)? as usize - 1;
    Ok(Origin::of_flag("--moves", &format!("{} ", WordMove::STOP).repeat(earlier)))
}

/// The moves that were made, each with its reason.
fn moves_of(answer: &Answer) -> Vec<(&str, Option<&str>)> {
    let stop = WordMove::STOP.to_string();
    let moves = answer.frames.iter().filter_map(|frame| match &frame.event {
        FrameEvent::Moved { text, reason, .. } if *text != stop => {
            Some((&**text, reason.as_deref()))
        }
        _ => None,
    });
    moves.collect()
}

fn show(plan: &Plan, answer: &Answer) -> Result<(), Problem> {
    let (console, labels) = (Console::output(), SeatLabels::of(plan, Seating::new([0; Seat::MAX])));
    let mut viewer = Viewer::new(console, labels);
    console.line(format_args!("\n{}", draw(&answer.scene, labels.pieces, console.is_terminal)))?;
    for frame in answer.frames.iter().filter(|frame| {
        matches!(frame.event, FrameEvent::Printed { .. } | FrameEvent::Forfeited(_))
    }) {
        viewer.show(frame)?;
    }
    let (moves, steps, name) = (moves_of(answer), answer.steps, labels.name(answer.seat));
    let cost =
        if steps > 0 { format!(", in {}", text::counted(steps, "step")) } else { String::new() };
    match (&answer.scene.words, &moves[..]) {
        (Some(sheet), _) => {
            let (count, score) = (
                text::counted(moves.len(), "word"),
                text::counted(sheet.scores[answer.seat.index()], "point"),
            );
            let words: String = moves.iter().map(|(word, _)| format!(" {word}")).collect();
            let end = if words.is_empty() { "." } else { ":" };
            console.line(format_args!("{name} finds {count} for {score}{cost}{end}{words}"))?;
        }
        (None, [(cell, Some(reason))]) => {
            console.line(format_args!("{name} plays {}: {reason}.", paint(BOLD, cell)))?
        }
        (None, [(cell, None)]) => {
            console.line(format_args!("{name} plays {}{cost}.", paint(BOLD, cell)))?
        }
        (None, _) => {}
    }
    Ok(())
}

fn print_json(plan: &Plan, answer: &Answer) -> Result<(), Problem> {
    let (moves, mut prints, mut forfeit) = (moves_of(answer), String::new(), None);
    for frame in &answer.frames {
        match &frame.event {
            FrameEvent::Printed { text, .. } => prints += text,
            FrameEvent::Forfeited(forfeited) => forfeit = Some(ForfeitEntry::from(forfeited)),
            _ => {}
        }
    }
    let (first, reason) = moves.first().copied().unzip();
    let words = answer.scene.words.as_ref().map(|_| moves.iter().map(|it| it.0).collect());
    let (steps, seat, seed) = (answer.steps, answer.seat, plan.schedule.seed);
    let reason = reason.flatten();
    let json = AnswerJson { r#move: first, steps, seat, seed, reason, prints, forfeit, words };
    Ok(Console::output().json(&json)?)
}
