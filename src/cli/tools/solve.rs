//! `ttt solve`.

use std::process::ExitCode;

use clap::Args;
use serde_json::{Map, Value, json};

use super::Moves;
use crate::analysis::{self, Solved};
use crate::cli::flags::RuleFlags;
use crate::cli::{Outcome, announce};
use crate::config::options::OPENING;
use crate::rules::scene::Scene;
use crate::rules::{Cell, Seat};
use crate::support::{Inputs, Origin, Problem};
use crate::terminal::Console;
use crate::terminal::tools::describe_solved;

/// Show the exact value of a position and of each move, or all the words of a grid
#[derive(Args)]
#[command(
    after_help = "Examples:\n  ttt solve --moves \"b2 a2\"\n  ttt solve --game words --letters lsat,ddns,miif,ened"
)]
pub(in crate::cli) struct Solve {
    #[command(flatten)]
    moves: Moves,
    /// The most nodes, or positions, that the search may visit
    #[arg(long, value_name = "N", default_value = "10_000_000")]
    nodes: String,
    /// The most memory for positions already searched, in MB
    #[arg(long, value_name = "N", default_value = "128")]
    table_mb: String,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Solve {
    pub fn run(self, json: bool) -> Outcome {
        let nodes = Origin::of_flag("--nodes", &self.nodes)
            .whole_number("--nodes", 1..=1_000_000_000_000)?;
        let table_mb =
            Origin::of_flag("--table-mb", &self.table_mb).whole_number("--table-mb", 1..=2048)?;
        let mut inputs = Inputs::default();
        let plan =
            self.rules.spec(&mut inputs)?.without(&[&OPENING]).plan_for_tool(&[], &mut inputs)?;
        let (rules, deal) = (plan.rules(), analysis::deal(plan.schedule.seed));
        let given = self.moves.given()?;
        let (moves, seat) = match rules.spec().hides_moves {
            false => analysis::read_moves(rules, deal, &given)?,
            true if given.text().is_empty() => (Vec::new(), Seat::FIRST),
            true => {
                return Err(given
                    .problem("a grid's words do not depend on moves")
                    .help("leave --moves out"));
            }
        };
        let moves: Vec<Cell> = moves.iter().flat_map(|text| text.parse()).collect();
        announce(&plan, &inputs, json)?;
        let (scene, solved) =
            analysis::solve(rules, deal, &moves, nodes, (table_mb as usize) << 20)
                .map_err(|why| Problem::new(why).help("give two pieces, as in --pieces X,O"))?;
        let console = Console::output();
        if json {
            console.json(&to_json(&scene, &solved, seat, plan.schedule.seed))?;
        } else {
            console.print(format_args!(
                "\n{}",
                describe_solved(
                    console.layout(),
                    &scene,
                    &solved,
                    &plan.lineup.config.pieces,
                    seat
                )
            ))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn to_json(scene: &Scene, solved: &Solved, seat: Seat, seed: u64) -> Value {
    match solved {
        Solved::Board(solution) => {
            let value = |it: Option<crate::search::Value>| {
                let (verdict, distance) = it.map(|it| (it.verdict as i8, it.distance)).unzip();
                json!({ "value": verdict, "distance": distance })
            };
            let mut object = value(solution.value);
            object["best"] = solution.best().map(String::from).collect();
            object["by_move"] =
                solution.moves.iter().map(|&(cell, it)| (cell, value(it))).collect();
            object["seat"] = json!(seat);
            object["nodes"] = solution.nodes.into();
            object["complete"] = (!solution.ran_out).into();
            object
        }
        Solved::Words { words, total, .. } => {
            let scores: Map<_, _> =
                words.iter().map(|it| (it.word.clone(), it.score.into())).collect();
            let rows = scene.tiles.chunks(scene.width);
            let letters: Vec<String> = rows
                .map(|row| {
                    row.iter()
                        .filter_map(|tile| Some(tile.face.as_ref()?.letter.as_str()))
                        .collect()
                })
                .collect();
            json!({
                "words": Vec::from_iter(scores.keys()), "by_word": scores, "count": words.len(),
                "total": total, "letters": letters, "seed": seed,
            })
        }
    }
}
