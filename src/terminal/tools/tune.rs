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
pub(crate) fn describe_tuning(
    result: &TuneResult,
    options: &[OptionRange],
    opponent: &str,
    best: &str,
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
    let idle = options.iter().zip(&tuning.effects).filter(|(_, effect)| !effect.matters);
    let idle = Vec::from_iter(idle.map(|(option, _)| text::one_line(&option.name, 40)));
    let best = paint(BOLD, best);
    lines
        + &if result.forfeits.iter().flatten().map(|it| it.0).sum::<u64>() >= 2 * tuning.pairs {
            "Every game ends in a forfeit, so there is nothing to tune yet.\n".into()
        } else if idle.len() == options.len() {
            format!(
                "No option matters, as far as {games} can tell. {best} came first, which may be chance.\n"
            )
        } else if idle.is_empty() {
            format!("The best is {best}\n")
        } else {
            format!(
                "The best is {best}\nThese games show no effect of {}.\n",
                text::listed(idle, "or")
            )
        }
}

fn chart(option: &OptionRange, effect: &Effect, best: usize) -> String {
    let indices = Vec::from_iter(0..option.values.len());
    let size = if option.is_numeric { indices.len().div_ceil(MOST_ROWS) } else { 1 };
    let row = |group: &[usize]| {
        let shown = if group.contains(&best) { best } else { group[0] };
        let (score, pairs) =
            (effect.values[shown].0, group.iter().map(|&it| effect.values[it].1).sum::<u64>());
        vec![
            text::one_line(&option.values[shown], 40),
            text::grouped(2 * pairs),
            format!("{:.0}%", 100.0 * score.value),
            format!("{:.0}% to {:.0}%", 100.0 * score.low, 100.0 * score.high),
            "#".repeat((BAR * score.value).round() as usize)
                + if shown == best && effect.matters { " best" } else { "" },
        ]
    };
    let heading = [&text::one_line(&option.name, 40), "Games", "Score", "Likely", ""];
    plain_table(&heading, indices.chunks(size).map(row), |column| column % 4 == 0)
}
