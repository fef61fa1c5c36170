//! Shows a solved position.

use anstyle::Style;

use crate::analysis::Solved;
use crate::report::render::{Layout, draw, draw_labelled, draw_words, list_moves};
use crate::rules::scene::Scene;
use crate::rules::{Piece, Seat};
use crate::search::{GameValue, Solution, Value};
use crate::support::text;
use crate::terminal::style::{BAD, BOLD, DIM, GOOD, paint};

/// The board with the value of each move of `seat`, or the tiles and their words.
pub(crate) fn describe_solved(
    layout: Layout,
    scene: &Scene,
    solved: &Solved,
    pieces: &[Piece],
    seat: Seat,
) -> String {
    match solved {
        Solved::Board(solution) => {
            let labels = solution.moves.iter().map(|&(cell, value)| (cell, label(value))).collect();
            let board = draw_labelled(scene, pieces, layout.is_terminal, &labels);
            let key =
                "W wins, D draws and L loses. A number counts the moves of both seats to the end.";
            format!("{board}\n{}\n{}", paint(DIM, key), summary(solution, &pieces[seat.index()]))
        }
        Solved::Words { words, total, most_letters } => {
            let total = text::counted(*total, "point");
            let is_cut = words.iter().any(|word| word.path.len() == *most_letters);
            let limit = if is_cut {
                format!(" A word has at most {most_letters} letters here.")
            } else {
                String::new()
            };
            format!(
                "{}\nThis grid has {}, worth {total}.{limit}\n{}",
                draw(scene, pieces, layout.is_terminal),
                text::counted(words.len(), "word"),
                draw_words(words, layout.columns.min(120))
            )
        }
    }
}

fn label(value: Option<Value>) -> (Style, String) {
    let Some(Value { verdict, distance }) = value else { return (DIM, "?".into()) };
    let (style, letter) = match verdict {
        GameValue::Win => (GOOD, 'W'),
        GameValue::Draw => (BOLD, 'D'),
        GameValue::Loss => (BAD, 'L'),
    };
    (style, format!("{letter}{}", distance.map(|moves| moves.to_string()).unwrap_or_default()))
}

fn summary(solution: &Solution, piece: &Piece) -> String {
    let mut lines = String::new();
    if let Some(value @ Value { verdict, distance }) = solution.value {
        let within = distance
            .map(|moves| format!(" in {}", text::counted(moves, "move")))
            .unwrap_or_default();
        let best: Vec<_> =
            solution.moves.iter().filter(|it| it.1 == Some(value)).map(|it| it.0).collect();
        let how = match best.len() {
            0 => String::new(),
            count if count == solution.moves.len() && count > 1 => ", with any move".into(),
            _ if verdict == GameValue::Loss => {
                format!(", holding out longest with {}", list_moves(&best))
            }
            _ => format!(", with {}", list_moves(&best)),
        };
        let verb = match verdict {
            GameValue::Win => "wins",
            GameValue::Draw => "draws",
            GameValue::Loss => "loses",
        };
        lines = format!(
            "{piece} is to move, and {}{within}{how}.\n",
            paint(label(Some(value)).0, verb)
        );
    }
    if solution.ran_out {
        let open = if solution.value.is_some() { "some moves" } else { "the position" };
        let nodes = text::counted(solution.nodes, "node");
        lines += &format!(
            "The budget of {nodes} ran out with {open} unsolved. Raise --nodes to continue.\n"
        );
    }
    lines
}
