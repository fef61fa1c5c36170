//! Shows what a search of a bot's options found.

use crate::analysis::TuneResult;
use crate::config::OptionRange;
use crate::support::text;
use crate::terminal::style::{BOLD, paint};
use crate::terminal::{describe_fault, plain_table};
use crate::tournament::tuning::Effect;

/// An option with more values has them grouped, and one shown of each group.
const MOST_ROWS: usize = 15;
/// The characters of a bar for a score of 100%.
const BAR: f64 = 40.0;

/// A chart for each option, any forfeits, and the verdict. `best` is the winner as it is typed.
/// `beats_untuned` tells whether it was stronger than the bot itself in fresh games.
pub(crate) fn describe_tuning(
    result: &TuneResult,
    options: &[OptionRange],
    opponent: &str,
    best: &str,
    beats_untuned: bool,
) -> String {
    let (tuning, games) = (&result.tuning, text::counted(2 * result.tuning.pairs, "game"));
    let others = if options.len() > 1 { ", with the other options at their best" } else { "" };
    let mut lines =
        format!("Estimated scores against {}, from {games}{others}:\n\n", paint(BOLD, opponent));
    for ((option, effect), &best) in options.iter().zip(&tuning.effects).zip(&tuning.best) {
        lines += &(chart(option, effect, best) + "\n");
    }
    for (count, entrant, fault) in result.forfeits.iter().flatten() {
        let (name, details) = (paint(BOLD, entrant.title()), describe_fault(fault, entrant));
        let count = text::counted(*count, "game");
        lines +=
            &format!("{count} ended in a forfeit by one side, the first by {name}:\n{details}\n");
    }
    let forfeits = result.forfeits.iter().flatten().map(|it| it.0).sum::<u64>();
    if forfeits >= 2 * tuning.pairs + result.repeats {
        return lines + "Every game ends in a forfeit, so there is nothing to tune yet.\n";
    }
    // More games would only repeat, too.
    let is_repeating = result.repeats >= tuning.pairs;
    if result.repeats > 0 {
        let repeats = text::counted(result.repeats, "more game");
        lines += &format!("{repeats} only repeated earlier ones, and are not counted.\n");
    }
    let more = if is_repeating { "Raise --opening" } else { "Raise --games" };
    let (best, has_cause) = (paint(BOLD, best), tuning.effects.iter().any(|it| it.matters));
    lines += &match (has_cause, beats_untuned) {
        (true, _) => format!("The best is {best}\n"),
        (false, true) => format!("The best so far is {best}\n"),
        (false, false) => {
            format!("No option is shown to matter. {best} came first, which may be chance.\n")
        }
    };
    let names = |is_small: bool| {
        let all = options.iter().zip(&tuning.effects);
        let chosen = all.filter(|(_, effect)| !effect.matters && effect.is_small() == is_small);
        let largest = chosen.clone().map(|(_, effect)| effect.largest()).reduce(f64::max)?;
        let names = Vec::from_iter(chosen.map(|(option, _)| text::one_line(&option.name, 40)));
        Some((text::listed(names, "or"), (100.0 * largest).ceil()))
    };
    if let Some((names, points)) = names(true) {
        lines += &format!("Any effect of {names} is small: at most {points} percentage points.\n");
    }
    if let Some((names, _)) = names(false) {
        lines += &format!(
            "The games are too few to tell whether {names} matters. {more} to find out.\n"
        );
    }
    lines
}

fn chart(option: &OptionRange, effect: &Effect, best: usize) -> String {
    let indices = Vec::from_iter(0..option.values.len());
    let size = if option.is_numeric { indices.len().div_ceil(MOST_ROWS) } else { 1 };
    let row = |group: &[usize]| {
        let shown = if group.contains(&best) { best } else { group[0] };
        let (score, pairs) =
            (effect.values[shown].0, group.iter().map(|&it| effect.values[it].1).sum::<u64>());
        let bar = "#".repeat((BAR * score.value).round() as usize)
            + if shown == best && effect.matters { " best" } else { "" };
        let likely = format!("{:.0}% to {:.0}%", 100.0 * score.low, 100.0 * score.high);
        vec![
            text::one_line(&option.values[shown], 40),
            text::grouped(2 * pairs),
            format!("{:.0}%", 100.0 * score.value),
            if pairs == 0 { "untried".into() } else { likely },
            bar,
        ]
    };
    let heading = [&text::one_line(&option.name, 40), "Games", "Score", "Likely", ""];
    let table = plain_table(&heading, indices.chunks(size).map(row), |column| column % 4 == 0);
    match effect.values.iter().filter(|(_, pairs)| *pairs == 0).count() {
        0 => table,
        untried => format!("{table}Untried: {untried} of {} values.\n", indices.len()),
    }
}
