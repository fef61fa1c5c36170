//! A position that a bot got wrong.

use super::{describe_fault, draw};
use crate::analysis::AskCommand;
use crate::analysis::cases::CaseResult;
use crate::executor::Entrant;
use crate::rules::{Cell, Piece};
use crate::support::text;

/// More right answers than this are counted, not listed.
const MAX_LISTED: usize = 10;

/// What it did, the board, and the command that repeats it.
pub(crate) fn describe_case(
    CaseResult { case, turn, answer, scene }: &CaseResult,
    entrant: &Entrant,
    pieces: &[Piece],
    ask: &AskCommand,
    is_terminal: bool,
) -> String {
    let when = match &case.moves[..] {
        [] => "On the empty board".into(),
        moves => format!("After {}", moves.join(" ")),
    };
    let more = case.expected.len().saturating_sub(MAX_LISTED);
    let right = case.expected.iter().take(MAX_LISTED).map(Cell::to_string);
    let right = text::listed(right.chain((more > 0).then(|| text::counted(more, "other"))), "or");
    let (deed, fault) = match answer {
        Ok(cell) => (format!("it played {cell}, and should play {right}"), String::new()),
        Err(fault) => {
            (format!("it forfeited ({})", fault.reason()), describe_fault(fault, entrant))
        }
    };
    let board = draw(scene, pieces, is_terminal);
    format!("{when} {deed}.\n{board}{fault}To see it:\n  {}\n", ask.at(turn))
}
