//! Shows the result of a comparison.

use crate::analysis::ComparisonResult;
use crate::config::Plan;
use crate::support::text;
use crate::terminal::describe_fault;
use crate::terminal::style::{BOLD, paint};
use crate::tournament::{Estimate, Findings, StopReason};

/// The verdict, then the figures from the side of the first player.
pub(crate) fn describe_comparison(result: &ComparisonResult, plan: &Plan) -> String {
    let roster = &plan.lineup.entrants;
    let variety = match plan.rules().spec().fixed_board {
        Some(option) => format!(" Leave --{} out to vary them.", option.flag()),
        None if plan.rules().is_board_game() => " A longer --opening varies them.".into(),
        None => String::new(),
    };
    let ComparisonResult {
        verdict,
        findings: Findings { games, repeats, score, elo },
        wins,
        forfeits,
    } = result;
    let names = [0, 1].map(|entrant| paint(BOLD, roster[entrant].title()));
    let [first, second] = &names;
    let mut lines = match verdict {
        StopReason::Stronger(best) => {
            format!("{} is stronger than {}.\n", names[*best], names[1 - best])
        }
        StopReason::Tied => {
            format!("{first} and {second} are about equal: neither is more than 35 Elo ahead.\n")
        }
        StopReason::NothingNew if *repeats == 0 => {
            "It cannot be decided which is stronger: both forfeit.\n".into()
        }
        StopReason::NothingNew => {
            format!("It cannot be decided which is stronger: the games only repeat.{variety}\n")
        }
        StopReason::OutOfGames => {
            "It is not clear yet which is stronger. Raise --games to continue.\n".into()
        }
    };
    lines += &format!(
        "In {}, {first} won {}, drew {} and lost {}.\n",
        text::counted(*games, "game"),
        text::grouped(wins[0]),
        text::grouped(games - wins[0] - wins[1]),
        text::grouped(wins[1])
    );
    let points = |elo: f64| match elo {
        f64::INFINITY => "+infinity".into(),
        f64::NEG_INFINITY => "-infinity".into(),
        _ if elo.round() == 0.0 => "0".into(),
        _ => format!("{elo:+.0}"),
    };
    lines += &format!("  Score: {}\n", interval(score, |share| format!("{:.1}%", 100.0 * share)));
    lines += &format!("  Elo:   {}\n", interval(elo, points));
    if *repeats > 0 {
        lines += &format!(
            "{} repeated an earlier one, and gave no evidence.\n",
            text::counted(*repeats, "game")
        );
    }
    for (entrant, (count, fault)) in
        forfeits.iter().enumerate().filter_map(|(at, it)| Some((at, it.as_ref()?)))
    {
        let details = describe_fault(fault, &roster[entrant]);
        lines += &format!(
            "\n{} forfeited {}. The first time:\n{details}",
            names[entrant],
            text::counted(*count, "game")
        );
    }
    lines
}

fn interval(estimate: &Estimate, show: impl Fn(f64) -> String) -> String {
    let [value, low, high] = [estimate.value, estimate.low, estimate.high].map(show);
    format!("{value} (95% sure that it is from {low} to {high})")
}
