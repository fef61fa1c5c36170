//! The manager's side of Gomocup's protocol.

use std::time::Duration;

use super::process::{Clock, Process};
use super::runtime::{NO_EXTRA, answer_of};
use super::{ExternalBot, Protocol::Gomocup};
use crate::arbiter::{Fault, Reason};
use crate::rules::{BoardGame, Cell};
use crate::support::text;

pub(super) const END: &str = "END\n";
/// Beyond the time for a move, to answer `START`.
const TIME_TO_START: Duration = Duration::from_secs(5);
/// To answer `RESTART`, or to say `OK` after something else.
const REPLY_TIMEOUT: Duration = Duration::from_secs(1);
/// The memory that Gomocup's tournaments allow. The program is told of it, and not held to it.
const MEMORY_BYTES: u64 = 350 << 20;
/// The time left in a game that has no limit.
const UNLIMITED: i32 = i32::MAX;

/// Sets up the first game of a new process.
pub(super) fn start(
    process: &mut Process,
    bot: &ExternalBot,
    game: &impl BoardGame,
) -> Result<(), Fault> {
    let command = match (game.width(), game.height()) {
        (width, height) if width == height => format!("START {width}"),
        (width, height) => format!("RECTSTART {width},{height}"),
    };
    process.send(&format!("{command}\n"));
    let (mut clock, mut other) = (Clock::start(bot.time_limit(TIME_TO_START)), None);
    loop {
        match (read_answer(process, &mut clock), &other) {
            (Ok(line), _) if line.eq_ignore_ascii_case("OK") => break,
            // It may be a banner or a warning, with the answer to follow.
            (Ok(line), _) => {
                process.print(&line);
                clock.shorten(REPLY_TIMEOUT);
                other = Some(text::one_line(&line, 200));
            }
            (Err(fault), None) => return Err(fault),
            (Err(_), Some(line)) => {
                return Err(Fault::new(
                    Reason::Load,
                    format!("it answered {command} with: {line}"),
                )
                .advise("It must answer OK. Check that it plays on a board of this size."));
            }
        }
    }
    process.send(&format!(
        "INFO timeout_turn {}\nINFO timeout_match 0\nINFO max_memory {MEMORY_BYTES}\nINFO rule {}\n",
        bot.description.ms,
        u8::from(game.variant().exact)
    ));
    Ok(())
}

/// Whether the process has agreed to another game.
pub(super) fn restart(process: &mut Process, bot: &ExternalBot) -> bool {
    process.send("RESTART\n");
    let answer =
        read_answer(process, &mut Clock::start(bot.time_limit(NO_EXTRA).max(REPLY_TIMEOUT)));
    answer.is_ok_and(|line| line.eq_ignore_ascii_case("OK"))
}

/// Asks for the move after `history`, of which the program has seen `known` moves.
pub(super) fn ask(
    process: &mut Process,
    history: &[Cell],
    known: usize,
    limit: Duration,
) -> Result<(Cell, String), Fault> {
    let question = match &history[known..] {
        [] if known == 0 => "BEGIN".into(),
        [last] => format!("TURN {}", Gomocup.write_cell(*last)),
        _ => {
            // 1 is the program's own stone, and the last one is its opponent's.
            let stone = |(at, &cell): (usize, &Cell)| {
                format!("{},{}\n", Gomocup.write_cell(cell), 1 + (history.len() - at) % 2)
            };
            format!("BOARD\n{}DONE", history.iter().enumerate().map(stone).collect::<String>())
        }
    };
    process.send(&format!("INFO time_left {UNLIMITED}\n{question}\n"));
    let (mut clock, mut reported_error) = (Clock::start(limit), None);
    loop {
        let line =
            read_answer(process, &mut clock).map_err(|it| reported_error.take().unwrap_or(it))?;
        if after_keyword(&line, ["ERROR", "UNKNOWN"]).is_none() {
            return Ok((answer_of(Gomocup, &line)?.0, line));
        }
        // It may be about an `INFO`, with the move to follow.
        process.print(&line);
        let message = format!("it answered: {}", text::one_line(&line, 200));
        reported_error =
            Some(Fault::new(Reason::Error, message).advise("--dialogue shows what it was sent."));
    }
}

/// The next line that is no message. Those become prints.
fn read_answer(process: &mut Process, clock: &mut Clock) -> Result<String, Fault> {
    loop {
        let line = process.read_line(clock)?;
        match after_keyword(&line, ["MESSAGE", "DEBUG"]) {
            Some(message) => process.print(message),
            None => return Ok(line),
        }
    }
}

fn after_keyword<'a>(line: &'a str, keywords: [&str; 2]) -> Option<&'a str> {
    keywords.into_iter().find_map(|keyword| {
        let (start, rest) = line.split_at_checked(keyword.len())?;
        start.eq_ignore_ascii_case(keyword).then(|| rest.strip_prefix(' ').unwrap_or(rest))
    })
}
