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
/// To answer `RESTART`, or to say `OK` after `ERROR`.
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
                if is_refusal(&line) {
                    clock.shorten(REPLY_TIMEOUT);
                }
                other = Some(line);
            }
            (Err(fault), Some(line)) if is_refusal(line) || fault.reason() == Reason::Time => {
                let message = format!("it answered {command} with: {}", text::one_line(line, 200));
                return Err(Fault::new(Reason::Load, message)
                    .advise("It must answer OK. Check that it plays on a board of this size."));
            }
            (Err(fault), None) if fault.reason() == Reason::Time => {
                let advice = match game.width() == game.height() {
                    true => "It must answer OK, end the line and flush it. Check its protocol.",
                    false => "Many engines play only on a square board.",
                };
                let message = format!("after {command}, {}", fault.message());
                return Err(Fault::new(Reason::Time, message).advise(advice));
            }
            (Err(fault), _) => return Err(fault),
        }
    }
    send_settings(process, bot, game, true);
    Ok(())
}

/// Tells the program its limits and the rule. It may forget them between games.
fn send_settings(process: &mut Process, bot: &ExternalBot, game: &impl BoardGame, is_new: bool) {
    let usual = [
        ("timeout_turn", bot.description.ms),
        ("timeout_match", 0),
        ("max_memory", MEMORY_BYTES),
        ("rule", game.variant().exact.into()),
    ];
    let given = bot.description.info.iter().map(|(key, value)| (key.as_str(), value.clone()));
    let is_given = |key: &str| given.clone().any(|(it, _)| it.eq_ignore_ascii_case(key));
    let usual = usual.into_iter().filter(|(key, _)| !is_given(key));
    let lines = (usual.map(|(key, value)| (key, value.to_string())).chain(given.clone()))
        // Hearing of its memory again could make it allocate its tables during a move.
        .filter(|(key, _)| is_new || !key.eq_ignore_ascii_case("max_memory"))
        .map(|(key, value)| format!("INFO {key} {value}\n"));
    process.send(&lines.collect::<String>());
}

/// Whether the process has agreed to another game.
pub(super) fn restart(process: &mut Process, bot: &ExternalBot, game: &impl BoardGame) -> bool {
    process.readiness.wait();
    process.send("RESTART\n");
    let answer =
        read_answer(process, &mut Clock::start(bot.time_limit(NO_EXTRA).max(REPLY_TIMEOUT)));
    let has_agreed = answer.is_ok_and(|line| line.eq_ignore_ascii_case("OK"));
    if has_agreed {
        send_settings(process, bot, game, false);
    }
    has_agreed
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
    process.readiness.wait();
    process.send(&format!("INFO time_left {UNLIMITED}\n{question}\n"));
    let (mut clock, mut reported_error, mut has_suggested) = (Clock::start(limit), None, false);
    loop {
        let line =
            read_answer(process, &mut clock).map_err(|it| reported_error.take().unwrap_or(it))?;
        // Once only: a program that never reads could otherwise pile up lines without end.
        if let Some(cell) = after_keyword(&line, ["SUGGEST"]).filter(|_| !has_suggested) {
            process.send(&format!("PLAY {}\n", Gomocup.write_cell(answer_of(Gomocup, cell)?.0)));
            has_suggested = true;
            continue;
        }
        if !is_refusal(&line) {
            process.readiness.note_move(clock.elapsed());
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

fn is_refusal(line: &str) -> bool {
    after_keyword(line, ["ERROR", "UNKNOWN"]).is_some()
}

fn after_keyword<'a, const N: usize>(line: &'a str, keywords: [&str; N]) -> Option<&'a str> {
    keywords.into_iter().find_map(|keyword| {
        let (start, rest) = line.split_at_checked(keyword.len())?;
        start.eq_ignore_ascii_case(keyword).then(|| rest.strip_prefix(' ').unwrap_or(rest))
    })
}
