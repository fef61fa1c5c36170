//! The bot's side of CodinGame's protocol for tic-tac-toe.

use std::io::{self, BufRead, Write};
use std::time::Duration;

use super::Manager;
use super::player::{Answer, EnginePlayer};
use crate::bots::external::Protocol::CodinGame;
use crate::support::{Problem, text};

/// Plays the one game that a process has.
pub(super) fn serve(
    time: Duration,
    mut referee: Manager<impl BufRead, impl Write>,
    player: &mut EnginePlayer,
) -> Result<(), Problem> {
    let unexpected = |line: &str, what: &str| {
        Problem::new(format!("the referee sent `{}` in place of {what}", text::one_line(line, 100)))
            .help("check that it speaks CodinGame's protocol for tic-tac-toe")
    };
    let cell = |line: &str| {
        CodinGame.read_cell(line).map(|it| it.0).ok_or_else(|| unexpected(line, "a move"))
    };
    let other_rules = |why: String| {
        Problem::new(format!("the referee plays by other rules: {why}"))
            .help("give its rules as flags, such as --size 3; the default is Ultimate")
    };
    let mut moves = Vec::new();
    while let Some(last) = referee.read_line() {
        if !(moves.is_empty() && last.split_whitespace().eq(["-1", "-1"])) {
            moves.push(cell(&last)?);
        }
        let Some(count) = referee.read_line() else { break };
        let count: u16 = count.parse().map_err(|_| unexpected(&count, "the number of moves"))?;
        let listed = (0..count).map_while(|_| referee.read_line()).map(|line| cell(&line));
        let listed = listed.collect::<Result<Vec<_>, _>>()?;
        let legal = player.legal_after(&moves).map_err(|why| other_rules(why.to_string()))?;
        let chosen = match listed[..] {
            _ if listed.len() < count.into() => break,
            [only] if legal.len() > 1 && legal.contains(&only) => only,
            _ if listed.len() != legal.len() || !legal.iter().all(|it| listed.contains(it)) => {
                let listed = text::counted(listed.len(), "move");
                return Err(other_rules(format!(
                    "it lists {listed}, which are not the {} legal ones",
                    legal.len()
                )));
            }
            _ => {
                let Answer { chosen, printed } = player.choose(&moves, time)?;
                _ = io::stderr().write_all(printed.as_bytes());
                let Ok(chosen) = chosen else { break };
                chosen
            }
        };
        moves.push(chosen);
        referee.say(&CodinGame.write_cell(chosen))?;
    }
    Ok(())
}
