//! Finds a gradebook's headings, and the column that the teacher means.

use std::cmp::Reverse;

use unicode_normalization::UnicodeNormalization;

use super::cells::{Cells, Row};
use crate::support::{Problem, text};

/// How far down the headings are looked for.
const MAX_TITLE_ROWS: usize = 30;

/// In lower case, with one ordinary space between words.
pub(super) fn normalise(text: &str) -> String {
    let text = text.nfkc().collect::<String>().to_lowercase();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// How well a heading answers to what was typed, the best first. Canvas and Blackboard put a number
/// after each assignment's name, and D2L `Points Grade` and its settings.
fn fit(heading: &str, wanted: &str) -> Option<u8> {
    let rest = normalise(heading).strip_prefix(&normalise(wanted))?.trim_start().to_owned();
    let is_numbered = rest.starts_with(['[', '|', '<'])
        || rest.starts_with("points grade")
        || rest.strip_prefix('(').is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit()));
    [heading == wanted, rest.is_empty(), is_numbered]
        .into_iter()
        .zip(0..)
        .find(|it| it.0)
        .map(|it| it.1)
}

/// The row that is most like one of headings.
#[derive(Default)]
pub(super) struct Headings {
    pub row: usize,
    pub texts: Vec<String>,
    /// Whether it has the wanted heading, and others beside it.
    pub has_wanted: bool,
}

pub(super) fn find_headings(cells: &Cells, rows: &[Row], wanted: &str) -> Headings {
    let ranked = rows.iter().take(MAX_TITLE_ROWS).enumerate().map(|(number, row)| {
        let texts: Vec<_> = (0..row.len()).map(|at| cells.text(row, at)).collect();
        let filled = texts.iter().filter(|cell| !cell.is_empty()).count();
        let has_wanted = filled > 1 && texts.iter().any(|cell| fit(cell, wanted).is_some());
        ((has_wanted, filled, Reverse(number)), Headings { row: number, texts, has_wanted })
    });
    ranked.max_by_key(|(rank, _)| *rank).map(|(_, headings)| headings).unwrap_or_default()
}

pub(super) fn find_column(headings: &[String], wanted: &str, name: &str) -> Result<usize, Problem> {
    let best = headings.iter().filter_map(|heading| fit(heading, wanted)).min();
    let is_best = |&at: &usize| best.is_some() && fit(&headings[at], wanted) == best;
    match (0..headings.len()).filter(is_best).collect::<Vec<_>>()[..] {
        [column] => Ok(column),
        [] => {
            let problem = Problem::new(format!("{name} has no column called `{wanted}`"));
            let headings = headings.iter().map(String::as_str).filter(|it| !it.is_empty());
            Err(match headings.clone().count() {
                0 | 1 => {
                    problem.help("give a table with a row of headings and a row for each student")
                }
                _ => problem.suggest(wanted, headings),
            })
        }
        ref several => {
            let those =
                text::listed(several.iter().map(|&at| format!("`{}`", headings[at])), "and");
            Err(Problem::new(format!("{name} has more than one column called `{wanted}`"))
                .help(format!("they are {those}: give one's whole heading, or rename it")))
        }
    }
}
