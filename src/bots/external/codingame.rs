//! The referee's side of CodinGame's protocol for tic-tac-toe.

use std::time::Duration;

use super::Protocol::CodinGame;
use super::process::{Clock, Process};
use super::runtime::answer_of;
use crate::arbiter::{Fault, Reason};
use crate::rules::Cell;

/// Asks for one of `legal` after `history`, of which the program has seen `known` moves.
///
/// The protocol cannot set up a position, so at each turn that the program has missed it is offered
/// only the move that was made. `limit` gives the time for each answer.
pub(super) fn ask(
    process: &mut Process,
    history: &[Cell],
    known: usize,
    legal: &[Cell],
    mut limit: impl FnMut() -> Duration,
) -> Result<(Cell, String), Fault> {
    for missed in (known..history.len()).filter(|at| (history.len() - at).is_multiple_of(2)) {
        let (chosen, _) = turn(process, &history[..missed], &history[missed..=missed], limit())?;
        if chosen != history[missed] {
            let message =
                format!("it plays {chosen} at move {}, and not {}", missed + 1, history[missed]);
            return Err(Fault::new(Reason::Error, message).advise(
                "Its protocol cannot set up a position, so give the moves that it plays itself.",
            ));
        }
    }
    turn(process, history, legal, limit())
}

fn turn(
    process: &mut Process,
    history: &[Cell],
    legal: &[Cell],
    limit: Duration,
) -> Result<(Cell, String), Fault> {
    let last = history.last().map_or("-1 -1".into(), |&cell| CodinGame.write_cell(cell));
    let moves: String = legal.iter().map(|&cell| CodinGame.write_cell(cell) + "\n").collect();
    process.send(&format!("{last}\n{}\n{moves}", legal.len()));
    let line = process.read_line(&mut Clock::start(limit))?;
    let (cell, comment) = answer_of(CodinGame, &line)?;
    if !comment.is_empty() {
        process.print(comment);
    }
    Ok((cell, line))
}
