//! Lists stored games, as text or as JSON.

use std::io::{self, BufWriter, Write};

use serde_json::Value;

use crate::report::LogLine;
use crate::store::{Run, Shortfall, StoredGame};
use crate::support::{Problem, text};
use crate::terminal::Console;
use crate::terminal::results::GameList;

pub(super) fn as_text(
    run: &Run,
    games: impl Iterator<Item = Result<StoredGame, Problem>>,
) -> Result<(), Problem> {
    let (list, mut count) = (GameList::new(&run.spec), 0u64);
    Console::output().line(format_args!("\n{}", list.heading()))?;
    let mut out = BufWriter::new(io::stdout().lock());
    for game in games {
        writeln!(out, "{}", list.line(&game?))?;
        count += 1;
    }
    let hint = if count > 0 { " To watch one, add its id to this command." } else { "" };
    writeln!(out, "\n{}.{hint}", text::counted(count, "game"))?;
    Ok(out.flush()?)
}

/// One object, written piece by piece so that no more than a page of games is in memory.
pub(super) fn as_json(
    run: &Run,
    shortfall: Option<Shortfall>,
    games: impl Iterator<Item = Result<StoredGame, Problem>>,
) -> Result<(), Problem> {
    let mut out = BufWriter::new(io::stdout().lock());
    let (number, seed, complete) = (run.number, Value::from(run.seed()), shortfall.is_none());
    write!(out, r#"{{"run":{number},"seed":{seed},"complete":{complete},"games":["#)?;
    for (index, game) in games.enumerate() {
        out.write_all(if index == 0 { b"" } else { b"," })?;
        let StoredGame { fixture, record, .. } = game?;
        let line = LogLine::new(&run.spec.lineup, &fixture, &record);
        serde_json::to_writer(&mut out, &line).map_err(io::Error::from)?;
    }
    writeln!(out, "]}}")?;
    Ok(out.flush()?)
}
