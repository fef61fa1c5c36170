//! Shows what checking a bot found.

use crate::analysis::tactics::Miss;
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
    let summary = result.summary(&config.rules, entrant.is_metered());
    lines.extend(summary.iter().map(|line| format!("  {line}\n")));
    let misses = result.tactics.iter().filter_map(|it| it.example.as_ref());
    for Miss { turn, played, better, effect, .. } in misses.filter(|_| !is_brief) {
        lines += &format!("  Here it plays {played} where {better} {effect}: {}\n", ask.at(turn));
    }
    lines
}
