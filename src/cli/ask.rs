//! `ttt ask`.

use std::process::ExitCode;

use clap::Args;
use serde_json::json;

use super::Outcome;
use crate::analysis::{self, Answer};
use crate::runner::{ForfeitEntry, Happening};
use crate::setup::{Origin, Plan, Problem, RuleFlags};
use crate::terminal::{BOLD, Console, Seated, Viewer, draw, paint};
use crate::text;
use crate::tournament::Seating;

/// Show a player's move in one position, and what it prints
#[derive(Args)]
#[command(after_help = "Example:\n  ttt ask my_bot.lua --moves \"b2 a1\"")]
pub(super) struct Ask {
    /// A name that `ttt players` lists, a .lua file or a bot's folder
    player: String,
    /// The moves so far. A script is first asked at each of its earlier turns
    #[arg(long, default_value = "", hide_default_value = true)]
    moves: String,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Ask {
    pub fn run(self, json: bool) -> Outcome {
        let plan = super::tools::plan_for_one("ask", &self.rules, &self.player)?;
        let (player, deal) = (&plan.roster[0], analysis::deal(plan.seed));
        let (moves, seat) = analysis::read_moves(
            &plan.terms.rules,
            deal,
            &Origin::of_flag("--moves", &self.moves),
        )?;
        super::announce(&plan, json)?;
        let answer = analysis::ask(&plan.terms, player, deal, &moves, seat);
        if json {
            print_json(&plan, &answer)?
        } else {
            show(&plan, &answer)?
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// The moves that were made, each with its reason, and the steps of all.
fn moves_of(answer: &Answer) -> (Vec<(&str, Option<&str>)>, u64) {
    let (mut moves, mut total) = (Vec::new(), 0);
    for frame in &answer.frames {
        if let Happening::Moved { text, steps, reason, .. } = &frame.happening {
            total += steps;
            moves.extend((text != ".").then_some((text.as_str(), reason.as_deref())));
        }
    }
    (moves, total)
}

fn show(plan: &Plan, answer: &Answer) -> Result<(), Problem> {
    let (console, seated) =
        (Console::output(), Seated::of(plan, Seating::new([0; crate::rules::Seat::MAX])));
    let mut viewer = Viewer::new(console, seated);
    console.line(format_args!("\n{}", draw(&answer.scene, seated.pieces, console.is_terminal)))?;
    for frame in answer.frames.iter().filter(|frame| {
        matches!(frame.happening, Happening::Printed { .. } | Happening::Forfeited(_))
    }) {
        viewer.show(frame)?;
    }
    let ((moves, steps), name) = (moves_of(answer), seated.name(answer.seat));
    let cost =
        if steps > 0 { format!(", in {}", text::counted(steps, "step")) } else { String::new() };
    match (&answer.scene.words, &moves[..]) {
        (Some(sheet), _) => {
            let (count, score) = (
                text::counted(moves.len(), "word"),
                text::counted(sheet.scores[answer.seat.index()], "point"),
            );
            let words: String = moves.iter().map(|(word, _)| format!(" {word}")).collect();
            console.line(format_args!("{name} finds {count} for {score}{cost}:{words}"))?;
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
    let ((moves, steps), mut prints, mut forfeit) = (moves_of(answer), String::new(), None);
    for frame in &answer.frames {
        match &frame.happening {
            Happening::Printed { text, .. } => prints += text,
            Happening::Forfeited(forfeited) => forfeit = Some(ForfeitEntry::from(forfeited)),
            _ => {}
        }
    }
    let (first, reason) = moves.first().copied().unzip();
    let mut object = json!({
        "move": first, "steps": steps, "seat": answer.seat, "seed": plan.seed, "reason": reason, "prints": prints, "forfeit": forfeit,
    });
    if answer.scene.words.is_some() {
        object["words"] = moves.iter().map(|(word, _)| *word).collect();
    }
    Ok(Console::output().json(&object)?)
}
