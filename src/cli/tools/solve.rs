//! `ttt solve`.

use std::process::ExitCode;

use clap::Args;
use serde::{Serialize, Serializer};

use super::Moves;
use crate::analysis::{self, Solved};
use crate::cli::flags::RuleFlags;
use crate::cli::{Outcome, announce};
use crate::config::options::OPENING;
use crate::rules::scene::{Scene, Tile};
use crate::rules::{Cell, Seat};
use crate::search::{Unsolvable, Value};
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
    /// The maximum number of nodes, or positions, that the search may visit
    #[arg(long, value_name = "N", default_value = "10_000_000")]
    nodes: String,
    /// The maximum memory for positions already searched, in MB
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
            analysis::solve(rules, deal, &moves, nodes, (table_mb as usize) << 20).map_err(
                |why| match why {
                    Unsolvable::Seats(_) => {
                        Problem::new(why).help("give two pieces, as in --pieces X,O")
                    }
                    _ => Problem::new(why),
                },
            )?;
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

#[derive(Serialize)]
#[serde(untagged)]
enum SolveJson<'a> {
    Board {
        #[serde(flatten)]
        value: ValueJson,
        best: Vec<Cell>,
        #[serde(serialize_with = "as_object")]
        by_move: Vec<(Cell, ValueJson)>,
        seat: Seat,
        nodes: u64,
        complete: bool,
    },
    Words {
        words: Vec<&'a str>,
        #[serde(serialize_with = "as_object")]
        by_word: Vec<(&'a str, u64)>,
        count: usize,
        total: u64,
        letters: Vec<String>,
        seed: u64,
    },
}

#[derive(Serialize)]
struct ValueJson {
    value: Option<i8>,
    distance: Option<usize>,
}

/// Keeps the order of the keys.
fn as_object<S: Serializer>(
    pairs: &[(impl Serialize, impl Serialize)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(key, value)| (key, value)))
}

fn to_json<'a>(scene: &Scene, solved: &'a Solved, seat: Seat, seed: u64) -> SolveJson<'a> {
    let value = |it: Option<Value>| ValueJson {
        value: it.map(|it| it.verdict as i8),
        distance: it.and_then(|it| it.distance),
    };
    let letters = |row: &[Tile]| {
        row.iter().filter_map(|tile| Some(tile.face.as_ref()?.letter.as_str())).collect()
    };
    match solved {
        Solved::Board(solution) => SolveJson::Board {
            value: value(solution.value),
            best: solution.best().collect(),
            by_move: solution.moves.iter().map(|&(cell, it)| (cell, value(it))).collect(),
            seat,
            nodes: solution.nodes,
            complete: !solution.ran_out,
        },
        Solved::Words { words, total, .. } => SolveJson::Words {
            words: words.iter().map(|it| it.word.as_str()).collect(),
            by_word: words.iter().map(|it| (it.word.as_str(), it.score)).collect(),
            count: words.len(),
            total: *total,
            letters: scene.tiles.chunks(scene.width).map(letters).collect(),
            seed,
        },
    }
}
