//! `ttt simulate`.

use std::process::ExitCode;

use clap::Args;
use serde::Serialize;

use super::Outcome;
use super::flags::RuleFlags;
use crate::analysis;
use crate::config::options::OPENING;
use crate::rules::{GameSpec, Seat};
use crate::support::{Inputs, Origin, Problem, text};
use crate::terminal::{Console, draw, paint, plain_table, seat_style};

/// More boards than this are only counted, unless they are asked for.
const SHOWN: u64 = 10;

/// Fill boards at random, and see which seat completes a line first
#[derive(Args)]
#[command(
    after_help = "Example:\n  ttt simulate --size 5 --in-a-row 3 --pieces \"X,O,@\" --boards 100000"
)]
pub(super) struct Simulate {
    /// How many boards to fill. Up to 10 are shown
    #[arg(long, value_name = "N", default_value = "1")]
    boards: String,
    /// Show every board
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(Serialize)]
struct Shares {
    boards: u64,
    first_line: Vec<f64>,
    no_line: f64,
    seed: u64,
}

impl Simulate {
    pub fn run(self, json: bool) -> Outcome {
        let boards = Origin::of_flag("--boards", &self.boards)
            .whole_number("--boards", 1..=1_000_000_000_000)?;
        let mut inputs = Inputs::default();
        let plan =
            self.rules.spec(&mut inputs)?.without(&[&OPENING]).plan_for_tool(&[], &mut inputs)?;
        let mut filler = analysis::filler(plan.rules(), plan.schedule.seed).ok_or_else(|| {
            let GameSpec { subject, name, .. } = plan.rules().spec();
            Problem::new(format!("{subject} has no board to fill"))
                .help(format!("for random play, use: ttt play random --game {name} --games 1000"))
        })?;
        super::announce(&plan, &inputs, json)?;
        let (console, pieces) = (Console::for_people(json), &plan.lineup.config.pieces);
        let mut firsts = vec![0; pieces.len()];
        for _ in 0..boards {
            let first = filler.fill();
            first.inspect(|seat| firsts[seat.index()] += 1);
            if self.watch || boards <= SHOWN && !json {
                let who = first
                    .map_or("Nobody".into(), |seat| paint(seat_style(seat), &pieces[seat.index()]));
                let board = draw(&filler.scene(), pieces, console.is_terminal);
                console.line(format_args!(
                    "\n{board}\n{who} completed a line{}.",
                    if first.is_some() { " first" } else { "" }
                ))?;
            }
        }

        let share = |count: u64| count as f64 / boards as f64;
        let without = boards - firsts.iter().sum::<u64>();
        if json {
            let (first_line, seed) = (firsts.into_iter().map(share).collect(), plan.schedule.seed);
            Console::output().json(&Shares {
                boards,
                first_line,
                no_line: share(without),
                seed,
            })?;
        } else if boards > 1 {
            let seats = Seat::all(Seat::MAX)
                .zip(pieces)
                .map(|(seat, piece)| format!("Seat {seat} ({piece})"));
            let counts = seats.zip(firsts).chain([("Nobody".into(), without)]);
            let rows = counts.map(|(who, count)| {
                vec![who, text::grouped(count), format!("{:.1}%", 100.0 * share(count))]
            });
            console.print(format_args!(
                "\n{}",
                plain_table(&["First line", "Boards", "Share"], rows, |column| column == 0)
            ))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
