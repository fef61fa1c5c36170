//! Shows what checking a bot found.

use crate::analysis::tactics::{Chances, Miss};
use crate::analysis::{AskCommand, CheckResult};
use crate::arbiter::Reason;
use crate::executor::{Entrant, GameConfig};
use crate::support::text;
use crate::terminal::describe_fault;
use crate::terminal::style::{BAD, BOLD, GOOD, NOTABLE, paint};

/// A heading and its indented details. In a list of many, `is_brief` leaves out the
/// examples of missed moves.
pub(crate) fn describe_check(
    result: &CheckResult,
    entrant: &Entrant,
    config: &GameConfig,
    ask: &AskCommand,
    is_brief: bool,
) -> String {
    let verdict = match (result.fault(), result.warnings.len()) {
        (Some(fault), _) if fault.reason() == Reason::Load => paint(BAD, "fails to load"),
        (Some(fault), _) => paint(BAD, format_args!("forfeits ({})", fault.reason())),
        (None, 0) => paint(GOOD, "ok"),
        (None, count) => {
            paint(NOTABLE, format_args!("ok, with {}", text::counted(count, "warning")))
        }
    };
    let mut lines = format!("{}: {verdict}\n", paint(BOLD, entrant.title()));
    if let Some(trial) = &result.failure
        && let Some(forfeit) = trial.forfeit()
    {
        lines += &describe_fault(&forfeit.fault, entrant);
        if forfeit.fault.reason() != Reason::Load {
            lines += &format!("  To see it again: {}\n", ask.at(&trial.turn(forfeit.after)));
        }
    }
    for warning in &result.warnings {
        lines += &format!(
            "  {}: {}",
            paint(NOTABLE, "warning"),
            describe_fault(warning, entrant).trim_start()
        );
    }
    if result.failure.is_some() {
        return lines;
    }
    let CheckResult { games, wins, losses, .. } = result;
    let share = match 100.0 * result.budget_share {
        ..1.0 => "under 1%".into(),
        percent => format!("{percent:.0}%"),
    };
    let unit = config.rules.spec().budget_unit;
    let cost = format!(" Its costliest {unit} took {share} of its steps.");
    lines += &format!(
        "  In {} it won {wins}, drew {} and lost {losses}.{}\n",
        text::counted(*games, "trial game"),
        games - wins - losses,
        if entrant.is_metered() { &cost } else { "" }
    );
    if let Some((found, all)) = result.words {
        lines += &format!(
            "  It found {} out of {}.\n",
            text::grouped(found),
            text::counted(all, "word")
        );
        if result.budget_share >= 1.0 {
            lines += "  move is called until it returns nil or its steps run out. Return nil when it is done.\n";
        }
        return lines;
    }
    let counts = result.tactics.iter().map(|Chances { tactic, count, missed, .. }| {
        format!("{missed} of {}", text::counted(*count, tactic.name()))
    });
    lines += &format!("  It missed {}.\n", text::listed(counts, "and"));
    let misses = result.tactics.iter().filter_map(|it| it.example.as_ref());
    for Miss { tactic, turn, played, better } in misses.filter(|_| !is_brief) {
        let (verb, command) = (tactic.name(), ask.at(turn));
        lines += &format!("  Here it plays {played} where {better} {verb}s: {command}\n");
    }
    lines
}
